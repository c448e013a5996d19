//! One agent, and all that a host does to it.

use super::input::{self, Given, Givens};
use super::{Action, Definition, Error, Event, Fluent, Named, Param, Value};
use crate::fuzzy::Interval;
use crate::limits;
use crate::model::{ActionId, FluentId, ParamId, applied};
use crate::runtime::{Aside, History, Images, Mind, Percept, Verdict};

/// One character: what it believes, feels and is doing.
///
/// Between ticks the host gives it readings and events. After a tick the host reads [`reports`](Self::reports),
/// emotions and outputs. A clone is an exact copy that lives on by itself.
#[derive(Clone)]
pub struct Agent {
    pub(crate) definition: Definition,
    pub(crate) frame: Box<[u32]>,
    pub(crate) aside: Aside,
    /// The part of a tick that `advance` has not yet run.
    pub(super) owed: f64,
}

/// An agent as it was, but for its history, which is only cut back.
pub(crate) struct Checkpoint {
    agent: Agent,
    history: Option<(u64, Images)>,
}

impl Agent {
    pub(super) fn new(definition: &Definition, seed: u64) -> Self {
        let loaded = definition.loaded();
        let mut agent = Self {
            definition: definition.clone(),
            frame: loaded.first_frame[..].into(),
            aside: Aside::new(loaded),
            owed: 0.0,
        };
        agent.mind().seed(seed);
        agent
    }

