//! Rubik's cubes. A cube is fixed in space, and a letter turns its face clockwise as seen from outside.

mod coordinates;
mod notation;
mod order;
mod pictures;
mod pocket;
mod state;
mod stickers;
mod two_phase;

pub use notation::{Move, Remarks, Sequence};
pub use pocket::{Metric, distances};
pub use state::{CENTRES, CORNERS, Cube, EDGES, Face};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Two = 2,
    Three = 3,
}

/// Face turns that solve a cube in the way that it is held, or why it cannot be solved. A 2×2×2 is solved by the
/// fewest turns of U, R and F; a 3×3×3 by at most 21 turns, whatever the metric.
pub fn solve(cube: &Cube, size: Size, metric: Metric) -> Result<Vec<Move>, String> {
    let cube = cube.as_held(size)?;
    cube.check(size)?;
    Ok(match size {
        Size::Two => pocket::solve(&cube, metric),
        Size::Three => two_phase::solve(&cube),
    })
}

/// Moves as cubers write them.
pub fn moves_text(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
