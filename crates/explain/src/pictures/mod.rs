//! An argument as pictures, one for each move: a grid, or a chart of tasks over time.

mod chart;
mod film;
mod grid;
mod page;

pub use film::Film;
pub use grid::Cell;
pub use page::{Page, PageStep};

use crate::narrator::{Argument, Move, Vocabulary};
use ponens_model::{Set, Value, Var, WordedProblem};
use rustc_hash::FxHashSet;

/// An argument is drawn if its moves times the cells or tasks are no more than this.
const MAX_DRAWN: usize = 500_000;

const INK: &str = "#16202e";
const FAINT_INK: &str = "#595959";
const FOUND_INK: &str = "#2b6cb0";
const USED_FILL: &str = "#fff6d6";
const CHANGED_FILL: &str = "#bfeac6";
const SUPPOSED_FILL: &str = "#bcd7f7";
const FAILED_FILL: &str = "#f9cfc9";

pub enum Picture {
    Grid(grid::Grid),
    Chart(chart::Chart),
}

/// How things stand after a move, and what it was about.
struct Moment<'a> {
    domains: Vec<Set>,
    /// Absent for the end.
    latest: Option<&'a Move>,
    used: FxHashSet<Var>,
}

impl Moment<'_> {
    fn domain(&self, var: Var) -> &Set {
        &self.domains[var.index()]
    }

    /// The colour that marks a variable's part in the move.
    fn fill(&self, var: Var) -> Option<&'static str> {
        let latest = self.latest?;
        match (latest.changes.iter().any(|change| change.var == var), self.used.contains(&var)) {
            (true, _) if matches!(latest.argument, Argument::Supposing) => Some(SUPPOSED_FILL),
            (true, _) => Some(CHANGED_FILL),
            (false, true) => Some(if latest.is_contradiction() { FAILED_FILL } else { USED_FILL }),
            (false, false) => None,
        }
    }
}

fn add_used(it: &Move, used: &mut FxHashSet<Var>) {
    used.extend(it.given.iter().map(|claim| claim.var).chain(it.changes.iter().map(|change| change.var)));
    match &it.argument {
        Argument::NoValue(var) => used.extend([*var]),
        Argument::Pointing { places: all, .. }
        | Argument::Share { variables: all, .. }
        | Argument::Places { variables: all, .. }
        | Argument::Combinations { variables: all, .. }
        | Argument::Load { tasks: all, .. } => used.extend(all),
        Argument::Peak { shares, .. } => used.extend(shares.iter().map(|share| share.0)),
        Argument::Side { quantity, .. } => used.extend(quantity.iter().map(|term| term.var)),
        Argument::Row { says: Some(row), .. }
        | Argument::Addition { total: row, .. }
        | Argument::Congruence { total: row, .. } => used.extend(row.terms.iter().map(|term| term.var)),
        _ => {}
    }
    it.parts.iter().for_each(|part| add_used(part, used));
}

/// Shows each moment of an argument to `see`. The last has the solution, if there is one.
fn play<'a>(vocabulary: &Vocabulary, moves: &'a [Move], solution: Option<&[Value]>, mut see: impl FnMut(&Moment<'a>)) {
    let mut moment = Moment { domains: vocabulary.declared.clone(), latest: None, used: FxHashSet::default() };
    let mut before_supposing = None;
    for it in moves {
        match it.argument {
            Argument::Supposing => before_supposing = Some(moment.domains.clone()),
            Argument::Therefore => moment.domains = before_supposing.take().unwrap_or(moment.domains),
            _ => {}
        }
        it.changes.iter().for_each(|change| moment.domains[change.var.index()] = change.after.clone());
        moment.used.clear();
        add_used(it, &mut moment.used);
        moment.latest = Some(it);
        see(&moment);
    }
    moment
        .domains
        .iter_mut()
        .zip(solution.unwrap_or_default())
        .for_each(|(domain, value)| *domain = Set::only(value.clone()));
    moment.latest = None;
    see(&moment);
}

impl Picture {
    /// The grid if there is one, and else the tasks if there are any.
    pub fn of(worded: &WordedProblem, rows: &[(String, Vec<Cell>)]) -> Option<Picture> {
        if rows.is_empty() {
            chart::Chart::of(worded).map(Picture::Chart)
        } else {
            Some(Picture::Grid(grid::Grid::new(rows)))
        }
    }

    /// `None` if that is too much to draw.
    pub fn film(&self, vocabulary: &Vocabulary, moves: &[Move], solution: Option<&[Value]>) -> Option<Film> {
        let parts = match self {
            Picture::Grid(grid) => grid.cell_count(),
            Picture::Chart(chart) => chart.task_count(),
        };
        (parts * (moves.len() + 1) <= MAX_DRAWN).then(|| match self {
            Picture::Grid(grid) => grid.film(vocabulary, moves, solution),
            Picture::Chart(chart) => chart.film(vocabulary, moves, solution),
        })
    }
}

/// The width of a character at the size of a label, roughly.
const CHARACTER_WIDTH: usize = 8;

/// A text that is cut to so many characters.
fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.to_owned()
    } else {
        text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
    }
}

fn label(x: usize, y: usize, text: &str, attributes: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {attributes}>{}</text>", ponens_proof::render::escape_markup(text))
}

fn rectangle([x, y, width, height]: [usize; 4], attributes: &str) -> String {
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" {attributes}/>")
}
