//! Killer Sudoku, where cages of different digits have given sums.

mod growing;
mod innies;
mod notation;

pub use growing::grow_cages;
pub use innies::{Leftover, leftovers};
pub use notation::{cages_start, read_cages};

/// Cells that hold different digits with this sum.
#[derive(Clone, Debug)]
pub struct Cage {
    pub sum: usize,
    pub cells: Vec<usize>,
}
