//! A progress bar on standard error, shown only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Counts `units`, such as "matches", up to a total. It clears itself when dropped.
pub fn progress(total: u64, units: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {human_pos}/{human_len} {prefix}, {eta} left  {wide_msg}")
        .map_or_else(|_| ProgressStyle::default_bar(), |style| style.progress_chars("█░"));
    ProgressBar::new(total).with_style(style).with_prefix(units).with_finish(ProgressFinish::AndClear)
}
