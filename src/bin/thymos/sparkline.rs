//! Numbers over time, drawn in block characters.

use thymos::maps::Series;

const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const STEPS_PER_ROW: usize = BLOCKS.len() - 1;

/// The rows of a plot from the top down. Where there are more values than `width`, a column shows the mean of several.
///
/// The foot of the range is drawn as the thinnest block, so that the line is never lost.
pub fn sparkline(values: &[f32], (low, high): (f32, f32), width: usize, height: usize) -> Vec<String> {
    let width = width.min(values.len());
    let steps = |column: usize| {
        let stretch = &values[column * values.len() / width..(column + 1) * values.len() / width];
        let mean = stretch.iter().copied().map(f64::from).sum::<f64>() / stretch.len() as f64;
        let share = if high > low { (mean - f64::from(low)) / (f64::from(high) - f64::from(low)) } else { 0.0 };
        1 + (share.clamp(0.0, 1.0) * (height * STEPS_PER_ROW - 1) as f64).round() as usize
    };
    let columns: Vec<_> = (0..width).map(steps).collect();
    let row = |row: usize| {
        columns.iter().map(|steps| BLOCKS[steps.saturating_sub(row * STEPS_PER_ROW).min(STEPS_PER_ROW)]).collect()
    };
    (0..height).rev().map(row).collect()
}

/// One range for several runs of a column: the declared one, or else that of their means.
pub fn common_range<'a>(all: impl IntoIterator<Item = &'a Series>) -> (f32, f32) {
    let of_one = |series: &Series| series.range.or_else(|| series.mean.iter().map(|&it| (it, it)).reduce(hull));
    all.into_iter().filter_map(of_one).reduce(hull).unwrap_or_default()
}

fn hull(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    (a.0.min(b.0), a.1.max(b.1))
}
