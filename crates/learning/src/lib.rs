//! A constraint solver that learns from its conflicts, by lazy clause generation (Ohrimenko, Stuckey and Codish, 2009).
//!
//! Every fact is a bound, `x ≥ k`, and a truth value is a variable from 0 to 1. So clauses, reasons and decisions speak
//! of any bound of any variable, and no literal has to be made for one.
//!
//! - `network/` holds the facts with their reasons, and propagates clauses, values, differences and sums.
//! - `constraints/` turns each constraint of a [`Problem`](ponens_model::Problem) into those, and into propagators.
//! - `relaxation/` bounds a sum by linear programming.
//! - `search/` decides, learns, restarts and optimises.

#[cfg(test)]
mod audit;
mod bound;
mod constraints;
mod network;
mod relaxation;
mod search;

pub use bound::LIMIT;
pub use relaxation::simplex;
pub use search::{Enumeration, Phase, Settings, Solver, Statistics};

/// Why the solver has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The [`Watch`] said so.
    Interrupted,
    OutOfBudget,
    /// A value is beyond [`LIMIT`], a sum could overflow a word, or there are millions of variables or of steps in
    /// one propagation.
    TooLarge,
}

/// Is asked often, with the bytes that the solver holds, whether to stop.
pub type Watch<'a> = &'a mut dyn FnMut(usize) -> bool;
