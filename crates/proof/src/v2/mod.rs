//! Format 2: the constraints as they were posted, and statements that are each checked against what they cite.
//!
//! Trusting a proof means trusting `checker.rs`, `breach.rs`, `ranges.rs`, `rows.rs` and `derived.rs`.

mod breach;
mod checker;
mod derived;
mod export;
mod ranges;
mod rows;
#[cfg(test)]
mod tests;

pub use breach::{Witness, is_broken};
pub use checker::check;
pub use derived::{Derived, differing};
pub use ranges::{function_range, term_range};
pub use rows::{Combination, Form, Multiple, Piecewise, Row, Sense, Term};

use ponens_model::{Claim, Constraint, Set, Value, Var};
use serde::{Deserialize, Serialize};

/// The values that each variable may still have. None of the sets is empty.
pub type Domains<'a, 'b> = &'b dyn Fn(Var) -> &'a Set;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Proof {
    pub variables: Vec<Variable>,
    /// The wordings that constraints refer to.
    pub clues: Vec<String>,
    pub constraints: Vec<Posted>,
    /// Each adds constraints, and perhaps variables, which are numbered after all earlier ones.
    pub derived: Vec<Derived>,
    pub statements: Vec<Statement>,
    /// The statements that it sets out to prove. Each has one claim, or none for a contradiction.
    pub conclusions: Vec<usize>,
    /// A value for each variable, which shows that the constraints can hold, and that a bound is reached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<Vec<Value>>,
    /// Sentences on what the constraints leave out of the problem that they were made from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub limits: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub domain: Set,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Posted {
    pub clue: usize,
    pub constraint: Constraint,
}

/// At least one of its claims holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Statement {
    pub claims: Vec<Claim>,
    pub by: Origin,
}

/// Why a statement's claims cannot all be false.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// This constraint could not hold.
    Constraint(usize, Witness),
    /// These rows would add up to something false.
    Combination(Combination),
    /// Each of these earlier statements in turn would have only one claim left, and the last none.
    Chain(Vec<usize>),
}
