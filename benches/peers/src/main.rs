//! Thymos beside what its users would otherwise use. `./run` runs them all.

mod plain;
mod planning;
mod scripts;
mod skirmish;
mod village;

use std::time::Instant;

/// The median seconds of each job. They take turns, so that all meet the same noise.
fn medians(rounds: usize, jobs: &mut [&mut dyn FnMut()]) -> Vec<f64> {
    let mut times = vec![Vec::new(); jobs.len()];
    for _ in 0..rounds {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.into_iter().map(|mut times| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1).collect()
}

fn main() {
    for name in std::env::args().skip(1) {
        println!("\n{name}");
        match name.as_str() {
            "skirmish" => skirmish::run(),
            "village" => village::run(),
            "planning" => planning::run(),
            _ => panic!("the benchmarks are skirmish, village and planning"),
        }
    }
}
