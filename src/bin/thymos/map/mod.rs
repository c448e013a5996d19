//! `thymos map`: the workbench for cognitive maps.

mod evolve;
mod export;
mod files;
mod fit;
mod import;
mod merge;
mod show;

use crate::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List a map's feedback loops and central concepts, and draw it
    Show(show::Options),
    /// Print a matrix, an edge list or a Mental Modeler file as an agent
    Import(import::Options),
    /// Print a map as CSV
    Export(export::Options),
    /// Join several experts' maps by their concepts' names
    Merge(merge::Options),
    /// Estimate a map's weights and probabilities from a time series
    Fit(fit::Options),
    /// Find better weights and probabilities, by your ratings or by the file's tests
    Evolve(evolve::Options),
}

pub fn map(command: &Command, console: &mut Console) -> bool {
    let files = &mut files::Files::new(console);
    let done = match command {
        Command::Show(options) => show::show(options, files),
        Command::Import(options) => import::import(options, files),
        Command::Export(options) => export::export(options, files),
        Command::Merge(options) => merge::merge(options, files),
        Command::Fit(options) => fit::fit(options, files),
        Command::Evolve(options) => return evolve::evolve(options, console),
    };
    done.is_some()
}
