//! The line that says what a `tick` changed.

use std::collections::HashMap;

use thymos::{Agent, Item, Outcome, Report, Topic, Value};

use crate::timeline::ending;

/// The most telling first, since the line is cut short.
const TOPICS: [Topic; 7] = [
    Topic::Emotions,
    Topic::Moods,
    Topic::Channels,
    Topic::Expectations,
    Topic::Outputs,
    Topic::Beliefs,
    Topic::Concepts,
];
const MOST_DEEDS: usize = 6;
const MOST_CHANGES: usize = 8;

pub struct Changes {
    before: Vec<Vec<Item>>,
    first_tick: Option<u32>,
    /// What was done since, and how often.
    deeds: Vec<(String, u64)>,
}

impl Changes {
    pub fn new(agent: &Agent) -> Self {
        Self { before: TOPICS.iter().map(|&topic| agent.inspect(topic)).collect(), first_tick: None, deeds: Vec::new() }
    }

    pub fn discard_ticks(&mut self) {
        (self.first_tick, self.deeds) = (None, Vec::new());
    }

    pub fn tick(&mut self, agent: &Agent) {
        self.first_tick.get_or_insert(agent.now());
        for report in agent.reports() {
            let deed = match report {
                Report::Started(deed) => deed.to_string(),
                Report::Ended(deed, outcome) if outcome != Outcome::Done => format!("{deed} {}", ending(outcome)),
                _ => continue,
            };
            let has_room = self.deeds.len() <= MOST_DEEDS;
            match self.deeds.iter_mut().find(|(known, _)| *known == deed) {
                Some((_, times)) => *times += 1,
                None if has_room => self.deeds.push((deed, 1)),
                None => {}
            }
        }
    }

    /// What changed since the last call, if there have been ticks.
    pub fn summarise(&mut self, agent: &Agent) -> Option<String> {
        let earlier = std::mem::replace(self, Self::new(agent));
        let (first, last) = (earlier.first_tick?, agent.now());
        let deeds =
            earlier.deeds.into_iter().map(|(deed, times)| if times == 1 { deed } else { format!("{deed} ×{times}") });
        let changes = earlier.before.iter().zip(&self.before).flat_map(|(before, after)| differences(before, after));
        let (deeds, changes) = (shortened(deeds, MOST_DEEDS), shortened(changes, MOST_CHANGES));
        let news = match (deeds.is_empty(), changes.is_empty()) {
            (true, true) => "nothing changed".into(),
            (true, false) => changes,
            (false, true) => format!("[{deeds}]"),
            (false, false) => format!("[{deeds}] {changes}"),
        };
        Some(if first == last { format!("tick {last}: {news}") } else { format!("ticks {first}–{last}: {news}") })
    }
}

fn differences(before: &[Item], after: &[Item]) -> Vec<String> {
    let before: HashMap<&str, &Value> = before.iter().map(|item| (item.name.as_str(), &item.value)).collect();
    let change = |item: &Item| {
        let (old, new) = (before.get(item.name.as_str())?.to_string(), item.value.to_string());
        (old != new).then(|| format!("{} {old} → {new}", item.name))
    };
    after.iter().filter_map(change).collect()
}

fn shortened(items: impl Iterator<Item = String>, most: usize) -> String {
    let mut items: Vec<_> = items.take(most + 1).collect();
    items.iter_mut().skip(most).for_each(|extra| *extra = "…".into());
    items.join(", ")
}
