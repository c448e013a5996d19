//! `save` and `load`. A name is relative to the file that holds the statement.

use std::path::{Path, PathBuf};

use super::{Listener, Remark, Session};
use crate::api::Snapshot;
use crate::diagnostic::Problem;
use crate::source::{Sources, Span};

fn resolve(name: &str, span: Span, sources: Sources) -> PathBuf {
    let folder = sources.of(span).and_then(|source| Path::new(&source.name).parent());
    folder.unwrap_or(Path::new("")).join(name)
}

impl Session {
    pub(super) fn save(&self, name: &str, span: Span, sources: Sources) -> Result<(), Problem> {
        let path = resolve(name, span, sources);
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
        let restored = inline
            .unwrap_or_else(|| Snapshot::read(resolve(name, span, sources)))
            .and_then(|it| self.agent.restore(&it));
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
