//! A small editor, with a folder of files and the real server behind it.

use std::collections::BTreeMap;
use std::fs;
use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value as Json, json};
use tempfile::TempDir;

pub struct Editor {
    folder: TempDir,
    server: Child,
    replies: BufReader<ChildStdout>,
    texts: BTreeMap<String, String>,
}

impl Editor {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::Builder::new().prefix("my bøts").tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_thymos"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let texts = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        let mut editor = Self { folder, replies: BufReader::new(server.stdout.take().unwrap()), server, texts };
        editor.request("initialize", json!({ "rootUri": editor.uri("") })).unwrap();
        editor
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}/{name}", self.folder.path().display()).replace(' ', "%20").replace('ø', "%C3%B8")
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Json) -> Result<Json, String> {
        self.send(Request::new(1.into(), method.into(), params));
        loop {
            if let Message::Response(response) = Message::read(&mut self.replies).unwrap().unwrap() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    /// Opens or changes a buffer, and leaves the disk alone.
    pub fn type_in(&mut self, name: &str, text: &str) {
        self.texts.insert(name.into(), text.into());
        let params = json!({ "textDocument": { "uri": self.uri(name) }, "contentChanges": [{ "text": text }] });
        self.send(Notification::new("textDocument/didChange".into(), params));
    }

    /// The next that are published for a file: the text that each marks, and its message.
    pub fn diagnostics(&mut self, name: &str) -> Vec<(String, String)> {
        loop {
            let Message::Notification(heard) = Message::read(&mut self.replies).unwrap().unwrap() else { continue };
            if heard.params["uri"] == self.uri(name) {
                let each = |it: &Json| (self.marked(name, &it["range"]).into(), it["message"].as_str().unwrap().into());
                return heard.params["diagnostics"].as_array().unwrap().iter().map(each).collect();
            }
        }
    }

    /// Asks at the place that `|` marks in a piece of the file.
    pub fn ask(&mut self, question: &str, name: &str, piece: &str, mut params: Json) -> Result<Json, String> {
        let text = &self.texts[name];
        let before = &text[..text.find(&piece.replace('|', "")).unwrap() + piece.find('|').unwrap()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        params["position"] = json!({ "line": before.matches('\n').count(), "character": character });
        params["textDocument"] = json!({ "uri": self.uri(name) });
        self.request(&format!("textDocument/{question}"), params)
    }

    fn offset(&self, name: &str, position: &Json) -> usize {
        let (text, [line, character]) =
            (&self.texts[name], ["line", "character"].map(|it| position[it].as_u64().unwrap()));
        let start: usize = text.split_inclusive('\n').take(line as usize).map(str::len).sum();
        let units: Vec<_> = text[start..].encode_utf16().take(character as usize).collect();
        start + String::from_utf16(&units).unwrap().len()
    }

    pub fn marked(&self, name: &str, range: &Json) -> &str {
        &self.texts[name][self.offset(name, &range["start"])..self.offset(name, &range["end"])]
    }

    /// Each as `file:line text`.
    pub fn places(&self, locations: &Json) -> Vec<String> {
        let place = |it: &Json| {
            let name = it["uri"].as_str().unwrap().strip_prefix(&self.uri("")).unwrap();
            format!("{name}:{} {}", it["range"]["start"]["line"].as_u64().unwrap() + 1, self.marked(name, &it["range"]))
        };
        locations.as_array().unwrap().iter().map(place).collect()
    }

    pub fn edited(&self, name: &str, edits: &Json) -> String {
        let edits = edits.get("changes").map_or(edits, |changes| &changes[self.uri(name)]);
        let span = |it: &Json| self.offset(name, &it["range"]["start"])..self.offset(name, &it["range"]["end"]);
        let (mut text, mut edits) = (self.texts[name].clone(), Vec::from_iter(edits.as_array().into_iter().flatten()));
        edits.sort_by_key(|edit| span(edit).start);
        edits.iter().rev().for_each(|edit| text.replace_range(span(edit), edit["newText"].as_str().unwrap()));
        text
    }

    pub fn leave(mut self) -> Option<i32> {
        self.request("shutdown", Json::Null).unwrap();
        self.send(Notification::new("exit".into(), Json::Null));
        self.server.wait().unwrap().code()
    }
}
