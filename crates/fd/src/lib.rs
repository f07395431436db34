//! A finite-domain constraint solver over the unbounded integers. It knows nothing of Prolog.
//!
//! A [`Model`] has a [`Store`] of domains, and propagators that narrow them to a fixed point. Domains within
//! ±[`WIDE`] are handled in machine words, and all others exactly, as [`Set`]s of [`Value`]s. Every change is logged,
//! so that [`Model::undo`] can return to a [`Model::mark`].

mod bitmap;
mod collect;
mod domain;
mod graph;
mod ledger;
mod model;
mod post;
mod propagation;
mod propagators;
mod queue;
mod restrict;
mod search;
mod snapshot;
mod sparse;
mod store;

pub use collect::Reached;
pub use domain::WIDE;
pub use model::{Model, PropagatorId};
pub use propagation::Monitor;
pub use search::{Decision, DepthFirst, Labeling, Optimum, Progress, Restarts};
pub use store::Store;

use ponens_model::{Constraint, Function, Relation, Set, Sum, TooLarge, Truth, Value, Var};

/// Why propagation or search did not reach its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The constraints have no solution.
    Conflict,
    /// The [`Monitor`] said so.
    Interrupted,
    /// A search has used up its failures, and its caller must restart it.
    OutOfBudget,
    /// The variables of a search have values, and its objective has none.
    Undecided,
    /// A number is too large to compute.
    TooLarge,
}

impl From<TooLarge> for Stop {
    fn from(_: TooLarge) -> Stop {
        Stop::TooLarge
    }
}

pub type Outcome<T = ()> = Result<T, Stop>;

fn require(condition: bool) -> Outcome {
    if condition { Ok(()) } else { Err(Stop::Conflict) }
}
