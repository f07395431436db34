//! Permutation groups, and the 2×2×2 and 3×3×3 cubes. Products read from left to right: `a.then(b)` does `a` first.

mod action;
mod chain;
pub mod cube;
mod cycle_notation;
mod obstacle;
mod permutation;
mod structure;
mod words;

pub use chain::Chain;
pub use obstacle::membership_obstacle;
pub use permutation::{MAX_DEGREE, Permutation, Point};
pub use structure::{
    Class, MAX_CLASSES, MAX_MOVED_POINTS, MAX_NORMAL_SUBGROUPS, Symmetric, centre, conjugacy_classes, derived_subgroup,
    is_normal, is_prime, normal_subgroups, sylow_subgroup,
};
pub use words::{Word, Words};

/// Long computations ask this now and then.
pub type ShouldStop<'a> = &'a mut dyn FnMut() -> bool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Stopped,
    /// It would need more than [`MAX_TABLE_POINTS`].
    TooLarge,
    /// See [`MAX_MOVED_POINTS`].
    TooManyPoints,
    /// See [`MAX_CLASSES`].
    TooManyClasses,
    /// See [`MAX_NORMAL_SUBGROUPS`].
    TooManyNormalSubgroups,
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Refusal::Stopped => write!(out, "it was stopped"),
            Refusal::TooLarge => {
                write!(out, "its tables would take more than {} MB", MAX_TABLE_POINTS * size_of::<Point>() / 1_000_000)
            }
            Refusal::TooManyPoints => write!(out, "it moves more than {MAX_MOVED_POINTS} points"),
            Refusal::TooManyClasses => write!(out, "it has more than {MAX_CLASSES} conjugacy classes"),
            Refusal::TooManyNormalSubgroups => write!(out, "it has more than {MAX_NORMAL_SUBGROUPS} normal subgroups"),
        }
    }
}

fn go_on(should_stop: ShouldStop) -> Result<(), Refusal> {
    if should_stop() { Err(Refusal::Stopped) } else { Ok(()) }
}

/// Random choices only decide how soon a result is found, and which of equal ones. They are the same in every run.
fn seeded() -> fastrand::Rng {
    fastrand::Rng::with_seed(1)
}

/// The most points in all the permutations of one table.
pub const MAX_TABLE_POINTS: usize = 120_000_000;
