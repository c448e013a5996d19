//! What a condition demands of the expressions in it, and why demands may not be met.

use std::collections::BTreeMap;

use super::values::Values;
use crate::fuzzy::Interval;
use crate::source::Span;

/// Demands beyond this many are dropped, which loses warnings but keeps the work linear.
const MOST_DEMANDS: usize = 32;
const MOST_REASONS: usize = 8;

/// For each expression, by its identity: where its whole belief must lie, and the conditions that say so.
#[derive(Clone, Default)]
pub(super) struct Demands(BTreeMap<String, (Values, Vec<Span>)>);

#[derive(Clone)]
pub(super) enum Conflict {
    /// This expression never leaves this range.
    Range(Span, Interval),
    /// This whole number would have to be a fraction.
    Fraction(Span),
    /// These conditions exclude each other.
    Clash(Vec<Span>),
    /// It is already reported, at a part of the condition.
    Reported,
}

pub(super) type Outcome = Result<Demands, Conflict>;

impl Demands {
    pub fn one(identity: Option<String>, values: Values, reason: Span) -> Self {
        Self(identity.map(|identity| (identity, (values, vec![reason]))).into_iter().collect())
    }

    pub fn and(mut self, other: Self) -> Outcome {
        for (identity, (values, reasons)) in other.0 {
            if let Some((known, earlier)) = self.0.get_mut(&identity) {
                *known = known.and(&values);
                earlier.extend(reasons);
                earlier.dedup();
                if known.is_empty() {
                    return Err(Conflict::Clash(earlier.clone()));
                }
                if earlier.len() > MOST_REASONS {
                    self.0.remove(&identity);
                }
            } else if self.0.len() < MOST_DEMANDS {
                self.0.insert(identity, (values, reasons));
            }
        }
        Ok(self)
    }

    /// What both alternatives demand.
    pub fn or(self, other: Self) -> Self {
        let shared = self.0.into_iter().filter_map(|(identity, (values, reasons))| {
            let values = values.or(&other.0.get(&identity)?.0);
            Some((identity, (values, reasons)))
        });
        Self(shared.collect())
    }

    /// Puts them all down to one condition, as its parts would mislead if quoted alone.
    pub fn because(mut self, reason: Span) -> Self {
        self.0.values_mut().for_each(|(_, reasons)| *reasons = vec![reason]);
        self
    }
}
