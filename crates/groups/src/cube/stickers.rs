//! A cube as its stickers: the faces U, R, F, D, L and B, each in reading order as it lies in the net.

use super::state::{ANCHOR, PLACES, place_name, place_of};
use super::{CENTRES, CORNERS, Cube, Face, Size};
use crate::{Permutation, Point};

/// For each sticker, its place and its index among the faces of that.
fn layout(size: Size) -> Vec<(usize, usize)> {
    let last = size as usize - 1;
    let sticker = |face: Face, row: usize, column: usize| {
        let touches = [row == 0, column == last, row == last, column == 0];
        let sides = face.neighbours().into_iter().zip(touches).filter(|side| side.1).map(|side| side.0);
        place_of(&[face].into_iter().chain(sides).collect::<Vec<_>>()).map(|(place, index)| (place, usize::from(index)))
    };
    let of_face =
        |face| (0..=last).flat_map(move |row| (0..=last).filter_map(move |column| sticker(face, row, column)));
    Face::ALL.into_iter().flat_map(of_face).collect()
}

impl Cube {
    /// Where the sticker at a place belongs.
    fn origin(&self, (place, index): (usize, usize)) -> (usize, usize) {
        let sides = PLACES[place].len();
        (self.pieces[place].into(), (index + sides - usize::from(self.turns[place])) % sides)
    }

    /// The colour of each sticker, as the face that has it on the solved cube.
    pub fn stickers(&self, size: Size) -> Vec<Face> {
        layout(size)
            .into_iter()
            .map(|sticker| self.origin(sticker))
            .map(|(piece, index)| PLACES[piece][index])
            .collect()
    }

    /// Takes each sticker to where this movement brings it.
    pub fn permutation(&self, size: Size) -> Permutation {
        let layout = layout(size);
        let sources = layout.iter().filter_map(|&sticker| layout.iter().position(|&home| home == self.origin(sticker)));
        Permutation::from_images(sources.map(|source| source as Point).collect()).expect("one of each piece").inverse()
    }

    /// Reads any six symbols as colours. Blanks, commas and slashes do not count.
    pub fn from_stickers(text: &str, size: Size) -> Result<Cube, String> {
        let is_sticker = |c: &char| !c.is_whitespace() && !",;/|\u{feff}".contains(*c);
        let colours: Vec<char> = text.chars().filter(is_sticker).map(|c| c.to_ascii_uppercase()).collect();
        let (layout, n) = (layout(size), size as usize);
        if colours.len() != layout.len() {
            return Err(format!("a {n}×{n}×{n} has {} stickers, not {}", layout.len(), colours.len()));
        }
        check_counts(&colours, n * n)?;
        let mut seen: Vec<Vec<char>> = PLACES.iter().map(|faces| vec![' '; faces.len()]).collect();
        layout.iter().zip(&colours).for_each(|(&(place, index), &colour)| seen[place][index] = colour);
        let scheme = if size == Size::Two { corner_scheme(&seen, &colours) } else { seen[CENTRES].concat() };
        let home = if size == Size::Two { "the corner at DBL and its opposites" } else { "the centres" };
        if let Some(twice) = (1..6).find(|&face| scheme[..face].contains(&scheme[face])) {
            return Err(format!("{home} have {:?} twice", scheme[twice]));
        }
        let mut cube = Cube::default();
        for place in if size == Size::Two { CORNERS } else { 0..CENTRES.start } {
            let face_of = |colour: &char| Some(Face::ALL[scheme.iter().position(|own| own == colour)?]);
            let faces: Vec<Face> = seen[place].iter().filter_map(face_of).collect();
            let kind = if CORNERS.contains(&place) { "corner" } else { "edge" };
            let fault = |what: &str| {
                format!("the {kind} at {} shows {:?}, {what}", place_name(place), String::from_iter(&seen[place]))
            };
            let (piece, first) = place_of(&faces).ok_or_else(|| fault("and no piece has those colours"))?;
            if faces
                .iter()
                .enumerate()
                .any(|(index, &face)| PLACES[piece][(index + usize::from(first)) % faces.len()] != face)
            {
                return Err(fault("which is the mirror image of a piece"));
            }
            if let Some(other) = cube.pieces[..place].iter().position(|&earlier| usize::from(earlier) == piece) {
                return Err(fault(&format!("and so does the one at {}", place_name(other))));
            }
            (cube.pieces[place], cube.turns[place]) = (piece as u8, (faces.len() as u8 - first) % faces.len() as u8);
        }
        cube.check(size).map(|()| cube)
    }
}

fn check_counts(colours: &[char], wanted: usize) -> Result<(), String> {
    let mut sorted = colours.to_vec();
    sorted.sort_unstable();
    let wrong = sorted.chunk_by(|a, b| a == b).filter(|run| run.len() != wanted);
    let wrong: Vec<String> = wrong.map(|run| format!("{} of {:?}", run.len(), run[0])).collect();
    if wrong.is_empty() {
        Ok(())
    } else {
        Err(format!("each colour needs {wanted} stickers, but there are {}", wrong.join(", ")))
    }
}

/// Without centres, the anchor gives three colours, and opposite each is the one that it meets least.
fn corner_scheme(seen: &[Vec<char>], colours: &[char]) -> Vec<char> {
    let mut scheme = vec![' '; 6];
    for (&face, &colour) in PLACES[ANCHOR].iter().zip(&seen[ANCHOR]) {
        let meetings = |other: &char| {
            seen[CORNERS].iter().filter(|corner| corner.contains(&colour) && corner.contains(other)).count()
        };
        scheme[face as usize] = colour;
        scheme[face.opposite() as usize] = colours.iter().copied().min_by_key(meetings).unwrap_or(colour);
    }
    scheme
}
