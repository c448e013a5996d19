//! Notices when files are saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use thymos::{Definition, Error};

/// An editor may save in several steps.
const QUIET: Duration = Duration::from_millis(50);

/// The files, each with its bytes when it was last looked at. Comparing those is surer than comparing times.
#[derive(Default)]
pub struct Files(BTreeMap<PathBuf, Option<Vec<u8>>>);

impl Files {
    /// Loads an agent, and notes every file that it asks for, even one that is missing or wrong.
    pub fn load(&mut self, path: &Path) -> Result<Definition, Error> {
        self.0.clear();
        _ = Definition::load_with(path, |file| self.add(file).ok_or(std::io::ErrorKind::NotFound.into()));
        thymos::internal::load(path)
    }

    pub fn add(&mut self, path: &Path) -> Option<Vec<u8>> {
        self.0.entry(path.to_owned()).or_insert_with(|| read(path)).clone()
    }

    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, bytes)| read(path) != *bytes)
    }

    /// Waits until one has changed. Folders are watched, since many editors save by renaming a new file.
    pub fn wait(&self) -> notify::Result<()> {
        let (sender, events): (_, Receiver<notify::Result<notify::Event>>) = channel();
        let mut watcher = RecommendedWatcher::new(sender, notify::Config::default())?;
        for path in self.0.keys().filter_map(|path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok()) {
            path.parent()
                .filter(|folder| folder.is_dir())
                .map(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))
                .transpose()?;
        }
        while !self.have_changed() {
            // Our own reading makes events too.
            events.iter().find(|event| event.as_ref().is_ok_and(|event| !event.kind.is_access()));
            std::thread::sleep(QUIET);
            events.try_iter().for_each(drop);
        }
        Ok(())
    }
}

/// Only an ordinary file can be read twice.
fn read(path: &Path) -> Option<Vec<u8>> {
    const LARGEST: u64 = 256 << 20;
    path.metadata().ok().filter(|it| it.is_file() && it.len() <= LARGEST).and_then(|_| std::fs::read(path).ok())
}
