//! Makes puzzles with exactly one solution: fills a grid at random, and takes clues away while that stays so.

use crate::killer::{Cage, grow_cages};
use crate::{Explanation, Grade, Grid, Layout, solve};
use fastrand::Rng;
use ponens_explain::steps::ShouldStop;

/// For fewer clues, so many changes are tried on one solution before another is drawn.
const CHANGES_PER_GRID: usize = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    HalfTurn,
    QuarterTurn,
    Mirror,
    Diagonal,
}

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// The least and the most clues.
    pub clues: Option<(usize, usize)>,
    /// No clue, or with a symmetry no set of matching clues, can be spared. This is so anyway without `clues`.
    pub minimal: bool,
    /// Go on until told to stop, for the fewest clues.
    pub fewest: bool,
    pub symmetry: Symmetry,
    pub grade: Option<Grade>,
    /// It gets cages that leave one solution by themselves, so it has clues only if `clues` asks for them.
    pub killer: bool,
}

pub struct Generated {
    pub puzzle: Grid,
    pub solution: Grid,
    /// Those that were made for it.
    pub cages: Vec<Cage>,
    /// Otherwise the search was stopped, and this is the puzzle with the fewest clues that it had found.
    pub meets_recipe: bool,
}

impl Symmetry {
    pub const NAMES: [(&str, Symmetry); 5] = [
        ("none", Symmetry::None),
        ("rotate180", Symmetry::HalfTurn),
        ("rotate90", Symmetry::QuarterTurn),
        ("mirror", Symmetry::Mirror),
        ("diagonal", Symmetry::Diagonal),
    ];

    fn orbits(self, size: usize) -> Vec<Vec<usize>> {
        let image = |cell: usize| match (cell / size, cell % size, self) {
            (_, _, Symmetry::None) => cell,
            (_, _, Symmetry::HalfTurn) => size * size - 1 - cell,
            (row, column, Symmetry::QuarterTurn) => column * size + size - 1 - row,
            (row, column, Symmetry::Mirror) => row * size + size - 1 - column,
            (row, column, Symmetry::Diagonal) => column * size + row,
        };
        let orbit = |start: usize| {
            std::iter::successors(Some(start), |&cell| Some(image(cell)).filter(|&next| next != start))
                .collect::<Vec<_>>()
        };
        (0..size * size).map(orbit).filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0])).collect()
    }
}

impl Recipe {
    /// Says why no puzzle can meet it, where that is known.
    pub fn check(&self, layout: &Layout) -> Result<(), String> {
        let size = layout.size;
        let has_cages = self.killer || !layout.cages().is_empty();
        if self.grade.is_some_and(Grade::needs_cages) && !has_cages {
            return Err("only a killer has this grade".into());
        }
        if self.killer {
            self.check_killer(layout)?;
        }
        let (least, reason) = match size {
            _ if has_cages => (0, ""),
            9 if layout.is_classic => (17, "as an exhaustive search has shown"),
            _ => (size - 1, "as two missing digits could be swapped"),
        };
        match self.clues {
            Some((low, high)) if low > high => Err(format!("no number is from {low} to {high}")),
            Some((low, _)) if low > size * size => Err(format!("the grid has only {} cells", size * size)),
            Some((_, high)) if high < least => {
                Err(format!("a puzzle with one solution needs at least {least} clues, {reason}"))
            }
            _ => Ok(()),
        }
    }

    fn check_killer(&self, layout: &Layout) -> Result<(), String> {
        let reason = match self.clues {
            _ if !layout.cages().is_empty() => "a killer's cages are either given or made",
            Some((1.., _)) if self.minimal => "a killer whose cages are made is minimal only without clues",
            None if self.symmetry != Symmetry::None => "a symmetry is one of the clues, so ask for some",
            _ => return Ok(()),
        };
        Err(reason.into())
    }

    fn is_grade_met(&self, layout: &Layout, puzzle: &Grid, should_stop: ShouldStop) -> bool {
        self.grade
            .is_none_or(|grade| Explanation::new(layout, puzzle, should_stop).is_ok_and(|found| found.has_grade(grade)))
    }
}

struct Generator<'a> {
    layout: &'a Layout,
    random: &'a mut Rng,
    should_stop: ShouldStop<'a>,
    orbits: Vec<Vec<usize>>,
}

