//! Exactness: in crowds, across saves and reloads, and in replays.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

#[cfg(feature = "cli")]
mod commands;
mod crowd;
mod host;
mod hosts;
mod recording;
mod reload;
mod snapshot;
