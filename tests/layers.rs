//! The modules import one another only as the table in docs/architecture.md allows.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Each module with its row in the table.
fn rows() -> BTreeMap<String, usize> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| module")).take_while(|line| line.starts_with('|'));
    let names = |line: &str| {
        line.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).map(String::from).collect::<Vec<_>>()
    };
    table.enumerate().flat_map(|(row, line)| names(line).into_iter().map(move |name| (name, row))).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|&it| it == "rs").map(|_| path.into())),
    }
}

/// The first name of each path that starts with `crate::`.
fn imports(code: &str) -> Vec<String> {
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let name = |path: &str| path.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(['}', ';']).next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(name).filter(|name: &String| !name.is_empty()).collect()
}

#[test]
fn a_module_imports_only_from_the_rows_above_it() {
    let (rows, mut wrong, mut checked) = (rows(), Vec::new(), 0);
    for file in sources(Path::new("src")).into_iter().filter(|it| !it.starts_with("src/bin") && !it.ends_with("lib.rs"))
    {
        let module = Path::new(file.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap();
        let row = *rows.get(module).unwrap_or_else(|| panic!("the table lacks `{module}`"));
        for import in imports(&fs::read_to_string(&file).unwrap()).into_iter().filter(|import| import != module) {
            // A name at the crate's root is a public one, which needs `api`.
            let is_public = import.starts_with(char::is_uppercase);
            checked += 1;
            if rows[if is_public { "api" } else { &import }] >= row || (module == "arena" && !is_public) {
                wrong.push(format!("{} imports `{import}`", file.display()));
            }
        }
    }
    assert!(wrong.is_empty() && checked > 500, "{wrong:#?}");
}
