//! What a host reads from an agent each frame.

use thymos::{Agent, Crowd, Error, Member};

use crate::agent::thymos_agent;
use crate::names::thymos_name;
use crate::objects::{Who, either};
use crate::pointers::give;
use crate::status::{Result, thymos_status};
use crate::value::thymos_value;

#[inline]
fn foremost(
    agent: thymos_agent,
    of_agent: fn(&Agent) -> Option<&str>,
    of_member: fn(&Crowd, Member) -> std::result::Result<Option<&str>, Error>,
) -> Result<thymos_name> {
    agent.with(|who, vocabulary| {
        let text = match who {
            Who::Lone(agent) => of_agent(agent),
            Who::Member(crowd, member) => of_member(crowd, member)?,
        };
        Ok(text.map_or(0, |text| vocabulary.name_of(text)))
    })
}

/// The emotion with the highest share of its levels, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_agent_emotion(agent: thymos_agent, feeling: *mut thymos_name) -> thymos_status {
    give(feeling, "feeling", || foremost(agent, Agent::emotion, Crowd::emotion))
}

/// The mood with the highest share of its levels, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_agent_mood(agent: thymos_agent, feeling: *mut thymos_name) -> thymos_status {
    give(feeling, "feeling", || foremost(agent, Agent::mood, Crowd::mood))
}

/// The emotion or mood that reaches the face, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_agent_face(agent: thymos_agent, feeling: *mut thymos_name) -> thymos_status {
    give(feeling, "feeling", || foremost(agent, Agent::face, Crowd::face))
}

/// How strongly an emotion or mood is felt. For a directed one without arguments, the highest over its targets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_agent_intensity(
    agent: thymos_agent,
    feeling: thymos_name,
    arguments: *const thymos_value,
    count: usize,
    intensity: *mut u32,
) -> thymos_status {
    give(intensity, "intensity", || {
        agent.with(|who, vocabulary| {
            let feeling = vocabulary.feelings.get(feeling)?;
            vocabulary.with_arguments(arguments, count, |arguments| match arguments {
                [] => either!(who, intensity(feeling)),
                _ => either!(who, intensity_of(feeling, arguments)),
            })
        })
    })
}

/// 1 if an emotion or mood has reached its threshold, toward any target, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_agent_aroused(
    agent: thymos_agent,
    feeling: thymos_name,
    aroused: *mut i32,
) -> thymos_status {
    give(aroused, "aroused", || {
        agent.with(|who, vocabulary| Ok(either!(who, is_aroused(vocabulary.feelings.get(feeling)?))?.into()))
    })
}

/// An output, worked out from the present state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_agent_output(
    agent: thymos_agent,
    output: thymos_name,
    arguments: *const thymos_value,
    count: usize,
    value: *mut thymos_value,
) -> thymos_status {
    give(value, "value", || {
        agent.with(|who, vocabulary| {
            let output = vocabulary.outputs.get(output)?;
            let value = vocabulary.with_arguments(arguments, count, |given| either!(who, output_of(output, given)))?;
            Ok(vocabulary.export(&value))
        })
    })
}
