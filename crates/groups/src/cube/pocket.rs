//! The 2×2×2, solved optimally from the distances of all its 3,674,160 positions.

use super::coordinates::{CORNER_ORDER, Coordinate, Distances, TWISTS};
use super::{Cube, Move};
use std::sync::OnceLock;

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    HalfTurn,
    QuarterTurn,
}

struct Tables {
    moves: Vec<Move>,
    order: Coordinate,
    twists: Coordinate,
    distances: Distances,
}

fn tables(metric: Metric) -> &'static Tables {
    static TABLES: [OnceLock<Tables>; 2] = [const { OnceLock::new() }; 2];
    TABLES[metric as usize].get_or_init(|| {
        let counts = |each: &Move| metric == Metric::HalfTurn || each.quarters != 2;
        let moves: Vec<Move> = Move::face_turns().take(9).filter(counts).collect();
        let (order, twists) = (Coordinate::new(CORNER_ORDER, &moves), Coordinate::new(TWISTS, &moves));
        Tables { distances: Distances::new(&order, &twists), moves, order, twists }
    })
}

/// How many positions lie at each distance from the solved cube.
pub fn distances(metric: Metric) -> Vec<usize> {
    let table = &tables(metric).distances.table;
    let count = |distance: u8| table.iter().filter(|&&own| own == distance).count();
    (0..).map(count).take_while(|&count| count > 0).collect()
}

pub fn solve(cube: &Cube, metric: Metric) -> Vec<Move> {
    let Tables { moves, order, twists, distances } = tables(metric);
    let mut at = (order.of(cube), twists.of(cube));
    let nearer = || {
        let next = |index: usize| (usize::from(order.after(at.0)[index]), usize::from(twists.after(at.1)[index]));
        let index =
            (0..moves.len()).find(|&index| distances.get(next(index).0, next(index).1) < distances.get(at.0, at.1))?;
        at = next(index);
        Some(moves[index])
    };
    std::iter::from_fn(nearer).collect()
}
