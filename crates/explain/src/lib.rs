//! Explanations of a problem with clues: which clues matter, an argument from them, its words, and its proof.
//!
//! - `clues/` asks the solver that learns about sets of clues: conflicts, repairs, redundancy and puzzles.
//! - `deduction/` argues from the constraints as they are, on domains of any size, and writes proofs in format 2.
//! - `steps/` argues value by value on small domains, as a puzzle's solver does, and writes proofs in format 1.
//! - `answer/` takes a question through those, and keeps the shortest argument.
//! - `narrator/` words the moves of any argument, and `pictures/` draws them.

mod answer;
mod clues;
mod deduction;
pub mod narrator;
mod patience;
pub mod pictures;
pub mod steps;

pub use answer::{Explanation, Question, Request, explain};
pub use clues::{Recipe, Repairs, conflicting_clues, make_puzzle, redundant_clues};
pub use patience::{Clock, Outcome, Patience, Stop};

/// For the simplex method and for drawing. A value beyond a word is infinite.
fn float(value: &ponens_model::Value) -> f64 {
    value.word().map_or(value.sign() as f64 * f64::INFINITY, |word| word as f64)
}