    #[inline(always)]
    pub(crate) fn mind(&mut self) -> Mind<'_, [u32]> {
        Mind { loaded: self.definition.loaded(), frame: &mut self.frame, aside: &mut self.aside }
    }

    pub(crate) fn state(&self) -> &[u32] {
        &self.frame[..self.definition.loaded().layout.state as usize]
    }

    /// What it was made from.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// Gives a reading of a fluent without parameters, or of a concept. It replaces the belief.
    ///
    /// A number is clamped to the fluent's range, and rounded for an `int`.
    #[inline]
    pub fn sense(&mut self, fluent: impl Named<Fluent>, value: impl Into<Value>) -> Result<(), Error> {
        let (position, value) = (fluent.locate(&self.definition)?, value.into());
        let model = self.definition.model();
        match model.fluents.get(position as usize) {
            Some(fluent) if fluent.signature.parameters.is_empty() && fluent.domain.entity_sort().is_none() => {
                let percept = input::percept(model, fluent, &value)
                    .map_err(|cause| bad_reading(&fluent.signature.name, &cause))?;
                self.mind().sense(FluentId(position), 0, &percept);
                Ok(())
            }
            _ => self.sense_at(position, &[], &value),
        }
    }

    /// Gives a reading of a fluent with parameters. An entity that is new takes a place.
    #[inline]
    pub fn sense_of(
        &mut self,
        fluent: impl Named<Fluent>,
        arguments: &[Value],
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        self.sense_at(fluent.locate(&self.definition)?, arguments, &value.into())
    }

    fn sense_at(&mut self, position: u32, arguments: &[Value], value: &Value) -> Result<(), Error> {
        let mut mind = Mind { loaded: self.definition.loaded(), frame: &mut self.frame[..], aside: &mut self.aside };
        let model = &mind.loaded.model;
        let Some(fluent) = model.fluents.get(position as usize) else {
            let (map, concept) = self.definition.0.directory.concepts[position as usize - model.fluents.len()];
            let name = || format!("{}.{}", model[map].name, model[map].concepts[concept as usize].name);
            let checked = if arguments.is_empty() {
                input::certain(model, model[map].range, value)
            } else {
                Err("takes no arguments".into())
            };
            mind.sense_concept(
                map,
                concept,
                checked.map_err(|cause| bad_reading(&name(), &cause))?.look_up(|_, _| None),
            );
            return Ok(());
        };
        let mut givens = Givens::check(model, &fluent.signature, arguments)?;
        let refuse = |cause: String| bad_reading(&fluent.signature.name, &cause);
        let percept = match input::certain(model, fluent.domain, value) {
            Ok(entity @ Given::Entity(..)) => {
                givens.push(entity);
                None
            }
            _ => Some(input::percept(model, fluent, value).map_err(refuse)?),
        };
        let numbers = givens.name(&mut mind);
        if let Some(index) = fluent.signature.index_of(&numbers) {
            mind.sense(
                FluentId(position),
                index,
                &percept.unwrap_or(Percept::Bounds(Interval::point(numbers[arguments.len()]))),
            );
        }
        Ok(())
    }

    /// Reports that something has happened. Its effects come at once, and it is felt at the next tick.
    pub fn event(&mut self, event: impl Named<Event>, arguments: &[Value]) -> Result<(), Error> {
        self.occur(ActionId(event.locate(&self.definition)?), arguments)
    }

    /// Reports that the character has done an action at once, as when a player or a script steers it.
    ///
    /// It is an error if the action is not possible.
    pub fn perform(&mut self, action: impl Named<Action>, arguments: &[Value]) -> Result<(), Error> {
        self.occur(ActionId(action.locate(&self.definition)?), arguments)
    }

    fn occur(&mut self, id: ActionId, arguments: &[Value]) -> Result<(), Error> {
        let action = &self.definition.model()[id];
        let givens = Givens::check(self.definition.model(), &action.signature, arguments)?;
        // Naming an entity can push another out, which a refusal must undo.
        let before = (!action.is_event && givens.has_entities()).then(|| self.checkpoint());
        let numbers = givens.name(&mut self.mind());
        if self.mind().occur(id, &numbers[..arguments.len()]) {
            return Ok(());
        }
        before.into_iter().for_each(|checkpoint| self.roll_back(checkpoint));
        Err(Error::State(format!(
            "`{}` is not possible",
            applied(&self.definition.model()[id].signature.name, arguments)
        )))
    }

    /// Says that a lasting action is done. It ends, with its effects, at the next tick.
    pub fn finish(&mut self, action: impl Named<Action>) -> Result<(), Error> {
        self.conclude(ActionId(action.locate(&self.definition)?), &[], Verdict::Finished)
    }

    /// Says that an action that is running, or was done in the last tick, has failed. So does its behaviour, at the next tick.
    pub fn fail(&mut self, action: impl Named<Action>) -> Result<(), Error> {
        self.conclude(ActionId(action.locate(&self.definition)?), &[], Verdict::Failed)
    }

    pub(crate) fn conclude(&mut self, id: ActionId, wanted: &[Option<f32>], verdict: Verdict) -> Result<(), Error> {
        if self.mind().conclude(id, wanted, verdict) {
            return Ok(());
        }
        let also = if verdict == Verdict::Failed { ", and was not done in the last tick" } else { "" };
        Err(Error::State(format!("`{}` is not running{also}", self.definition.model()[id].signature.name)))
    }

    /// Sets a param, clamped to its range. Before the first reading, event or tick, this also renews initial values.
    pub fn set(&mut self, param: impl Named<Param>, value: f32) -> Result<(), Error> {
        let id = ParamId(param.locate(&self.definition)?);
        let value = input::finite(value)
            .map_err(|cause| Error::Value(format!("`{}` {cause}", self.definition.model()[id].name)))?;
        self.mind().set(id, value);
        Ok(())
    }

    /// Forgets an entity and all that is about it. One that is absent is no error.
    pub fn forget(&mut self, entity: u64) {
        self.mind().forget_id(entity);
    }

    /// Lives one tick.
    pub fn tick(&mut self) {
        self.aside.outbox.clear();
        self.mind().tick();
    }

    /// Lets game time pass, and says how many ticks fell in it. What is left of a tick is carried over.
    ///
    /// The same time gives the same ticks however it is cut into frames.
    pub fn advance(&mut self, seconds: f64) -> Result<u32, Error> {
        let ticks = whole_ticks(&mut self.owed, seconds, self.definition.seconds_per_tick())?;
        self.aside.outbox.clear();
        (0..ticks).for_each(|_| self.mind().tick());
        Ok(ticks)
    }

    /// Keeps a record of the last so many ticks from now on, which explanations draw on. With 0, keeps none.
    ///
    /// A tick then allocates, and takes several times as long.
    pub fn keep_history(&mut self, ticks: u32) {
        self.aside.history = (ticks > 0).then(|| Box::new(History::new(self.state(), ticks)));
    }

    pub(crate) fn checkpoint(&mut self) -> Checkpoint {
        let history = self.aside.history.take();
        let checkpoint =
            Checkpoint { agent: self.clone(), history: history.as_ref().map(|it| (it.length(), it.images.clone())) };
        self.aside.history = history;
        checkpoint
    }

    pub(crate) fn roll_back(&mut self, checkpoint: Checkpoint) {
        let mut history = std::mem::replace(self, checkpoint.agent).aside.history;
        if let Some((history, (length, images))) = history.as_mut().zip(checkpoint.history) {
            history.rewind(length, self.state());
            history.images = images;
        }
        self.aside.history = history;
    }
}

#[cold]
fn bad_reading(name: &str, cause: &str) -> Error {
    Error::Value(format!("a reading of `{name}` {cause}"))
}

/// Adds a frame's time to what is owed, and takes out the whole ticks.
pub(super) fn whole_ticks(owed: &mut f64, seconds: f64, seconds_per_tick: f64) -> Result<u32, Error> {
    /// Sums of frames fall a hair short of a tick's end as often as not.
    const SLACK: f64 = 1e-6;
    // 1/60 that has been through an f32 is still meant as 1/60, and its error would add up.
    let exact = 1.0 / (1.0 / seconds).round();
    let ticks = if exact as f32 == seconds as f32 { exact } else { seconds } / seconds_per_tick;
    if !(0.0..=limits::TICKS_PER_ADVANCE).contains(&ticks) {
        let most = limits::TICKS_PER_ADVANCE * seconds_per_tick;
        return Err(Error::Value(format!("the time to advance must be from 0 to {most} seconds, but is {seconds}")));
    }
    let whole = (*owed + ticks + SLACK).floor();
    *owed += ticks - whole;
    Ok(whole as u32)
}

impl std::fmt::Debug for Agent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Agent").field("name", &self.definition.name()).field("now", &self.now()).finish_non_exhaustive()
    }
}
