//! The 3×3×3, by Kociemba's two phases.
//!
//! The first phase orients all pieces and brings the middle layer's edges into it. The second solves the rest with
//! U, D and half turns. Longer first phases are tried until the whole is short enough. The cube and its inverse are
//! searched along all three axes, as one of the six is usually much easier.

use super::coordinates::{Aspect, CORNER_ORDER, Coordinate, Distances, TWISTS, rank};
use super::{Cube, Face, Move, Size};
use std::sync::LazyLock;

const MAX_LENGTH: usize = 21;
/// Another first phase is found sooner than a longer second one.
const MAX_SECOND_PHASE: usize = 10;
/// With a solution in hand, the search for a shorter one ends after so many positions.
const EFFORT: usize = 100_000;

const FLIPS: Aspect = |cube| cube.turns[8..20].iter().fold(0, |bits, &turn| 2 * bits + usize::from(turn));
const SLICE_PLACES: Aspect =
    |cube| cube.pieces[8..20].iter().fold(0, |bits, &piece| 2 * bits + usize::from(piece >= 16));
const EDGE_ORDER: Aspect = |cube| rank(&cube.pieces[8..16]);
const SLICE_ORDER: Aspect = |cube| rank(&cube.pieces[16..20]);

/// Three coordinates that a phase brings to 0. Each of the first two has its distances together with the third.
struct Phase {
    moves: Vec<Move>,
    effects: Vec<Cube>,
    coordinates: [Coordinate; 3],
    distances: [Distances; 2],
}

impl Phase {
    fn new(moves: Vec<Move>, aspects: [Aspect; 3]) -> Phase {
        let coordinates = aspects.map(|aspect| Coordinate::new(aspect, &moves));
        let distances = [0, 1].map(|index| Distances::new(&coordinates[index], &coordinates[2]));
        Phase { effects: moves.iter().map(|each| each.effect(Size::Three)).collect(), moves, coordinates, distances }
    }

    fn place_of(&self, cube: &Cube) -> [usize; 3] {
        self.coordinates.each_ref().map(|coordinate| coordinate.of(cube))
    }

    #[inline]
    fn is_within(&self, at: [usize; 3], moves: usize) -> bool {
        self.distances[0].get(at[0], at[2]) <= moves && self.distances[1].get(at[1], at[2]) <= moves
    }

    /// The moves worth trying after `last` with so many left after them, each with its index and where it leads.
    fn steps(&self, at: [usize; 3], last: Option<Move>, left: usize) -> impl Iterator<Item = (usize, [usize; 3])> {
        let rows = [0, 1, 2].map(|index| self.coordinates[index].after(at[index]));
        // Turns of opposite faces commute, so one order is enough.
        let barred = last.map_or(0, |last| 0b1001 << (last.face() as u8) >> 3);
        let may_follow = move |face: Face| barred >> face as u8 & 1 == 0;
        (0..self.moves.len())
            .filter(move |&index| may_follow(self.moves[index].face()))
            .map(move |index| (index, rows.map(|row| usize::from(row[index]))))
            .filter(move |&(_, next)| self.is_within(next, left))
    }
}

fn is_in_second_phase(each: &Move) -> bool {
    matches!(each.face(), Face::U | Face::D) || each.quarters == 2
}

static PHASES: LazyLock<[Phase; 2]> = LazyLock::new(|| {
    let (keeping, leaving): (Vec<Move>, Vec<Move>) = Move::face_turns().partition(is_in_second_phase);
    [
        Phase::new([leaving, keeping.clone()].concat(), [TWISTS, FLIPS, SLICE_PLACES]),
        Phase::new(keeping, [CORNER_ORDER, EDGE_ORDER, SLICE_ORDER]),
    ]
});

