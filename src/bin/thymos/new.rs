//! `thymos new`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::console::Console;

const TEMPLATE: &str = include_str!("../../../agents/starter.agent");

pub fn new(name: &Path, console: &mut Console) -> bool {
    if name.file_name().is_none() || name.to_string_lossy().ends_with(['/', '\\']) {
        return console
            .fail(format!("`{}` names a folder; give the agent a name, as in `thymos new guard`", name.display()));
    }
    let mut path = name.as_os_str().to_owned();
    if name.extension().is_none_or(|extension| extension != "agent") {
        path.push(".agent");
    }
    let path = PathBuf::from(path);
    let written = File::create_new(&path)
        .and_then(|mut file| file.write_all(TEMPLATE.as_bytes()).inspect_err(|_| _ = fs::remove_file(&path)));
    let path = path.display();
    match written {
        Ok(()) => {
            console.line(format!("Wrote {path}. Try:\n  thymos test {path}\n  thymos repl {path}"));
            true
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            console.fail(format!("`{path}` already exists, and is left as it is"))
        }
        Err(error) => console.fail(format!("can't write `{path}`: {error}")),
    }
}
