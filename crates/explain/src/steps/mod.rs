//! Arguments value by value, on differences, sums and small tables, as a puzzle's solver makes them.
//!
//! A [`Step`] concludes something from a few facts. [`certify`] expands steps into a proof by resolution.

mod board;
mod certify;
mod columns;
mod counting;
mod moves;
mod network;
mod refute;
mod rules;
mod saturate;
mod search;
mod splitting;
mod step;
mod trim;

pub use certify::{certify, certify_until};
pub use columns::add_sum;
pub use moves::{Replay, Seen};
pub use network::{Candidate, Group, Literal, Matrix, Network};
pub use saturate::{Ending, saturate};
pub use search::{Explainer, Goal, Patterns};
pub(crate) use splitting::{Split, split};
pub use step::{Fact, Shape, Step};

/// A search was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// Asked now and then; true stops the search.
pub type ShouldStop<'a> = &'a mut dyn FnMut() -> bool;
