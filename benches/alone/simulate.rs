//! 100,000 runs of the village, beside the bare crowd and beside one agent after another.

use std::ops::ControlFlow;

use thymos::Definition;
use thymos::maps::Simulation;

use crate::medians;

const RUNS: u32 = 100_000;
const TICKS: u32 = 100;
/// As many as a simulation ticks together.
const BATCH: u32 = 1_024;

pub fn run() {
    let village = &Definition::load("agents/village.agent").unwrap();
    let simulate = |threads| {
        let simulation = Simulation::new(village).runs(RUNS).ticks(TICKS).threads(threads);
        move || _ = simulation.summarise(|_| ControlFlow::Continue(())).unwrap()
    };
    let mut bare_crowd = || {
        for first in (0..RUNS).step_by(BATCH as usize) {
            let mut crowd = village.crowd();
            (first..RUNS.min(first + BATCH)).for_each(|seed| _ = crowd.spawn(seed.into()));
            (0..TICKS).for_each(|_| crowd.tick());
        }
    };
    let mut one_by_one = || {
        for seed in 0..RUNS {
            let mut agent = village.agent(seed.into());
            (0..TICKS).for_each(|_| agent.tick());
        }
    };
    let [one, two, bare, alone] = medians(5, [&mut simulate(1), &mut simulate(2), &mut bare_crowd, &mut one_by_one]);
    println!("  100,000 village runs of 100 ticks  {one:.3} s on one thread, {two:.3} s on two");
    println!("  the crowd, with no statistics      {bare:.3} s, so they add {:.0}%", 100.0 * (one / bare - 1.0));
    println!("  lone agents, with no statistics    {alone:.3} s, or {:.1}× as long", alone / one);
}
