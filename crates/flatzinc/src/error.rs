//! Why a text could not be solved.

use std::fmt;

#[derive(Debug)]
pub enum Error {
    /// The text is malformed, or asks for what Ponens does not have. Lines and columns count from 1.
    Input {
        line: usize,
        column: usize,
        message: String,
    },
    /// Some arithmetic would not fit the solver's integers.
    TooLarge,
    Output(std::io::Error),
}

impl Error {
    /// `offset` counts the bytes before the fault.
    pub(crate) fn at(text: &str, offset: usize, message: String) -> Error {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        Error::Input {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            message,
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::Output(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Input { line, column, message } => write!(f, "{line}:{column}: {message}"),
            Error::TooLarge => write!(f, "the numbers are too large for the solver: give the variables tighter bounds"),
            Error::Output(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

impl std::error::Error for Error {}
