//! Plays seeded random scenes.

/// The settings of an exploration.
pub struct Explorer;

/// What an exploration found.
pub struct Exploration;
