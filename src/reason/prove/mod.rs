//! Knowledge over possible worlds.

use crate::api::{Agent, Value};
use crate::diagnostic::Problem;
use crate::model::Expr;

pub(crate) fn prove(_agent: &Agent, condition: &Expr) -> Result<Value, Problem> {
    Err(Problem::error(condition.span, "`prove` is not available"))
}
