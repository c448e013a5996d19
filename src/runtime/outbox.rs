//! What the host is to hear of the last tick.

use crate::layout::Layout;
use crate::model::{ActionId, ChannelId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Done,
    Cancelled,
    Failed,
}

/// A limit that made a behaviour fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    TooDeep,
    TooLong,
    /// A `search` or `achieve` used up its budget before it found a plan or ruled one out.
    OutOfBudget,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum News {
    Started(ActionId),
    Ended(ActionId, Ending),
    /// Of the bidder at this position in its channel, at this step.
    Fault {
        fault: Fault,
        bidder: u32,
        step: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub news: News,
    pub channel: ChannelId,
    /// Where its arguments begin.
    pub arguments: u32,
}

/// A value as the host hears it: an entity's id is kept, since its place may go to another.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Told {
    pub number: f32,
    pub id: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Outbox {
    pub entries: Vec<Entry>,
    pub arguments: Vec<Told>,
}

impl Outbox {
    /// In one tick a channel can end an action, then start another and end that too.
    const ENTRIES_PER_CHANNEL: usize = 3;

    pub fn new(layout: &Layout) -> Self {
        let arguments: usize = layout.channels.iter().map(|channel| channel.width as usize).sum();
        Self {
            entries: Vec::with_capacity(Self::ENTRIES_PER_CHANNEL * layout.channels.len()),
            arguments: Vec::with_capacity(Self::ENTRIES_PER_CHANNEL * arguments),
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.entries.clear();
        self.arguments.clear();
    }

    /// Adds an entry, whose arguments are those added next.
    #[inline]
    pub fn add(&mut self, news: News, channel: ChannelId) {
        self.entries.push(Entry { news, channel, arguments: self.arguments.len() as u32 });
    }
}
