//! The Language Server Protocol: reads messages, keeps the open files, and answers.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::sync_channel;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value as Json, json};

use super::project::Project;
use super::text::Text;
use super::workspace::Workspace;
use super::{complete, diagnose, format, hover, outline, references, rename, uri};

const MESSAGE_BYTES: u64 = 64 << 20;
const HEADER_BYTES: u64 = 1_024;
const QUEUED_MESSAGES: usize = 16;

#[derive(Default)]
struct Server {
    workspace: Workspace,
    /// What the editor now shows for each file.
    published: BTreeMap<PathBuf, Vec<Json>>,
    is_stale: bool,
    is_shut_down: bool,
}

type Refusal = (ErrorCode, String);

/// Serves an editor until it says `exit`, and says whether it said `shutdown` first.
pub fn serve(mut input: impl BufRead + Send + 'static, output: &mut impl Write) -> io::Result<bool> {
    let (sender, messages) = sync_channel(QUEUED_MESSAGES);
    std::thread::Builder::new()
        .spawn(move || std::iter::from_fn(|| read_body(&mut input).transpose()).try_for_each(|it| sender.send(it)))?;
    let mut server = Server::default();
    loop {
        // Checking waits for a lull, so that fast typing builds up no backlog.
        let body = match messages.try_recv() {
            Ok(body) => body,
            Err(_) => {
                server.publish(output)?;
                let Ok(body) = messages.recv() else { return Ok(server.is_shut_down) };
                body
            }
        };
        server.workspace.read.take();
        match serde_json::from_slice(&body?) {
            Ok(Message::Request(Request { id, method, params })) => {
                let response = match server.answer(&method, &params) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, message)) => Response::new_err(id, code as i32, message),
                };
                Message::from(response).write(output)?;
            }
            Ok(Message::Notification(it)) if it.method == "exit" => return Ok(server.is_shut_down),
            Ok(Message::Notification(it)) => server.hear(&it.method, &it.params),
            Ok(Message::Response(_)) => {}
            Err(error) => {
                let message = format!("a message was not understood: {error}");
                notify("window/logMessage", json!({ "type": 1, "message": message }), output)?;
            }
        }
    }
}

/// `Message::read` would take any length on trust.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut length, mut header) = (None, String::from("\0"));
    while !header.trim_ascii().is_empty() {
        header.clear();
        if input.take(HEADER_BYTES).read_line(&mut header)? == 0 {
            return Ok(None);
        }
        let value = header.split_once(':').filter(|(name, _)| name.eq_ignore_ascii_case("content-length"));
        length = value.and_then(|(_, value)| value.trim().parse().ok()).or(length);
    }
    let refusal =
        || io::Error::other(format!("a message needs a Content-Length of at most {} MB", MESSAGE_BYTES >> 20));
    let mut body = Vec::new();
    input.take(length.filter(|&length| length <= MESSAGE_BYTES).ok_or_else(refusal)?).read_to_end(&mut body)?;
    Ok(Some(body))
}

fn notify(method: &str, params: Json, output: &mut impl Write) -> io::Result<()> {
    Message::from(Notification::new(method.into(), params)).write(output)
}

fn paths(folders: &Json) -> impl Iterator<Item = PathBuf> {
    folders.as_array().into_iter().flatten().filter_map(|folder| folder["uri"].as_str().map(uri::to_path))
}

impl Server {
    fn hear(&mut self, method: &str, params: &Json) {
        let Workspace { folders, open, uris, .. } = &mut self.workspace;
        let document = params["textDocument"]["uri"].as_str().map(|uri| (uri::to_path(uri), uri));
        let change = params["contentChanges"].as_array().and_then(|changes| changes.last());
        match (method, document, change.unwrap_or(&params["textDocument"])["text"].as_str()) {
            ("textDocument/didOpen" | "textDocument/didChange", Some((path, uri)), Some(text)) => {
                uris.insert(path.clone(), uri.into());
                open.insert(path, Rc::new(Text::new(text.into())));
            }
            ("textDocument/didClose", Some((path, _)), _) => drop(open.remove(&path)),
            ("workspace/didChangeWorkspaceFolders", ..) => {
                folders.retain(|folder| paths(&params["event"]["removed"]).all(|removed| removed != *folder));
                folders.extend(paths(&params["event"]["added"]));
            }
            ("textDocument/didSave" | "workspace/didChangeWatchedFiles", ..) => {}
            _ => return,
        }
        self.is_stale = true;
    }

