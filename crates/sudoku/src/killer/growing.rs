//! Makes cages that leave one solution without any given digit: grows them at random, and grows them anew wherever a
//! second solution differs.

use super::Cage;
use crate::{Grid, Layout, solve};
use fastrand::Rng;
use ponens_explain::steps::ShouldStop;

/// A cage's size is drawn from these. Beyond 9×9 larger cages would make the search for a second solution too long.
const SIZES: &[usize] = &[2, 2, 2, 2, 3, 3, 3, 4, 4];
const SIZES_IN_TINY_GRIDS: &[usize] = &[2, 2, 3];
const SIZES_IN_LARGE_GRIDS: &[usize] = &[2];
/// After so many new starts, each doubtful cell becomes a cage of its own.
const MAX_REGROWTHS: usize = 60;

struct Garden<'a> {
    solution: &'a Grid,
    random: &'a mut Rng,
    cages: Vec<Vec<usize>>,
}

/// `None` if it is told to stop.
pub fn grow_cages(layout: &Layout, solution: &Grid, random: &mut Rng, should_stop: ShouldStop) -> Option<Vec<Cage>> {
    let mut garden = Garden { solution, random, cages: Vec::new() };
    let mut regrowths = 0;
    loop {
        garden.fill();
        let cages = garden.in_reading_order();
        let found = solve(&layout.with_cages(&cages), &Grid::empty(layout.size), 2, should_stop);
        let Some(other) = found.grids.iter().find(|&other| other != solution) else {
            return (!found.was_stopped).then_some(cages);
        };
        let differs = |&cell: &usize| other.cells[cell] != solution.cells[cell];
        let doubtful: Vec<usize> = (0..solution.cells.len()).filter(differs).collect();
        let cell = doubtful[garden.random.usize(..doubtful.len())];
        regrowths += 1;
        if regrowths <= MAX_REGROWTHS {
            let around = neighbours(layout.size, cell);
            garden.cages.retain(|cage| !cage.iter().any(|other| *other == cell || around.contains(other)));
        } else {
            garden.cages.retain(|cage| !cage.contains(&cell));
            garden.cages.push(vec![cell]);
        }
    }
}

fn neighbours(size: usize, cell: usize) -> Vec<usize> {
    let mut beside = vec![cell.wrapping_sub(size), cell + size, cell.wrapping_sub(1), cell + 1];
    beside.retain(|&other| other < size * size && (other / size == cell / size || other % size == cell % size));
    beside
}

impl Garden<'_> {
    /// Whether a cell touches a cage that lacks its digit.
    fn fits(&self, cage: &[usize], cell: usize) -> bool {
        let Grid { size, cells: digits } = self.solution;
        neighbours(*size, cell).iter().any(|other| cage.contains(other))
            && cage.iter().all(|&other| digits[other] != digits[cell])
    }

    /// Puts each cell that has no cage into one. A cell that is left alone joins a small cage beside it, if it can.
    fn fill(&mut self) {
        let sizes = match self.solution.size {
            ..=5 => SIZES_IN_TINY_GRIDS,
            6..=9 => SIZES,
            _ => SIZES_IN_LARGE_GRIDS,
        };
        let is_free = |cell: &usize| !self.cages.iter().any(|cage| cage.contains(cell));
        let mut free: Vec<usize> = (0..self.solution.cells.len()).filter(is_free).collect();
        self.random.shuffle(&mut free);
        while let Some(seed) = free.pop() {
            let (mut cage, wanted) = (vec![seed], sizes[self.random.usize(..sizes.len())]);
            while cage.len() < wanted
                && let Some(index) = free.iter().position(|&cell| self.fits(&cage, cell))
            {
                cage.push(free.remove(index));
            }
            let has_room = |other: &Vec<usize>| (2..=sizes[sizes.len() - 1]).contains(&other.len());
            match self.cages.iter().position(|other| cage.len() == 1 && has_room(other) && self.fits(other, seed)) {
                Some(host) => self.cages[host].push(seed),
                None => self.cages.push(cage),
            }
        }
    }

    fn in_reading_order(&self) -> Vec<Cage> {
        let mut cages = Vec::new();
        for first in 0..self.solution.cells.len() {
            if let Some(cage) = self.cages.iter().find(|cage| cage.iter().min() == Some(&first)) {
                let mut cells = cage.clone();
                cells.sort_unstable();
                cages.push(Cage { sum: cells.iter().filter_map(|&cell| self.solution.digit(cell)).sum(), cells });
            }
        }
        cages
    }
}
