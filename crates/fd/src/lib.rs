//! A finite-domain constraint solver over the unbounded integers. It knows nothing of Prolog.
//!
//! A [`Model`] has a [`Store`] of domains, and propagators that narrow them to a fixed point. Domains within
//! ±[`WIDE`] are handled in machine words, and all others exactly, as [`Set`]s of [`Value`]s. Every change is logged,
//! so that [`Model::undo`] can return to a [`Model::mark`].

mod collect;
mod domain;
mod graph;
mod ledger;
mod model;
mod propagation;
mod propagators;
mod queue;
mod search;
mod set;
mod sparse;
mod store;
mod value;

pub use collect::Reached;
pub use domain::WIDE;
pub use model::{Model, PropagatorId};
pub use propagation::Monitor;
pub use propagators::{Function, Literal, Relation, Sum, Table, Task};
pub use search::{Branch, Branching, Decision, Order, Progress, Search, Selection, Strategy, Test};
pub use set::Set;
pub use store::{Store, Var};
pub use value::Value;

/// Why propagation or search did not reach its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The constraints have no solution.
    Conflict,
    /// The [`Monitor`] said so.
    Interrupted,
    /// A search has used up its failures.
    OutOfBudget,
    /// A number is too large to compute.
    TooLarge,
}

pub type Outcome<T = ()> = Result<T, Stop>;

fn require(condition: bool) -> Outcome {
    if condition { Ok(()) } else { Err(Stop::Conflict) }
}
