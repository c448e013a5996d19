//! The language's cases with random slips in them. They may be refused, but must never panic.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use thymos::{Definition, Remark, Session, Topic};

use crate::dice::Dice;

const ROUNDS: u64 = 60;
const MOST_TICKS: u32 = 300;
const ODD_WORDS: &str = "0 1 -1 0.5 1e38 16777216 4294967296 0.0000001 5s #0 #7 none unknown true _ tick now emotion \
    ( ) { } [ ] , ; : . .. = => -> \" // \\ é 体 \u{202e} \u{1b} not if in is when after override extend";

/// Words, and the characters between them.
fn pieces(text: &str) -> Vec<&str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, between) in text.match_indices(|c: char| !c.is_alphanumeric() && c != '_') {
        pieces.extend([&text[start..at], between]);
        start = at + between.len();
    }
    pieces.into_iter().chain([&text[start..]]).filter(|piece| !piece.is_empty()).collect()
}

fn mutated(text: &str, slips: usize, dice: &mut Dice) -> String {
    let (mut pieces, odd_words) = (pieces(text), ODD_WORDS.split(' ').collect::<Vec<_>>());
    for _ in 0..slips {
        // A slip that keeps a number a number, or a name a name, gets past the parser.
        let is_of_kind = dice.pick(&[char::is_numeric, char::is_alphabetic, |c| c != ' ']);
        let places: Vec<_> = (0..pieces.len()).filter(|&at| pieces[at].starts_with(is_of_kind)).collect();
        if places.is_empty() {
            continue;
        }
        let (at, other) = (dice.pick(&places), dice.pick(&places));
        pieces[at] = match dice.below(6) {
            0 => "",
            1 => dice.pick(&odd_words),
            2 => dice.pick(&odd_words[..13]),
            _ => pieces[other],
        };
    }
    pieces.concat()
}

/// Says whether the agent loaded.
fn play(path: &Path, agent: &str, scene: &str) -> bool {
    let read = |asked: &Path| if asked == path { Ok(agent.into()) } else { fs::read(asked) };
    let Ok(definition) = Definition::load_with(path, read).map_err(|error| error.to_string()) else { return false };
    definition.warnings();
    let (stop, mut remarks) = (Arc::new(AtomicBool::new(false)), 0);
    let mut session = Session::new(definition.agent(0)).interrupted_by(stop.clone());
    session.run("scene", &format!("{scene}\ntick 5"), |_: Remark| {
        remarks += 1;
        stop.store(remarks > MOST_TICKS, Ordering::Relaxed);
    });
    for topic in [Topic::Beliefs, Topic::Emotions, Topic::Outputs, Topic::Memories] {
        session.agent().inspect(topic);
    }
    true
}

#[test]
fn slips_never_panic() {
    let (mut loaded, mut refused) = (0, 0);
    for folder in ["axioms", "core", "feelings", "files", "knowledge", "maps", "programs"] {
        for scene_path in crate::files(Path::new("tests/cases").join(folder), "scene") {
            let path = scene_path.with_extension("").with_extension("agent");
            let [agent, scene] = [&path, &scene_path].map(|path| fs::read_to_string(path).unwrap());
            for round in 0..ROUNDS {
                let dice = &mut Dice::new(round * 100_000 + scene.len() as u64);
                let (agent, scene) = (
                    mutated(&agent, if dice.one_in(3) { 0 } else { 1 + dice.below(2) }, dice),
                    mutated(&scene, 6, dice),
                );
                match catch_unwind(AssertUnwindSafe(|| play(&path, &agent, &scene))) {
                    Ok(true) => loaded += 1,
                    Ok(false) => refused += 1,
                    Err(_) => panic!("this agent and scene panic:\n{agent}\n\n{scene}"),
                }
            }
        }
    }
    assert!(loaded > 1_000 && refused > 500, "{loaded} loaded and {refused} were refused");
}
