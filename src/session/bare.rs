//! Statements that are already checked, for tools that play them many times.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Session;
use crate::api::Agent;
use crate::diagnostic::Problem;
use crate::model::Command;
use crate::source::Sources;

impl Session {
    /// One that starts no history.
    pub(crate) fn bare(agent: Agent) -> Self {
        Self { agent, undoable: VecDeque::new(), interrupted: Arc::default() }
    }

    /// Nothing is remarked, and a statement that fails is not taken back.
    pub(crate) fn perform(&mut self, command: &Command, sources: Sources) -> Result<(), Problem> {
        self.execute(command, sources, &mut |_| {})
    }
}
