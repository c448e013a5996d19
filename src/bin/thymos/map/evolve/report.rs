//! What an evolution came to.

use std::path::Path;

use thymos::maps::{Change, Ending, Evolved, TestRate};
use unicode_width::UnicodeWidthStr;

use super::Options;
use crate::console::{BAD, Console, DIM, GOOD, counted, harmless};
use crate::table::{pad, percent};

pub fn print(evolved: &Evolved, options: &Options, path: &Path, console: &mut Console) {
    print_changes(&evolved.changes, console);
    print_tests(&evolved.tests, f64::from(options.goal) / 100.0, console);
    let (generations, goal) = (counted(evolved.generations as usize, "generation"), options.goal);
    let ending = match evolved.ending {
        Ending::Reached if options.tests => format!("Every test got above {goal}% after {generations}."),
        Ending::Reached => format!("More than {goal}% of the runs were good in generation {}.", evolved.generations),
        Ending::Exhausted => format!("The goal of {goal}% was not reached in {generations}; this is the best found."),
        _ => "It was stopped; this is the best so far.".into(),
    };
    console.line(format!("\n{ending}"));
    let (path, changes) = (harmless(&path.display().to_string()), counted(evolved.changes.len(), "number"));
    console.line(format!("Wrote {path}, with {changes} changed."));
}

fn print_changes(changes: &[Change], console: &mut Console) {
    let widest = |text: fn(&Change) -> &String| changes.iter().map(|it| text(it).width()).max().unwrap_or(0);
    let (names, olds, news) = (widest(|it| &it.name), widest(|it| &it.from), widest(|it| &it.to));
    if !changes.is_empty() {
        console.line("");
    }
    for Change { name, line, from, to, .. } in changes {
        let line = console.paint(DIM, format!("line {line:>3}"));
        console.line(format!("{line}  {}  {:>olds$} → {to:>news$}", pad(name, names), harmless(from)));
    }
}

fn print_tests(tests: &[TestRate], goal: f64, console: &mut Console) {
    let Some(first) = tests.first() else { return };
    let seeds = if first.seeds > 1 { format!("on {} fresh seeds", first.seeds) } else { "on any seed".into() };
    console.line(format!("\n{}", console.paint(DIM, format!("before   after  {seeds}"))));
    let mean = |rate: fn(&TestRate) -> f64| tests.iter().map(rate).sum::<f64>() / tests.len() as f64;
    let all = (tests.len() > 1).then(|| ("all tests", mean(|test| test.before), mean(|test| test.after)));
    for (name, before, after) in tests.iter().map(|test| (test.name.as_str(), test.before, test.after)).chain(all) {
        let after = console.paint(if after > goal { GOOD } else { BAD }, format!("{:>6}", percent(after)));
        console.line(format!("{:>6}  {after}  {}", percent(before), harmless(name)));
    }
}
