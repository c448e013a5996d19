//! What an agent believes over time, and what its outputs and params are.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::roster::Roster;
use super::track::{Frame, Track, rounded};
use crate::api::{Agent, Topic, Value};
use crate::math;
use crate::model::{FluentId, Model};

#[derive(Serialize)]
pub(super) struct Beliefs {
    declared: Vec<Declared>,
    #[serde(flatten)]
    pub roster: Roster<Belief>,
    outputs: Readouts,
    params: Readouts,
}

#[derive(Serialize)]
struct Declared {
    name: String,
    /// Only a number has one.
    range: Option<[f32; 2]>,
    terms: Vec<(String, [f32; 4])>,
}

#[derive(Default, Serialize)]
pub(super) struct Belief {
    /// `Value::None` while its entity is absent.
    value: Track<Value>,
    /// For one that is epistemic and not fresh, the frame at which it was.
    since: Track<Option<i64>>,
}

/// The items of a topic, by name.
#[derive(Default, Serialize)]
#[serde(transparent)]
struct Readouts {
    tracks: Vec<(String, Track<Value>)>,
    #[serde(skip)]
    positions: FxHashMap<String, usize>,
    #[serde(skip)]
    present: FxHashSet<usize>,
}

impl Beliefs {
    pub fn new(model: &Model) -> Self {
        let declared = model.fluents.iter().map(|fluent| Declared {
            name: fluent.signature.name.clone(),
            range: fluent.domain.ty.is_number().then_some([fluent.domain.low, fluent.domain.high]),
            terms: fluent.terms.iter().map(|term| (term.name.clone(), term.shape.0)).collect(),
        });
        let (roster, outputs, params) = Default::default();
        Self { declared: declared.collect(), roster, outputs, params }
    }

    pub fn sample(&mut self, agent: &Agent, frame: Frame) {
        let state = agent.evaluator();
        self.roster.sample(|instance| {
            let (id, belief) = (FluentId(instance.declared), &mut instance.record);
            let Some(index) = instance.index else { return belief.value.set(frame, Value::None) };
            belief.value.set(frame, shown(agent.definition().belief_in(&state, id, index)));
            let age = math::elapsed(agent.now(), state.word(state.layout[id].stamp + index)) as i64;
            belief.since.set(frame, (state.model[id].is_epistemic && age > 0).then(|| i64::from(frame) - age));
        });
        self.outputs.sample(agent, Topic::Outputs, frame);
        self.params.sample(agent, Topic::Params, frame);
    }

    pub fn size(&self) -> usize {
        let readouts = self.outputs.tracks.iter().chain(&self.params.tracks).map(|(_, track)| track.size());
        self.roster.all().map(|it| it.record.value.size() + it.record.since.size()).chain(readouts).sum()
    }
}

impl Readouts {
    fn sample(&mut self, agent: &Agent, topic: Topic, frame: Frame) {
        let mut gone = std::mem::take(&mut self.present);
        for item in agent.inspect(topic) {
            let position = *self.positions.entry(item.name).or_insert_with_key(|name| {
                self.tracks.push((name.clone(), Track::default()));
                self.tracks.len() - 1
            });
            self.tracks[position].1.set(frame, shown(item.value));
            self.present.insert(position);
            gone.remove(&position);
        }
        gone.into_iter().for_each(|position| self.tracks[position].1.set(frame, Value::None));
    }
}

/// A number, a range, or text. That leaves `None` to mean "absent".
fn shown(value: Value) -> Value {
    match value {
        Value::Number(number) => Value::Number(rounded(number)),
        Value::Range(low, high) => Value::Range(rounded(low), rounded(high)),
        Value::None | Value::OneOf(_) => Value::Name(value.to_string().into()),
        _ => value,
    }
}
