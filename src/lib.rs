#![doc = include_str!("../docs/embedding.md")]
#![warn(missing_docs)]

mod bindings;
#[cfg(feature = "cli")]
mod cli;
mod embedding;
mod term;

// It is no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command;
pub use embedding::{
    Access, Answer, Builder, Conversation, Cursor, Diagnostic, Error, Explanation, Film, Interrupter, Limit, Location,
    Machine, Outcome, Place, Query, Results, Shape, Step, Style, Turn,
};
pub use term::{Dict, Term, View};

/// What can end in an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;
