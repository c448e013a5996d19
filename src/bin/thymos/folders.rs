//! A folder among a command's files stands for those in it.

use std::path::PathBuf;

use thymos::internal::source_files;

use crate::console::Console;

/// The files, and whether every folder could be read and had some.
pub fn expand(given: &[PathBuf], extensions: &[&str], console: &mut Console) -> (Vec<PathBuf>, bool) {
    let (mut files, mut succeeded) = (Vec::new(), true);
    let is_wanted = |file: &PathBuf| {
        file.extension().is_some_and(|it| extensions.iter().any(|&wanted| it.eq_ignore_ascii_case(wanted)))
    };
    for path in given {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        match source_files(path).collect::<Result<Vec<_>, _>>() {
            Ok(found) if found.iter().any(is_wanted) => files.extend(found.into_iter().filter(is_wanted)),
            Ok(_) => succeeded = console.fail(format!("the folder `{}` has no .agent file", path.display())),
            Err(error) => succeeded = console.fail(format!("can't read `{}`: {error}", path.display())),
        }
    }
    (files, succeeded)
}
