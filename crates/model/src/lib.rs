//! The one form that a constraint has, between the text that states it and whatever solves or explains it.
//!
//! A [`Problem`] has variables with domains, [`Constraint`]s on them, and perhaps an objective. [`Constraint::holds`]
//! is the meaning of each. It shares nothing with a propagator, so solvers are tested against it.
//! A [`WordedProblem`] adds what an explanation needs: clues, and names for the variables.
//!
//! A saved proof holds constraints as they serialise here, so the names of their kinds and fields are part of a format.

mod claim;
mod constraint;
mod function;
mod literal;
mod problem;
#[cfg(feature = "random")]
pub mod random;
mod set;
mod strategy;
mod sum;
mod value;
mod worded;

pub use claim::Claim;
pub use constraint::{Constraint, Rectangle, Rows, Task, pairs};
pub use function::{Function, MAX_BITS, TooLarge, quotient};
pub use literal::{Literal, Test, Truth, Var};
pub use problem::Problem;
pub use set::Set;
pub use strategy::{Branching, Order, Selection, Strategy};
pub use sum::{Relation, Sum};
pub use value::Value;
pub use worded::{Clue, Name, Origin, Role, ValueNames, WordedProblem};
