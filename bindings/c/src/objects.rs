//! What the handles of definitions, agents and crowds stand for.

use std::borrow::Cow;
use std::sync::Arc;

use thymos::{Action, Agent, Crowd, Member};

use crate::agent::thymos_agent;
use crate::crowd::thymos_crowd;
use crate::definition::thymos_definition;
use crate::reports::Listed;
use crate::status::{Result, THYMOS_ERROR_HANDLE, THYMOS_ERROR_STATE, failure};
use crate::table::{Kind, Table};
use crate::vocabulary::Vocabulary;

pub static DEFINITIONS: Table<Arc<Vocabulary>> = Table::new(Kind::Definition);
pub static AGENTS: Table<Lone> = Table::new(Kind::Agent);
pub static CROWDS: Table<Many> = Table::new(Kind::Crowd);

pub struct Lone {
    pub vocabulary: Arc<Vocabulary>,
    pub agent: Agent,
    pub listed: Option<Box<Listed>>,
}

pub struct Many {
    pub vocabulary: Arc<Vocabulary>,
    pub crowd: Crowd,
    pub listed: Listed,
    pub listed_of_one: Listed,
    /// Room for an action column in the library's own form.
    pub actions: Vec<Option<Action>>,
}

/// Whom an agent handle names.
pub enum Who<'a> {
    Lone(&'a mut Agent),
    Member(&'a mut Crowd, Member),
}

/// Makes a call that an agent and a crowd both have, the crowd's with the member first.
macro_rules! either {
    ($who:expr, $method:ident($($argument:expr),*)) => {
        match $who {
            $crate::objects::Who::Lone(agent) => agent.$method($($argument),*),
            $crate::objects::Who::Member(crowd, member) => crowd.$method(member, $($argument),*),
        }
    };
}
pub(crate) use either;

impl<'a> Who<'a> {
    /// The agent, or a copy of the member, for what a crowd can't answer.
    pub fn alone(self) -> Result<Cow<'a, Agent>> {
        Ok(match self {
            Self::Lone(agent) => Cow::Borrowed(agent),
            Self::Member(crowd, member) => Cow::Owned(crowd.agent(member)?),
        })
    }
}

impl Lone {
    pub fn new(agent: Agent, vocabulary: Arc<Vocabulary>) -> Self {
        Self { vocabulary, agent, listed: None }
    }

    pub fn publish(self) -> Result<thymos_agent> {
        Ok(thymos_agent { id: AGENTS.insert(self)?, seat: 0, serial: 0 })
    }
}

impl Many {
    pub fn publish(vocabulary: Arc<Vocabulary>, crowd: Crowd) -> Result<thymos_crowd> {
        let (listed, listed_of_one, actions) = Default::default();
        Ok(thymos_crowd { id: CROWDS.insert(Self { vocabulary, crowd, listed, listed_of_one, actions })? })
    }
}

impl thymos_definition {
    /// A share of its own, so that no call ever holds two locks.
    pub(crate) fn share(self) -> Result<Arc<Vocabulary>> {
        DEFINITIONS.with(self.id, |vocabulary| Ok(vocabulary.clone()))
    }
}

impl thymos_crowd {
    #[inline(always)]
    pub(crate) fn with<R>(self, work: impl FnOnce(&mut Many) -> Result<R>) -> Result<R> {
        CROWDS.with(self.id, work)
    }

    #[inline]
    pub(crate) fn handle_of(self, member: Member) -> thymos_agent {
        thymos_agent { id: self.id, seat: member.seat() as u32, serial: (member.to_bits() >> 32) as u32 }
    }
}

impl thymos_agent {
    #[inline(always)]
    pub(crate) fn is_member(self) -> bool {
        Kind::Crowd.has(self.id) && self.serial != 0
    }

    #[inline(always)]
    pub(crate) fn in_crowd(self, crowd: &Crowd) -> Option<Member> {
        Member::from_bits(u64::from(self.serial) << 32 | u64::from(self.seat)).filter(|&it| crowd.contains(it))
    }

    #[inline(always)]
    pub(crate) fn with<R>(self, work: impl FnOnce(Who, &Arc<Vocabulary>) -> Result<R>) -> Result<R> {
        if !self.is_member() {
            return AGENTS.with(self.id, |lone| work(Who::Lone(&mut lone.agent), &lone.vocabulary));
        }
        self.with_crowd(|many, member| work(Who::Member(&mut many.crowd, member), &many.vocabulary))
    }

    #[inline(always)]
    pub(crate) fn with_crowd<R>(self, work: impl FnOnce(&mut Many, Member) -> Result<R>) -> Result<R> {
        CROWDS.with(self.id, |many| match self.in_crowd(&many.crowd) {
            Some(member) => work(many, member),
            None => Err(failure(THYMOS_ERROR_HANDLE, "that agent is no longer in its crowd")),
        })
    }

    /// For what a member of a crowd can't do, which `reason` explains.
    #[inline(always)]
    pub(crate) fn with_lone<R>(self, reason: &str, work: impl FnOnce(&mut Lone) -> Result<R>) -> Result<R> {
        if self.is_member() {
            return self.with(|_, _| Err(failure(THYMOS_ERROR_STATE, reason)));
        }
        AGENTS.with(self.id, work)
    }

    pub(crate) fn with_member(self, work: impl FnOnce(&mut Crowd, Member) -> Result<()>) -> Result<()> {
        self.with(|who, _| match who {
            Who::Member(crowd, member) => work(crowd, member),
            Who::Lone(_) => Err(failure(THYMOS_ERROR_STATE, "that agent is not in a crowd")),
        })
    }

    pub(crate) fn copy(self) -> Result<Lone> {
        self.with(|who, vocabulary| Ok(Lone::new(who.alone()?.into_owned(), vocabulary.clone())))
    }
}
