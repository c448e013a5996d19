//! `thymos model`: shows, joins and converts what has been learnt.

use std::path::{Path, PathBuf};

use thymos::Error;
use thymos::learn::Model;

use super::{Failure, report, verdict};
use crate::console::{Console, counted, harmless};
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a model's rules in words
    Show {
        /// The model or ensemble, or a .fis file
        model: PathBuf,
    },
    /// Make an ensemble, in which each model answers for the inputs that it is familiar with
    Join {
        /// The models, one for each scenario
        #[arg(required = true, num_args = 2.., value_name = "MODEL")]
        models: Vec<PathBuf>,
        /// Where to write the ensemble
        #[arg(short, long, value_name = "OUT")]
        out: PathBuf,
    },
    /// Make a model of a Sugeno .fis file from MATLAB or Octave
    Import {
        /// The .fis file
        file: PathBuf,
        /// Where to write the model
        #[arg(short, long, value_name = "OUT")]
        out: PathBuf,
    },
    /// Write a model as a Sugeno .fis file
    Export {
        /// The model
        model: PathBuf,
        /// Where to write the .fis file
        #[arg(short, long, value_name = "OUT")]
        out: PathBuf,
    },
}

pub fn model(command: &Command, console: &mut Console) -> bool {
    let outcome = match command {
        Command::Show { model } => show(model, console),
        Command::Join { models, out } => write(models, out, text_for, console),
        Command::Import { file, out } => write(std::slice::from_ref(file), out, text_for, console),
        Command::Export { model, out } => write(std::slice::from_ref(model), out, |_, it| it.to_fis(), console),
    };
    verdict(outcome, console)
}

/// The format that a file's name asks for.
pub(super) fn text_for(path: &Path, model: &Model) -> Result<String, Error> {
    if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("fis")) { model.to_fis() } else { Ok(model.to_json()) }
}

fn show(path: &Path, console: &mut Console) -> Result<(), Failure> {
    let model = Model::load(path)?;
    for (index, member) in model.members().iter().enumerate() {
        if index > 0 {
            console.line("");
        }
        report::member(member, model.target(), "", console);
    }
    Ok(())
}

fn write(
    paths: &[PathBuf],
    out: &Path,
    text: fn(&Path, &Model) -> Result<String, Error>,
    console: &mut Console,
) -> Result<(), Failure> {
    let mut models = paths.iter().map(Model::load).collect::<Result<Vec<_>, _>>()?;
    let model = if models.len() == 1 { models.remove(0) } else { Model::join(&models)? };
    Output::create(out, paths)?.finish(text(out, &model)?)?;
    let members = model.members().into_iter().map(|it| format!("{} ({})", it.name, counted(it.rules.len(), "rule")));
    console.line(harmless(&format!("Wrote {}: {}.", out.display(), members.collect::<Vec<_>>().join(", "))));
    Ok(())
}
