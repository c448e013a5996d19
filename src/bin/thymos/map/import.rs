//! `thymos map import`.

use std::path::PathBuf;

use thymos::maps::Graph;

use super::files::{Files, is_agent};

#[derive(clap::Args)]
pub struct Options {
    /// A matrix in which the row causes the column, an edge list, or an .mmp file
    file: PathBuf,
    /// A matrix with the probability of each link
    #[arg(long, value_name = "FILE")]
    probabilities: Option<PathBuf>,
    /// The map's name [default: the file's]
    #[arg(long)]
    name: Option<String>,
    /// Write the agent to this file
    #[arg(short, long, value_name = "OUT.agent")]
    out: Option<PathBuf>,
}

pub fn import(options: &Options, files: &mut Files) -> Option<()> {
    if is_agent(&options.file) {
        return files
            .refuse(format!("`{}` is an agent already; `thymos map export` gives its CSV", options.file.display()));
    }
    files.inputs.extend([&options.file].into_iter().chain(&options.probabilities).cloned());
    let weights = Graph::import(&options.file);
    let graph =
        files.accept(options.probabilities.iter().fold(weights, |graph, path| graph?.with_probabilities(path)))?;
    let graph = options.name.iter().fold(graph, |graph, name| graph.named(name));
    files.put(options.out.as_deref(), &graph.to_agent())
}
