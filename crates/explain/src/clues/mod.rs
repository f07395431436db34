//! Questions about sets of clues, which the solver that learns answers.
//!
//! A clue is one that its author worded. All other constraints are background, unless none is worded.

mod conflict;
mod negation;
mod oracle;
mod puzzle;
mod redundancy;
mod repair;
mod survey;
mod truths;

pub use conflict::{Conflict, conflicting_clues};
pub use negation::pose;
pub use oracle::{Oracle, Solution, Verdict};
pub use puzzle::{Recipe, make_puzzle};
pub use redundancy::redundant_clues;
pub use repair::Repairs;
pub use survey::{Survey, possible_values};

use ponens_model::{Role, WordedProblem};

/// The clues of a problem, and what always holds beside them.
#[derive(Clone)]
pub struct Division {
    pub clues: Vec<usize>,
    pub background: Vec<usize>,
}

impl Division {
    pub fn of(worded: &WordedProblem) -> Division {
        let clues = worded.clues_with(&[Role::Worded]);
        if clues.is_empty() {
            return Division::of_background(worded);
        }
        Division { clues, background: worded.clues_with(&[Role::Background, Role::Definition, Role::Question]) }
    }

    /// Without the worded clues, and with each other constraint as a clue.
    pub fn of_background(worded: &WordedProblem) -> Division {
        let background = worded.clues_with(&[Role::Definition, Role::Question]);
        Division { clues: worded.clues_with(&[Role::Background]), background }
    }

    /// Some clues with the background.
    pub fn with(&self, clues: &[usize]) -> Vec<usize> {
        [clues, &self.background].concat()
    }

    pub fn all(&self) -> Vec<usize> {
        self.with(&self.clues)
    }
}
