//! Thymos beside what its users would otherwise use. `./run` runs them all.

mod learning;
mod plain;
mod planning;
mod scripts;
mod skirmish;
mod village;

use std::process::Command;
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

/// Runs a Python twin, which prints a measure of its result and then a time.
fn python(arguments: &[&str]) -> [f64; 2] {
    let mut python = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    // One core each, and whichever kernels suit the processor.
    python.env("OPENBLAS_NUM_THREADS", "1").env_remove("OPENBLAS_CORETYPE").env_remove("OPENBLAS_L2_SIZE");
    let printed = python.args(arguments).output().unwrap();
    let figures: Vec<f64> =
        String::from_utf8_lossy(&printed.stdout).split_whitespace().map(|it| it.parse().unwrap()).collect();
    figures.try_into().unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&printed.stderr)))
}

fn main() {
    for name in std::env::args().skip(1) {
        println!("\n{name}");
        match name.as_str() {
            "skirmish" => skirmish::run(),
            "village" => village::run(),
            "planning" => planning::run(),
            "learning" => learning::run(),
            _ => panic!("the benchmarks are skirmish, village, planning and learning"),
        }
    }
}
