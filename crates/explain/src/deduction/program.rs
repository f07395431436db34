//! Rows as a linear program in floats. A variable may be partly in each of several pieces of its domain.

use super::folding::Classes;
use crate::{Outcome, Patience, float};
use ponens_learning::simplex::{Ending, Simplex, Variable};
use ponens_model::{Set, Value, Var};
use ponens_proof::v2::{Row, Sense};
use std::collections::BTreeMap;

const MAX_ACTIVE_ROWS: usize = 2500;
const ROWS_PER_ROUND: usize = 150;
const PIVOTS_PER_TURN: usize = 50;
const MIN_VIOLATION: f64 = 1e-6;

/// A multiplier that is this small, beside one or the greatest, is noise.
pub const NEGLIGIBLE: f64 = 1e-10;

/// An infinite end is taken to be this far from the other, or from zero. No argument may rest on it.
const FAR: f64 = 1e6;

/// A unit of [`crate::Patience`] is so many of the simplex method.
const SIMPLEX_WORK_PER_UNIT: usize = 16;

/// What a row of the program stands for.
pub enum Meaning {
    Source(usize),
    /// That a column of a table has a value just as much as the rows with that value are chosen.
    Link {
        rule: usize,
        column: usize,
        value: Value,
    },
    /// It only ties the columns of one variable or table together.
    Tie,
}

pub struct Line {
    pub terms: Vec<(usize, f64)>,
    pub low: f64,
    pub high: f64,
}

/// A variable as columns: one for each piece of its domain, unless it has only one, and one for its value.
struct Layout {
    pieces: Vec<(Set, Option<usize>)>,
    /// Its value is the constant plus these.
    value: (Vec<(usize, f64)>, f64),
}

#[derive(Default)]
pub struct Program {
    bounds: Vec<(f64, f64)>,
    lines: Vec<Line>,
    /// By line.
    meanings: Vec<Meaning>,
    layouts: BTreeMap<Var, Layout>,
}

impl Program {
    pub fn column(&mut self, low: f64, high: f64) -> usize {
        self.bounds.push((low, high));
        self.bounds.len() - 1
    }

    pub fn tie(&mut self, terms: Vec<(usize, f64)>, low: f64, high: f64) {
        self.lines.push(Line { terms, low, high });
        self.meanings.push(Meaning::Tie);
    }

    pub fn lay_out(&mut self, var: Var, pieces: Vec<Set>) {
        let ends = |piece: &Set| match (float(piece.low()), float(piece.high())) {
            (low, high) if low.is_finite() => (low, if high.is_finite() { high } else { low.max(0.0) + FAR }),
            (_, high) if high.is_finite() => (high.min(0.0) - FAR, high),
            _ => (-FAR, FAR),
        };
        let layout = if let [whole] = &pieces[..] {
            let (low, high) = ends(whole);
            let terms = if low < high { vec![(self.column(0.0, high - low), 1.0)] } else { Vec::new() };
            Layout { pieces: vec![(whole.clone(), None)], value: (terms, low) }
        } else {
            let shares: Vec<usize> = pieces.iter().map(|_| self.column(0.0, 1.0)).collect();
            self.tie(shares.iter().map(|&share| (share, 1.0)).collect(), 1.0, 1.0);
            let spans = || shares.iter().zip(pieces.iter().map(ends));
            let mut terms: Vec<(usize, f64)> = spans().map(|(&share, (low, _))| (share, low)).collect();
            let widest = spans().map(|(_, (low, high))| high - low).fold(0.0, f64::max);
            if widest > 0.0 {
                let above = self.column(0.0, widest);
                self.tie(
                    spans().map(|(&share, (low, high))| (share, low - high)).chain([(above, 1.0)]).collect(),
                    -widest,
                    0.0,
                );
                terms.push((above, 1.0));
            }
            Layout { pieces: pieces.into_iter().zip(shares.into_iter().map(Some)).collect(), value: (terms, 0.0) }
        };
        self.layouts.insert(var, layout);
    }

