//! Writes steps as the statements of a scene.

use super::scene::{Given, Scene, Step, Target};
use crate::model::{Domain, Model, Type, applied};

/// The longest run of lines that is folded into a `repeat`, and the fewest times that it must come.
const LONGEST_PERIOD: usize = 4;
const FEWEST_REPEATS: usize = 3;

/// All but its steady end, a statement to a line.
pub(super) fn opening(model: &Model, scene: &Scene) -> Vec<String> {
    std::iter::once(format!("seed {}", scene.seed)).chain(fold(&statements(model, &scene.steps))).collect()
}

pub(super) fn steady_end(model: &Model, scene: &Scene, rounds: u32) -> Vec<String> {
    match &statements(model, &scene.round())[..] {
        [_only_ticks] => vec![format!("tick {}", 2 * rounds)],
        lines => {
            let inner = lines.iter().map(|line| format!("  {line}"));
            [format!("repeat {rounds} {{")].into_iter().chain(inner).chain(["}".into()]).collect()
        }
    }
}

/// Neighbouring ticks become one statement, and so do neighbouring readings.
fn statements(model: &Model, steps: &[Step]) -> Vec<String> {
    let is_reading = |step: &Step| matches!(step, Step::Tell(Target::Fluent(_) | Target::Concept(..), _));
    let steps: Vec<_> = steps.iter().filter(|step| !matches!(step, Step::Hold(..))).collect();
    let groups = steps.chunk_by(|a, b| (is_reading(a) && is_reading(b)) || (**a == Step::Tick && **b == Step::Tick));
    let statement = |group: &[&Step]| {
        let keyword = match group[0] {
            Step::Tick if group.len() > 1 => return format!("tick {}", group.len()),
            Step::Tick => return "tick".into(),
            Step::Forget(id) => return format!("forget #{id}"),
            Step::Conclude { action, succeeded } => {
                return format!("{} {}", if *succeeded { "finish" } else { "fail" }, model[*action].signature.name);
            }
            Step::Tell(Target::Action(_), _) => "do",
            Step::Tell(Target::Param(_), _) => "set",
            Step::Tell(..) | Step::Hold(..) => "sense",
        };
        let parts = group.iter().filter_map(|step| match step {
            Step::Tell(target, givens) => Some(told(model, *target, givens)),
            _ => None,
        });
        format!("{keyword} {}", parts.collect::<Vec<_>>().join(", "))
    };
    groups.map(statement).collect()
}

fn told(model: &Model, target: Target, givens: &[Given]) -> String {
    let mut values: Vec<_> = target.domains(model).zip(givens).map(|(domain, &it)| value(model, domain, it)).collect();
    let name = match target {
        Target::Action(id) => return applied(&model[id].signature.name, values),
        Target::Fluent(id) => model[id].signature.name.clone(),
        Target::Concept(id, position) => format!("{}.{}", model[id].name, model[id].concepts[position as usize].name),
        Target::Param(id) => model[id].name.clone(),
    };
    let value = values.pop().unwrap_or_default();
    format!("{} = {value}", applied(&name, values))
}

/// Numbers keep all their digits, so that they read back the same.
fn value(model: &Model, domain: Domain, given: Given) -> String {
    match (given, domain.ty) {
        (Given::Unknown, _) => "unknown".into(),
        (Given::Entity(id), _) => format!("#{id}"),
        (Given::Range(low, high), _) => format!("{low}..{high}"),
        (Given::Number(number), Type::Bool) => (number != 0.0).to_string(),
        (Given::Number(position), Type::Member(sort)) => model[sort].members[position as usize].clone(),
        (Given::Number(_), Type::Entity(_)) => "none".into(),
        (Given::Number(number), _) => number.to_string(),
    }
}

fn fold(mut lines: &[String]) -> Vec<String> {
    let mut folded = Vec::new();
    while let Some(first) = lines.first() {
        let repeats = |period: usize| lines.chunks_exact(period).take_while(|chunk| *chunk == &lines[..period]).count();
        let run = (1..=LONGEST_PERIOD).map(|period| (period, repeats(period))).find(|&(_, n)| n >= FEWEST_REPEATS);
        folded
            .push(run.map_or(first.clone(), |(period, n)| format!("repeat {n} {{ {} }}", lines[..period].join("; "))));
        lines = &lines[run.map_or(1, |(period, n)| period * n)..];
    }
    folded
}
