//! A scripted host that tells an agent random things, the same whether it is alone or in a crowd.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use thymos::{Agent, Crowd, Definition, Member, Value};

pub const SCOUT: &str = include_str!("fixtures/scout.agent");

pub fn scout() -> Definition {
    Definition::parse("scout.agent", SCOUT).unwrap()
}

pub enum Input {
    Sense(&'static str, Vec<Value>, Value),
    Event(&'static str, Vec<Value>),
    Perform(&'static str, Vec<Value>),
    Finish(&'static str),
    Fail(&'static str),
    Set(f32),
    Forget(u64),
}

/// What the host says before one tick of one life.
pub fn inputs(seed: u64, tick: u32) -> Vec<Input> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed << 32 | u64::from(tick));
    let input = |rng: &mut ChaCha8Rng| {
        let (id, number) = (u64::MAX - rng.random_range(0..3), rng.random::<f32>() * 50.0);
        let foe = vec![Value::Entity(id)];
        match rng.random_range(0..40) {
            0..12 => Input::Sense("seen", foe, rng.random_bool(0.9).into()),
            12..16 => Input::Sense("distance", foe, number.into()),
            16..18 => Input::Sense("distance", foe, Value::Range(number, number + 7.3)),
            18 => Input::Sense("carried", vec![], Value::OneOf(vec!["rope".into(), "knife".into()])),
            19 => Input::Sense("noise", vec![], Value::Range(1.5, number / 5.0 + 2.0)),
            20 => Input::Sense("noise", vec![], (number / 5.0).into()),
            21 => Input::Sense("nerves.calm", vec![], (number / 50.0).into()),
            22 => Input::Sense("puzzled", vec![], rng.random_bool(0.3).into()),
            23 => Input::Sense("target", vec![], Value::Entity(id)),
            24..29 => Input::Event("hit", vec![Value::Entity(id), number.into()]),
            29 => Input::Event("healed", vec![]),
            30 | 31 => Input::Perform("strike", vec![Value::Entity(id), "lamp".into()]),
            32..36 => Input::Finish("walk"),
            36 => Input::Fail("aim"),
            37 => Input::Fail("hum"),
            38 => Input::Set(number / 50.0),
            _ => Input::Forget(id),
        }
    };
    (0..rng.random_range(0..3)).map(|_| input(rng)).collect()
}

impl Input {
    /// Says whether it was accepted.
    pub fn tell(&self, agent: &mut Agent) -> bool {
        match self {
            Self::Sense(name, arguments, value) => agent.sense_of(*name, arguments, value.clone()),
            Self::Event(name, arguments) => agent.event(*name, arguments),
            Self::Perform(name, arguments) => agent.perform(*name, arguments),
            Self::Finish(name) => agent.finish(*name),
            Self::Fail(name) => agent.fail(*name),
            Self::Set(value) => agent.set("nerve", *value),
            Self::Forget(id) => {
                agent.forget(*id);
                Ok(())
            }
        }
        .is_ok()
    }

    pub fn tell_member(&self, crowd: &mut Crowd, member: Member) -> bool {
        match self {
            Self::Sense(name, arguments, value) => crowd.sense_of(member, *name, arguments, value.clone()),
            Self::Event(name, arguments) => crowd.event(member, *name, arguments),
            Self::Perform(name, arguments) => crowd.perform(member, *name, arguments),
            Self::Finish(name) => crowd.finish(member, *name),
            Self::Fail(name) => crowd.fail(member, *name),
            Self::Set(value) => crowd.set(member, "nerve", *value),
            Self::Forget(id) => crowd.forget(member, *id),
        }
        .is_ok()
    }
}

pub fn live(agent: &mut Agent, seed: u64, ticks: u32) {
    for _ in 0..ticks {
        inputs(seed, agent.now()).iter().for_each(|input| _ = input.tell(agent));
        agent.tick();
    }
}

/// All that a host can see, which does not go through a snapshot as the hash does.
pub fn seen(agent: &Agent) -> String {
    use thymos::Topic::*;
    let topics = [Params, Beliefs, Emotions, Moods, Expectations, Concepts, Memories, Channels, Outputs];
    format!("{:?} {:?}", agent.reports().collect::<Vec<_>>(), topics.map(|topic| agent.inspect(topic)))
}
