//! What happened in a tick, a report at a time. Each is copied to the host, so nothing can be left dangling.

use std::ops::Range;

use thymos::{Deed, Outcome, Report};

use crate::THYMOS_MOST_ARGUMENTS;
use crate::agent::thymos_agent;
use crate::answer::{Answer, thymos_answer};
use crate::crowd::thymos_crowd;
use crate::names::thymos_name;
use crate::objects::{Many, Who};
use crate::pointers::{check, give};
use crate::status::{Result, THYMOS_END, THYMOS_OK, guard, thymos_status};
use crate::value::thymos_value;
use crate::vocabulary::Vocabulary;
use thymos_report_kind::*;

/// What a report tells. Each start is followed, then or later, by one of the three ends.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum thymos_report_kind {
    /// Carry out the action.
    THYMOS_REPORT_STARTED,
    /// It is over, and has had its effects.
    THYMOS_REPORT_DONE,
    /// Stop it: its behaviour has lost the channel.
    THYMOS_REPORT_CANCELLED,
    /// Stop it: its `while` no longer holds, or you failed it.
    THYMOS_REPORT_FAILED,
    /// A behaviour passed a limit, which is a mistake in the file. It has no action; see thymos_agent_faults.
    THYMOS_REPORT_FAULT,
}

/// One thing that happened in a tick.
#[repr(C)]
pub struct thymos_report {
    pub agent: thymos_agent,
    pub kind: thymos_report_kind,
    pub action: thymos_name,
    pub channel: thymos_name,
    /// How many of `arguments` have been written.
    pub count: u32,
    pub arguments: [thymos_value; THYMOS_MOST_ARGUMENTS],
}

/// A report but for its arguments.
#[derive(Clone, Copy)]
struct Head {
    agent: thymos_agent,
    kind: thymos_report_kind,
    action: thymos_name,
    channel: thymos_name,
}

/// A crowd's reports, listed when a loop over them begins, since the library's iterator can't be resumed.
#[derive(Default)]
pub struct Listed {
    heads: Vec<(Head, Range<u32>)>,
    arguments: Vec<thymos_value>,
}

#[inline]
fn parts<'a>(agent: thymos_agent, report: Report<'a>, vocabulary: &Vocabulary) -> (Head, Option<Deed<'a>>) {
    let (kind, deed) = match report {
        Report::Started(deed) => (THYMOS_REPORT_STARTED, deed),
        Report::Ended(deed, Outcome::Done) => (THYMOS_REPORT_DONE, deed),
        Report::Ended(deed, Outcome::Cancelled) => (THYMOS_REPORT_CANCELLED, deed),
        Report::Ended(deed, _) => (THYMOS_REPORT_FAILED, deed),
        _ => return (Head { agent, kind: THYMOS_REPORT_FAULT, action: 0, channel: 0 }, None),
    };
    let (action, channel) = (vocabulary.name_of_action(deed.action()), vocabulary.name_of(deed.channel()));
    (Head { agent, kind, action, channel }, Some(deed))
}

/// Writes field by field, since the host's report may be uninitialised and most of it is not needed.
#[inline(always)]
unsafe fn write(out: *mut thymos_report, head: Head, arguments: impl Iterator<Item = thymos_value>) {
    ((*out).agent, (*out).kind, (*out).action, (*out).channel) = (head.agent, head.kind, head.action, head.channel);
    (*out).count = 0;
    for (at, argument) in (0..THYMOS_MOST_ARGUMENTS).zip(arguments) {
        ((*out).arguments[at], (*out).count) = (argument, at as u32 + 1);
    }
}

/// `find` writes the first report from a position on, and says where that was.
#[inline(always)]
unsafe fn step(
    cursor: *mut usize,
    report: *mut thymos_report,
    find: impl FnOnce(usize) -> Result<Option<usize>>,
) -> thymos_status {
    let mut found = None;
    let status = guard(|| {
        check(cursor, "cursor").and_then(|()| check(report, "report"))?;
        found = find(cursor.read())?;
        found.inspect(|position| cursor.write(position + 1));
        Ok(())
    });
    if status == THYMOS_OK && found.is_none() { THYMOS_END } else { status }
}

/// Gives the next thing that happened in the last tick or advance, or returns THYMOS_END. Start `cursor` at 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_agent_next_report(
    agent: thymos_agent,
    cursor: *mut usize,
    report: *mut thymos_report,
) -> thymos_status {
    step(cursor, report, |position| {
        agent.with(|who, vocabulary| {
            let next = match who {
                Who::Lone(agent) => agent.reports().nth(position),
                Who::Member(crowd, member) => crowd.reports_of(member)?.nth(position),
            };
            let Some((head, deed)) = next.map(|next| parts(agent, next, vocabulary)) else { return Ok(None) };
            match deed {
                Some(deed) => write(report, head, deed.arguments().map(|value| vocabulary.export(&value))),
                None => write(report, head, std::iter::empty()),
            }
            Ok(Some(position))
        })
    })
}

/// A diagnostic for each THYMOS_REPORT_FAULT of the last tick or advance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_agent_faults(agent: thymos_agent, answer: *mut thymos_answer) -> thymos_status {
    let diagnostic = |report: Report| if let Report::Fault(fault) = report { Some(fault.diagnostic()) } else { None };
    give(answer, "answer", || {
        let faults: Vec<_> = agent.with(|who, _| match who {
            Who::Lone(agent) => Ok(agent.reports().filter_map(diagnostic).collect()),
            Who::Member(crowd, member) => Ok(crowd.reports_of(member)?.filter_map(diagnostic).collect()),
        })?;
        Answer::of_diagnostics(&faults).publish()
    })
}

fn list(handle: thymos_crowd, Many { vocabulary, crowd, listed, .. }: &mut Many) {
    listed.heads.clear();
    listed.arguments.clear();
    crowd.reports().for_each(|(member, report)| {
        let ((head, deed), first) = (parts(handle.handle_of(member), report, vocabulary), listed.arguments.len());
        if let Some(deed) = deed {
            listed.arguments.extend(deed.arguments().map(|value| vocabulary.export(&value)));
        }
        listed.heads.push((head, first as u32..listed.arguments.len() as u32));
    });
}

/// As thymos_agent_next_report, for all members. A member that is freed during the loop has no more reports.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_crowd_next_report(
    crowd: thymos_crowd,
    cursor: *mut usize,
    report: *mut thymos_report,
) -> thymos_status {
    step(cursor, report, |first| {
        crowd.with(|many| {
            if first == 0 {
                list(crowd, many);
            }
            let Listed { heads, arguments } = &many.listed;
            let position = (first..heads.len()).find(|&at| heads[at].0.agent.in_crowd(&many.crowd).is_some());
            if let Some((head, own)) = position.map(|at| &heads[at]) {
                write(report, *head, arguments[own.start as usize..own.end as usize].iter().copied());
            }
            Ok(position)
        })
    })
}
