//! From a log to an avatar, as the commands in docs/stand-in.md do it, but without files.

use std::path::{Path, PathBuf};

use thymos::Definition;
use thymos::learn::{Data, Learner, Method, Model};

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

pub fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/standin").join(name)
}

pub fn learn(name: &str, log: &str, target: &str, method: Method) -> Outcome<Model> {
    let mut learner = Learner::new(target);
    (learner.name, learner.method) = (name.into(), Some(method));
    Ok(learner.learn(&Data::parse(name, log)?)?.model)
}

/// Loads an avatar with these models in place of the files of their names.
pub fn with_models(avatar: &str, models: &[(&str, Model)]) -> Outcome<Definition> {
    let read = |path: &Path| match models.iter().find(|(name, _)| path.ends_with(format!("{name}.json"))) {
        Some((_, model)) => Ok(model.to_json().into_bytes()),
        None => std::fs::read(path),
    };
    Ok(Definition::load_with(file(avatar), read)?)
}

/// The share of the items that are alike, for the commonest kind.
pub fn commonest<T: PartialEq>(items: impl IntoIterator<Item = T>) -> f64 {
    let mut kinds: Vec<(T, u32)> = Vec::new();
    for item in items {
        match kinds.iter_mut().find(|(kind, _)| *kind == item) {
            Some((_, count)) => *count += 1,
            None => kinds.push((item, 1)),
        }
    }
    let counts = || kinds.iter().map(|&(_, count)| f64::from(count));
    counts().fold(0.0, f64::max) / counts().sum::<f64>()
}

/// The share of the answers that are yes.
pub fn share(answers: impl IntoIterator<Item = bool>) -> f64 {
    let (yes, all) = answers.into_iter().fold((0.0, 0.0), |(yes, all), it| (yes + f64::from(it), all + 1.0));
    yes / all
}
