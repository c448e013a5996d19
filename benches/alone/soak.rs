//! A long life of a large crowd, with entities coming and going, saves and reloads, takes no more and more memory.

use std::time::Instant;

use thymos::{Definition, Snapshot, Value};

use crate::bytes_in_use;

const AGENTS: u64 = 10_000;
const TICKS: u64 = 100_000;
const SENTRY: &str = include_str!("../../tests/hosts/sentry.agent");

pub fn run() {
    let edited = format!("{SENTRY}\nfluent spare(f: foe): int 0..9 = 1");
    let versions = || [SENTRY, &edited].map(|text| Definition::parse("sentry.agent", text).unwrap());
    let (start, mut crowd) = (Instant::now(), versions()[0].crowd());
    let mut members: Vec<_> = (0..AGENTS).map(|seed| crowd.spawn(seed)).collect();
    for tick in 1..=TICKS {
        // Each tick, one member in a hundred meets a new foe, loses an old one, and is hit.
        for &member in members.iter().skip((tick % 100) as usize).step_by(100) {
            crowd.sense_of(member, "visible", &[Value::Entity(tick)], tick % 300 < 30).unwrap();
            crowd.event(member, "hit", &[Value::Entity(tick), 1.into()]).unwrap();
            crowd.forget(member, tick.saturating_sub(100)).unwrap();
            _ = crowd.finish(member, "reload");
        }
        let leaving = &mut members[(tick * 7 % AGENTS) as usize];
        crowd.remove(*leaving).unwrap();
        *leaving = crowd.spawn(AGENTS + tick);
        crowd.tick();
        if tick % 1_000 == 0 {
            crowd.reload(&versions()[(tick / 1_000 % 2) as usize]);
        } else if tick % 1_000 == 500 {
            crowd.restore(&Snapshot::from_bytes(&crowd.snapshot().to_bytes()).unwrap()).unwrap();
        }
        if tick % 10_000 == 9_999 {
            let (heap, seconds) = (bytes_in_use() as f64 / 1e6, start.elapsed().as_secs());
            println!("  tick {tick:>6}: {heap:.2} MB of heap, after {seconds} s");
        }
    }
}
