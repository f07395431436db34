//! Linear arguments: rows of single constraints that add up to something false. Counting is one.
//!
//! The simplex method looks for values that meet all rows, where a variable may be partly in several sets. If there
//! are none, its multipliers are rounded to integers, and count only if the checker accepts them.

use super::{Deducer, Deduction, Ground, Lemma};
use crate::Outcome;
use ponens_learning::simplex::{Ending, Simplex, Variable};
use ponens_model::{Claim, Constraint, Set, Value, Var};
use ponens_proof::v2::{Combination, Form, Multiple, Piecewise, Row, Sense, term_range};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Variables that must differ get a row for each value if they have so few.
const MAX_COUNTED_VALUES: usize = 256;

/// The rows of a table take part if it has so few.
const MAX_TABLE_ROWS: usize = 200;

const MAX_ACTIVE_ROWS: usize = 2500;
const ROWS_PER_ROUND: usize = 150;
const PIVOTS_PER_TURN: usize = 50;
const MIN_VIOLATION: f64 = 1e-6;

/// A multiplier that is this small, beside one or the greatest, is noise.
const NEGLIGIBLE: f64 = 1e-10;

/// An infinite end is taken to be this far from the other, or from zero. No argument may rest on it.
const FAR: f64 = 1e6;

/// Multipliers are first tried as small whole multiples of the least, and then with more and more digits.
const MAX_SMALL_MULTIPLE: i64 = 60;
const ROUNDING_ERROR: f64 = 1e-5;
const MAX_DIGITS: u32 = 12;

/// A unit of [`crate::Patience`] is so many of the simplex method.
const SIMPLEX_WORK_PER_UNIT: u64 = 16;

fn float(value: &Value) -> f64 {
    value.word().map_or(value.sign() as f64 * f64::INFINITY, |word| word as f64)
}

/// A row of a rule.
pub struct Source {
    pub rule: usize,
    pub form: Form,
    pub row: Row,
}

/// What a row of the program stands for.
enum Meaning {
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

struct Line {
    terms: Vec<(usize, f64)>,
    low: f64,
    high: f64,
    meaning: Meaning,
}

/// A variable as columns: one for each piece of its domain, unless it has only one, and one for its value.
struct Layout {
    pieces: Vec<(Set, Option<usize>)>,
    /// Its value is the constant plus these.
    value: (Vec<(usize, f64)>, f64),
}

#[derive(Default)]
struct Program {
    bounds: Vec<(f64, f64)>,
    lines: Vec<Line>,
    layouts: BTreeMap<Var, Layout>,
}

impl Program {
    fn column(&mut self, low: f64, high: f64) -> usize {
        self.bounds.push((low, high));
        self.bounds.len() - 1
    }

    fn tie(&mut self, terms: Vec<(usize, f64)>, low: f64, high: f64) {
        self.lines.push(Line { terms, low, high, meaning: Meaning::Tie });
    }

    fn lay_out(&mut self, var: Var, pieces: Vec<Set>) {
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
    fn add(&mut self, row: &Row, taken: &[usize], meaning: Meaning) {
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
            self.lines.push(Line { terms, low, high: -constant, meaning });
        }
    }

