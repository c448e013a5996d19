//! Synthetic logs of a scripted, noisy player, in the two scenarios of Wall and others.

use std::fmt::Write;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Noise(ChaCha8Rng);

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.random::<f64>()
    }

    /// Within `spread` of `middle`, and mostly near it.
    pub fn about(&mut self, middle: f64, spread: f64) -> f64 {
        middle + spread * (self.between(0.0, 1.0) - self.between(0.0, 1.0))
    }
}

const ACTIONS: [&str; 6] = ["run", "jump", "walk", "open", "collect", "close"];

/// The paper's columns, with the action both as a name and as its code. One time in a hundred, the player dawdles.
struct Log {
    text: String,
    noise: Noise,
    run: usize,
    tick: usize,
}

impl Log {
    fn of(seed: u64, runs: usize, play: impl Fn(&mut Self)) -> String {
        let text = "run,tick,x,y,distance,chest,action,code\n".into();
        let mut log = Self { text, noise: Noise::new(seed), run: 0, tick: 0 };
        for run in 0..runs {
            (log.run, log.tick) = (run, 0);
            play(&mut log);
        }
        log.text
    }

    fn step(&mut self, [x, y]: [f64; 2], distance: f64, chest: &str, action: &str) {
        let action = if self.noise.between(0.0, 1.0) < 0.01 { "walk" } else { action };
        let (code, run, tick) = (ACTIONS.iter().position(|&it| it == action).unwrap() + 1, self.run, self.tick);
        writeln!(self.text, "{run},{tick},{x:.2},{y:.2},{distance:.2},{chest},{action},{code}").unwrap();
        self.tick += 1;
    }
}

/// The player runs down a track, and is in the air within about 2 m of its hurdle.
pub fn hurdles(seed: u64, runs: usize) -> String {
    Log::of(seed, runs, |log| {
        let (hurdle, reach) = (log.noise.between(10.0, 20.0), log.noise.about(2.0, 0.4));
        let (mut x, lane) = (0.0, log.noise.between(0.0, 4.0));
        while x < 30.0 {
            let (distance, y) = ((hurdle - x).abs(), log.noise.about(lane, 0.2));
            log.step([x, y], distance, "closed", if distance < reach { "jump" } else { "run" });
            x += log.noise.about(0.6, 0.1);
        }
    })
}

/// In a yard some way from the track, the player runs up to a chest, walks the last 4 m or so, empties it, shuts it, and runs off.
pub fn chests(seed: u64, runs: usize) -> String {
    Log::of(seed, runs, |log| {
        let chest = [log.noise.between(12.0, 18.0), log.noise.between(38.0, 40.0)];
        let (mut distance, slow, stop) =
            (log.noise.about(10.0, 2.0), log.noise.about(4.0, 0.6), log.noise.about(1.0, 0.2));
        let step = |log: &mut Log, distance: f64, state, action| {
            let at = [chest[0] - distance, log.noise.about(chest[1], 0.2)];
            log.step(at, distance, state, action);
        };
        while distance > stop {
            step(log, distance, "closed", if distance > slow { "run" } else { "walk" });
            distance -= log.noise.about(if distance > slow { 0.6 } else { 0.25 }, 0.05);
        }
        for (state, action, ticks) in
            [("closed", "open", 1), ("opening", "open", 5), ("open", "collect", 8), ("closing", "close", 5)]
        {
            (0..ticks).for_each(|_| step(log, distance, state, action));
        }
        while distance < 6.0 {
            step(log, distance, "empty", "run");
            distance += log.noise.about(0.6, 0.1);
        }
    })
}
