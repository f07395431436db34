//! The one form that a constraint has, between the text that states it and whatever solves or explains it.
//!
//! A [`Problem`] has variables with domains, [`Constraint`]s on them, and perhaps an objective. [`Constraint::holds`]
//! is the meaning of each. It shares nothing with a propagator, so solvers are tested against it.
//! A [`WordedProblem`] adds what an explanation needs: clues, and names for the variables.

mod constraint;
mod decomposition;
mod function;
mod literal;
mod problem;
mod set;
mod strategy;
mod sum;
mod value;
mod worded;

pub use constraint::{Constraint, Rectangle, Rows, Task};
pub use decomposition::{Statement, pairs};
pub use function::{Function, MAX_BITS, TooLarge, quotient};
pub use literal::{Literal, Test, Truth, Var};
pub use problem::Problem;
pub use set::Set;
pub use strategy::{Branching, Order, Selection, Strategy};
pub use sum::{Relation, Sum};
pub use value::Value;
pub use worded::{Clue, Origin, WordedProblem};
