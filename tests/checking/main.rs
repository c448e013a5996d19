//! The warnings of `thymos check`, and `thymos explore`.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod exploring;
mod no_false_alarms;
mod warnings;

use thymos::Definition;

fn load(text: &str) -> Definition {
    Definition::parse("it.agent", text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}
