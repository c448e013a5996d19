//! `thymos test`.

use std::path::PathBuf;

use thymos::{Definition, Remark, Session};

use crate::console::{BAD, BOLD, Console, DIM, GOOD, harmless};
use crate::folders::expand;

pub fn test(files: &[PathBuf], console: &mut Console) -> bool {
    let (mut passed, mut failed, (files, mut all_loaded)) = (0, 0, expand(files, &["agent"], console));
    for file in &files {
        let Some(definition) = console.load(file) else {
            all_loaded = false;
            continue;
        };
        let name = console.paint(BOLD, harmless(&file.display().to_string()));
        console.line(if definition.tests().next().is_some() { name } else { format!("{name} has no tests") });
        for (position, name) in definition.tests().enumerate() {
            if run_test(&definition, position, name, console) { passed += 1 } else { failed += 1 }
        }
    }
    if all_loaded || passed + failed > 0 {
        console.line(format!("{passed} passed, {failed} failed"));
    }
    all_loaded && failed == 0
}

fn run_test(definition: &Definition, position: usize, name: &str, console: &mut Console) -> bool {
    let (mut answers, mut errors) = (Vec::new(), Vec::new());
    let passed = Session::test(definition, position, |remark| match remark {
        Remark::Answer(answer) => answers.extend(answer.lines().map(str::to_owned)),
        Remark::Error(error) => errors.push(error.clone()),
        _ => {}
    });
    let verdict = if passed { console.paint(GOOD, "ok    ") } else { console.paint(BAD, "FAILED") };
    console.line(format!("  {verdict} {}", harmless(name)));
    answers.iter().for_each(|answer| console.line(format!("         {}", console.paint(DIM, answer))));
    errors.iter().for_each(|error| console.diagnostic(error));
    passed
}
