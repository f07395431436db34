//! Almost locked sets: cells of a unit with one digit more than they are. Without any one digit, they hold all others.
//!
//! If at most one of two such sets can hold x, the other holds z, so z goes from the cells that see all z of both.

use super::{Link, Position};
use crate::Pattern;
use ponens_explain::steps::Candidate;

/// The most cells in a set, and the most sets that are compared with each other.
const MAX_CELLS: usize = 5;
const MAX_SETS: usize = 2000;

struct Set {
    cells: Vec<u32>,
    /// As bits.
    digits: u64,
    /// In ascending order of the digits.
    places: Vec<Places>,
}

/// The candidates of a set for one digit, and those that see them all.
struct Places {
    own: Vec<Candidate>,
    seen: Vec<Candidate>,
}

impl Set {
    fn places(&self, digit_bit: u64) -> &Places {
        &self.places[(self.digits & (digit_bit - 1)).count_ones() as usize]
    }
}

fn bits(mask: u64) -> impl Iterator<Item = u64> {
    let rests = std::iter::successors(Some(mask), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| 1 << rest.trailing_zeros())
}

fn digits_of(position: &Position, cell: u32) -> u64 {
    position.open[cell as usize].iter().fold(0, |digits, &candidate| digits | 1 << position.network.value(candidate))
}

/// Adds the sets that are the chosen cells and some of the rest.
fn gather(position: &Position, rest: &[usize], chosen: &mut Vec<u32>, digits: u64, most: usize, sets: &mut Vec<Set>) {
    if digits.count_ones() as usize == chosen.len() + 1 && !sets.iter().any(|set| set.cells == *chosen) {
        let mut places = Vec::new();
        for digit in bits(digits) {
            let mut own = Vec::new();
            for &cell in chosen.iter().filter(|&&cell| digits_of(position, cell) & digit != 0) {
                own.extend(position.network.candidate(cell as usize, digit.trailing_zeros().into()));
            }
            places.push(Places { seen: position.seen_by_all(&own), own });
        }
        sets.push(Set { cells: chosen.clone(), digits, places });
    }
    for (index, &cell) in rest.iter().enumerate() {
        let own = digits_of(position, cell as u32);
        if own != 0 && chosen.len() < most && (digits | own).count_ones() as usize <= most + 1 && sets.len() < MAX_SETS
        {
            chosen.push(cell as u32);
            gather(position, &rest[index + 1..], chosen, digits | own, most, sets);
            chosen.pop();
        }
    }
}

pub fn almost_locked_sets(position: &mut Position, mut most_cells: usize) {
    let mut sets = Vec::new();
    for unit in &position.layout.units {
        gather(position, &unit.cells, &mut Vec::new(), 0, MAX_CELLS.min(most_cells - 1), &mut sets);
    }
    for (index, first) in sets.iter().enumerate() {
        for second in &sets[..index] {
            let (common, size) = (first.digits & second.digits, first.cells.len() + second.cells.len());
            if common.count_ones() < 2 || size > most_cells {
                continue;
            }
            for x in bits(common).filter(|&x| second.places(x).own.iter().all(|it| first.places(x).seen.contains(it))) {
                for z in bits(common & !x) {
                    if note(position, [first, second], x, z) {
                        most_cells = size;
                    }
                }
            }
        }
    }
    position.found.retain(|found| found.links[0].groups.len() + found.links[1].groups.len() == most_cells);
}

/// Tells whether the sets remove a z, in a way that has no simpler name.
fn note(position: &mut Position, sets @ [first, second]: [&Set; 2], x: u64, z: u64) -> bool {
    if !first.places(z).seen.iter().any(|target| second.places(z).seen.contains(target)) {
        return false;
    }
    let overlap = first.cells.iter().any(|cell| second.cells.contains(cell));
    let is_xy_chain = first.cells.iter().chain(&second.cells).all(|&cell| position.open[cell as usize].len() == 2);
    let has_spare_cells =
        |set: &&Set| set.cells.len() > 1 && set.cells.iter().any(|&cell| digits_of(position, cell) == x | z);
    if overlap || is_xy_chain || sets.iter().any(has_spare_cells) {
        return false;
    }
    let link = |set: &Set, from, to| Link {
        groups: set.cells.clone(),
        from: set.places(from).own.clone(),
        to: set.places(to).own.clone(),
    };
    let ends = [&first.places(z).own[..], &second.places(z).own].concat();
    position.note(Some(Pattern::AlmostLockedSets), vec![link(first, z, x), link(second, x, z)], &ends);
    true
}
