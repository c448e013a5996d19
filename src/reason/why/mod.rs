//! Explanations.

use crate::api::Agent;
use crate::diagnostic::Problem;
use crate::model::Subject;
use crate::source::{Sources, Span};

/// A tree of reasons.
pub type Explanation = String;

pub(crate) fn explain(
    _agent: &Agent,
    _subject: &Subject,
    _not: bool,
    _at: Option<u64>,
    span: Span,
    _sources: Sources,
) -> Result<Explanation, Problem> {
    Err(Problem::error(span, "`why` is not available"))
}
