//! `ponens lsp`: the Language Server Protocol on standard input and output. `navigation/` finds the answers.

mod positions;
mod requests;
mod transport;
mod uris;
mod workspace;

use super::Outcome;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use requests::{Failure, parsed};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::PathBuf;
use workspace::Workspace;

// The protocol's numbers.
const WHOLE_TEXTS: u8 = 1;
const ERROR_MESSAGE: u8 = 1;
const WARNING_MESSAGE: u8 = 2;

/// The reason why a message is refused may quote all of it.
const MAX_SHOWN_REASON: usize = 200;

#[derive(clap::Args)]
pub struct Lsp {
    /// Serve even if the folder has a program lsp.pl, which `ponens lsp` would load
    #[arg(long)]
    stdio: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Change {
    text_document: Document,
    #[serde(default)]
    content_changes: Vec<NewText>,
}

#[derive(Deserialize)]
struct Document {
    uri: String,
    version: Option<i64>,
    text: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewText {
    text: String,
}

struct Server {
    connection: Connection,
    workspace: Workspace,
    is_shut_down: bool,
}

fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": WHOLE_TEXTS, "save": true },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "completionProvider": {},
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "renameProvider": { "prepareProvider": true },
    })
}

/// The root is usually among the listed folders too.
fn folders(parameters: &Value) -> BTreeSet<PathBuf> {
    let listed = parameters["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
    listed.chain([&parameters["rootUri"]]).filter_map(|uri| uris::path_of(uri.as_str()?)).collect()
}

pub fn run(_: Lsp) -> Outcome {
    let (connection, writer) = transport::connect();
    let (id, parameters) = match connection.initialize_start() {
        // No editor has come.
        Err(error) if error.channel_is_disconnected() => return Ok(0),
        started => started.map_err(|error| error.to_string())?,
    };
    let about = json!({ "name": "ponens", "version": env!("CARGO_PKG_VERSION") });
    let result = json!({ "capabilities": capabilities(), "serverInfo": about });
    connection.initialize_finish(id, result).map_err(|error| error.to_string())?;
    let server = Server { connection, workspace: Workspace::new(folders(&parameters))?, is_shut_down: false };
    let was_shut_down = server.serve();
    _ = writer.join();
    Ok(u8::from(!was_shut_down))
}

impl Server {
    /// Tells whether the client has ended it in good order.
    fn serve(mut self) -> bool {
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Notification(notification) if notification.method == "exit" => break,
                Message::Notification(notification) => {
                    let outcome = self.take(notification);
                    self.report(outcome);
                }
                Message::Request(request) => self.answer(request),
                Message::Response(_) => {}
            }
            // While the user types faster than this, only the latest text is looked at.
            while self.connection.receiver.is_empty()
                && !self.is_shut_down
                && let Some(uri) = self.workspace.next_unchecked()
            {
                let outcome = self.publish(&uri);
                self.report(outcome);
            }
        }
        self.is_shut_down
    }

    /// A client that has gone ends the loop anyway.
    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }

    fn show(&self, kind: u8, message: &str) {
        self.send(Notification::new("window/showMessage".into(), json!({ "type": kind, "message": message })));
    }

    fn report(&self, outcome: Result<(), Failure>) {
        if let Err(Failure(_, reason)) = outcome {
            self.show(ERROR_MESSAGE, &reason);
        }
    }

    fn publish(&mut self, uri: &str) -> Result<(), Failure> {
        let diagnostics = requests::diagnostics(&mut self.workspace, uri)?;
        if let Some(parameters) = self.workspace.news(uri, diagnostics) {
            self.send(Notification::new("textDocument/publishDiagnostics".into(), parameters));
        }
        Ok(())
    }

    fn take(&mut self, Notification { method, params }: Notification) -> Result<(), Failure> {
        match &*method {
            "textDocument/didOpen" | "textDocument/didChange" => {
                let Change { text_document: Document { uri, version, text }, mut content_changes } = parsed(params)?;
                if let Some(text) = text.or(content_changes.pop().map(|change| change.text)) {
                    self.workspace.set_text(&uri, version, &text)?;
                }
            }
            "textDocument/didClose" => {
                let uri = parsed::<Change>(params)?.text_document.uri;
                self.workspace.close(&uri)?;
                let cleared = json!({ "uri": uri, "diagnostics": [] });
                self.send(Notification::new("textDocument/publishDiagnostics".into(), cleared));
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.workspace.look_at_disk()?,
            transport::UNREADABLE => {
                let reason = String::from_iter(params.as_str().unwrap_or_default().chars().take(MAX_SHOWN_REASON));
                return Err(format!("A message from the editor could not be read: {reason}").into());
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let mut remark = String::new();
        let outcome = match &*method {
            _ if self.is_shut_down => Err(Failure(ErrorCode::InvalidRequest, "The server has been shut down.".into())),
            "shutdown" => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            _ => requests::answer(&mut self.workspace, &method, params, &mut remark),
        };
        self.send(match outcome {
            Ok(result) => Response::new_ok(id, result),
            Err(Failure(code, reason)) => Response::new_err(id, code as i32, reason),
        });
        if !remark.is_empty() {
            self.show(WARNING_MESSAGE, &remark);
        }
    }
}
