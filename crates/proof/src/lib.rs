//! Explanations of finite models, and the proofs behind them. It knows no puzzle, and nothing of Prolog.
//!
//! There are two levels. A [`Step`] is for people: it concludes something from a few facts. [`certify`] expands steps
//! into a [`Proof`] by resolution, which [`check`] verifies without any of the code that searches.

mod board;
mod certify;
mod checker;
mod columns;
mod counting;
mod explain;
mod model;
mod narrate;
mod network;
mod proof;
mod refute;
pub mod render;
mod rules;
mod saturate;
mod solve;
mod step;
mod trim;

pub use certify::{certify, certify_until};
pub use checker::check;
pub use explain::{Explainer, Goal};
pub use model::{Claim, Comparison, Kind, Model, Rule, Variable};
pub use narrate::{Told, narrate};
pub use network::{Candidate, Group, Literal, Matrix, Network};
pub use proof::{Origin, Proof, Statement};
pub use saturate::{Ending, saturate};
pub use solve::{Survey, minimal_conflict, survey};
pub use step::{Fact, Shape, Step};

/// A search was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// Asked now and then; true stops the search.
pub type ShouldStop<'a> = &'a mut dyn FnMut() -> bool;
