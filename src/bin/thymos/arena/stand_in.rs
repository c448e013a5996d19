//! `--log` and `--stand-in`: learning from the first bot's play, and playing in its place.

use std::ops::Range;
use std::path::PathBuf;

use thymos::arena::{Onlooker, Setup};
use thymos::{Definition, Error};

use super::lineup::Lineup;
use crate::console::Console;
use crate::output::{Output, keep_apart};
use crate::progress::progress;

const FIRST_BOT: u64 = 1;

#[derive(clap::Args)]
#[group(id = "standing_in")]
#[command(next_help_heading = "The first bot's seat")]
pub struct Options {
    /// Write its play in every match as CSV, for `thymos learn`
    #[arg(long, value_name = "OUT.csv", conflicts_with = "experiment")]
    log: Option<PathBuf>,
    /// An agent without behaviours, whose beliefs and outputs are the log's columns [default: onlooker.agent, built in]
    #[arg(long, value_name = "FILE", requires = "log")]
    onlooker: Option<PathBuf>,
    /// Who steers it while its player is away: an .agent file or a built-in name
    #[arg(long, value_name = "AGENT", conflicts_with = "experiment")]
    pub stand_in: Option<String>,
    /// When the player is away, in seconds, such as 40..80 or 40.. [default: the middle third of a match]
    #[arg(long, value_name = "FROM..TO", value_parser = span, requires = "stand_in")]
    away: Option<Range<f64>>,
}

fn span(text: &str) -> Result<Range<f64>, &'static str> {
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let span = text.split_once("..").and_then(|(from, to)| Some(end(from, 0.0)?..end(to, f64::INFINITY)?));
    span.filter(|it| 0.0 <= it.start && it.start < it.end)
        .ok_or("write two times in seconds, the earlier first: 40..80")
}

impl Options {
    pub fn seat(&self, setup: Setup, lineup: &Lineup, seconds: f64) -> Result<Setup, Error> {
        let Some(stand_in) = &lineup.stand_in else { return Ok(setup) };
        let away = self.away.clone().unwrap_or(seconds / 3.0..seconds * 2.0 / 3.0);
        if away.start >= seconds {
            return Err(Error::Value(format!(
                "the player would leave at {} s, but a match ends at {seconds} s",
                away.start
            )));
        }
        setup.with_stand_in(FIRST_BOT, stand_in, away)
    }
}

/// Writes the log, if one is asked for. Matches are exactly repeatable, so these are the ones that are then shown.
pub fn log(lineup: &Lineup, options: &super::Options, console: &mut Console) -> Result<(), Error> {
    let Some(name) = &options.seat.log else { return Ok(()) };
    keep_apart(Some(name), options.html.as_deref()).map_err(Error::State)?;
    let file = options.seat.onlooker.as_ref().map(thymos::internal::load).transpose()?;
    let onlooker = file.as_ref().map_or_else(Onlooker::built_in, Onlooker::new)?;
    onlooker.warnings().iter().for_each(|warning| console.diagnostic(warning));
    let inputs = lineup.files.iter().map(PathBuf::as_path).chain(file.iter().flat_map(Definition::files));
    let output = Output::create(name, inputs).map_err(Error::State)?;
    let matches = u64::from(options.matches.unwrap_or(1));
    let bar = progress(matches, "matches logged");
    let seeds = bar.wrap_iter(0..matches).map(|number| options.seed.wrapping_add(number));
    super::setup(lineup, options)?.log(FIRST_BOT, &onlooker, seeds, output)?.finish("").map_err(Error::State)
}
