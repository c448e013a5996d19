//! A file that takes its name only once it is whole.
#![allow(missing_docs, reason = "it is public only for the command")]

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

/// Where a file is written meanwhile. It is removed unless it is published.
#[derive(Debug)]
pub struct Draft {
    pub path: PathBuf,
    target: PathBuf,
}

impl Draft {
    pub fn create(target: &Path) -> io::Result<(Self, File)> {
        /// Only keeps two threads' drafts apart.
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        let target = target.canonicalize().unwrap_or_else(|_| target.to_owned());
        // A link that is still one here leads nowhere, and must not be replaced itself.
        let before = fs::symlink_metadata(&target).ok();
        if before.as_ref().is_some_and(|before| !before.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut path = target.clone().into_os_string();
        path.push(format!(".{}-{}.part", std::process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed)));
        let file = File::create(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("there is no such folder"),
            io::ErrorKind::PermissionDenied => io::Error::other("permission is denied"),
            _ => error,
        })?;
        let draft = Self { path: path.into(), target };
        before.map_or(Ok(()), |before| file.set_permissions(before.permissions()))?;
        Ok((draft, file))
    }

    pub fn publish(self, file: File) -> io::Result<()> {
        file.sync_all()?;
        drop(file);
        fs::rename(&self.path, &self.target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
