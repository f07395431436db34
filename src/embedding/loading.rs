//! Loading programs.

use super::{Error, Machine};
use crate::Result;
use ponens_engine::Budget;
use ponens_engine::io::{Mode, Stream, stream_term};
use std::fmt;
use std::io::Cursor;
use std::path::Path;

/// An error or a warning about a program.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Otherwise it is a warning.
    pub is_error: bool,
    /// The file, or the name of the text.
    pub source: String,
    /// From 1, or 0 if it has no place.
    pub line: usize,
    /// In characters from 1, or 0 if it is about a whole clause.
    pub column: usize,
    /// It may have several lines.
    pub message: String,
    /// Where the tokens start that a warning on a whole clause names, such as its singleton variables.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Place>,
}

/// A place in a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Place {
    /// From 1.
    pub line: usize,
    /// In characters from 1.
    pub column: usize,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.source)?;
        [self.line, self.column].iter().filter(|&&place| place > 0).try_for_each(|place| write!(out, ":{place}"))?;
        write!(out, ": {}", self.message)
    }
}

impl Machine {
    /// Adds clauses to the source that is named `text`, runs the directives, and returns the warnings.
    ///
    /// As with files, a predicate belongs to one source unless it is dynamic or multifile: clauses from another
    /// replace it, with a warning. Every load forgets the tabled answers.
    pub fn consult(&mut self, text: &str) -> Result<Vec<Diagnostic>> {
        self.load("text", text.into(), "add")
    }

    /// Like [`Machine::consult`], but in place of the clauses that were loaded under this name before.
    pub fn consult_as(&mut self, name: &str, text: &str) -> Result<Vec<Diagnostic>> {
        self.load(name, text.into(), "replace")
    }

    /// Like [`Machine::consult_as`], for a file. It needs no [`Access`](crate::Access), unless it loads other files.
    pub fn consult_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
        let path = path.as_ref();
        let named = |error: std::io::Error| std::io::Error::new(error.kind(), format!("{}: {error}", path.display()));
        let bytes = std::fs::read(path).map_err(named)?;
        self.consult_bytes(&std::path::absolute(path).map_err(named)?.to_string_lossy(), bytes)
    }

    /// Like [`Machine::consult_file`], for the contents of a file of this name.
    pub fn consult_bytes(&mut self, name: &str, mut bytes: Vec<u8>) -> Result<Vec<Diagnostic>> {
        if bytes.starts_with(b"#!") {
            bytes[0] = b'%';
        }
        self.load(name, bytes, "replace")
    }

    fn load(&mut self, name: &str, bytes: Vec<u8>, manner: &str) -> Result<Vec<Diagnostic>> {
        self.tidy();
        let m = &mut *self.engine;
        let (name, mut stream) =
            (m.program.atoms.permanent(name), Stream::new(Some(Box::new(Cursor::new(bytes))), Mode::Read));
        (stream.file, stream.expects_mark, stream.repositionable) = (Some(name), true, true);
        let arguments = [name.into(), stream_term(m.streams.add(stream)), m.atom(manner).into()];
        let stopped_by = self.ask("$host_load", &arguments).err();
        let found = self.ask_within(Budget::default(), "$host_diagnostics", &[])?;
        let diagnostics: Vec<Diagnostic> = found.map_or(Ok(Vec::new()), |all| all.to_value())?;
        if diagnostics.iter().any(|one| one.is_error) {
            return Err(Error::Load { diagnostics, stopped_by: stopped_by.map(Box::new) });
        }
        stopped_by.map_or(Ok(diagnostics), Err)
    }
}
