//! The files that the editor has open, over those on the disk.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::text::{Extent, Text};
use super::{source_files, uri};
use crate::source::{self, Folders, tidy};
use crate::{Definition, Error, limits, sugeno};

/// Agents and scenes that are searched for references.
const MOST_FILES: usize = 10_000;

#[derive(Clone, Default)]
pub(super) struct Workspace {
    pub folders: Vec<PathBuf>,
    pub open: BTreeMap<PathBuf, Rc<Text>>,
    /// As the editor spells them.
    pub uris: BTreeMap<PathBuf, String>,
    /// The other files that have been read for the message in hand.
    pub read: RefCell<BTreeMap<PathBuf, Option<Rc<Text>>>>,
}

fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    Folders::Any.admit(path)?;
    source::read(path, limit)
}

impl Workspace {
    pub fn text(&self, path: &Path) -> Option<Rc<Text>> {
        if let Some(text) = self.open.get(path) {
            return Some(text.clone());
        }
        let from_disk = || {
            let bytes = read(path, limits::SOURCE_BYTES).ok()?;
            Some(Rc::new(Text::new(source::decode_as_saved(&bytes, limits::SOURCE_BYTES).ok()?.into())))
        };
        self.read.borrow_mut().entry(path.into()).or_insert_with(from_disk).clone()
    }

    pub fn load(&self, root: &Path) -> Result<Definition, Error> {
        let from_disk = |path: &Path| read(path, sugeno::limits::FILE_BYTES);
        Definition::load_with(root, |path| {
            self.text(path).map_or_else(|| from_disk(path), |it| Ok(it.plain.clone().into()))
        })
    }

    pub fn uri(&self, path: &Path) -> String {
        self.uris.get(path).cloned().unwrap_or_else(|| uri::of_path(path))
    }

    pub fn location(&self, path: &Path, range: Extent) -> Json {
        json!({ "uri": self.uri(path), "range": range })
    }

    /// Without folders, those beside the file in hand.
    pub fn sources(&self, near: &Path) -> BTreeSet<PathBuf> {
        let is_in_a_folder = self.folders.iter().any(|folder| near.starts_with(folder));
        let beside = near.parent().filter(|_| !is_in_a_folder).and_then(|folder| folder.read_dir().ok());
        let beside = beside.into_iter().flatten().flatten().map(|it| it.path()).filter(|it| super::is_source(it));
        let found = self.folders.iter().flat_map(|folder| source_files(folder)).flatten();
        found.chain(beside).take(MOST_FILES).chain(self.open.keys().cloned()).collect()
    }

    /// The first agent that a scene's opening comment names, or else the one that shares its stem.
    pub fn agent_of(&self, scene: &Path, text: &str) -> Option<PathBuf> {
        let comment = text.lines().take_while(|line| line.trim_start().starts_with("//") || line.trim().is_empty());
        let words = comment.flat_map(|line| line.trim_start().trim_start_matches('/').split_whitespace());
        let names =
            words.map(|word| word.trim_end_matches(['.', ',', ':', ';', ')', '`']).trim_start_matches(['(', '`']));
        let bases = || scene.parent().into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        let named = names.filter(|name| name.ends_with(".agent")).flat_map(|name| bases().map(move |it| it.join(name)));
        let mut candidates = named.chain([scene.with_extension("agent")]).map(|path| tidy(&path));
        candidates.find(|path| self.open.contains_key(path) || path.is_file())
    }
}
