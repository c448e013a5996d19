//! The errors and warnings of the open files, each under the file that it lies in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::is_scene;
use super::project::Project;
use super::text::Extent;
use super::workspace::Workspace;
use crate::diagnostic::{Diagnostic, Place, Problem, Severity};
use crate::source::{Source, Sources, tidy};
use crate::{check, limits};

pub(super) fn diagnose(workspace: &Workspace) -> BTreeMap<PathBuf, Vec<Json>> {
    let mut all: BTreeMap<_, Vec<Json>> = workspace.open.keys().map(|path| (path.clone(), Vec::new())).collect();
    for root in workspace.open.keys() {
        let mut add = |path: PathBuf, json: Json| {
            let list = all.entry(path).or_default();
            list.extend((!list.contains(&json)).then_some(json));
        };
        for diagnostic in of_file(workspace, root) {
            let (path, range) = diagnostic.place.as_ref().and_then(|it| locate(workspace, it)).unzip();
            if let Some((path, range)) = path.clone().zip(range) {
                add(path, to_json(workspace, &diagnostic, range));
            }
            // Or else the file would look clean, though it can't be loaded.
            if path.as_ref() != Some(root) && diagnostic.severity == Severity::Error {
                let (echo, range) = at_import(workspace, root, diagnostic);
                add(root.clone(), to_json(workspace, &echo, range));
            }
        }
    }
    all
}

pub(super) fn of_file(workspace: &Workspace, path: &Path) -> Vec<Diagnostic> {
    if !is_scene(path) {
        return workspace.load(path).map_or_else(|error| error.diagnostics().into(), |it| it.warnings());
    }
    let Some(project) = Project::new(workspace, path) else { return Vec::new() };
    let (scene, definition) = (project.root(), project.agent().and_then(|agent| workspace.load(&agent.path).ok()));
    let model = definition.as_ref().map(|definition| definition.model());
    let wrong = scene.commands.iter().filter_map(|command| check::command(model?, command).err()).flatten();
    let problems: Vec<Problem> = scene.problems.iter().cloned().chain(wrong).take(limits::ERRORS).collect();
    let script = Source::new(path.display().to_string(), scene.text.plain.clone());
    check::report(problems, Sources { files: model.map_or(&[], |model| &model.files), script: Some(&script) })
}

fn locate(workspace: &Workspace, place: &Place) -> Option<(PathBuf, Extent)> {
    let path = tidy(Path::new(&place.file));
    workspace.text(&path).map(|text| (path, text.extent_of(place)))
}

/// An error of another file, told at the import that leads there.
fn at_import(workspace: &Workspace, root: &Path, mut diagnostic: Diagnostic) -> (Diagnostic, Extent) {
    let Some((place, project)) = diagnostic.place.take().zip(Project::new(workspace, root)) else {
        return (diagnostic, Extent::default());
    };
    let path = tidy(Path::new(&place.file));
    let first = project.files.iter().find(|file| file.path == path).and_then(|file| file.imported_at);
    let import = std::iter::successors(first, |&span| project.file(span).imported_at).last();
    let name = path.file_name().unwrap_or_default().display();
    let mut echo = Diagnostic::unplaced(format!("in {name}:{}: {}", place.line, diagnostic.message));
    echo.related.push((place, diagnostic.message));
    (echo, import.map(|span| project.extent(span)).unwrap_or_default())
}

fn to_json(workspace: &Workspace, diagnostic: &Diagnostic, range: Extent) -> Json {
    let notes = diagnostic.notes.iter().map(|note| format!("\nnote: {note}"));
    let advice: String = notes.chain(diagnostic.help.iter().map(|help| format!("\nhelp: {help}"))).collect();
    let related = diagnostic.related.iter().filter_map(|(place, shows)| {
        let (path, range) = locate(workspace, place)?;
        Some(json!({ "location": workspace.location(&path, range), "message": shows }))
    });
    json!({
        "range": range,
        "severity": if diagnostic.severity == Severity::Error { 1 } else { 2 },
        "source": "thymos",
        "message": format!("{}{advice}", diagnostic.message),
        "relatedInformation": related.collect::<Vec<_>>(),
    })
}
