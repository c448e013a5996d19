//! `why` and `why not`: the facts that answers state, their wording, and their bounds under random input.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod facts;
mod random;
mod wording;

use thymos::{Agent, Definition, Explanation, Remark, Session};

fn case(name: &str) -> Definition {
    Definition::load(format!("{}/tests/cases/{name}.agent", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Runs statements that must succeed, and gives their answers.
fn play(session: &mut Session, statements: &str) -> Vec<String> {
    let mut answers = Vec::new();
    session.run("scene", statements, |remark| match remark {
        Remark::Answer(answer) => answers.push(answer.to_string()),
        Remark::Error(error) => panic!("{error}"),
        _ => {}
    });
    answers
}

/// The agent after some statements, with its history.
fn after(definition: &Definition, statements: &str) -> Agent {
    let mut session = Session::new(definition.agent(0));
    play(&mut session, statements);
    session.agent().clone()
}

fn all_facts(explanation: &Explanation) -> Vec<&Explanation> {
    std::iter::once(explanation).chain(explanation.reasons.iter().flat_map(all_facts)).collect()
}

fn fact<'e>(explanation: &'e Explanation, words: &str) -> &'e Explanation {
    let found = all_facts(explanation).into_iter().find(|fact| fact.text.contains(words));
    found.unwrap_or_else(|| panic!("no `{words}` in\n{explanation}"))
}
