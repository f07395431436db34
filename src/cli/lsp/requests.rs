//! Each request, as a question to `navigation/`, and its answer in the protocol's terms.

use super::positions::Position;
use super::workspace::Workspace;
use crate::Term;
use crate::cli::sources::{Finding, Range};
use lsp_server::ErrorCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::collections::BTreeMap;

// The protocol's numbers.
const ERROR: u8 = 1;
const WARNING: u8 = 2;
const FUNCTION_ITEM: u8 = 3;
const VARIABLE_ITEM: u8 = 6;
const FUNCTION_SYMBOL: u8 = 12;

pub struct Failure(pub ErrorCode, pub String);

impl From<String> for Failure {
    fn from(reason: String) -> Failure {
        Failure(ErrorCode::RequestFailed, reason)
    }
}

type Reply = Result<Value, Failure>;

#[derive(Deserialize)]
struct Location {
    file: String,
    range: Range,
}

#[derive(Deserialize)]
struct Hover {
    range: Range,
    text: String,
}

#[derive(Deserialize)]
enum Item {
    Variable(String),
    Predicate { label: String, written: String, help: String },
}

#[derive(Deserialize)]
struct Symbol {
    label: String,
    file: String,
    whole: Range,
    name: Range,
}

#[derive(Deserialize)]
enum Verdict<T> {
    Allowed(T),
    Refused(String),
}

#[derive(Deserialize)]
struct Edits {
    written: String,
    locations: Vec<Location>,
    remark: String,
}

pub fn parsed<T: DeserializeOwned>(parameter: Value) -> Result<T, Failure> {
    serde_json::from_value(parameter).map_err(|error| Failure(ErrorCode::InvalidParams, error.to_string()))
}

pub fn diagnostics(workspace: &mut Workspace, uri: &str) -> Reply {
    workspace.refresh()?;
    let file = workspace.file_of(uri)?;
    let (findings, columns) = (workspace.findings(&file)?, workspace.columns(&file)?);
    let diagnostic = |Finding { kind, is_error, range, message, cure }| {
        json!({
            "range": columns.range(range), "severity": if is_error { ERROR } else { WARNING },
            "code": kind, "source": "ponens", "message": format!("{message}. {cure}"),
        })
    };
    Ok(findings.into_iter().map(diagnostic).collect())
}

/// A `remark` is for the user, beside the answer.
pub fn answer(workspace: &mut Workspace, method: &str, parameters: Value, remark: &mut String) -> Reply {
    if matches!(method, "textDocument/references" | "textDocument/rename" | "workspace/symbol") {
        workspace.look_at_disk()?;
    }
    workspace.refresh()?;
    let mut request = Request { workspace, parameters };
    match method {
        "textDocument/hover" => request.hover(),
        "textDocument/definition" => request.locations("definitions", &[]),
        "textDocument/references" => {
            let with_definitions = request.parameters["context"]["includeDeclaration"] == true;
            request.locations("references", &[with_definitions.into()])
        }
        "textDocument/completion" => request.completions(),
        "textDocument/documentSymbol" => request.document_symbols(),
        "workspace/symbol" => request.workspace_symbols(),
        "textDocument/prepareRename" => request.prepare_renaming(),
        "textDocument/rename" => request.rename(remark),
        _ => Err(Failure(ErrorCode::MethodNotFound, format!("Ponens does not answer {method}."))),
    }
}

struct Request<'a> {
    workspace: &'a mut Workspace,
    parameters: Value,
}

