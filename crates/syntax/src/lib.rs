//! Prolog text: tokens, the reader, the writer and operator tables.
//!
//! This crate knows nothing of the machine. The reader produces a flat [`Parsed`] term, and the writer looks at
//! terms through the [`Terms`] trait. Neither recurses on the Rust stack.

pub mod chars;
mod conversion;
mod digits;
mod error;
mod excerpt;
mod float_format;
mod fraction;
mod lexer;
mod number;
mod operators;
mod parsed;
mod quote;
mod reader;
mod tokens;
mod writer;

pub use conversion::convert_term;
pub use digits::write_digits;
pub use error::{Problem, SyntaxError};
pub use excerpt::Excerpt;
pub use float_format::FloatFormat;
pub use fraction::Fraction;
pub use number::{Number, parse_number, parse_number_watched, write_float};
pub use operators::{Fixity, Operator, OperatorSet, OperatorTable, Operators, Specifier};
pub use parsed::{DICT, DOT_CALL, Extent, Form, Node, Parsed, QUOTATION, TextRange, Variable};
pub use quote::{Escapes, atom_needs_quotes, write_quoted};
pub use reader::{Ending, QuotedAs, Read, ReadOptions, Watch, read_term, read_term_watched};
pub use tokens::{Token, each_token};
pub use writer::{Progress, Shape, Terms, WriteOptions, Writing, write_term};
