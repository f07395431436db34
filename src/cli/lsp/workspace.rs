//! The documents that the editor has open, and the files around them.

use super::positions::Columns;
use super::uris;
use crate::Term;
use crate::cli::sources::{Finding, Sources, as_source, entries_in};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

/// An editor may name any folder, so the search for files ends after so many entries or sources.
const MAX_ENTRIES: usize = 50_000;
const MAX_SOURCES: usize = 2_000;
/// A larger file is read only if it is open, or another loads it.
const MAX_UNASKED_BYTES: u64 = 1 << 20;

const NAVIGATION: &str = concat!(
    include_str!("navigation/subjects.pl"),
    include_str!("navigation/help.pl"),
    include_str!("navigation/lists.pl"),
    include_str!("navigation/renaming.pl"),
);

struct Document {
    file: String,
    version: Option<i64>,
    /// The diagnostics that the client has for this version.
    published: Option<Value>,
}

pub struct Workspace {
    sources: Sources,
    folders: BTreeSet<PathBuf>,
    on_disk: BTreeSet<String>,
    /// By their URIs.
    open: BTreeMap<String, Document>,
    /// The files that the sources were last read from.
    read: BTreeSet<String>,
    /// The URIs whose diagnostics may be outdated. The last is the most urgent.
    unchecked: Vec<String>,
    /// These last until anything may have changed.
    columns: HashMap<String, Columns>,
}

impl Workspace {
    pub fn new(folders: BTreeSet<PathBuf>) -> Result<Workspace, String> {
        let mut sources = Sources::new();
        sources.extend("navigation", NAVIGATION)?;
        sources.read_apart(&[])?;
        let (on_disk, open, read, unchecked, columns) = Default::default();
        let mut workspace = Workspace { sources, folders, on_disk, open, read, unchecked, columns };
        workspace.look_at_disk()?;
        Ok(workspace)
    }

    pub fn look_at_disk(&mut self) -> Result<(), String> {
        let is_small = |path: &PathBuf| path.metadata().is_ok_and(|about| about.len() <= MAX_UNASKED_BYTES);
        // An open file that lies in none of the folders brings those beside it.
        let files = self.open.iter().filter(|(uri, _)| uris::path_of(uri).is_some()).map(|(_, it)| Path::new(&it.file));
        let strays = files.filter(|file| !self.folders.iter().any(|folder| file.starts_with(folder)));
        let beside: BTreeSet<&Path> = strays.filter_map(Path::parent).collect();
        let trees = self.folders.iter().map(|folder| entries_in(folder, usize::MAX));
        let found = trees.chain(beside.into_iter().map(|folder| entries_in(folder, 1))).flat_map(|entries| {
            entries.take(MAX_ENTRIES).flatten().filter_map(as_source).filter(is_small).take(MAX_SOURCES)
        });
        self.on_disk = found.map(|path| self.sources.key(&path)).collect::<Result<_, _>>()?;
        self.check_all_again();
        Ok(())
    }

    fn check_all_again(&mut self) {
        let is_due = |uri: &&String| self.open[*uri].published.is_none();
        let (due, others): (Vec<&String>, Vec<&String>) = self.open.keys().partition(is_due);
        self.unchecked = others.into_iter().chain(due).cloned().collect();
    }

    /// A document that was never saved counts as a file in the working directory.
    pub fn file_of(&mut self, uri: &str) -> Result<String, String> {
        self.sources.key(uris::path_of(uri).as_deref().unwrap_or(Path::new(uri)))
    }

    pub fn uri_of(&self, file: &str) -> String {
        let open = self.open.iter().find(|(_, document)| document.file == file);
        open.map_or_else(|| uris::uri_of(file), |(uri, _)| uri.clone())
    }

    pub fn set_text(&mut self, uri: &str, version: Option<i64>, text: &str) -> Result<(), String> {
        let file = self.file_of(uri)?;
        self.sources.give_text(&file, Some(text))?;
        let is_known = self.read.contains(&file);
        self.open.insert(uri.into(), Document { file, version, published: None });
        if !is_known {
            return self.look_at_disk();
        }
        self.check_all_again();
        Ok(())
    }

    pub fn close(&mut self, uri: &str) -> Result<(), String> {
        let closed = self.open.remove(uri);
        self.check_all_again();
        closed.map_or(Ok(()), |document| self.sources.give_text(&document.file, None))
    }

    pub fn next_unchecked(&mut self) -> Option<String> {
        self.unchecked.pop()
    }

    /// The parameters of `publishDiagnostics`, unless the client knows them.
    pub fn news(&mut self, uri: &str, diagnostics: Value) -> Option<Value> {
        let document = self.open.get_mut(uri).filter(|document| document.published.as_ref() != Some(&diagnostics))?;
        let mut parameters = json!({ "uri": uri, "diagnostics": document.published.insert(diagnostics) });
        if let Some(version) = document.version {
            parameters["version"] = version.into();
        }
        Some(parameters)
    }

    /// Brings the sources up to date with the editor and the disk.
    pub fn refresh(&mut self) -> Result<(), String> {
        self.columns.clear();
        let wanted = self.on_disk.iter().chain(self.open.values().map(|document| &document.file)).cloned().collect();
        // After a failure, all is read again.
        if std::mem::take(&mut self.read) == wanted {
            self.sources.update()?;
        } else {
            self.sources.read_apart(&Vec::from_iter(wanted.iter().cloned()))?;
        }
        self.read = wanted;
        Ok(())
    }

    pub fn findings(&mut self, file: &str) -> Result<Vec<Finding>, String> {
        self.sources.findings(file)
    }

    /// Calls a predicate of `navigation/`.
    pub fn ask<T: DeserializeOwned>(&mut self, name: &str, inputs: &[Term]) -> Result<Option<T>, String> {
        self.sources.ask("navigation", name, inputs)
    }

    pub fn columns(&mut self, file: &str) -> Result<&Columns, String> {
        if !self.columns.contains_key(file) {
            self.columns.insert(file.into(), Columns::of(&self.sources.text(file)?));
        }
        Ok(&self.columns[file])
    }
}
