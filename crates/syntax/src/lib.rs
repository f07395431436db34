//! Prolog text: tokens, the reader, the writer and operator tables.
//!
//! This crate knows nothing of the machine. The reader produces a flat [`Parsed`] term, and the writer looks at
//! terms through the [`Terms`] trait. Neither recurses on the Rust stack.

pub mod chars;
mod error;
mod excerpt;
mod lexer;
mod number;
mod operators;
mod parsed;
mod quote;
mod reader;
mod writer;

pub use error::{Problem, SyntaxError};
pub use excerpt::Excerpt;
pub use number::{Number, parse_number, write_float};
pub use operators::{Fixity, Operator, OperatorSet, OperatorTable, Operators, Specifier};
pub use parsed::{Node, Parsed, TextRange, Variable};
pub use quote::{atom_needs_quotes, write_quoted};
pub use reader::{Ending, QuotedAs, Read, ReadOptions, read_term};
pub use writer::{Shape, Terms, WriteOptions, write_term};
