//! `thymos explore`.

use crate::console::Console;

#[derive(clap::Args)]
pub struct Options {}

pub fn explore(_options: &Options, console: &mut Console) -> bool {
    console.fail("`explore` is not available")
}
