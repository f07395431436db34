//! What can go wrong.

use super::Diagnostic;
use crate::Term;
use ponens_engine::Stop;
use std::fmt;

/// Why a call has failed. The machine can be used again after any of these.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A goal has thrown a term, or a query has a syntax error.
    #[non_exhaustive]
    Exception {
        /// What `catch/3` would get.
        ball: Term,
        /// What the toplevel would say.
        message: String,
        /// For an `error(_, _)`, the innermost clause of the program that it passed, or the place of a syntax error.
        location: Option<Location>,
    },
    /// A program has errors. Its other clauses are loaded.
    #[non_exhaustive]
    Load {
        /// All its errors and warnings.
        diagnostics: Vec<Diagnostic>,
        /// The limit, interrupt or `halt` that then ended the load early, if any.
        stopped_by: Option<Box<Error>>,
    },
    /// A goal has reached a limit of its machine.
    Limit(Limit),
    /// An [`Interrupter`](crate::Interrupter) has stopped a goal.
    Interrupted,
    /// A goal has called `halt`, with this status.
    Halted(i32),
    /// A term does not fit a Rust type, or a value fits no term.
    Conversion(String),
    /// A call was given something that it cannot use, such as the name of a variable that is not in the query.
    Usage(String),
    /// A file could not be read, or output could not be written.
    Io(std::io::Error),
}

/// Where an exception arose.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Location {
    /// A file or the name of a text. It is empty for the text of a query.
    pub source: String,
    /// From 1.
    pub line: usize,
    /// In characters from 1, or 0 if it is about a whole clause.
    pub column: usize,
}

/// A limit that [`Builder`](crate::Builder) sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Limit {
    Time,
    Inferences,
    Memory,
}

impl Error {
    /// For a predicate in Rust to throw `ball`.
    pub fn throw(ball: impl Into<Term>) -> Error {
        let ball = ball.into();
        Error::Exception { message: format!("Unhandled exception: {ball}"), ball, location: None }
    }

    pub(super) fn stopped(reason: Stop) -> Error {
        match reason {
            Stop::Halt(status) => Error::Halted(status),
            Stop::Interrupt => Error::Interrupted,
            Stop::Time => Error::Limit(Limit::Time),
            Stop::Inferences => Error::Limit(Limit::Inferences),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Exception { message, .. } | Error::Conversion(message) | Error::Usage(message) => {
                out.write_str(message)
            }
            Error::Load { diagnostics, stopped_by } => {
                let errors = diagnostics.iter().filter(|one| one.is_error).map(Diagnostic::to_string);
                out.write_str(&errors.chain(stopped_by.iter().map(ToString::to_string)).collect::<Vec<_>>().join("\n"))
            }
            Error::Limit(Limit::Time) => out.write_str("Time limit exceeded"),
            Error::Limit(Limit::Inferences) => out.write_str("Inference limit exceeded"),
            Error::Limit(Limit::Memory) => out.write_str("Memory limit exceeded"),
            Error::Interrupted => out.write_str("Interrupted"),
            Error::Halted(status) => write!(out, "The program has halted with status {status}"),
            Error::Io(error) => error.fmt(out),
        }
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::Io(error)
    }
}

impl serde::ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Error {
        Error::Conversion(message.to_string())
    }
}

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Error {
        Error::Conversion(message.to_string())
    }
}
