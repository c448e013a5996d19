//! The tables that end a match or a series, and the same as JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anstyle::Style;
use serde_json::json;
use thymos::arena::{Estimate, Incident, Record, Standings};
use unicode_width::UnicodeWidthStr;

use super::feed::colour;
use crate::console::{BOLD, Console, DIM, counted, harmless};
use crate::table::{bar, pad};

const MOST_FACES: usize = 3;

/// Prints aligned columns under their headings. The style is that of a row's first cell.
pub fn print_table(headings: &[&str], rows: Vec<(Style, Vec<String>)>, console: &mut Console) {
    let width = |at: usize| rows.iter().map(|(_, row)| row[at].width()).fold(headings[at].width(), usize::max);
    let widths: Vec<_> = (0..headings.len()).map(width).collect();
    let headings: Vec<_> = headings.iter().zip(&widths).map(|(heading, &width)| pad(heading, width)).collect();
    console.line("");
    console.line(console.paint(DIM, format!("  {}", headings.join("   ").trim_end())));
    for (style, row) in rows {
        let mut cells: Vec<_> = row.iter().zip(&widths).map(|(cell, &width)| pad(cell, width)).collect();
        cells[0] = console.paint(style, &cells[0]);
        console.line(format!("  {}", cells.join("   ")));
    }
    console.line("");
}

fn percent(share: f64) -> String {
    format!("{:3.0}%", 100.0 * share)
}

pub fn share_with_interval(Estimate { mean, low, high, .. }: Estimate) -> String {
    format!("{} ({:.0}–{:.0})", percent(mean), 100.0 * low, 100.0 * high)
}

fn count_with_interval(Estimate { mean, low, high, .. }: Estimate) -> String {
    format!("{mean:4.1} ({low:.1}–{high:.1})")
}

pub fn print_match(record: &Record, console: &mut Console) {
    let team_kills = |team| -> u32 {
        record.bots.iter().zip(&record.scores).filter(|(bot, _)| bot.team == team).map(|(_, it)| it.kills).sum()
    };
    let mut ranked: Vec<_> = record.bots.iter().zip(&record.scores).enumerate().collect();
    ranked.sort_by_key(|(_, (bot, score))| (Reverse(team_kills(bot.team)), bot.team, Reverse(score.kills)));
    let rows = ranked.into_iter().map(|(at, (bot, score))| {
        let accuracy = format!("{:>8}", percent(f64::from(score.hits) / f64::from(score.shots.max(1))));
        let faces = faces(record, at).into_iter().take(MOST_FACES).filter(|&(_, share)| share >= 0.01);
        let faces: Vec<_> =
            faces.map(|(face, share)| format!("{} {}", harmless(face), percent(share).trim())).collect();
        let (kills, deaths) = (format!("{:5}", score.kills), format!("{:6}", score.deaths));
        (colour(bot.team), vec![harmless(&bot.name), kills, deaths, accuracy, faces.join(", ")])
    });
    print_table(&["", "kills", "deaths", "accuracy", "on its face"], rows.collect(), console);

    let members = |team| record.bots.iter().filter(move |bot| bot.team == team).map(|bot| harmless(&bot.name));
    let winners: Vec<_> = record.winners.iter().map(|&team| members(team).collect::<Vec<_>>().join(" + ")).collect();
    let kills = counted(record.winners.first().map_or(0, |&team| team_kills(team)) as usize, "kill");
    let verdict = match &winners[..] {
        [winner] => format!("The match goes to {winner}, with {kills}."),
        _ => format!("A draw between {}, with {kills} each.", winners.join(" and ")),
    };
    console.line(console.paint(BOLD, verdict));
}

/// The share of its life that a bot showed each face for, the longest first.
fn faces(record: &Record, at: usize) -> Vec<(&str, f64)> {
    let life = || record.frames.iter().map(|frame| &frame.bodies[at]).filter(|body| body.alive);
    let (mut steps, lived) = (BTreeMap::new(), life().count() as f64);
    life().filter_map(|body| body.face.as_deref()).for_each(|face| *steps.entry(face).or_insert(0_u32) += 1);
    let mut steps: Vec<_> = steps.into_iter().collect();
    steps.sort_by_key(|&(_, steps)| Reverse(steps));
    steps.into_iter().map(|(face, steps)| (face, f64::from(steps) / lived)).collect()
}

pub fn print_series(standings: &Standings, console: &mut Console) {
    let mut ranked: Vec<_> = standings.bots.iter().collect();
    ranked.sort_by(|a, b| b.wins.mean.total_cmp(&a.wins.mean));
    let rows = ranked.into_iter().map(|bot| {
        let wins = format!("{} {}", bar(bot.wins.mean as f32, 10), share_with_interval(bot.wins));
        let [kills, deaths] = [bot.kills, bot.deaths].map(count_with_interval);
        (colour(bot.team), vec![harmless(&bot.name), wins, kills, deaths, percent(bot.accuracy)])
    });
    print_table(&["", "wins", "kills", "deaths", "accuracy"], rows.collect(), console);
    let draws = counted(standings.draws as usize, "draw");
    console.line(console.paint(DIM, format!("95% confidence intervals in brackets. {draws}, counted as shared wins.")));
}

pub fn match_json(record: &Record) -> String {
    let bots = record.bots.iter().zip(&record.scores).enumerate().map(|(at, (bot, score))| {
        let faces: BTreeMap<_, _> = faces(record, at).into_iter().collect();
        json!({ "id": bot.id, "name": bot.name, "team": bot.team, "score": score, "faces": faces })
    });
    let incidents = record.frames.iter().flat_map(|frame| frame.incidents.iter().map(|it| (frame.step, it)));
    let kills = incidents.filter_map(|(step, incident)| match incident {
        Incident::Kill { by, victim, weapon } => {
            Some(json!({ "step": step, "by": by, "victim": victim, "weapon": weapon }))
        }
        _ => None,
    });
    let (bots, kills): (Vec<_>, Vec<_>) = (bots.collect(), kills.collect());
    json!({ "map": record.map.name(), "seed": record.seed, "winners": record.winners, "bots": bots, "kills": kills })
        .to_string()
}

pub fn series_json(standings: &Standings, map: &str, seed: u64) -> String {
    json!({ "map": map, "seed": seed, "matches": standings.matches, "draws": standings.draws, "bots": standings.bots })
        .to_string()
}
