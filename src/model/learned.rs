//! A learned model, as an agent reads it.
//!
//! A `model` declaration is two definitions, one after the other: its prediction, and its familiarity.

use std::sync::Arc;

use super::{DefineId, Expr, ExprKind, Model};
use crate::sugeno::{self, Arithmetic, Inference, Reading};

#[derive(Debug)]
pub(crate) struct Learned {
    pub system: Arc<sugeno::Model>,
    /// Its file, as written.
    pub file: String,
    /// What each input was given.
    pub given: Vec<Expr>,
    /// The operations of one inference.
    pub size: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Prediction,
    Familiarity,
}

impl Learned {
    /// `operands` has two for each input: its value, and whether it is known.
    pub fn infer<A: Arithmetic>(&self, arithmetic: &mut A, operands: &[A::Value]) -> Inference<A::Value> {
        let readings = operands.as_chunks().0.iter().map(|&[value, is_known]| Reading { value, is_known });
        self.system.infer(arithmetic, &readings.collect::<Vec<_>>())
    }
}

impl Verdict {
    pub fn of<V>(self, inference: Inference<V>) -> V {
        if self == Self::Prediction { inference.prediction } else { inference.familiarity }
    }
}

impl Model {
    /// Which of a model's two definitions this is, if either.
    pub fn verdict(&self, id: DefineId) -> Option<Verdict> {
        if let ExprKind::Infer(_, verdict, _) = self[id].body.kind { Some(verdict) } else { None }
    }
}

impl DefineId {
    /// Given a model's prediction.
    pub fn familiarity(self) -> Self {
        Self(self.0 + 1)
    }
}