    /// The multiplier of each line that takes part, if the lines cannot all hold. They join as they are violated.
    fn refute(&self, deducer: &Deducer) -> Outcome<Option<Vec<(&Meaning, f64)>>> {
        let mut random = fastrand::Rng::with_seed(0);
        // Random costs keep the method from stalling.
        let column = |&(low, high): &(f64, f64)| Variable::new(low, high, (1.0 + random.f64()) / (high - low));
        let mut simplex = Simplex::new(self.bounds.iter().map(column).collect());
        let (mut active, mut waiting) = (Vec::<(&Line, f64)>::new(), Vec::from_iter(&self.lines));
        loop {
            let ending = simplex.solve(f64::INFINITY, PIVOTS_PER_TURN);
            deducer.patience.spend((std::mem::take(&mut simplex.work) / SIMPLEX_WORK_PER_UNIT) as usize + 1)?;
            match ending {
                Ending::Stopped => continue,
                Ending::Infeasible => {
                    let lines = active.iter().zip(&simplex.multipliers).filter(|(_, factor)| factor.abs() > NEGLIGIBLE);
                    return Ok(Some(lines.map(|((line, scale), factor)| (&line.meaning, factor * scale)).collect()));
                }
                Ending::Optimal => {}
            }
            deducer
                .patience
                .spend(waiting.iter().map(|line| line.terms.len()).sum::<usize>() / SIMPLEX_WORK_PER_UNIT as usize)?;
            let is_violated = |line: &mut &Line| {
                let sum: f64 =
                    line.terms.iter().map(|&(column, weight)| weight * simplex.variables[column].value).sum();
                sum < line.low - MIN_VIOLATION || sum > line.high + MIN_VIOLATION
            };
            let joining: Vec<&Line> = waiting.extract_if(.., is_violated).take(ROWS_PER_ROUND).collect();
            if joining.is_empty() || active.len() + joining.len() > MAX_ACTIVE_ROWS {
                return Ok(None);
            }
            for line in joining {
                let scale = 1.0 / line.terms.iter().map(|term| term.1.abs()).fold(1.0, f64::max);
                let terms = line.terms.iter().map(|&(column, weight)| (column, weight * scale)).collect();
                simplex.add_row(terms, line.low * scale, line.high * scale);
                active.push((line, scale));
            }
        }
    }
}

impl Deducer<'_, '_> {
    /// The rows of the rules in use, without those that only define a truth which no other row has.
    pub(super) fn sources(&self) -> Vec<Source> {
        let mut sources = Vec::new();
        for &rule in &self.rules {
            let constraint = &self.theory.problem.constraints[rule];
            let forms = match constraint {
                Constraint::AllDifferent { variables, .. } | Constraint::Circuit { successors: variables } => {
                    let values: Set = variables.iter().flat_map(|&var| self.domain(var).ranges()).cloned().collect();
                    let is_small = values.size().count() <= MAX_COUNTED_VALUES;
                    if is_small { values.values().map(Form::Value).collect() } else { Vec::new() }
                }
                Constraint::Function { .. } => vec![Form::Own, Form::Operand(0), Form::Operand(1)],
                _ => vec![Form::Own],
            };
            let source = |form| Some(Source { rule, row: Row::of(constraint, &form, &|var| self.domain(var))?, form });
            sources.extend(forms.into_iter().filter_map(source));
        }
        let mut uses = vec![0_u32; self.domains.len()];
        sources.iter().flat_map(|source| &source.row.terms).for_each(|term| uses[term.var.index()] += 1);
        sources.retain(|source| match &self.theory.problem.constraints[source.rule] {
            Constraint::Member { control: Some(truth), .. } => uses[truth.var.index()] > 1,
            _ => true,
        });
        sources
    }

    /// For each column of a small table and each value there, the row that counts it, and the table's rows that have it.
    fn table_links(&self, program: &mut Program) -> Vec<(Row, Vec<usize>, Meaning)> {
        let mut links = Vec::new();
        for &rule in &self.rules {
            let Constraint::Table { variables, rows } = &self.theory.problem.constraints[rule] else { continue };
            if rows.len() > MAX_TABLE_ROWS || rows.is_empty() || variables.len() < 2 {
                continue;
            }
            let shares: Vec<usize> = rows.iter().map(|_| program.column(0.0, 1.0)).collect();
            program.tie(shares.iter().map(|&share| (share, 1.0)).collect(), 1.0, 1.0);
            for (column, &var) in variables.iter().enumerate() {
                for value in BTreeSet::from_iter(rows.iter().map(|row| row[column].clone())) {
                    let having =
                        rows.iter().zip(&shares).filter(|(row, _)| row[column] == value).map(|(_, &share)| share);
                    let term =
                        ponens_proof::v2::Term { weight: Value::ONE, var, within: Some(Set::only(value.clone())) };
                    let row = Row { terms: vec![term], constant: Value::ZERO, sense: Sense::Zero, fixed: Vec::new() };
                    links.push((row, having.collect(), Meaning::Link { rule, column, value }));
                }
            }
        }
        links
    }

    /// A contradiction by adding up rows of the rules in use, if one is found.
    pub fn linear_conflict(&self, with_tables: bool) -> Outcome<Option<Lemma>> {
        let (mut sources, mut program) = (self.sources(), Program::default());
        sources.retain(|source| !matches!(source.row.sense, Sense::MultipleOf(_)));
        let links = if with_tables { self.table_links(&mut program) } else { Vec::new() };
        if with_tables && links.is_empty() {
            return Ok(None);
        }
        let mut cuts = BTreeMap::<Var, BTreeSet<Value>>::new();
        for term in
            sources.iter().map(|source| &source.row).chain(links.iter().map(|link| &link.0)).flat_map(|row| &row.terms)
        {
            let ends = term.within.iter().flat_map(Set::ranges).flat_map(|(low, high)| [low.clone(), high.plus(1)]);
            cuts.entry(term.var).or_default().extend(ends);
            self.patience.spend(4)?;
        }
        for (var, mut cuts) in cuts {
            cuts.extend([Value::Inf, Value::Sup]);
            let parts = cuts.iter().zip(cuts.iter().skip(1)).map(|(from, to)| Set::range(from.clone(), to.plus(-1)));
            program.lay_out(
                var,
                parts.map(|part| part.intersection(self.domain(var))).filter(|part| !part.is_empty()).collect(),
            );
        }
        sources.iter().enumerate().for_each(|(number, source)| program.add(&source.row, &[], Meaning::Source(number)));
        links.into_iter().for_each(|(row, taken, meaning)| program.add(&row, &taken, meaning));
        let Some(mut factors) = program.refute(self)? else { return Ok(None) };
        factors.retain(|(meaning, _)| !matches!(meaning, Meaning::Tie));
        let mut combinations = scales(&factors).map(|scale| rounded(&factors, scale, &sources));
        let is_false = |sum: &Combination| sum.is_false(&self.theory.problem.constraints, &|var| self.domain(var));
        Ok(combinations.find(is_false).map(|combination| self.by_combination(combination)))
    }

