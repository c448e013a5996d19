//! The paper's two scenarios: a member is learnt from each, and an agent plays by the ensemble.

use std::ops::Range;

use thymos::learn::{Log, Method, Model};
use thymos::{Definition, Report, Session, Value};

use super::lessons::{Outcome, commonest, file, learn, share, with_models};

pub const SCENARIOS: [&str; 2] = ["hurdles", "chests"];
const READINGS: [&str; 5] = ["x", "y", "distance", "lid", "gold"];

pub struct Figures {
    pub steps: usize,
    /// The share of the player's steps at which the avatar, in the same state, starts the same action.
    pub same: f64,
    /// What always doing the player's commonest action would score.
    pub commonest: f64,
    /// The share of hurdles jumped, or of chests emptied and shut: by the player, and by the avatar on its own.
    pub done: [f64; 2],
}

/// A row of a log.
struct Step {
    readings: [Option<f32>; READINGS.len()],
    action: String,
}

fn play(definition: &Definition, scenario: &str, seed: u64) -> Outcome<String> {
    let (mut log, mut logged) = (Log::new(definition, Vec::new())?, Ok(()));
    let scene = file(&format!("park/{scenario}.scene"));
    Session::new(definition.agent(seed)).run_file(scene, |remark| logged = logged.clone().and(log.hear(&remark)))?;
    logged?;
    Ok(String::from_utf8(log.finish()?)?)
}

fn steps(definition: &Definition, scenario: &str, seeds: Range<u64>) -> Outcome<Vec<Step>> {
    let step = |line: &str| {
        let mut cells = line.split(',').skip(["run", "tick"].len());
        Step { readings: READINGS.map(|_| cells.next()?.parse().ok()), action: cells.collect() }
    };
    let logs = seeds.map(|seed| play(definition, scenario, seed)).collect::<Outcome<Vec<_>>>()?;
    Ok(logs.iter().flat_map(|log| log.lines().skip(1)).map(step).collect())
}

fn player() -> Outcome<Definition> {
    Ok(Definition::load(file("park/player.agent"))?)
}

/// The avatar, with an ensemble learnt from the player's runs on this seed.
pub fn avatar(seed: u64) -> Outcome<Definition> {
    let member = |scenario| learn(scenario, &play(&player()?, scenario, seed)?, "action", Method::TREE);
    let members = SCENARIOS.into_iter().map(member).collect::<Outcome<Vec<_>>>()?;
    with_models("park/avatar.agent", &[("style", Model::join(&members)?)])
}

pub fn measure(avatar: &Definition, scenario: &str, seeds: Range<u64>) -> Outcome<Figures> {
    let (played, mut agent) = (steps(&player()?, scenario, seeds.clone())?, avatar.agent(0));
    let agrees = |step: &Step| {
        for (name, reading) in READINGS.into_iter().zip(step.readings) {
            agent.sense(name, reading.map_or(Value::Unknown, Value::Number))?;
        }
        agent.tick();
        Ok(agent.reports().filter_map(Report::started).any(|deed| deed.name() == step.action))
    };
    Ok(Figures {
        steps: played.len(),
        same: share(played.iter().map(agrees).collect::<Outcome<Vec<_>>>()?),
        commonest: commonest(played.iter().map(|step| &step.action)),
        done: [done(&played), done(&steps(avatar, scenario, seeds)?)],
    })
}

/// Each run begins at an x of 0. It is judged by the step that passes the hurdle or the chest.
fn done(steps: &[Step]) -> f64 {
    let runs = steps.chunk_by(|before, after| before.readings[0] <= after.readings[0]);
    share(runs.map(|run| {
        let passing = run.windows(2).find(|pair| pair[1].readings[2].is_some_and(|distance| distance <= 0.0));
        passing.is_some_and(|pair| match pair[0].readings {
            [.., None] => pair[0].action == "jump",
            [.., lid, gold] => lid == Some(0.0) && gold == Some(0.0),
        })
    }))
}
