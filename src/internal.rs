//! What the `thymos` command needs beyond the public interface. It may change in any release.

use std::path::Path;

pub use crate::diagnostic::counted;
pub use crate::draft::Draft;
pub use crate::editor::{format_file, serve as serve_editor, source_files};
pub use crate::plot::{Figure, Line, Panel};
use crate::source::Folders;
pub use crate::source::{describe, read};
pub use crate::workload::Workload;
use crate::{Definition, Error};

/// The command's user can read any file anyway.
pub fn load(path: impl AsRef<Path>) -> Result<Definition, Error> {
    Definition::from_disk(path.as_ref(), Folders::Any)
}
