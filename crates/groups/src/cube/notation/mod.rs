//! Moves, and sequences of them as cubers write them.

mod reader;
mod remarks;

use super::{Cube, Face, Size};
pub use remarks::Remarks;
use std::fmt;
use std::ops::Range;

/// The most moves that a sequence is written out as.
const MAX_MOVES: usize = 100_000;

/// Each name, with the face that it turns like and the depths of its layers.
#[rustfmt::skip]
const TURNS: [(&str, Face, Range<u8>); 18] = {
    use Face::{B, D, F, L, R, U};
    [
        ("U", U, 0..1), ("R", R, 0..1), ("F", F, 0..1), ("D", D, 0..1), ("L", L, 0..1), ("B", B, 0..1),
        ("Uw", U, 0..2), ("Rw", R, 0..2), ("Fw", F, 0..2), ("Dw", D, 0..2), ("Lw", L, 0..2), ("Bw", B, 0..2),
        ("y", U, 0..3), ("x", R, 0..3), ("z", F, 0..3), ("E", D, 1..2), ("M", L, 1..2), ("S", F, 1..2),
    ]
};
const WIDE: usize = 6;
const ROTATIONS: usize = 12;
const SLICES: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// An index of `TURNS`.
    turn: usize,
    /// From 1 to 3, clockwise.
    pub quarters: u8,
}

impl Move {
    /// The 18 face turns, three to a face.
    pub(super) fn face_turns() -> impl Iterator<Item = Move> + Clone {
        (0..6).flat_map(|turn| (1..=3).map(move |quarters| Move { turn, quarters }))
    }

    pub fn face(self) -> Face {
        TURNS[self.turn].1
    }

    pub fn inverse(self) -> Move {
        Move { quarters: 4 - self.quarters, ..self }
    }

    /// A wide turn takes both layers of a 2×2×2.
    pub fn effect(self, size: Size) -> Cube {
        let (_, face, layers) = TURNS[self.turn].clone();
        let layers = if size == Size::Two && layers.end == 2 { 0..3 } else { layers };
        Cube::quarter_turn(face, layers).power(self.quarters.into())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", TURNS[self.turn].0, ["", "2", "'"][usize::from(self.quarters) - 1])
    }
}

/// Parts, each repeated and perhaps reversed.
#[derive(Clone, Debug, Default)]
pub struct Sequence(Vec<(Part, u64, bool)>);

#[derive(Clone, Debug)]
enum Part {
    Turn(usize),
    Group(Sequence),
    /// `[A: B]` is A B A'; a commutator `[A, B]` also has B'.
    Bracket {
        setup: Sequence,
        action: Sequence,
        is_commutator: bool,
    },
}

impl Sequence {
    pub fn effect(&self, size: Size) -> Cube {
        self.0.iter().fold(Cube::default(), |cube, (part, times, is_reversed)| {
            let once = match part {
                &Part::Turn(turn) => Move { turn, quarters: 1 }.effect(size),
                Part::Group(inner) => inner.effect(size),
                Part::Bracket { setup, action, is_commutator } => {
                    let (setup, action) = (setup.effect(size), action.effect(size));
                    let conjugate = setup.then(&action).then(&setup.inverse());
                    if *is_commutator { conjugate.then(&action.inverse()) } else { conjugate }
                }
            };
            cube.then(&if *is_reversed { once.inverse() } else { once }.power(*times))
        })
    }

    /// Without brackets and repeats.
    pub fn moves(&self) -> Result<Vec<Move>, String> {
        let undone = |moves: &[Move]| moves.iter().rev().map(|each| each.inverse()).collect::<Vec<_>>();
        let mut all = Vec::new();
        for (part, times, is_reversed) in &self.0 {
            let (once, times) = match part {
                &Part::Turn(turn) => (vec![Move { turn, quarters: (times % 4) as u8 }], u64::from(times % 4 > 0)),
                Part::Group(inner) => (inner.moves()?, *times),
                Part::Bracket { setup, action, is_commutator } => {
                    let (setup, action) = (setup.moves()?, action.moves()?);
                    let (back, last) = (undone(&setup), if *is_commutator { undone(&action) } else { Vec::new() });
                    ([setup, action, back, last].concat(), *times)
                }
            };
            let count = usize::try_from(times).unwrap_or(usize::MAX).saturating_mul(once.len());
            if count > MAX_MOVES - all.len() {
                return Err(format!("written out, it would have more than {MAX_MOVES} moves"));
            }
            all.extend(if *is_reversed { undone(&once) } else { once }.iter().cycle().take(count));
        }
        Ok(all)
    }
}
