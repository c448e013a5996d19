//! A simulation's summary on the terminal.

use thymos::maps::{Fate, Series, Summary};
use unicode_width::UnicodeWidthStr;

use crate::console::{BOLD, Console, DIM, counted, harmless};
use crate::sparkline::{common_range, sparkline};
use crate::table::pad;

/// So that a table with short names fits 80 columns.
const LINE_WIDTH: usize = 34;
const PAIRED_LINE_WIDTH: usize = 15;
/// Standard errors on each side of a mean that hold the true one 95 times in 100.
const CONFIDENCE: f32 = 1.96;

pub fn print(summary: &Summary, console: &mut Console) {
    console.line(console.paint(BOLD, harmless(&summary.title)));
    console.line("");
    let (rows, first_number) = if summary.baseline.is_empty() { (plain(summary), 2) } else { (what_if(summary), 3) };
    print_table(&rows, first_number, console);
    let verdicts: Vec<_> = summary.fates.iter().filter_map(|(map, fate)| verdict(map, fate, summary.ticks)).collect();
    if !verdicts.is_empty() {
        console.line(format!("\n{}", verdicts.join("\n")));
    }
}

fn plain(summary: &Summary) -> Vec<Vec<String>> {
    let what = if summary.runs > 1 { "mean, " } else { "" };
    let head = ["".into(), format!("{what}ticks 0–{}", summary.ticks), "start".into(), "end".into()];
    let has_spread = summary.series.iter().any(|series| spread(series).is_some());
    let row = |series: &Series| {
        let line = sparkline(&series.mean, common_range([series]), LINE_WIDTH, 1).concat();
        let cells = [series.name.clone(), line, number(series.mean[0]), number(last(&series.mean))];
        cells.into_iter().chain(spread(series)).collect()
    };
    let head = head.into_iter().chain(has_spread.then(|| "80% end in".into())).collect();
    std::iter::once(head).chain(summary.series.iter().map(row)).collect()
}

fn spread(series: &Series) -> Option<String> {
    let [low, high] = <[f32; 2]>::from(last(&series.band)).map(number);
    (low != high).then(|| format!("{low}..{high}"))
}

fn what_if(summary: &Summary) -> Vec<Vec<String>> {
    let head = ["", "baseline", "held", "from", "to", "difference"].map(String::from).into();
    let row = |((held, baseline), difference): ((&Series, &Series), &Series)| {
        let line = |of: &Series| sparkline(&of.mean, common_range([held, baseline]), PAIRED_LINE_WIDTH, 1).concat();
        let (change, error) = (last(&difference.mean), last(&difference.deviation) / (summary.runs as f32).sqrt());
        let sign = if change > 0.0 && number(change) != number(0.0) { "+" } else { "" };
        let error = if error > 0.0 { format!(" ± {}", number(CONFIDENCE * error)) } else { String::new() };
        let ends = [baseline, held].map(|series| number(last(&series.mean)));
        let difference = format!("{sign}{}{error}", number(change));
        [held.name.clone(), line(baseline), line(held)].into_iter().chain(ends).chain([difference]).collect()
    };
    let rows = summary.series.iter().zip(&summary.baseline).zip(&summary.difference).map(row);
    std::iter::once(head).chain(rows).collect()
}

fn last<T: Copy + Default>(values: &[T]) -> T {
    values.last().copied().unwrap_or_default()
}

fn number(value: f32) -> String {
    match value.abs() {
        ..0.005 => "0.00".into(),
        ..1e6 => format!("{value:.2}"),
        _ => format!("{value:.2e}"),
    }
}

/// The first row is the head. Columns from `first_number` on are aligned to the right.
fn print_table(rows: &[Vec<String>], first_number: usize, console: &mut Console) {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|it| it.width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    for (number, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column < first_number { pad(cell, width) } else { format!("{cell:>width$}") }
        });
        let line = cells.collect::<Vec<_>>().join("  ");
        console.line(if number == 0 { console.paint(DIM, line) } else { line });
    }
}

fn verdict(map: &str, fate: &Fate, ticks: u32) -> Option<String> {
    let neither = format!("`{map}` neither comes to rest nor repeats within {}", counted(ticks as usize, "tick"));
    Some(match *fate {
        Fate::Settles { tick } if tick <= ticks => format!("`{map}` settled at tick {tick}."),
        Fate::Cycles { tick, period } if tick <= ticks => {
            format!("`{map}` cycles with period {period} from tick {tick}.")
        }
        Fate::Settles { tick } => format!("{neither}. It comes to rest at tick {tick}."),
        Fate::Cycles { tick, period } => format!("{neither}. From tick {tick} it repeats every {period}."),
        Fate::Neither => format!("{neither}."),
        Fate::Driven { ref by } => format!("`{map}` is not judged, since it depends on {}.", harmless(by)),
        _ => return None,
    })
}
