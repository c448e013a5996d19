//! How much faster than real time the arena plays, on one core and on all.

use thymos::arena::{Entrant, Map, Setup};

use crate::medians;

const MATCHES: u32 = 16;
const SECONDS: f64 = 120.0;

pub fn run() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    for (title, sides) in [
        ("a duel", "hubot reactive"),
        ("the default match", "hubot berserker coward reactive"),
        ("two squads of 4", "captain+soldier+soldier+soldier captain+soldier+soldier+soldier"),
    ] {
        let team = |side: &str| side.split('+').map(|name| Entrant::built_in(name).unwrap()).collect();
        let setup = Setup::new(Map::built_in("yard").unwrap(), sides.split(' ').map(team).collect()).unwrap();
        let setup = setup.lasting(SECONDS).unwrap();
        let play = |threads| _ = setup.series(0, MATCHES, threads, |_| true).unwrap();
        let [one, all] = medians(5, [&mut || play(1), &mut || play(cores)]).map(|it| SECONDS * f64::from(MATCHES) / it);
        println!("  {title:<18} {one:>6.0}× real time on 1 thread, {all:>6.0}× on {cores}");
    }
}