    /// Adds a row, with further columns that are taken off it.
    pub fn add(&mut self, row: &Row, taken: &[usize], meaning: Meaning) {
        let (mut weights, mut constant) =
            (BTreeMap::from_iter(taken.iter().map(|&column| (column, -1.0))), float(&row.constant));
        for term in &row.terms {
            let (Layout { pieces, value }, weight) = (&self.layouts[&term.var], float(&term.weight));
            let Some(set) = &term.within else {
                value.0.iter().for_each(|&(column, factor)| *weights.entry(column).or_default() += weight * factor);
                constant += weight * value.1;
                continue;
            };
            for (_, column) in pieces.iter().filter(|(piece, _)| piece.meets(set)) {
                *column.map_or(&mut constant, |column| weights.entry(column).or_default()) += weight;
            }
        }
        let terms: Vec<(usize, f64)> = weights.into_iter().filter(|&(_, weight)| weight != 0.0).collect();
        let least: f64 = terms.iter().map(|&(column, weight)| (weight * self.bounds[column].1).min(0.0)).sum();
        let low = if row.sense == Sense::Zero { -constant } else { least.min(-constant) - 1.0 };
        if constant.is_finite() && least.is_finite() && terms.iter().all(|term| term.1.is_finite()) {
            self.lines.push(Line { terms, low, high: -constant });
            self.meanings.push(meaning);
        }
    }

    /// The multiplier of each line that takes part, if the lines cannot all hold.
    pub fn refute(&self, patience: &Patience) -> Outcome<Option<Vec<(&Meaning, f64)>>> {
        let classes = Classes::of(&self.lines, &self.bounds, patience)?;
        let (mut bounds, mut lines, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
        for (&class, &own) in classes.columns.iter().zip(&self.bounds) {
            bounds.extend((class == bounds.len()).then_some(own));
        }
        for (&class, line) in classes.lines.iter().zip(&self.lines) {
            if class == lines.len() {
                let mut weights = BTreeMap::new();
                line.terms
                    .iter()
                    .for_each(|&(column, weight)| *weights.entry(classes.columns[column]).or_default() += weight);
                lines.push(Line { terms: weights.into_iter().filter(|&(_, weight)| weight != 0.0).collect(), ..*line });
                sizes.push(0.0);
            }
            sizes[class] += 1.0;
        }
        let Some(multipliers) = multipliers(&lines, &bounds, patience)? else { return Ok(None) };
        let taking_part = self.meanings.iter().zip(classes.lines).filter(|&(_, class)| multipliers[class] != 0.0);
        Ok(Some(taking_part.map(|(meaning, class)| (meaning, multipliers[class] / sizes[class])).collect()))
    }
}

/// By line, if they cannot all hold. They join the simplex method as they are violated.
fn multipliers(lines: &[Line], bounds: &[(f64, f64)], patience: &Patience) -> Outcome<Option<Vec<f64>>> {
    let mut random = fastrand::Rng::with_seed(0);
    // Random costs keep the method from stalling.
    let column = |&(low, high): &(f64, f64)| Variable::new(low, high, (1.0 + random.f64()) / (high - low));
    let mut simplex = Simplex::new(bounds.iter().map(column).collect());
    let (mut active, mut waiting) = (Vec::<(usize, f64)>::new(), Vec::from_iter(0..lines.len()));
    loop {
        let ending = simplex.solve(f64::INFINITY, PIVOTS_PER_TURN);
        patience.spend(std::mem::take(&mut simplex.work) as usize / SIMPLEX_WORK_PER_UNIT + 1)?;
        match ending {
            Ending::Stopped => continue,
            Ending::Infeasible => break,
            Ending::Optimal => {}
        }
        patience.spend(waiting.iter().map(|&at| lines[at].terms.len()).sum::<usize>() / SIMPLEX_WORK_PER_UNIT)?;
        let is_violated = |at: &mut usize| {
            let Line { terms, low, high } = &lines[*at];
            let sum: f64 = terms.iter().map(|&(column, weight)| weight * simplex.variables[column].value).sum();
            sum < low - MIN_VIOLATION || sum > high + MIN_VIOLATION
        };
        let joining: Vec<usize> = waiting.extract_if(.., is_violated).take(ROWS_PER_ROUND).collect();
        if joining.is_empty() || active.len() + joining.len() > MAX_ACTIVE_ROWS {
            return Ok(None);
        }
        for at in joining {
            let Line { terms, low, high } = &lines[at];
            let scale = 1.0 / terms.iter().map(|term| term.1.abs()).fold(1.0, f64::max);
            simplex.add_row(
                terms.iter().map(|&(column, weight)| (column, weight * scale)).collect(),
                low * scale,
                high * scale,
            );
            active.push((at, scale));
        }
    }
    let mut all = vec![0.0; lines.len()];
    for ((at, scale), factor) in
        active.into_iter().zip(&simplex.multipliers).filter(|(_, factor)| factor.abs() > NEGLIGIBLE)
    {
        all[at] = factor * scale;
    }
    Ok(Some(all))
}
