//! A cube as the positions and orientations of its pieces.

use super::Size;
use std::ops::Range;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    U,
    R,
    F,
    D,
    L,
    B,
}

use Face::{B, D, F, L, R, U};

impl Face {
    pub const ALL: [Face; 6] = [U, R, F, D, L, B];

    pub fn letter(self) -> char {
        char::from(b"URFDLB"[self as usize])
    }

    pub fn opposite(self) -> Face {
        Face::ALL[(self as usize + 3) % 6]
    }

    /// The faces above, to the right, below and to the left of it in a net: clockwise.
    pub(super) fn neighbours(self) -> [Face; 4] {
        let (up, right) = [(B, R), (U, B), (U, R), (F, R), (U, F), (U, L)][self as usize];
        [up, right, up.opposite(), right.opposite()]
    }
}

/// The faces of each place, and so of the piece that belongs there. A corner's are in clockwise order.
#[rustfmt::skip]
pub(super) const PLACES: [&[Face]; 26] = [
    &[U, R, F], &[U, F, L], &[U, L, B], &[U, B, R], &[D, F, R], &[D, L, F], &[D, B, L], &[D, R, B],
    &[U, R], &[U, F], &[U, L], &[U, B], &[D, R], &[D, F], &[D, L], &[D, B], &[F, R], &[F, L], &[B, L], &[B, R],
    &[U], &[R], &[F], &[D], &[L], &[B],
];

pub const CORNERS: Range<usize> = 0..8;
pub const EDGES: Range<usize> = 8..20;
pub const CENTRES: Range<usize> = 20..26;
/// The corner that U, R and F leave alone.
pub(super) const ANCHOR: usize = 6;

pub(super) fn place_name(place: usize) -> String {
    PLACES[place].iter().map(|face| face.letter()).collect()
}

/// The place with these faces in any order, and where the first of them is among its own.
pub(super) fn place_of(faces: &[Face]) -> Option<(usize, u8)> {
    let fits = |own: &&[Face]| own.len() == faces.len() && own.iter().all(|face| faces.contains(face));
    let place = PLACES.iter().position(fits)?;
    Some((place, PLACES[place].iter().position(|&face| face == faces[0])? as u8))
}

/// A state, and equally the movement that makes it from the solved cube. A 2×2×2 is its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    /// By place: the piece that is there.
    pub pieces: [u8; 26],
    /// By place: on which of its faces the piece has its first sticker.
    pub turns: [u8; 26],
}

impl Default for Cube {
    fn default() -> Cube {
        Cube { pieces: std::array::from_fn(|place| place as u8), turns: [0; 26] }
    }
}

/// The 24 ways to turn the whole cube.
pub(super) static ROTATIONS: LazyLock<Vec<Cube>> = LazyLock::new(|| {
    let mut found = vec![Cube::default()];
    for index in 0..24 {
        for axis in [U, R] {
            let next = found[index].then(&Cube::quarter_turn(axis, 0..3));
            found.extend((!found.contains(&next)).then_some(next));
        }
    }
    found
});

impl Cube {
    /// Turns the layers at these depths below a face.
    pub(super) fn quarter_turn(axis: Face, layers: Range<u8>) -> Cube {
        let (mut turned, ring) = (Cube::default(), axis.neighbours());
        for (piece, faces) in PLACES.iter().enumerate() {
            let depth = 1 + u8::from(faces.contains(&axis.opposite())) - u8::from(faces.contains(&axis));
            let onwards = |&face: &Face| ring.iter().position(|&own| own == face).map_or(face, |at| ring[(at + 1) % 4]);
            if layers.contains(&depth)
                && let Some((place, turn)) = place_of(&faces.iter().map(onwards).collect::<Vec<_>>())
            {
                (turned.pieces[place], turned.turns[place]) = (piece as u8, turn);
            }
        }
        turned
    }

    pub fn then(&self, next: &Cube) -> Cube {
        let mut product = *self;
        for (place, faces) in PLACES.iter().enumerate() {
            let source = usize::from(next.pieces[place]);
            let turn = self.turns[source] + next.turns[place];
            product.pieces[place] = self.pieces[source];
            product.turns[place] = turn.min(turn.wrapping_sub(faces.len() as u8));
        }
        product
    }

    pub fn inverse(&self) -> Cube {
        let mut inverse = *self;
        for (place, faces) in PLACES.iter().enumerate() {
            let (piece, sides) = (usize::from(self.pieces[place]), faces.len() as u8);
            (inverse.pieces[piece], inverse.turns[piece]) = (place as u8, (sides - self.turns[place]) % sides);
        }
        inverse
    }

    pub fn power(&self, exponent: u64) -> Cube {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(Cube::default(), |power, bit| {
            let square = power.then(&power);
            if exponent >> bit & 1 == 1 { square.then(self) } else { square }
        })
    }

    /// The same cube, with the colours renamed so that its centres, or the anchor of a 2×2×2, are at home.
    pub(super) fn as_held(&self, size: Size) -> Result<Cube, String> {
        let fixed = if size == Size::Two { ANCHOR..ANCHOR + 1 } else { CENTRES };
        let is_home =
            |cube: &Cube| fixed.clone().all(|place| (cube.pieces[place], cube.turns[place]) == (place as u8, 0));
        let found = ROTATIONS.iter().map(|rotation| rotation.then(self)).find(is_home);
        found.ok_or_else(|| "the centres cannot lie like that".into())
    }

    /// Why no turns can solve it, if its centres are at home.
    pub(super) fn check(&self, size: Size) -> Result<(), String> {
        let total = |places: Range<usize>| self.turns[places].iter().sum::<u8>();
        let is_odd = |pieces: &[u8]| {
            (0..pieces.len()).map(|at| pieces[..at].iter().filter(|&&piece| piece > pieces[at]).count()).sum::<usize>()
                % 2
                == 1
        };
        let direction = if total(CORNERS) % 3 == 1 { "clockwise" } else { "anticlockwise" };
        let faults = [
            (total(CORNERS) % 3 != 0, format!("a corner is twisted {direction}")),
            (size == Size::Three && total(EDGES) % 2 != 0, "an edge is flipped".into()),
            (
                size == Size::Three && is_odd(&self.pieces[CORNERS]) != is_odd(&self.pieces[EDGES]),
                "two pieces are swapped".into(),
            ),
        ];
        let found: Vec<String> = faults.into_iter().filter(|fault| fault.0).map(|fault| fault.1).collect();
        if found.is_empty() { Ok(()) } else { Err(format!("no turns can solve this cube: {}", found.join(", and "))) }
    }
}
