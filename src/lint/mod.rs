//! Finds what is allowed but probably not meant.

use crate::diagnostic::Problem;
use crate::runtime::Loaded;

pub(crate) fn warnings(_loaded: &Loaded) -> Vec<Problem> {
    Vec::new()
}
