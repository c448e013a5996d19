//! `save` and `load`. A name is relative to the file that holds the statement.

use std::path::{Path, PathBuf};

use super::{Listener, Remark, Session};
use crate::api::Snapshot;
use crate::diagnostic::Problem;
use crate::source::{Sources, Span};

impl Session {
    /// A scene is the host's own, but a test comes with its agent's file, and is as confined as an import.
    fn resolve(&self, name: &str, span: Span, sources: Sources) -> Result<PathBuf, Problem> {
        let folder = sources.of(span).and_then(|source| Path::new(&source.name).parent());
        let path = folder.unwrap_or(Path::new("")).join(name);
        if span.file != Span::SCRIPT {
            let admitted = self.agent.definition.0.folders.admit(&path);
            admitted.map_err(|cause| Problem::error(span, format!("a test can't use `{name}`: {cause}")))?;
        }
        Ok(path)
    }

    pub(super) fn save(&self, name: &str, span: Span, sources: Sources) -> Result<(), Problem> {
        let path = self.resolve(name, span, sources)?;
        let is_input =
            |file: &Path| file.canonicalize().is_ok_and(|file| path.canonicalize().is_ok_and(|path| path == file));
        let mut inputs = self.agent.definition.files().chain(sources.script.map(|script| Path::new(&script.name)));
        if path.extension().is_some_and(|extension| extension == "agent" || extension == "scene")
            || inputs.any(is_input)
        {
            let problem =
                Problem::error(span, format!("`{name}` names an agent or a scene, which a snapshot must not replace"));
            return Err(problem.help("end the name in `.save`, or in `.json` for a readable one"));
        }
        self.agent.snapshot().write(path).map_err(|error| Problem::error(span, error.to_string()))
    }

    pub(super) fn load(&mut self, name: &str, span: Span, sources: Sources, listen: Listener) -> Result<(), Problem> {
        let inline = Snapshot::inline(name);
        let shown = if inline.is_some() { "base64:…" } else { name };
        let snapshot = match inline {
            Some(snapshot) => snapshot,
            None => Snapshot::read(self.resolve(name, span, sources)?),
        };
        let restored = snapshot.and_then(|it| self.agent.restore(&it));
        let migration = restored.map_err(|error| Problem::error(span, error.to_string()))?;
        listen(Remark::Input(&format!("load \"{shown}\"")));
        if !migration.is_empty() {
            listen(Remark::Error(
                &Problem::warning(span, format!("the agent has changed since it was saved: {migration}"))
                    .locate(sources),
            ));
        }
        Ok(())
    }
}
