//! A host that makes up one scene.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::landmarks::{nudge, rounded};
use super::scene::{Given, Scene, Step, Target};
use super::world::World;
use crate::api::Agent;
use crate::model::{ActionId, Domain, FluentId, Model, NONE, Type};

/// How many readings or events come in a tick, on average, from the calmest scenes to the wildest.
const PACES: [f64; 5] = [0.02, 0.1, 0.3, 1.0, 3.0];
/// The most readings that set a scene up, and the most that a steady one holds.
const MOST_READINGS: usize = 32;
/// The longest lively opening of a steady scene.
const OPENING_TICKS: u32 = 20;
/// The largest part of its range by which a nearly steady reading moves.
const WOBBLE: f32 = 0.02;
/// All the digits that an f32 is sure to keep.
const DIGITS: usize = 7;

pub(super) struct Host<'w> {
    world: &'w World<'w>,
    model: &'w Model,
    random: ChaCha8Rng,
    agent: Agent,
    scene: Scene,
    /// Whether it also senses the fluents that the agent keeps for itself.
    pub meddles: bool,
    /// How many entities there are to meet.
    cast: u64,
}

impl<'w> Host<'w> {
    /// Each run has a stream of its own, so that more runs only add scenes.
    pub fn new(world: &'w World, seed: u64, run: u32) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(run.into());
        let model = world.definition.model();
        let places = model.sorts.iter().filter(|it| it.domain.entity_sort().is_some()).map(|it| it.domain.size()).max();
        let cast = places.map_or(0, |places| [1, 2, 3, places + 1][random.random_range(0..4)]);
        let scene = Scene { seed: random.random_range(0..10_000), steps: Vec::new() };
        Self { world, model, random, agent: world.definition.agent(scene.seed), scene, meddles: false, cast }
    }

    /// Plays until `stops` says so after a tick, and then gives the scene so far.
    pub fn lively_scene(mut self, ticks: u32, stops: impl FnMut(&Agent) -> bool) -> Option<Scene> {
        self.live(ticks, stops).then_some(self.scene)
    }

    /// A short lively opening, then readings that stay as they are but for one that wobbles.
    pub fn steady_scene(mut self, ticks: u32) -> Scene {
        let opening = self.random.random_range(0..=OPENING_TICKS.min(ticks / 2));
        self.live(opening, |_| false);
        let mut held: Vec<(Target, Vec<Given>)> = Vec::new();
        for target in self.opening_readings() {
            let givens = self.givens(target);
            let is_same_instance = |(other, theirs): &(_, Vec<_>)| {
                *other == target && theirs[..theirs.len() - 1] == givens[..givens.len() - 1]
            };
            if !held.iter().any(is_same_instance) {
                held.push((target, givens));
            }
        }
        let can_wobble: Vec<_> = (0..held.len()).filter(|&at| self.wobbling_domain(held[at].0).is_some()).collect();
        let wobbling = can_wobble.choose(&mut self.random).copied();
        for (position, (target, mut givens)) in held.into_iter().enumerate() {
            let other = self.wobbling_domain(target).filter(|_| wobbling == Some(position)).map(|domain| {
                let [first, second] = self.wobble(target, domain);
                givens.pop();
                givens.push(Given::Number(first));
                second
            });
            self.scene.steps.push(Step::Hold(target, givens, other));
        }
        self.scene
    }

    fn live(&mut self, ticks: u32, mut stops: impl FnMut(&Agent) -> bool) -> bool {
        self.set_up();
        let (readings, happenings) = (self.readings(), &self.world.happenings);
        // Leaving some inputs out of each scene lets the rest pile up, as ten hits with no healing between.
        let (readings, happenings) = (self.some_of(&readings), self.some_of(happenings));
        let [reading_pace, event_pace, ending_pace] = [(); 3].map(|()| PACES[self.random.random_range(0..PACES.len())]);
        (0..ticks).any(|_| {
            self.tell_some(&readings, reading_pace);
            self.tell_some(&happenings, event_pace);
            self.end_actions(ending_pace.clamp(0.1, 1.0));
            if self.cast > 0 && self.random.random_bool(event_pace / 20.0) {
                let id = self.entity();
                self.play(Step::Forget(id));
            }
            self.play(Step::Tick);
            stops(&self.agent)
        })
    }

    fn set_up(&mut self) {
        if self.random.random_bool(0.25) {
            self.some_of(&self.world.params).into_iter().for_each(|param| self.tell(param));
        }
        if self.random.random_bool(0.75) {
            self.opening_readings().into_iter().for_each(|reading| self.tell(reading));
        }
    }

    fn readings(&self) -> Vec<Target> {
        let kept = self.world.kept.iter().filter(|_| self.meddles).map(|&id| Target::Fluent(id));
        self.world.readings.iter().copied().chain(kept).collect()
    }

