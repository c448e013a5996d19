//! Where a name is declared and used, over all the files that share it, and renaming it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use super::diagnose;
use super::mentions::{Mention, Role, Target};
use super::project::Project;
use super::text::{Extent, Text};
use super::workspace::Workspace;
use crate::diagnostic::Severity;
use crate::source::Span;
use crate::syntax::words;

/// A mention, by what is the same in every project that has its file.
type Spot = (PathBuf, u32, u32);

fn spot(project: &Project, span: Span) -> Spot {
    (project.file(span).path.clone(), span.start, span.end)
}

pub(super) fn definition(workspace: &Workspace, project: &Project, offset: usize) -> Vec<Json> {
    if let Some(import) = project.root().tree.imports.iter().find(|it| it.span.range().contains(&offset)) {
        let (path, _) = project.path_of(import);
        return workspace.text(&path).map(|_| workspace.location(&path, Extent::default())).into_iter().collect();
    }
    let Some(mention) = project.mention_at(offset) else { return Vec::new() };
    let declarations = project.declarations_of(&mention.target);
    let in_force = declarations.iter().rev().find(|it| it.role < Role::Extends && it.span != mention.span);
    let span = in_force.or(declarations.first()).map(|declaration| declaration.span);
    // What is built in has no file to show.
    let span = span.map(|it| project.file(it).imported_at.filter(|_| project.file(it).is_built_in).unwrap_or(it));
    span.map(|span| workspace.location(&project.file(span).path, project.extent(span))).into_iter().collect()
}

/// The projects that mention the same thing as this one does, and all the places where they do.
struct Sharing {
    projects: Vec<Project>,
    spots: BTreeMap<Spot, (Extent, Role)>,
}

impl Sharing {
    /// A file that has none of `words` can't be touched, so it is not parsed.
    fn find(workspace: &Workspace, project: Project, target: &Target, words: &[&str]) -> Self {
        let root = project.root().path.clone();
        let paths = if matches!(target, Target::Variable(_)) { BTreeSet::new() } else { workspace.sources(&root) };
        let has_a_word = |text: Rc<Text>| words.iter().any(|word| !word.is_ascii() || text.plain.contains(word));
        let paths = paths.iter().filter(|&path| *path != root && workspace.text(path).is_some_and(has_a_word));
        let mut others: Vec<_> = paths.filter_map(|path| Project::new(workspace, path)).collect();
        let (mut sharing, mut next) = (Self { projects: Vec::new(), spots: BTreeMap::new() }, Some(project));
        while let Some(project) = next {
            for mention in project.mentions_of(target).filter(|it| !project.file(it.span).is_built_in) {
                sharing.spots.insert(spot(&project, mention.span), (project.extent(mention.span), mention.role));
            }
            sharing.projects.push(project);
            let shares = |it: &Project| it.mentions_of(target).any(|at| sharing.spots.contains_key(&spot(it, at.span)));
            next = others.iter().position(shares).map(|position| others.swap_remove(position));
        }
        sharing
    }
}

pub(super) fn references(workspace: &Workspace, project: Project, offset: usize, with_declaration: bool) -> Vec<Json> {
    let Some(Mention { target, span, .. }) = project.mention_at(offset).cloned() else { return Vec::new() };
    let word = project.quote(span).to_owned();
    let spots = Sharing::find(workspace, project, &target, &[&word]).spots.into_iter();
    let wanted = spots.filter(|(_, (_, role))| with_declaration || *role != Role::Declares);
    wanted.map(|((path, ..), (range, _))| workspace.location(&path, range)).collect()
}

/// The mention under the cursor, if it is one that can be renamed.
pub(super) fn renamable(project: &Project, offset: usize) -> Result<Mention, String> {
    let mention = project.mention_at(offset).ok_or("there is no name here")?;
    let (name, declarations) = (project.quote(mention.span), project.declarations_of(&mention.target));
    if let Some(file) = declarations.iter().map(|it| project.file(it.span)).find(|file| file.is_built_in) {
        return Err(format!("`{name}` belongs to `{}`", file.path.display()));
    }
    match &mention.target {
        Target::Channel(channel) if channel == "main" => Err("`main` is the channel of all that name none".into()),
        Target::Channel(_) => Ok(mention.clone()),
        _ if declarations.is_empty() => Err(format!("`{name}` is not declared in these files")),
        _ => Ok(mention.clone()),
    }
}

pub(super) fn rename(workspace: &Workspace, project: Project, offset: usize, new: &str) -> Result<Json, String> {
    let mention = renamable(&project, offset)?;
    let is_name = new.starts_with(|c| unicode_ident::is_xid_start(c) || c == '_')
        && new.chars().all(unicode_ident::is_xid_continue);
    if !is_name || new == "_" || words::RESERVED.contains(&new) {
        return Err(format!("`{new}` can't be a name"));
    }
    let old = project.quote(mention.span).to_owned();
    let Sharing { projects, spots } = Sharing::find(workspace, project, &mention.target, &[&old, new]);
    let mut changes: BTreeMap<String, Vec<Json>> = BTreeMap::new();
    let mut edited: BTreeMap<&PathBuf, String> = BTreeMap::new();
    for ((path, start, end), (range, _)) in spots.iter().rev() {
        changes.entry(workspace.uri(path)).or_default().push(json!({ "range": range, "newText": new }));
        let text = || workspace.text(path).map(|text| text.plain.clone()).unwrap_or_default();
        let (text, range) = (edited.entry(path).or_insert_with(text), *start as usize..*end as usize);
        text.get(range.clone()).ok_or_else(|| format!("`{}` has just changed", path.display()))?;
        text.replace_range(range, new);
    }
    let mut after = workspace.clone();
    after.open.extend(edited.into_iter().map(|(path, text)| (path.clone(), Rc::new(Text::new(text)))));
    projects.iter().try_for_each(|project| keeps_meaning(workspace, &after, project, &old, new))?;
    Ok(json!({ "changes": changes }))
}

/// For each mention, the first that stands for the same thing.
fn pattern(project: &Project) -> Vec<usize> {
    let mut first = FxHashMap::default();
    project.mentions.iter().enumerate().map(|(at, mention)| *first.entry(&mention.target).or_insert(at)).collect()
}

fn keeps_meaning(before: &Workspace, after: &Workspace, project: &Project, old: &str, new: &str) -> Result<(), String> {
    let root = &project.root().path;
    let mut lost = project.files.iter().flat_map(|file| &file.tree.lost);
    if let Some(&span) =
        lost.find(|&&span| crate::syntax::words_in(&project.file(span).text.plain, span.range()).any(|it| it.1 == old))
    {
        return Err(format!("first mend the syntax error in `{}`", project.file(span).path.display()));
    }
    let errors = |workspace| {
        let diagnostics = diagnose::of_file(workspace, root).into_iter();
        diagnostics.filter(|it| it.severity == Severity::Error).collect::<Vec<_>>()
    };
    let (errors_before, errors_after) = (errors(before), errors(after));
    if errors_after.len() > errors_before.len() {
        let fresh = errors_after.iter().find(|it| errors_before.iter().all(|known| known.message != it.message));
        return Err(format!("in `{}`, then {}", root.display(), fresh.unwrap_or(&errors_after[0]).message));
    }
    if Project::new(after, root).is_none_or(|renamed| pattern(&renamed) != pattern(project)) {
        return Err(format!("`{new}` already means something else in `{}`", root.display()));
    }
    Ok(())
}
