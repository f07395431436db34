//! A sum of rows as a person would put it: what is needed against what is available, or else row by row.

use super::Theory;
use super::moves::wordings;
use super::trace::Given;
use crate::narrator::{Argument, Inequality, Move};
use ponens_model::{Constraint, Origin, Role, Set, Value, Var, WordedProblem};
use ponens_proof::v2::{Combination, Multiple, Piecewise, Row, Sense, Term};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// A sum of more rows only cites their clues.
const MAX_LISTED_ROWS: usize = 12;

/// Fewer terms make no count.
const LEAST_COUNTED: usize = 3;

/// Rows that have been added up.
#[derive(Clone, Default)]
struct Subtotal {
    terms: BTreeMap<Var, Piecewise>,
    constants: Vec<Value>,
    has_inequality: bool,
    clues: Vec<usize>,
}

impl Subtotal {
    fn add(&mut self, times: &Value, row: &Row, clues: &[usize]) {
        row.terms.iter().for_each(|term| self.terms.entry(term.var).or_default().add(times, term));
        self.constants.push(times * &row.constant);
        self.has_inequality |= row.sense == Sense::AtMostZero;
        self.clues.extend(clues);
    }

    /// A variable with one value, or a helper that has no name, counts with the least that it comes to.
    fn inequality(&self, worded: &WordedProblem, theory: &Theory, given: &Given) -> Inequality {
        let (mut terms, mut constant) = (Vec::new(), self.constants.iter().cloned().sum::<Value>());
        for (&var, piecewise) in &self.terms {
            let declared = theory.declared(var);
            if declared.single().is_some() || worded.origins.get(var.index()) == Some(&Origin::Unwritten) {
                constant = &constant + &piecewise.least(given.domain(var));
                continue;
            }
            // Whether a variable from 0 to 1 has a value is said by the variable itself.
            let [at_zero, at_one] = [Value::ZERO, Value::ONE].map(|value| piecewise.least(&Set::only(value)));
            if *declared == Set::truths() && (piecewise.slope.sign() != 0 || at_zero != at_one) {
                terms.extend((at_zero != at_one).then(|| Term { weight: &at_one - &at_zero, var, within: None }));
                constant = &constant + &at_zero;
                continue;
            }
            terms.extend((piecewise.slope.sign() != 0).then(|| Term {
                weight: piecewise.slope.clone(),
                var,
                within: None,
            }));
            let mut by_amount = BTreeMap::<Value, Set>::new();
            for (piece, amount) in piecewise.pieces(declared).into_iter().filter(|(_, amount)| amount.sign() != 0) {
                let set = by_amount.entry(amount).or_default();
                *set = set.union(&piece);
            }
            let mut sets = Vec::from_iter(by_amount);
            sets.sort_by(|a, b| a.1.low().cmp(b.1.low()));
            terms.extend(sets.into_iter().map(|(weight, set)| Term { weight, var, within: Some(set) }));
        }
        Inequality { terms, limit: -&constant, is_equation: !self.has_inequality }
    }
}

/// Takes out the terms that count the same for every value.
fn without_constants(mut inequality: Inequality, theory: &Theory) -> Inequality {
    let is_constant =
        |term: &mut Term| term.within.as_ref().is_some_and(|set| theory.declared(term.var).is_within(set));
    let constant: Value = inequality.terms.extract_if(.., is_constant).map(|term| term.weight).sum();
    Inequality { limit: &inequality.limit - &constant, ..inequality }
}

struct Summary<'a> {
    worded: &'a WordedProblem,
    theory: &'a Theory,
    given: &'a Given<'a>,
    /// Those that do not merely define a helper. In them, such a helper is what it stands for.
    rows: Vec<(&'a Multiple, Row)>,
}

/// The argument of a false combination, and its parts.
pub fn summary(
    worded: &WordedProblem,
    theory: &Theory,
    combination: &Combination,
    given: &Given,
) -> (Argument, Vec<Move>) {
    let (constraints, domain) = (&theory.problem.constraints, |var| given.domain(var));
    let summary = Summary { worded, theory, given, rows: spoken_rows(worded, theory, combination, given) };
    let (terms, constant) = combination.total(constraints, &domain).expect("its rows may be added");
    let has_inequality = summary.rows.iter().any(|(_, row)| row.sense == Sense::AtMostZero);
    let whole = Subtotal { terms, constants: vec![constant.clone()], has_inequality, clues: Vec::new() };
    let total = without_constants(whole.inequality(worded, theory, given), theory);
    if let Some(modulus) = combination.modulus.clone() {
        let remainders = whole.terms.iter().filter_map(|(&var, terms)| terms.remainder(domain(var), &modulus));
        let remainder = &(&remainders.sum::<Value>() + &constant) + &total.limit;
        return (Argument::Congruence { total, remainder, modulus }, summary.row_by_row());
    }
    let excess = &whole.terms.iter().map(|(&var, terms)| terms.least(domain(var))).sum::<Value>() + &constant;
    summary
        .tally(&excess)
        .unwrap_or_else(|| (Argument::Addition { least: &excess + &total.limit, total }, summary.row_by_row()))
}

