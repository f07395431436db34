//! Sudoku of any size, with variants. Explanations come from `ponens-explain`; this crate adds the grid,
//! the patterns that players know, and the names of techniques.

mod arrows;
mod bands;
mod clauses;
mod explain;
mod generate;
mod grid;
mod hint;
mod killer;
#[allow(unsafe_code)]
mod lanes;
mod layout;
mod moves;
mod patterns;
mod pictures;
mod read;
mod rules;
mod techniques;

pub use explain::{Explanation, Refusal, diagnose};
pub use generate::{Generated, Recipe, Symmetry, generate};
pub use grid::Grid;
pub use hint::Reveal;
pub use killer::{Cage, read_cages};
pub use layout::{Layout, Variant};
pub use pictures::{sheet_html, sheet_svg};
pub use read::{Entry, Reader, read_labels};
pub use techniques::{Grade, Pattern, Technique};

use ponens_explain::steps::ShouldStop;

/// What a search found.
#[derive(Default)]
pub struct Solutions {
    pub count: u64,
    /// The first two.
    pub grids: Vec<Grid>,
    /// It was told to stop, so there may be more.
    pub was_stopped: bool,
}

impl Solutions {
    fn add(&mut self, grid: impl FnOnce() -> Grid) {
        self.count += 1;
        self.grids.extend((self.count <= 2).then(grid));
    }

    pub fn unique(&self) -> Option<&Grid> {
        self.grids.first().filter(|_| self.count == 1 && !self.was_stopped)
    }
}

/// Looks for at most `limit` solutions.
pub fn solve(layout: &Layout, grid: &Grid, limit: u64, should_stop: ShouldStop) -> Solutions {
    if !layout.is_classic {
        return clauses::solve(layout, grid, limit, should_stop);
    }
    let quick = bands::solve(grid, limit, &mut || true);
    if !quick.was_stopped {
        return quick;
    }
    // A search that learns nothing can spend hours on a sparse grid with a contradiction in one corner.
    let learned = clauses::solve(layout, grid, limit.min(2), should_stop);
    if learned.count == 2 && limit > 2 { bands::solve(grid, limit, should_stop) } else { learned }
}
