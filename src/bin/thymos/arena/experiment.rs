//! The Hubot paper's Fig. 4: winning ratios against a player who improves with play. Ours is scripted.

use anstyle::Style;
use serde::Serialize;
use serde_json::json;
use thymos::Error;
use thymos::arena::{Entrant, Estimate, Setup};
use thymos::internal::{Figure, Line, Panel};

use super::lineup::Lineup;
use super::results::{print_table, share_with_interval};
use super::{Options, heading};
use crate::console::{Console, DIM, harmless};
use crate::output::Output;
use crate::progress::progress;

pub const SIDES: [&str; 3] = ["emotionless", "hubot", "reactive"];
const GAMES: u32 = 11;
const MATCHES: u32 = 100;

/// How one side did in each game.
#[derive(Serialize)]
struct Curve {
    name: String,
    wins: Vec<Estimate>,
}

/// Evenly from none to all, for games counted from 0.
fn skill(game: u32) -> f64 {
    f64::from(game) / f64::from(GAMES - 1)
}

pub fn run(lineup: &Lineup, options: &Options, console: &mut Console) -> Result<(), Error> {
    let plot =
        options.plot.as_ref().map(|path| Output::create(path, &lineup.files)).transpose().map_err(Error::State)?;
    let matches = options.matches.unwrap_or(MATCHES);
    let curves = play(lineup, matches, options, console)?;
    plot.map(|plot| plot.finish(figure(&curves, matches).to_svg())).transpose().map_err(Error::State)?;
    if options.json {
        let (map, skills): (_, Vec<_>) = (lineup.map.name(), (0..GAMES).map(skill).collect());
        let (seed, opponent) = (options.seed, "scripted player");
        console.line(json!({ "map": map, "seed": seed, "matches": matches, "opponent": opponent, "skills": skills, "sides": curves }));
    } else if options.plot.as_ref().is_none_or(|path| path.as_os_str() != "/dev/stdout") {
        console.line(heading("Wins against a scripted player, in matches", lineup, options, console));
        print(&curves, matches, console);
        options.plot.iter().for_each(|path| console.line(harmless(&format!("Wrote {}.", path.display()))));
    }
    Ok(())
}

/// Every side meets the player on the same seeds, and each game has seeds of its own.
fn play(lineup: &Lineup, matches: u32, options: &Options, console: &mut Console) -> Result<Vec<Curve>, Error> {
    let bar = progress(u64::from(GAMES) * u64::from(matches) * lineup.teams.len() as u64, "matches");
    let (mut curves, mut faults) = (Vec::new(), Vec::new());
    for team in &lineup.teams {
        let mut curve = Curve { name: team.iter().map(Entrant::name).collect::<Vec<_>>().join("+"), wins: Vec::new() };
        for game in 0..GAMES {
            let teams = vec![team.clone(), vec![Entrant::scripted(skill(game) as f32)?]];
            let setup = Setup::new(lineup.map.clone(), teams)?.lasting(options.seconds)?;
            let seed = options.seed.wrapping_add(u64::from(game) * u64::from(matches));
            let mut standings = setup.series(seed, matches, options.threads.count(), |_| {
                bar.inc(1);
                true
            })?;
            curve.wins.push(standings.bots[0].wins);
            standings.faults.retain(|fault| !faults.contains(fault));
            faults.append(&mut standings.faults);
        }
        curves.push(curve);
    }
    drop(bar);
    faults.iter().for_each(|fault| console.diagnostic(fault));
    Ok(curves)
}

fn print(curves: &[Curve], matches: u32, console: &mut Console) {
    let names: Vec<_> = curves.iter().map(|curve| harmless(&curve.name)).collect();
    let headings: Vec<_> = ["game", "skill"].into_iter().chain(names.iter().map(String::as_str)).collect();
    let row = |game: u32| {
        let wins = curves.iter().map(|curve| share_with_interval(curve.wins[game as usize]));
        (Style::new(), [format!("{:4}", game + 1), format!("{:5.1}", skill(game))].into_iter().chain(wins).collect())
    };
    print_table(&headings, (0..GAMES).map(row).collect(), console);
    let note =
        format!("Each figure is from {matches} matches, with its 95% confidence interval. A draw is half a win.");
    console.line(console.paint(DIM, note));
}

fn figure(curves: &[Curve], matches: u32) -> Figure {
    let line = |curve: &Curve| Line {
        name: curve.name.clone(),
        points: (1..).map(f64::from).zip(curve.wins.iter().map(|wins| wins.mean)).collect(),
        band: curve.wins.iter().map(|wins| (wins.low, wins.high)).collect(),
    };
    let panel = Panel {
        title: format!("{matches} matches a point, with 95% confidence bands"),
        x_label: "game (the scripted player's skill grows from 0 to 1)".into(),
        y_label: "the bot's winning ratio".into(),
        y_range: Some(0.0..1.0),
        lines: curves.iter().map(line).collect(),
    };
    Figure { title: "Bots against a scripted player who improves".into(), columns: 1, panels: vec![panel] }
}
