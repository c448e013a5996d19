//! The workbench for cognitive maps: simulate, see, import, fit and evolve them.
