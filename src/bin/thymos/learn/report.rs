//! Rules, errors and confusion tables as text.

use thymos::learn::{Learned, Member, Score};
use unicode_width::UnicodeWidthStr;

use crate::console::{BOLD, Console, DIM, counted, harmless};
use crate::table::pad;
use crate::table::percent;

/// Four significant digits.
pub fn rmse(error: f64) -> String {
    match error.log10().floor() {
        _ if error == 0.0 => "0".into(),
        magnitude @ -6.0..9.0 => format!("{error:.*}", (3.0 - magnitude).max(0.0) as usize),
        _ => format!("{error:.3e}"),
    }
}

/// The first column is set to the left and the others to the right, under a dim header.
pub fn columns(rows: &[Vec<String>], console: &mut Console) {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|it| it.width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    for (index, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
            0 => pad(cell, width),
            _ => pad("", width - cell.width()) + cell,
        });
        let line = cells.collect::<Vec<_>>().join("  ");
        console.line(if index == 0 { console.paint(DIM, line) } else { line });
    }
}

pub fn learned(learned: &Learned, console: &mut Console) {
    let method = learned.method.map(|method| format!(" · {method}")).unwrap_or_default();
    let tuning = match learned.curve.last() {
        Some(last) if learned.is_stopped => format!(" · ANFIS, epoch {} of {}, stopped", learned.epochs, last.number),
        Some(last) => format!(" · ANFIS, epoch {} of {}", learned.epochs, last.number),
        None => String::new(),
    };
    for it in learned.model.members() {
        member(&it, learned.model.target(), &(method.clone() + &tuning), console);
    }
    console.line("");
    score("train", &learned.train, "", console);
    let Some(check) = &learned.check else { return confusion(&learned.train, "train", console) };
    score("check", check, if learned.is_held_out { " held out in a trial run" } else { "" }, console);
    confusion(check, "check", console);
}

pub fn member(member: &Member, target: &str, details: &str, console: &mut Console) {
    let (name, rules) = (console.paint(BOLD, harmless(&member.name)), counted(member.rules.len(), "rule"));
    let job = harmless(&format!("{target} from {}", member.inputs.join(", ")));
    console.line(format!("{name} · {job} · {rules}{details}"));
    console.line("");
    member.terms.iter().for_each(|terms| console.line(format!("  {}", harmless(terms))));
    if !member.terms.is_empty() {
        console.line("");
    }
    let width = member.rules.len().to_string().len() + 2;
    for (number, rule) in (1..).zip(&member.rules) {
        let support = rule.support.map(|share| format!("  [{} of rows]", percent(share))).unwrap_or_default();
        let (number, support) = (console.paint(DIM, format!("{number:width$}")), console.paint(DIM, support));
        console.line(format!("{number}  {}{support}", harmless(&rule.words)));
    }
}

pub fn score(label: &str, score: &Score, remark: &str, console: &mut Console) {
    let accuracy = score.accuracy.map(|share| format!(", accuracy {}", percent(share))).unwrap_or_default();
    let line = format!("{label} RMSE {}{accuracy}, on {}{remark}", rmse(score.rmse), counted(score.rows, "row"));
    console.line(line.trim_start());
}

/// Only for names.
pub fn confusion(score: &Score, label: &str, console: &mut Console) {
    if score.names.is_empty() {
        return;
    }
    let counts = &score.confusion;
    let occurs = |&name: &usize| (0..counts.len()).any(|other| counts[name][other] + counts[other][name] > 0);
    let shown: Vec<_> = (0..counts.len()).filter(occurs).collect();
    let name = |&name: &usize| harmless(&score.names[name]);
    let header = std::iter::once(format!("{label} ↓ predicted →")).chain(shown.iter().map(name)).collect();
    let row = |actual: &usize| {
        let cell = |count: usize| if count == 0 { "·".into() } else { count.to_string() };
        std::iter::once(name(actual)).chain(shown.iter().map(|&predicted| cell(counts[*actual][predicted]))).collect()
    };
    console.line("");
    columns(&std::iter::once(header).chain(shown.iter().map(row)).collect::<Vec<_>>(), console);
}