impl Generator<'_> {
    /// Completes a few random digits, and fewer at each failure. `None` if the layout has no solution, or time is up.
    fn full_grid(&mut self) -> Option<Grid> {
        let size = self.layout.size;
        for seeds in (0..=size + size / 2).rev() {
            let mut grid = Grid::empty(size);
            for _ in 0..seeds {
                let (cell, digit) = (self.random.usize(0..size * size), 1 << self.random.usize(0..size));
                let mut peers =
                    self.layout.units.iter().filter(|unit| unit.cells.contains(&cell)).flat_map(|unit| &unit.cells);
                if peers.all(|&peer| grid.cells[peer] != digit) {
                    grid.cells[cell] = digit;
                }
            }
            // A start without a solution can take long to refute.
            let mut patience = if self.layout.is_classic && seeds > 0 { 1 } else { usize::MAX };
            let mut should_stop = || {
                patience -= 1;
                patience == 0 || (self.should_stop)()
            };
            if let Some(mut full) = solve(self.layout, &grid, 1, &mut should_stop).grids.pop() {
                let mut digits: Vec<u64> = (0..size).map(|digit| 1 << digit).collect();
                self.random.shuffle(&mut digits);
                if self.layout.units.iter().all(|unit| unit.sum.is_none()) {
                    full.cells.iter_mut().for_each(|cell| *cell = digits[cell.trailing_zeros() as usize]);
                }
                return Some(full);
            }
        }
        None
    }

    /// Takes clues away in random order, down to `floor`. Tells whether every one that is left was found to be needed.
    fn thin(&mut self, puzzle: &mut Grid, solution: &Grid, floor: usize) -> bool {
        self.random.shuffle(&mut self.orbits);
        let (blank, mut clues, mut is_minimal) = (puzzle.blank(), puzzle.clues(), true);
        for orbit in self.orbits.iter().filter(|orbit| puzzle.cells[orbit[0]] != blank).collect::<Vec<_>>() {
            if clues < floor + orbit.len() {
                is_minimal = false;
                continue;
            }
            orbit.iter().for_each(|&cell| puzzle.cells[cell] = blank);
            let is_needed = orbit.iter().any(|&cell| {
                puzzle.cells[cell] = blank ^ solution.cells[cell];
                let other = solve(self.layout, puzzle, 1, self.should_stop);
                puzzle.cells[cell] = solution.cells[cell];
                is_minimal &= !other.was_stopped;
                other.count > 0 || other.was_stopped
            });
            orbit.iter().for_each(|&cell| puzzle.cells[cell] = if is_needed { solution.cells[cell] } else { blank });
            clues -= if is_needed { 0 } else { orbit.len() };
        }
        is_minimal
    }

    fn killer(&mut self, recipe: &Recipe) -> Option<Generated> {
        let (least, most) = recipe.clues.unwrap_or((0, 0));
        let mut latest = None;
        while let Some(solution) = self.full_grid()
            && let Some(cages) = grow_cages(self.layout, &solution, self.random, self.should_stop)
        {
            let most = if recipe.minimal || recipe.fewest { least } else { most.min(solution.cells.len()) };
            let (mut puzzle, wanted) = (Grid::empty(solution.size), self.random.usize(least..=most));
            self.random.shuffle(&mut self.orbits);
            for orbit in &self.orbits {
                if puzzle.clues() < wanted {
                    orbit.iter().for_each(|&cell| puzzle.cells[cell] = solution.cells[cell]);
                }
            }
            let meets_recipe = recipe.clues.is_none_or(|(_, most)| puzzle.clues() <= most)
                && recipe.is_grade_met(&self.layout.with_cages(&cages), &puzzle, self.should_stop);
            latest = Some(Generated { puzzle, solution, cages, meets_recipe });
            if meets_recipe || (self.should_stop)() {
                break;
            }
        }
        latest
    }
}

/// `None` if not even a full grid was found, or for a killer no cages.
pub fn generate(layout: &Layout, recipe: &Recipe, random: &mut Rng, should_stop: ShouldStop) -> Option<Generated> {
    let mut generator = Generator { layout, random, should_stop, orbits: recipe.symmetry.orbits(layout.size) };
    if recipe.killer {
        return generator.killer(recipe);
    }
    let (least, most) = recipe.clues.unwrap_or((0, usize::MAX));
    let mut best: Option<Generated> = None;
    while let Some(solution) = generator.full_grid() {
        let floor = if recipe.clues.is_none() || recipe.minimal {
            0
        } else if recipe.fewest {
            least
        } else {
            generator.random.usize(least..=most.min(solution.cells.len()))
        };
        let mut kept = solution.clone();
        for _ in 0..CHANGES_PER_GRID {
            let mut puzzle = kept.clone();
            generator.orbits.iter().take(3).flatten().for_each(|&cell| puzzle.cells[cell] = solution.cells[cell]);
            let is_minimal = generator.thin(&mut puzzle, &solution, floor);
            let clues = puzzle.clues();
            let meets_recipe = (least..=most).contains(&clues)
                && (is_minimal || floor > 0)
                && recipe.is_grade_met(layout, &puzzle, generator.should_stop);
            if best.as_ref().is_none_or(|best| (meets_recipe, best.puzzle.clues()) > (best.meets_recipe, clues)) {
                best = Some(Generated {
                    puzzle: puzzle.clone(),
                    solution: solution.clone(),
                    cages: Vec::new(),
                    meets_recipe,
                });
            }
            if (meets_recipe && !recipe.fewest) || (generator.should_stop)() {
                return best;
            }
            if clues <= most && !recipe.fewest {
                break;
            }
            if clues <= kept.clues() {
                kept = puzzle;
            }
        }
    }
    best
}
