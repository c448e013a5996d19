//! `thymos serve`: a line of JSON in, a line of JSON out.

mod cast;
mod request;

use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value as Json;
use thymos::{Diagnostic, Error};

use crate::console::Console;
use cast::{Answer, Cast};
use request::Request;

const LINE_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// The .agent file
    file: PathBuf,
}

#[derive(Serialize)]
struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Json>,
    ok: bool,
    #[serde(flatten)]
    answer: Option<Answer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Refusal>,
}

#[derive(Serialize)]
struct Refusal {
    kind: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    diagnostics: Vec<Diagnostic>,
    line: u64,
}

impl Refusal {
    fn new(kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), diagnostics: Vec::new(), line: 0 }
    }

    fn request(message: impl Into<String>) -> Self {
        Self::new("request", message)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::Source(_) => "source",
            Error::Name(_) => "name",
            Error::Value(_) => "value",
            Error::Snapshot(_) => "snapshot",
            _ => "state",
        };
        Self { diagnostics: error.diagnostics().into(), ..Self::new(kind, error.to_string()) }
    }
}

impl Reply {
    fn new(id: Option<Json>, line: u64, outcome: Result<Answer, Refusal>) -> Self {
        match outcome {
            Ok(answer) => Self { id, ok: true, answer: Some(answer), error: None },
            Err(refusal) => Self { id, ok: false, answer: None, error: Some(Refusal { line, ..refusal }) },
        }
    }
}

pub fn serve(options: &Options, console: &mut Console) -> bool {
    let Some(definition) = console.load(&options.file) else { return false };
    let (mut cast, mut input, mut line) = (Cast::new(&options.file, definition), io::stdin().lock(), Vec::new());
    for number in 1.. {
        let replies = match read_line(&mut input, &mut line) {
            Err(error) => return console.fail(format!("can't read the input: {error}")),
            Ok(0) => break,
            Ok(length) if length as u64 > LINE_BYTES => {
                refuse(number, format!("the line is longer than the limit of {} MB", LINE_BYTES >> 20))
            }
            Ok(_) => match line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii_end() {
                [] => continue,
                text => reply(&mut cast, number, text),
            },
        };
        match replies {
            Ok(replies) => console.line(replies),
            Err(error) => return console.fail(error),
        }
        console.flush();
        if console.is_closed() {
            break;
        }
    }
    true
}

/// Gives the line's length. What is past the limit is passed over.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<usize> {
    line.clear();
    let length = input.take(LINE_BYTES + 1).read_until(b'\n', line)?;
    Ok(length + if length as u64 > LINE_BYTES && !line.ends_with(b"\n") { input.skip_until(b'\n')? } else { 0 })
}

fn refuse(line: u64, message: String) -> serde_json::Result<String> {
    serde_json::to_string(&Reply::new(None, line, Err(Refusal::request(message))))
}

fn reply(cast: &mut Cast, line: u64, text: &[u8]) -> serde_json::Result<String> {
    let mut carry_out = |mut json: Json| {
        let id = json.as_object_mut().and_then(|fields| fields.remove("id"));
        Reply::new(id, line, Request::read(json).and_then(|request| cast.carry_out(request)))
    };
    match serde_json::from_slice(text) {
        Ok(Json::Array(requests)) => serde_json::to_string(&Vec::from_iter(requests.into_iter().map(carry_out))),
        Ok(request) => serde_json::to_string(&carry_out(request)),
        Err(error) => refuse(line, format!("this is not JSON: {}", error.to_string().replace(" line 1 ", " "))),
    }
}