struct Search {
    phases: &'static [Phase; 2],
    path: Vec<Move>,
    /// The indices of the first phase's moves.
    indices: Vec<usize>,
    /// The best solution from the present start, if it beats all before.
    found: Option<Vec<Move>>,
    /// A further solution must have fewer moves than this.
    allowed: usize,
    /// Counts down once there is a solution.
    effort: Option<usize>,
}

pub fn solve(cube: &Cube) -> Vec<Move> {
    let third_of_a_turn = Cube::quarter_turn(Face::R, 0..3).then(&Cube::quarter_turn(Face::U, 0..3));
    let (phases, mut best) = (&*PHASES, Vec::new());
    let mut search =
        Search { phases, path: Vec::new(), indices: Vec::new(), found: None, allowed: MAX_LENGTH + 1, effort: None };
    let mut starts: Vec<(Cube, Cube, bool)> = Vec::new();
    for (turns, is_inverse) in (0..3).flat_map(|turns| [(turns, false), (turns, true)]) {
        let view = third_of_a_turn.power(turns);
        let start = view.inverse().then(&if is_inverse { cube.inverse() } else { *cube }).then(&view);
        starts.extend(starts.iter().all(|known| known.0 != start).then_some((start, view, is_inverse)));
    }
    let mut length = 0;
    while length < search.allowed && search.effort != Some(0) {
        for &(start, view, is_inverse) in &starts {
            search.first_phase(&start, phases[0].place_of(&start), length);
            if let Some(moves) = search.found.take() {
                let unviewed = |each: Move| {
                    let effect = view.then(&each.effect(Size::Three)).then(&view.inverse());
                    phases[0].effects.iter().position(|own| *own == effect).map(|index| phases[0].moves[index])
                };
                best = moves.into_iter().filter_map(unviewed).collect();
                if is_inverse {
                    best = best.into_iter().rev().map(Move::inverse).collect();
                }
            }
        }
        length += 1;
    }
    best
}

impl Search {
    fn is_spent(&mut self) -> bool {
        self.effort = self.effort.map(|effort| effort.saturating_sub(1));
        self.effort == Some(0)
    }

    fn first_phase(&mut self, start: &Cube, at: [usize; 3], left: usize) {
        let phase = &self.phases[0];
        if self.is_spent() || self.path.len() + left >= self.allowed {
            return;
        }
        if left == 0 {
            if at == [0; 3] && !self.path.last().is_some_and(is_in_second_phase) {
                self.finish(&self.indices.iter().fold(*start, |cube, &index| cube.then(&phase.effects[index])));
            }
            return;
        }
        for (index, next) in phase.steps(at, self.path.last().copied(), left - 1) {
            self.path.push(phase.moves[index]);
            self.indices.push(index);
            self.first_phase(start, next, left - 1);
            self.path.pop();
            self.indices.pop();
        }
    }

    fn finish(&mut self, cube: &Cube) {
        let (at, first) = (self.phases[1].place_of(cube), self.path.len());
        let mut lengths = 0..(self.allowed - first).min(MAX_SECOND_PHASE + 1);
        if lengths.any(|length| self.phases[1].is_within(at, length) && self.second_phase(at, length, None)) {
            (self.allowed, self.found) = (self.path.len(), Some(self.path.clone()));
            self.effort.get_or_insert(EFFORT);
            self.path.truncate(first);
        }
    }

    /// On success the path has the moves.
    fn second_phase(&mut self, at: [usize; 3], left: usize, last: Option<Move>) -> bool {
        let phase = &self.phases[1];
        // The first move may turn the face opposite the first phase's last, in either order.
        let repeats = self.path.last().filter(|_| last.is_none()).map(|before| before.face());
        left == 0
            || !self.is_spent()
                && phase.steps(at, last, left - 1).filter(|step| Some(phase.moves[step.0].face()) != repeats).any(
                    |(index, next)| {
                        self.path.push(phase.moves[index]);
                        self.second_phase(next, left - 1, Some(phase.moves[index])) || self.path.pop().is_none()
                    },
                )
    }
}
