//! What the `thymos` command needs beyond the public interface. It may change in any release.

use std::path::Path;

pub use crate::editor::{format_file, serve as serve_editor, source_files};
use crate::source::Folders;
pub use crate::workload::Workload;
use crate::{Definition, Error};

/// The command's user can read any file anyway.
pub fn load(path: impl AsRef<Path>) -> Result<Definition, Error> {
    Definition::from_disk(path.as_ref(), Folders::Any)
}