    fn publish(&mut self, output: &mut impl Write) -> io::Result<()> {
        if !std::mem::take(&mut self.is_stale) {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.published, diagnose::diagnose(&self.workspace));
        let cleared = before.keys().filter(|&path| !self.published.contains_key(path)).map(|path| (path, &[][..]));
        for (path, diagnostics) in self.published.iter().map(|(path, list)| (path, &list[..])).chain(cleared) {
            let params = json!({ "uri": self.workspace.uri(path), "diagnostics": diagnostics });
            notify("textDocument/publishDiagnostics", params, output)?;
        }
        Ok(())
    }

    fn answer(&mut self, method: &str, params: &Json) -> Result<Json, Refusal> {
        match (method, method.strip_prefix("textDocument/")) {
            _ if self.is_shut_down => Err((ErrorCode::InvalidRequest, "the server has been shut down".into())),
            ("initialize", _) => Ok(self.initialize(params)),
            ("shutdown", _) => {
                self.is_shut_down = true;
                Ok(Json::Null)
            }
            (_, question) => self.about_document(question.unwrap_or(method), params),
        }
    }

    fn initialize(&mut self, params: &Json) -> Json {
        let root = params["rootUri"].as_str().map(uri::to_path);
        self.workspace.folders = paths(&params["workspaceFolders"]).chain(root).collect();
        self.workspace.folders.dedup();
        json!({
            "serverInfo": { "name": "thymos", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": 1, "save": true },
                "completionProvider": { "triggerCharacters": [".", "\""] },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "documentSymbolProvider": true,
                "documentFormattingProvider": true,
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
        })
    }

    fn about_document(&self, question: &str, params: &Json) -> Result<Json, Refusal> {
        let workspace = &self.workspace;
        let invalid = |what: &str| (ErrorCode::InvalidParams, format!("the request needs {what}"));
        let failed = |message| (ErrorCode::RequestFailed, message);
        let project = || {
            let path = params["textDocument"]["uri"].as_str().map(uri::to_path).ok_or_else(|| invalid("a document"))?;
            Project::new(workspace, &path).ok_or_else(|| failed(format!("can't read `{}`", path.display())))
        };
        let at_cursor = || {
            let position = serde_json::from_value(params["position"].clone()).map_err(|_| invalid("a position"))?;
            project().map(|project| (project.root().text.offset(position), project))
        };
        match question {
            "completion" => at_cursor().map(|(at, project)| complete::complete(workspace, &project, at).into()),
            "hover" => at_cursor().map(|(at, project)| hover::hover(workspace, &project, at).into()),
            "definition" => at_cursor().map(|(at, project)| references::definition(workspace, &project, at).into()),
            "references" => at_cursor().map(|(at, project)| {
                references::references(workspace, project, at, params["context"]["includeDeclaration"] != false).into()
            }),
            "prepareRename" => at_cursor().and_then(|(at, project)| {
                rename::renamable(&project, at).map(|mention| json!(project.extent(mention.span))).map_err(failed)
            }),
            "rename" => at_cursor().and_then(|(at, project)| {
                let new = params["newName"].as_str().ok_or_else(|| invalid("a new name"))?;
                rename::rename(workspace, project, at, new).map_err(failed)
            }),
            "documentSymbol" => project().map(|project| outline::outline(&project).into()),
            "formatting" => project().map(|project| formatting(&project).into()),
            _ => Err((ErrorCode::MethodNotFound, format!("`{question}` is not supported"))),
        }
    }
}

/// A file with a syntax error is left as it is, and the error is already shown.
fn formatting(project: &Project) -> Vec<Json> {
    let (path, text) = (&project.root().path, &project.root().text);
    let formatted = format::format(path, &text.plain).ok().filter(|formatted| *formatted != text.plain);
    let edit = |new| json!({ "range": text.whole(), "newText": format::with_line_ends_of(&text.saved, new) });
    formatted.map(edit).into_iter().collect()
}
