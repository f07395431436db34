//! Coordinates: one aspect of a cube as a small number, with tables for turning it and for its distance from 0.

use super::{Cube, Move, Size};

pub const UNREACHED: u8 = u8::MAX;

/// Tells an aspect of a cube by a number below 2^16.
pub type Aspect = fn(&Cube) -> usize;

pub const TWISTS: Aspect = |cube| cube.turns[..8].iter().fold(0, |number, &turn| 3 * number + usize::from(turn));
pub const CORNER_ORDER: Aspect = |cube| rank(&cube.pieces[..8]);

/// The place of an arrangement among those of the same pieces.
pub fn rank(pieces: &[u8]) -> usize {
    let smaller_later = |at: usize| pieces[at + 1..].iter().filter(|&&piece| piece < pieces[at]).count();
    (0..pieces.len()).fold(0, |rank, at| rank * (pieces.len() - at) + smaller_later(at))
}

/// Numbers the values of an aspect that some moves reach. The solved cube has 0.
pub struct Coordinate {
    aspect: Aspect,
    numbers: Vec<Option<u16>>,
    /// A row for each number, with a column for each move.
    turned: Vec<u16>,
    moves: usize,
}

impl Coordinate {
    pub fn new(aspect: Aspect, moves: &[Move]) -> Coordinate {
        let effects: Vec<Cube> = moves.iter().map(|each| each.effect(Size::Three)).collect();
        let (mut numbers, mut examples, mut turned) = (vec![None; 1 << 16], vec![Cube::default()], Vec::new());
        numbers[aspect(&examples[0])] = Some(0);
        while let Some(&example) = examples.get(turned.len() / moves.len()) {
            turned.extend(effects.iter().map(|effect| {
                let next = example.then(effect);
                *numbers[aspect(&next)].get_or_insert_with(|| {
                    examples.push(next);
                    (examples.len() - 1) as u16
                })
            }));
        }
        Coordinate { aspect, numbers, turned, moves: moves.len() }
    }

    pub fn of(&self, cube: &Cube) -> usize {
        self.numbers[(self.aspect)(cube)].expect("a cube that the moves can reach").into()
    }

    fn count(&self) -> usize {
        self.turned.len() / self.moves
    }

    /// What each move makes of a number.
    #[inline]
    pub fn after(&self, number: usize) -> &[u16] {
        &self.turned[number * self.moves..][..self.moves]
    }
}

/// The fewest moves that bring two coordinates to 0 together.
pub struct Distances {
    pub table: Vec<u8>,
    width: usize,
}

impl Distances {
    /// Breadth first. Once few entries are left, each of those looks for a reached neighbour instead.
    pub fn new(rows: &Coordinate, columns: &Coordinate) -> Distances {
        let width = columns.count();
        let mut table = vec![UNREACHED; rows.count() * width];
        table[0] = 0;
        let (mut left, mut frontier) = (table.len() - 1, 1);
        for depth in 0.. {
            let looks_back = left < 2 * frontier;
            for (row, column) in (0..rows.count()).flat_map(|row| (0..width).map(move |column| (row, column))) {
                if table[row * width + column] != if looks_back { UNREACHED } else { depth } {
                    continue;
                }
                let pairs = rows.after(row).iter().zip(columns.after(column));
                let mut neighbours = pairs.map(|(&row, &column)| usize::from(row) * width + usize::from(column));
                if !looks_back {
                    neighbours.for_each(|neighbour| table[neighbour] = table[neighbour].min(depth + 1));
                } else if neighbours.any(|neighbour| table[neighbour] == depth) {
                    table[row * width + column] = depth + 1;
                }
            }
            frontier = table.iter().filter(|&&distance| distance == depth + 1).count();
            left -= frontier;
            if left == 0 || frontier == 0 {
                break;
            }
        }
        Distances { table, width }
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> usize {
        self.table[row * self.width + column].into()
    }
}
