//! The search for every other layout. Large grids need clause learning, so they go to a SAT solver.

use crate::{Grid, Layout, Solutions};
use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use ponens_explain::steps::ShouldStop;
use std::cell::RefCell;

struct Stopper<'a>(RefCell<ShouldStop<'a>>);

impl Callbacks for Stopper<'_> {
    fn stop(&self) -> bool {
        (self.0.borrow_mut())()
    }
}

/// Applies singles, which leaves far less to encode.
fn simplified(layout: &Layout, grid: &Grid) -> Grid {
    let mut grid = grid.clone();
    loop {
        let before = grid.cells.clone();
        for unit in &layout.units {
            let (mut placed, mut once, mut twice) = (0, 0, 0);
            for digits in unit.cells.iter().map(|&cell| grid.cells[cell]) {
                (placed, once, twice) =
                    (placed | if digits.is_power_of_two() { digits } else { 0 }, once | digits, twice | once & digits);
            }
            for &cell in &unit.cells {
                let digits = &mut grid.cells[cell];
                let own = *digits & !twice & if unit.cells.len() == layout.size { !0 } else { 0 };
                *digits = if own != 0 {
                    own
                } else if digits.is_power_of_two() {
                    *digits
                } else {
                    *digits & !placed
                };
            }
        }
        if grid.cells == before {
            return grid;
        }
    }
}

struct Encoder<'a> {
    solver: Solver<Stopper<'a>>,
    /// By cell: its digits, each with its literal.
    cells: Vec<Vec<(usize, Lit)>>,
}

impl Encoder<'_> {
    fn literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add(&mut self, clause: &[Lit]) {
        self.solver.add_clause_reuse(&mut clause.to_vec());
    }

    fn at_most_one(&mut self, literals: &[Lit]) {
        for (index, &first) in literals.iter().enumerate() {
            literals[..index].iter().for_each(|&second| self.add(&[!first, !second]));
        }
    }

    /// Goes through the digits in order. A state is how many of them the cage has so far, and their sum.
    fn sum(&mut self, places: &[Vec<Lit>], cells: usize, total: usize) {
        let start = self.literal();
        self.add(&[start]);
        let mut states = std::collections::BTreeMap::from([((0, 0), start)]);
        for (digit, places) in (1..).zip(places) {
            let (present, mut next) = (self.literal(), std::collections::BTreeMap::new());
            places.iter().for_each(|&place| self.add(&[!place, present]));
            self.add(&[&places[..], &[!present]].concat());
            for (&(count, sum), &state) in &states {
                for (condition, reached) in [(!present, (count, sum)), (present, (count + 1, sum + digit))] {
                    let target = (reached.0 <= cells && reached.1 <= total)
                        .then(|| *next.entry(reached).or_insert_with(|| self.literal()));
                    self.add(&[&[!state, !condition], target.as_slice()].concat());
                }
            }
            states = next;
        }
        states.into_iter().filter(|(reached, _)| *reached != (cells, total)).for_each(|(_, state)| self.add(&[!state]));
    }
}

pub fn solve(layout: &Layout, grid: &Grid, limit: u64, should_stop: ShouldStop) -> Solutions {
    let grid = simplified(layout, grid);
    let mut encoder =
        Encoder { solver: Solver::new(SolverOpts::default(), Stopper(RefCell::new(should_stop))), cells: Vec::new() };
    for cell in 0..grid.cells.len() {
        let (digits, literals): (Vec<usize>, Vec<Lit>) =
            grid.digits(cell).map(|digit| (digit, encoder.literal())).unzip();
        encoder.add(&literals);
        encoder.at_most_one(&literals);
        encoder.cells.push(digits.into_iter().zip(literals).collect());
    }
    for unit in &layout.units {
        let mut places = vec![Vec::new(); layout.size];
        unit.cells
            .iter()
            .flat_map(|&cell| &encoder.cells[cell])
            .for_each(|&(digit, literal)| places[digit - 1].push(literal));
        for places in &places {
            encoder.at_most_one(places);
            if unit.cells.len() == layout.size {
                encoder.add(places);
            }
        }
        unit.sum.into_iter().for_each(|total| encoder.sum(&places, unit.cells.len(), total));
    }
    let mut found = Solutions::default();
    while found.count < limit {
        let verdict = if encoder.solver.cb().stop() { lbool::UNDEF } else { encoder.solver.solve_limited(&[]) };
        if verdict != lbool::TRUE {
            found.was_stopped = verdict != lbool::FALSE;
            break;
        }
        let is_true = |&&(_, literal): &&(usize, Lit)| encoder.solver.value_lit(literal) == lbool::TRUE;
        let (digits, denial): (Vec<u64>, Vec<Lit>) = encoder
            .cells
            .iter()
            .flatten()
            .filter(is_true)
            .map(|&(digit, literal)| (1 << (digit - 1), !literal))
            .unzip();
        found.add(|| Grid { size: layout.size, cells: digits });
        encoder.add(&denial);
    }
    found
}