    /// That a combination is false, by no more claims than it needs.
    pub(super) fn by_combination(&self, combination: Combination) -> Lemma {
        let (constraints, domain) = (&self.theory.problem.constraints, |var| self.domain(var));
        let (terms, constant) = combination.total(constraints, &domain).expect("its rows may be added");
        let rows = combination.rows.iter().filter_map(|row| Row::of(&constraints[row.constraint], &row.form, &domain));
        let mut premises: Vec<Claim> =
            rows.flat_map(|row| row.fixed).map(|var| Claim::new(var, domain(var).clone())).collect();
        if let Some(modulus) = &combination.modulus {
            let is_open =
                |(var, terms): &(&Var, &Piecewise)| terms.remainder(self.theory.declared(**var), modulus).is_none();
            premises.extend(terms.iter().filter(is_open).map(|(&var, _)| Claim::new(var, domain(var).clone())));
        } else {
            let least = |(&var, terms): (&Var, &Piecewise)| terms.least(domain(var));
            let mut slack = (&terms.iter().map(least).sum::<Value>() + &constant).plus(-1);
            for (&var, terms) in &terms {
                let (least, declared) = (least((&var, terms)), self.theory.declared(var));
                match &least - &terms.least(declared) {
                    gain if gain <= slack => slack = &slack - &gain,
                    _ => premises.push(Claim::new(var, reaching(terms, &least))),
                }
            }
        }
        premises.retain(|claim| !self.theory.declared(claim.var).is_within(&claim.set));
        Rc::new(Deduction {
            premises: super::trace::conjoined(premises),
            conclusion: None,
            ground: Ground::Combination(combination),
        })
    }
}

/// The values at which some terms come to at least an amount.
fn reaching(terms: &Piecewise, amount: &Value) -> Set {
    let within = |(piece, offset): (Set, Value)| {
        let wanted = amount - &offset;
        piece.intersection(&match terms.slope.sign() {
            _ if term_range(&terms.slope, &piece).0 >= wanted => Set::all(),
            0 => Set::default(),
            1 => Set::at_least(wanted.div_ceil(&terms.slope)),
            _ => Set::at_most(wanted.div_floor(&terms.slope)),
        })
    };
    terms.pieces(&Set::all()).into_iter().map(within).fold(Set::default(), |all, part| all.union(&part))
}

/// What to multiply all factors by before they are rounded, the plainest first.
fn scales(factors: &[(&Meaning, f64)]) -> impl Iterator<Item = f64> {
    let greatest = factors.iter().map(|(_, factor)| factor.abs()).fold(0.0, f64::max);
    let sizes = factors.iter().map(|(_, factor)| factor.abs()).filter(move |&size| size > greatest * NEGLIGIBLE);
    let least = sizes.clone().fold(f64::INFINITY, f64::min);
    let is_whole =
        move |scale: &f64| sizes.clone().all(|size| ((size * scale).round() - size * scale).abs() < ROUNDING_ERROR);
    let exact = (1..=MAX_SMALL_MULTIPLE).map(move |multiple| multiple as f64 / least).find(is_whole);
    exact.into_iter().chain((0..=MAX_DIGITS).map(move |digits| 10_f64.powi(digits as i32) / least))
}

fn rounded(factors: &[(&Meaning, f64)], scale: f64, sources: &[Source]) -> Combination {
    let (mut rows, mut tables) = (Vec::new(), BTreeMap::<usize, Vec<_>>::new());
    for (meaning, factor) in factors {
        match (meaning, Value::Word((factor * scale).round() as i64)) {
            (_, Value::Word(0)) | (Meaning::Tie, _) => {}
            (Meaning::Source(number), times) => {
                let Source { rule, form, row } = &sources[*number];
                if row.sense == Sense::Zero || times.sign() > 0 {
                    rows.push(Multiple { times, constraint: *rule, form: form.clone() });
                }
            }
            (Meaning::Link { rule, column, value }, weight) => {
                tables.entry(*rule).or_default().push((*column, value.clone(), weight))
            }
        }
    }
    rows.extend(tables.into_iter().map(|(constraint, weights)| Multiple {
        times: Value::ONE,
        constraint,
        form: Form::Weights(weights),
    }));
    rows.sort_by_key(|row| row.constraint);
    Combination { rows, modulus: None }
}
