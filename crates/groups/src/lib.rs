//! Permutation groups, and the 2×2×2 and 3×3×3 cubes. Products read from left to right: `a.then(b)` does `a` first.

mod chain;
pub mod cube;
mod permutation;
mod words;

pub use chain::Chain;
pub use permutation::{MAX_DEGREE, Permutation, Point};
pub use words::{Word, Words};

/// Long computations ask this now and then.
pub type ShouldStop<'a> = &'a mut dyn FnMut() -> bool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Stopped,
    /// It would need more than [`MAX_TABLE_POINTS`].
    TooLarge,
}

/// The most points in all the permutations of one table.
pub const MAX_TABLE_POINTS: usize = 120_000_000;
