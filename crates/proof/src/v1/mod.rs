//! Format 1: resolution on claims that a variable has a value or has not, from differences, sums and tables.

mod checker;
mod model;
mod proof;

pub use checker::check;
pub use model::{Claim, Comparison, Derived, Kind, Model, Rule, Variable};
pub use proof::{Origin, Proof, Statement};