fn spoken_rows<'a>(
    worded: &WordedProblem,
    theory: &Theory,
    combination: &'a Combination,
    given: &Given,
) -> Vec<(&'a Multiple, Row)> {
    let (mut meanings, mut rows) = (FxHashMap::default(), Vec::new());
    for multiple in &combination.rows {
        match &theory.problem.constraints[multiple.constraint] {
            Constraint::Member { var, set, control: Some(truth) } if worded.origin(truth.var) != Origin::Unknown => {
                meanings.insert(truth.var, (*var, if truth.positive { set.clone() } else { set.complement() }));
            }
            other => {
                rows.push((multiple, Row::of(other, &multiple.form, &|var| given.domain(var)).expect("it has the row")))
            }
        }
    }
    for term in rows.iter_mut().flat_map(|(_, row)| &mut row.terms).filter(|term| term.within.is_none()) {
        if let Some((var, set)) = meanings.get(&term.var) {
            (term.var, term.within) = (*var, Some(set.clone()));
        }
    }
    rows
}

impl Summary<'_> {
    fn subtotal<'r>(&self, rows: impl Iterator<Item = &'r (&'r Multiple, Row)>) -> Subtotal {
        let mut subtotal = Subtotal::default();
        rows.for_each(|(multiple, row)| {
            subtotal.add(&multiple.times, row, &self.theory.rules[multiple.constraint].clues)
        });
        subtotal
    }

    fn inequality(&self, subtotal: &Subtotal) -> Inequality {
        subtotal.inequality(self.worded, self.theory, self.given)
    }

    fn clue_of(&self, multiple: &Multiple) -> usize {
        self.theory.rules[multiple.constraint].clues[0]
    }

    fn row_by_row(&self) -> Vec<Move> {
        let is_table = |multiple: &Multiple| {
            matches!(self.theory.problem.constraints[multiple.constraint], Constraint::Table { .. })
        };
        let runs = self.rows.chunk_by(|a, b| is_table(a.0) && is_table(b.0) && self.clue_of(a.0) == self.clue_of(b.0));
        let part = |run: &[(&Multiple, Row)]| {
            let (first, mut subtotal) = (run[0].0, Subtotal::default());
            for (multiple, row) in run {
                subtotal.add(&multiple.times.sign().into(), row, &self.theory.rules[multiple.constraint].clues);
            }
            let is_sum = matches!(self.theory.problem.constraints[first.constraint], Constraint::Linear { .. });
            let role = self.worded.clues[subtotal.clues[0]].role;
            let is_said = role == Role::Background && is_sum && subtotal.has_inequality;
            let says = (!is_said).then(|| self.inequality(&subtotal));
            let clues = subtotal.clues.into_iter().filter(|_| role != Role::Definition);
            Move::new(Argument::Row { times: first.times.abs(), says }, wordings(self.worded, clues))
        };
        Some(runs.map(part).collect::<Vec<Move>>()).filter(|parts| parts.len() <= MAX_LISTED_ROWS).unwrap_or_default()
    }

    /// The clues that limit a total are one side, and the others show that more is needed, by `excess`.
    fn tally(&self, excess: &Value) -> Option<(Argument, Vec<Move>)> {
        self.rows.iter().all(|(multiple, _)| multiple.times.abs() == Value::ONE).then_some(())?;
        let mut ranks = FxHashMap::default();
        for run in self.rows.chunk_by(|a, b| self.clue_of(a.0) == self.clue_of(b.0)) {
            let subtotal = self.subtotal(run.iter());
            let balance: i64 = self.inequality(&subtotal).terms.iter().map(|term| term.weight.sign()).sum();
            ranks.insert(self.clue_of(run[0].0), (balance > 0, subtotal.has_inequality));
        }
        let best = *ranks.values().max().filter(|(is_limit, _)| *is_limit)?;
        let side = |is_limit: bool| {
            self.subtotal(self.rows.iter().filter(|row| (ranks[&self.clue_of(row.0)] == best) == is_limit))
        };
        let (mut limits, needs) = (side(true), side(false));
        let is_bound = |var: &Var, terms: &mut Piecewise| {
            let is_helper = self.worded.origins.get(var.index()) != Some(&Origin::Unknown);
            (terms.slope.sign() < 0 || is_helper) && !needs.terms.contains_key(var)
        };
        let bounds: Vec<(Var, Piecewise)> = limits.terms.extract_if(.., is_bound).collect();
        limits.constants.extend(bounds.iter().map(|(var, terms)| terms.least(self.given.domain(*var))));
        // Where no clue is on the other side, it is just those constants that are needed.
        let whole = self.inequality(&limits);
        let Inequality { terms: quantity, limit: available, .. } =
            if needs.clues.is_empty() { whole } else { without_constants(whole, self.theory) };
        (quantity.len() >= LEAST_COUNTED && quantity.iter().all(|term| term.weight.sign() > 0)).then_some(())?;
        let needed = &available + excess;
        let part = |clues: Vec<usize>, amount: &Value, is_most| {
            let side = Argument::Side { quantity: quantity.clone(), amount: amount.clone(), is_most };
            Move::new(side, wordings(self.worded, clues.into_iter()))
        };
        let parts = vec![part(needs.clues, &needed, false), part(limits.clues, &available, true)];
        Some((Argument::Tally { needed, available }, parts))
    }
}
