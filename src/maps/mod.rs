//! The workbench for cognitive maps: simulate, see, import, fit and evolve them.

mod simulate;

pub use simulate::{Fate, Series, Simulation, Summary, side_by_side};
