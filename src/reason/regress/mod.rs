//! Regression, and the axioms in textbook form.

use crate::api::{Agent, Definition, Error};
use crate::diagnostic::Problem;
use crate::model::Expr;

pub(crate) fn regress(_agent: &Agent, question: &Expr) -> Result<String, Problem> {
    Err(Problem::error(question.span, "`regress` is not available"))
}

impl Definition {
    /// The precondition and successor-state axioms in textbook form: all, or those of one fluent or action.
    pub fn axioms(&self, _name: Option<&str>) -> Result<String, Error> {
        Err(Error::State("axioms are not available".into()))
    }
}
