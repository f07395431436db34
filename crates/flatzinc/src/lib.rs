//! Ponens as a solver for MiniZinc.
//!
//! MiniZinc compiles a model to FlatZinc with the help of the [`LIBRARY`]. [`solve`] reads that text into a
//! [`ponens_model::Problem`], searches, and prints what it finds as the FlatZinc specification says.
//!
//! ```
//! let text = "var 1..9: x :: output_var; constraint int_times(x, x, 49); solve satisfy;";
//! let mut output = Vec::new();
//! ponens_flatzinc::solve(text, &Default::default(), &mut output, &mut |warning| eprintln!("{warning}")).unwrap();
//! assert_eq!(output, b"x = 7;\n----------\n");
//! ```

mod bounds;
mod builder;
mod builtins;
mod error;
mod expression;
mod globals;
mod lexer;
mod library;
mod limits;
mod output;
mod reader;
mod search;
mod solving;

pub use error::Error;
pub use library::LIBRARY;
pub use solving::{Options, solve};
