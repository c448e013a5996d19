//! `--html`: the inspector's page of the first match.

use std::path::Path;
use std::time::Duration;

use indicatif::ProgressBar;
use thymos::Error;

use super::lineup::Lineup;
use super::{Options, setup};
use crate::output::Output;

pub fn write(name: &Path, lineup: &Lineup, options: &Options) -> Result<(), Error> {
    let output = Output::create(name, &lineup.files).map_err(Error::State)?;
    let record = setup(lineup, options)?.record(options.seed);
    let spinner = ProgressBar::new_spinner().with_message("asking each bot why, for the page");
    spinner.enable_steady_tick(Duration::from_millis(100));
    let page = record.to_html();
    spinner.finish_and_clear();
    let no_agent = || Error::Value("`--html` shows what agents think, but every side is a scripted player".into());
    output.finish(page.ok_or_else(no_agent)?).map_err(Error::State)
}
