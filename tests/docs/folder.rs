//! The folder that a page's reader works in.

use std::fs;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for part in ["agents", "examples"] {
            copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join(part), &folder.path().join(part));
        }
        Self(folder)
    }

    pub fn write(&self, name: &str, lines: &[&str]) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, lines.join("\n") + "\n").unwrap();
        path
    }

    pub fn read(&self, name: &str) -> Vec<String> {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default().lines().map(String::from).collect()
    }

    /// The lines that the command prints. Both streams go to one pipe, which keeps their order.
    pub fn thymos(&self, arguments: &[String], input: &str) -> Vec<String> {
        let (mut typed, (mut printed, out)) = (tempfile::tempfile().unwrap(), std::io::pipe().unwrap());
        typed.write_all(input.as_bytes()).unwrap();
        typed.rewind().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_thymos"));
        command.args(arguments).current_dir(self.0.path()).stdin(typed).stdout(out.try_clone().unwrap()).stderr(out);
        let (mut child, mut text) = (command.spawn().unwrap(), String::new());
        drop(command);
        printed.read_to_string(&mut text).unwrap();
        child.wait().unwrap();
        text.lines().map(|line| line.trim_end().to_owned()).collect()
    }
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
    } else if let Ok(entries) = fs::read_dir(from) {
        fs::create_dir(to).unwrap();
        entries.map(Result::unwrap).for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    }
}
