//! Source files as `library(check/sources)` sees them, for `ponens lint` and the language server.

use crate::{Access, Machine, Place, Term};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Range {
    pub start: Place,
    pub end: Place,
}

#[derive(Deserialize)]
pub struct Finding {
    pub kind: String,
    pub is_error: bool,
    pub range: Range,
    pub message: String,
    pub cure: String,
}

/// Its machine only ever reads the files. It never calls what is in them.
pub struct Sources(Machine);

impl Sources {
    pub fn new() -> Sources {
        Sources(Machine::builder().grant(Access::Files).output(std::io::sink()).error_output(std::io::sink()).build())
    }

    pub fn extend(&mut self, name: &str, module: &str) -> Result<(), String> {
        self.0.consult_as(name, module).map(drop).map_err(|error| error.to_string())
    }

    fn solve(&mut self, module: &str, goal: Term) -> Result<Option<crate::Answer>, String> {
        self.0.call(&Term::compound(":", [module.into(), goal])).first().map_err(|error| error.to_string())
    }

    /// Calls a predicate that has a result as its last argument. `None` stands for failure.
    pub fn ask<T: DeserializeOwned>(&mut self, module: &str, name: &str, inputs: &[Term]) -> Result<Option<T>, String> {
        let goal = Term::compound(name, inputs.iter().chain([&Term::variable("Result")]));
        self.solve(module, goal)?.map(|answer| answer.get("Result").map_err(|error| error.to_string())).transpose()
    }

    fn tell(&mut self, name: &str, arguments: &[Term]) -> Result<(), String> {
        self.solve("check_sources", Term::compound(name, arguments)).map(drop)
    }

    /// The name under which a file is known.
    pub fn key(&mut self, path: &Path) -> Result<String, String> {
        let key = self.ask("system", "absolute_file_name", &[(&*path.to_string_lossy()).into()])?;
        key.ok_or_else(|| format!("{} is no path", path.display()))
    }

    /// `None` gives the file back to the disk.
    pub fn give_text(&mut self, file: &str, text: Option<&str>) -> Result<(), String> {
        self.tell("give_source_text", &[file.into(), text.map_or("none".into(), Term::string)])
    }

    /// The files are one program, as if they were loaded together.
    pub fn read_together(&mut self, files: &[String]) -> Result<(), String> {
        self.tell("read_sources", &[Term::list(files), "together".into()])
    }

    /// Each file that no other loads starts a program.
    pub fn read_apart(&mut self, files: &[String]) -> Result<(), String> {
        self.tell("read_sources", &[Term::list(files), "apart".into()])
    }

    pub fn update(&mut self) -> Result<(), String> {
        self.tell("update_sources", &[])
    }

    pub fn findings(&mut self, file: &str) -> Result<Vec<Finding>, String> {
        Ok(self.ask("check_sources", "source_findings", &[file.into()])?.unwrap_or_default())
    }

    /// With line feeds for all line ends.
    pub fn text(&mut self, file: &str) -> Result<String, String> {
        Ok(self.ask("check_sources", "source_text", &[file.into()])?.unwrap_or_default())
    }
}

/// What lies in a folder and so many levels below it, in the order of the names. Hidden folders are left out.
pub fn entries_in(folder: &Path, levels: usize) -> impl Iterator<Item = walkdir::Result<walkdir::DirEntry>> + use<> {
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
    };
    walkdir::WalkDir::new(folder).max_depth(levels).sort_by_file_name().into_iter().filter_entry(is_shown)
}

pub fn as_source(entry: walkdir::DirEntry) -> Option<PathBuf> {
    Some(entry.into_path()).filter(|path| path.to_str().is_some_and(super::arguments::is_source) && path.is_file())
}