    /// One reading of each fluent, or a few if it has instances.
    fn opening_readings(&mut self) -> Vec<Target> {
        let times = |target| if let Target::Fluent(id) = target { self.model[id].signature.count().min(3) } else { 1 };
        let mut readings: Vec<_> =
            self.readings().into_iter().flat_map(|it| std::iter::repeat_n(it, times(it) as usize)).collect();
        let share = MOST_READINGS as f64 / readings.len().max(MOST_READINGS) as f64;
        readings.retain(|_| self.random.random_bool(share));
        readings
    }

    fn some_of(&mut self, all: &[Target]) -> Vec<Target> {
        let share = if self.random.random_bool(0.5) { 1.0 } else { 0.5 };
        all.iter().copied().filter(|_| self.random.random_bool(share)).collect()
    }

    fn play(&mut self, step: Step) {
        if step.play(&mut self.agent) {
            self.scene.steps.push(step);
        }
    }

    fn tell(&mut self, target: Target) {
        let givens = self.givens(target);
        self.play(Step::Tell(target, givens));
    }

    fn tell_some(&mut self, targets: &[Target], pace: f64) {
        while self.random.random_bool(pace / (1.0 + pace)) {
            let Some(&target) = targets.choose(&mut self.random) else { return };
            self.tell(target);
        }
    }

    fn end_actions(&mut self, chance: f64) {
        for slots in self.world.definition.loaded().layout.channels.iter().filter_map(|channel| channel.lasting) {
            let position = f32::from_bits(self.agent.frame[slots.deed.action as usize]);
            let is_open_ended = self.agent.frame[slots.due as usize] == crate::math::NEVER;
            if position >= 0.0 && self.random.random_bool(if is_open_ended { chance } else { chance / 20.0 }) {
                let succeeded = self.random.random_bool(0.8);
                self.play(Step::Conclude { action: ActionId(position as u32), succeeded });
            }
        }
    }

    fn givens(&mut self, target: Target) -> Vec<Given> {
        let Target::Fluent(id) = target else {
            return target.domains(self.model).map(|domain| self.certain(None, domain)).collect();
        };
        let mut givens: Vec<_> = self.model[id].signature.domains().map(|domain| self.certain(None, domain)).collect();
        givens.push(self.reading(id));
        givens
    }

    fn reading(&mut self, id: FluentId) -> Given {
        let (domain, is_epistemic) = (self.model[id].domain, self.model[id].is_epistemic);
        match self.random.random_range(0..12) {
            0 if is_epistemic => Given::Unknown,
            1 if is_epistemic && domain.ty.is_number() => {
                let [a, b] = [(); 2].map(|()| self.number(Some(id), domain));
                Given::Range(a.min(b), a.max(b))
            }
            0..4 if domain.entity_sort().is_some() => Given::Number(NONE),
            _ => self.certain(Some(id), domain),
        }
    }

    fn certain(&mut self, fluent: Option<FluentId>, domain: Domain) -> Given {
        match domain.ty {
            Type::Entity(_) => Given::Entity(self.entity()),
            ty if ty.is_number() => Given::Number(self.number(fluent, domain)),
            _ => Given::Number(domain.nth(self.random.random_range(0..domain.size().max(1)))),
        }
    }

    fn entity(&mut self) -> u64 {
        let named = self.world.named_entities.choose(&mut self.random).filter(|_| self.random.random_bool(0.5));
        named.copied().unwrap_or_else(|| self.random.random_range(1..=self.cast.max(1)))
    }

    fn number(&mut self, fluent: Option<FluentId>, domain: Domain) -> f32 {
        let landmark = self.world.landmarks.within(fluent, domain).choose(&mut self.random).copied();
        match (self.random.random_range(0..10), landmark) {
            (0, _) => domain.low,
            (1, _) => domain.high,
            (2 | 3, Some(landmark)) if domain.ty != Type::Int => landmark,
            (2 | 3, Some(landmark)) => landmark.round(),
            (4, Some(landmark)) => rounded(landmark - nudge(domain), DIGITS, domain),
            (5, Some(landmark)) => rounded(landmark + nudge(domain), DIGITS, domain),
            _ => rounded(crate::math::blend(domain.low, domain.high, self.random.random()), 4, domain),
        }
    }

    /// The domain of a reading for which one step is a small change. What the agent keeps has no noise.
    fn wobbling_domain(&self, target: Target) -> Option<Domain> {
        let is_fine = |it: &Domain| it.ty.is_number() && nudge(*it) <= WOBBLE * (it.high - it.low);
        let is_kept = matches!(target, Target::Fluent(id) if self.world.kept.binary_search(&id).is_ok());
        target.domains(self.model).last().filter(is_fine).filter(|_| !is_kept)
    }

    fn wobble(&mut self, target: Target, domain: Domain) -> [f32; 2] {
        let middle = self.number(if let Target::Fluent(id) = target { Some(id) } else { None }, domain);
        let step = nudge(domain);
        let first = (middle / step).round() * step - if self.random.random_bool(0.5) { step } else { 0.0 };
        [first, first + step].map(|number| rounded(number, DIGITS - 1, domain))
    }
}
