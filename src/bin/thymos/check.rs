//! `thymos check`.

use std::path::PathBuf;

use crate::console::{Console, GOOD, counted, harmless};
use crate::folders::expand;

#[derive(clap::Args)]
pub struct Options {
    /// The .agent files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

pub fn check(options: &Options, console: &mut Console) -> bool {
    let (files, mut succeeded) = expand(&options.files, &["agent"], console);
    for file in &files {
        let Some(definition) = console.load(file) else {
            succeeded = false;
            continue;
        };
        let warnings = definition.warnings();
        warnings.iter().for_each(|warning| console.diagnostic(warning));
        let verdict = if warnings.is_empty() { console.paint(GOOD, "ok") } else { counted(warnings.len(), "warning") };
        console.line(format!("{}: {verdict}", harmless(&file.display().to_string())));
        succeeded &= warnings.is_empty() || !options.deny_warnings;
    }
    succeeded
}
