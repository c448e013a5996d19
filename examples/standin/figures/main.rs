//! Measures how well stand-ins imitate their scripted players: `cargo run --release --example standin_figures`.
#![allow(clippy::print_stdout, reason = "it prints its tables")]

mod arena;
mod lessons;
mod park;

use std::ops::Range;

use arena::{Agreement, Pupil, Style};
use lessons::Outcome;

/// No model has seen these seeds.
const FRESH_PARKS: Range<u64> = 1..11;
const FRESH_MATCHES: Range<u64> = 1_000..1_200;
const SKILLS: [f32; 2] = [0.9, 0.1];

fn main() -> Outcome<()> {
    print_park()?;
    let pupils = SKILLS.into_iter().map(|skill| Pupil::of(skill, 0..10)).collect::<Outcome<Vec<_>>>()?;
    print_agreement(&pupils)?;
    print_styles(&pupils)
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn print_park() -> Outcome<()> {
    let avatar = park::avatar(0)?;
    println!("| scenario | steps | same action | commonest action | done by the player | by the avatar |");
    println!("|---|---|---|---|---|---|");
    for scenario in park::SCENARIOS {
        let it = park::measure(&avatar, scenario, FRESH_PARKS)?;
        let ([same, commonest], [player, alone]) = ([it.same, it.commonest].map(percent), it.done.map(percent));
        println!("| {scenario} | {} | {same} | {commonest} | {player} | {alone} |", it.steps);
    }
    Ok(())
}

fn print_agreement(pupils: &[Pupil]) -> Outcome<()> {
    println!("\n| player | guessed by | hands | legs | footwork | all three |\n|---|---|---|---|---|---|");
    for teacher in pupils {
        let row = |name: &str, it: Agreement| {
            let cells = [it.hands, it.legs, it.footwork, it.all].map(percent).join(" | ");
            println!("| {} | {name} | {cells} |", teacher.skill);
        };
        let avatars: Vec<_> = pupils.iter().map(|it| &it.avatar).collect();
        let (agreements, commonest) = arena::agreement(&teacher.player, &avatars, FRESH_MATCHES)?;
        pupils.iter().zip(agreements).for_each(|(pupil, it)| row(&format!("the avatar of {}", pupil.skill), it));
        row("its commonest orders", commonest);
    }
    Ok(())
}

fn print_styles(pupils: &[Pupil]) -> Outcome<()> {
    println!("\n| steered by | distance kept, m | dodging | kills | deaths |\n|---|---|---|---|---|");
    for Pupil { skill, player, avatar } in pupils {
        for (name, pilot) in [(format!("player {skill}"), player), ("its avatar".into(), avatar)] {
            let Style { distance, dodging, kills, deaths } = arena::style(player, pilot, FRESH_MATCHES)?;
            println!("| {name} | {distance} | {} | {kills} | {deaths} |", percent(dodging.mean));
        }
    }
    Ok(())
}
