//! A line of requests to a line of replies.

mod cast;
mod request;

use serde::Serialize;
use serde_json::Value as Json;
use thymos::{Diagnostic, Error};

use cast::Answer;
pub use cast::Cast;
use request::Request;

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

pub fn refuse(line: u64, message: String) -> serde_json::Result<String> {
    serde_json::to_string(&Reply::new(None, line, Err(Refusal::request(message))))
}

pub fn reply(cast: &mut Cast, line: u64, text: &[u8]) -> serde_json::Result<String> {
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
