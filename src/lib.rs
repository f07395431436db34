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
    Access, Answer, Builder, Conversation, Diagnostic, Error, Explanation, Film, Interrupter, Limit, Machine, Outcome,
    Place, Query, Shape, Step, Style, Turn,
};
pub use term::{Dict, Term, View};

/// What can end in an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;
