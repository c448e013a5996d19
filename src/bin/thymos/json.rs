//! A run as a line of JSON for each tick.

use serde::ser::{Serialize, Serializer};
use thymos::{Agent, Deed, Item, Outcome, Report, Topic, Value};

use crate::console::Console;
use crate::run::View;

/// A line is held back until the next tick, so that it can carry the answers that were given after it.
#[derive(Default)]
pub struct JsonLines {
    held: Option<Line>,
    inputs: Vec<String>,
    answers: Vec<String>,
}

#[derive(serde::Serialize)]
struct Line {
    tick: u32,
    inputs: Vec<String>,
    emotion: Option<String>,
    mood: Option<String>,
    face: Option<String>,
    emotions: ByName,
    moods: ByName,
    beliefs: ByName,
    concepts: ByName,
    behaviours: ByName,
    actions: Vec<String>,
    reports: Vec<News>,
    outputs: ByName,
    answers: Vec<String>,
}

/// An object whose keys stay in the order declared.
pub struct ByName(pub Vec<Item>);

impl Serialize for ByName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|item| (&item.name, &item.value)))
    }
}

#[derive(serde::Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum News {
    Started(Named),
    Ended {
        #[serde(flatten)]
        deed: Named,
        outcome: Outcome,
    },
    Fault {
        message: String,
    },
}

#[derive(serde::Serialize)]
pub struct Named {
    action: String,
    arguments: Vec<Value>,
    channel: String,
}

pub fn news(report: Report) -> Option<News> {
    let named = |deed: Deed| Named {
        action: deed.name().into(),
        arguments: deed.arguments().collect(),
        channel: deed.channel().into(),
    };
    match report {
        Report::Started(deed) => Some(News::Started(named(deed))),
        Report::Ended(deed, outcome) => Some(News::Ended { deed: named(deed), outcome }),
        Report::Fault(fault) => Some(News::Fault { message: fault.to_string() }),
        _ => None,
    }
}

impl JsonLines {
    fn hold(&mut self, agent: &Agent) {
        let topic = |topic| ByName(agent.inspect(topic));
        self.held = Some(Line {
            tick: agent.now(),
            inputs: std::mem::take(&mut self.inputs),
            emotion: agent.emotion().map(String::from),
            mood: agent.mood().map(String::from),
            face: agent.face().map(String::from),
            emotions: topic(Topic::Emotions),
            moods: topic(Topic::Moods),
            beliefs: topic(Topic::Beliefs),
            concepts: topic(Topic::Concepts),
            behaviours: topic(Topic::Channels),
            actions: agent.reports().filter_map(Report::started).map(|deed| deed.to_string()).collect(),
            reports: agent.reports().filter_map(news).collect(),
            outputs: topic(Topic::Outputs),
            answers: Vec::new(),
        });
    }

    fn release(&mut self, console: &mut Console) {
        if let Some(line) = self.held.take() {
            match serde_json::to_string(&Line { answers: std::mem::take(&mut self.answers), ..line }) {
                Ok(text) => console.line(text),
                Err(error) => _ = console.fail(error),
            }
        }
    }
}

impl View for JsonLines {
    fn input(&mut self, statement: &str, _: &mut Console) {
        self.inputs.push(statement.to_owned());
    }

    fn tick(&mut self, agent: &Agent, console: &mut Console) {
        self.release(console);
        self.hold(agent);
    }

    fn answer(&mut self, answer: &str, _: &mut Console) {
        self.answers.push(answer.to_owned());
    }

    fn finish(&mut self, agent: &Agent, console: &mut Console) {
        if self.held.is_none() && !self.answers.is_empty() {
            self.hold(agent);
        }
        self.release(console);
    }
}