impl Request<'_> {
    fn file(&mut self) -> Result<String, Failure> {
        Ok(self.workspace.file_of(&parsed::<String>(self.parameters["textDocument"]["uri"].clone())?)?)
    }

    fn range(&mut self, file: &str, range: Range) -> Reply {
        Ok(self.workspace.columns(file)?.range(range))
    }

    fn own_range(&mut self, range: Range) -> Reply {
        let file = self.file()?;
        self.range(&file, range)
    }

    fn location(&mut self, Location { file, range }: Location) -> Reply {
        Ok(json!({ "uri": self.workspace.uri_of(&file), "range": self.range(&file, range)? }))
    }

    /// Calls `name(File, Place, more…, Result)`.
    fn ask_at_cursor<T: DeserializeOwned>(&mut self, name: &str, more: &[Term]) -> Result<Option<T>, Failure> {
        let (file, position) = (self.file()?, parsed::<Position>(self.parameters["position"].clone())?);
        let Some(place) = self.workspace.columns(&file)?.place(position) else { return Ok(None) };
        let place = Term::compound("place", [place.line, place.column]);
        Ok(self.workspace.ask(name, &[&[file.into(), place], more].concat())?)
    }

    fn hover(&mut self) -> Reply {
        let Some(Hover { range, text }) = self.ask_at_cursor("hover", &[])? else { return Ok(Value::Null) };
        Ok(json!({ "contents": { "kind": "plaintext", "value": text }, "range": self.own_range(range)? }))
    }

    fn locations(&mut self, name: &str, more: &[Term]) -> Reply {
        let found: Vec<Location> = self.ask_at_cursor(name, more)?.unwrap_or_default();
        found.into_iter().map(|location| self.location(location)).collect()
    }

    fn completions(&mut self) -> Reply {
        let found: Vec<Item> = self.ask_at_cursor("completions", &[])?.unwrap_or_default();
        let item = |(rank, item): (usize, Item)| match item {
            Item::Variable(name) => json!({ "label": name, "kind": VARIABLE_ITEM, "sortText": format!("{rank:04}") }),
            Item::Predicate { label, written, help } => json!({
                "label": label, "kind": FUNCTION_ITEM, "sortText": format!("{rank:04}"),
                "insertText": written, "filterText": written, "detail": help.lines().next(), "documentation": help,
            }),
        };
        // The items fit what has been typed, so the client must ask again after the next key.
        Ok(json!({ "isIncomplete": true, "items": Vec::from_iter(found.into_iter().enumerate().map(item)) }))
    }

    fn document_symbols(&mut self) -> Reply {
        let file = self.file()?;
        let found: Vec<Symbol> = self.workspace.ask("symbols", &[(&file).into()])?.unwrap_or_default();
        let columns = self.workspace.columns(&file)?;
        let symbol = |Symbol { label, whole, name, .. }| {
            let (whole, name) = (columns.range(whole), columns.range(name));
            json!({ "name": label, "kind": FUNCTION_SYMBOL, "range": whole, "selectionRange": name })
        };
        Ok(found.into_iter().map(symbol).collect())
    }

    fn workspace_symbols(&mut self) -> Reply {
        let part = Term::string(&parsed::<String>(self.parameters["query"].clone())?);
        let found: Vec<Symbol> = self.workspace.ask("symbols_named", &[part])?.unwrap_or_default();
        let symbol = |Symbol { label, file, name, .. }| {
            let location = self.location(Location { file, range: name })?;
            Ok(json!({ "name": label, "kind": FUNCTION_SYMBOL, "location": location }))
        };
        found.into_iter().map(symbol).collect()
    }

    fn prepare_renaming(&mut self) -> Reply {
        match self.ask_at_cursor("renamable", &[])? {
            Some(Verdict::Allowed(range)) => self.own_range(range),
            Some(Verdict::Refused(reason)) => Err(reason.into()),
            None => Ok(Value::Null),
        }
    }

    fn rename(&mut self, remark: &mut String) -> Reply {
        let name = Term::string(&parsed::<String>(self.parameters["newName"].clone())?);
        let edits: Edits = match self.ask_at_cursor("renaming", &[name])? {
            Some(Verdict::Allowed(edits)) => edits,
            Some(Verdict::Refused(reason)) => return Err(reason.into()),
            None => return Err("There is no variable and no predicate here.".to_owned().into()),
        };
        let mut changes: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for Location { file, range } in edits.locations {
            let edit = json!({ "range": self.range(&file, range)?, "newText": edits.written });
            changes.entry(self.workspace.uri_of(&file)).or_default().push(edit);
        }
        *remark = edits.remark;
        Ok(json!({ "changes": changes }))
    }
}
