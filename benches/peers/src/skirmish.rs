//! 10,000 soldiers who each tick sense six numbers and choose an action.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use thymos::{Action, Definition, Fluent, Report};

use crate::{medians, plain, scripts};

const SOLDIERS: usize = 10_000;
const TICKS: usize = 20;
const FLUENTS: [(&str, f32); 6] =
    [("distance", 80.0), ("number", 8.0), ("fire", 1.0), ("health", 100.0), ("damage", 30.0), ("ammo", 40.0)];
const ACTIONS: [&str; 5] = ["run", "shoot", "duck", "scavenge", "roam"];

/// One tick's readings: a column for each fluent.
pub type Readings = [Vec<f32>; 6];
/// Runs a tick, and gives the number of each soldier's action.
pub type Contender = Box<dyn FnMut(&Readings, &mut [usize])>;

pub fn one_by_one<S: 'static>(
    mut soldiers: Vec<S>,
    mut decide: impl FnMut(&mut S, [f32; 6]) -> usize + 'static,
) -> Contender {
    Box::new(move |readings, actions| {
        for (at, (soldier, action)) in soldiers.iter_mut().zip(actions).enumerate() {
            *action = decide(soldier, std::array::from_fn(|fluent| readings[fluent][at]));
        }
    })
}

fn handles(definition: &Definition) -> ([Fluent; 6], [Action; 5]) {
    (FLUENTS.map(|(name, _)| definition.fluent(name).unwrap()), ACTIONS.map(|name| definition.action(name).unwrap()))
}

/// Without a branch, whose misses would be the host's own cost.
fn number_of(action: Action, actions: &[Action; 5]) -> usize {
    actions.iter().enumerate().map(|(number, &it)| number * usize::from(it == action)).sum()
}

fn agents(definition: &Definition) -> Contender {
    let (fluents, actions) = handles(definition);
    one_by_one(vec![definition.agent(0); SOLDIERS], move |agent, readings| {
        for (fluent, reading) in fluents.into_iter().zip(readings) {
            agent.sense(fluent, reading).unwrap();
        }
        agent.tick();
        number_of(agent.reports().find_map(Report::started).unwrap().action(), &actions)
    })
}

fn crowd(definition: &Definition) -> Contender {
    let ((fluents, actions), mut crowd, mut started) = (handles(definition), definition.crowd(), vec![None; SOLDIERS]);
    (0..SOLDIERS as u64).for_each(|seed| _ = crowd.spawn(seed));
    Box::new(move |readings, numbers| {
        for (fluent, column) in fluents.into_iter().zip(readings) {
            crowd.sense_column(fluent, &[], column).unwrap();
        }
        crowd.tick();
        crowd.action_column("main", &mut started).unwrap();
        numbers.iter_mut().zip(&started).for_each(|(number, action)| *number = number_of(action.unwrap(), &actions));
    })
}

pub fn run() {
    let definition = Definition::load("../workloads/skirmish.agent").unwrap();
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let ticks: Vec<Readings> = (0..TICKS)
        .map(|_| FLUENTS.map(|(_, top)| (0..SOLDIERS).map(|_| rng.random::<f32>() * top).collect()))
        .collect();
    let mut contenders = vec![
        ("Thymos, a crowd", crowd(&definition)),
        ("Thymos, an agent a call", agents(&definition)),
        ("plain Rust", one_by_one(vec![plain::Soldier::default(); SOLDIERS], plain::Soldier::decide)),
    ];
    contenders.extend(scripts::lua(SOLDIERS));
    contenders.push(("Rhai", scripts::rhai(SOLDIERS)));
    check_that_all_decide_alike(&mut contenders, &ticks);

    let lengths: Vec<_> = contenders.iter().map(|(name, _)| if *name == "Rhai" { 1 } else { TICKS }).collect();
    let (names, mut jobs): (Vec<_>, Vec<_>) = (contenders.into_iter().zip(&lengths))
        .map(|((name, mut decide), &length)| {
            let (ticks, mut actions) = (&ticks[..length], vec![0; SOLDIERS]);
            (name, move || ticks.iter().for_each(|readings| decide(readings, std::hint::black_box(&mut actions))))
        })
        .unzip();
    let seconds = medians(21, &mut jobs.iter_mut().map(|job| job as &mut dyn FnMut()).collect::<Vec<_>>());
    let times: Vec<_> =
        seconds.iter().zip(lengths).map(|(seconds, length)| seconds * 1e9 / (length * SOLDIERS) as f64).collect();
    println!("  {:<24} {:>9} {:>10} {:>10}", "", "ns a tick", "/ a crowd", "/ an agent");
    for (name, time) in names.iter().zip(&times) {
        println!("  {name:<24} {time:>9.1} {:>10.2} {:>10.2}", time / times[0], time / times[1]);
    }
}

fn check_that_all_decide_alike(contenders: &mut [(&str, Contender)], ticks: &[Readings]) {
    let mut counts = [0; ACTIONS.len()];
    for readings in ticks {
        let mut first = None;
        for (name, decide) in contenders.iter_mut() {
            let mut actions = vec![0; SOLDIERS];
            decide(readings, &mut actions);
            assert!(*first.get_or_insert_with(|| actions.clone()) == actions, "{name} decides otherwise");
        }
        first.into_iter().flatten().for_each(|action| counts[action] += 1);
    }
    println!("  all agree on {} decisions: {:?}", TICKS * SOLDIERS, ACTIONS.iter().zip(counts).collect::<Vec<_>>());
}
