//! Linear arguments: rows of single constraints that add up to something false. Counting is one.
//!
//! The simplex method looks for values that meet all rows, where a variable may be partly in several sets. If there
//! are none, its multipliers are rounded to integers, and count only if the checker accepts them.

use super::program::{Meaning, NEGLIGIBLE, Program};
use super::{Deducer, Deduction, Ground, Lemma};
use crate::Outcome;
use ponens_model::{Claim, Constraint, Set, Truth, Value, Var};
use ponens_proof::v2::{Combination, Form, Multiple, Piecewise, Row, Sense, Term, term_range};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Variables that must differ get a row for each value if they have so few.
const MAX_COUNTED_VALUES: usize = 256;

/// The rows of a table take part if it has so few.
const MAX_TABLE_ROWS: usize = 200;

/// Multipliers are first tried as small whole multiples of the least, and then with more and more digits.
const MAX_SMALL_MULTIPLE: i64 = 60;
const ROUNDING_ERROR: f64 = 1e-5;
const MAX_DIGITS: u32 = 12;

/// A row of a rule.
pub struct Source {
    pub rule: usize,
    pub form: Form,
    pub row: Row,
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

    /// Replaces each truth that says whether a variable is in a set by just that, which spares most rows and columns.
    /// Gives the rows that have gone, by their truths.
    fn substitute_truths(&self, sources: &mut Vec<Source>) -> BTreeMap<Var, Source> {
        let constraints = &self.theory.problem.constraints;
        let terms = || sources.iter().flat_map(|source| &source.row.terms);
        let in_sets: BTreeSet<Var> = terms().filter(|term| term.within.is_some()).map(|term| term.var).collect();
        let is_in_table = |var: Var| {
            self.theory.rules_of[var.index()].iter().any(|&rule| matches!(constraints[rule], Constraint::Table { .. }))
        };
        let mut definitions = BTreeMap::new();
        for source in std::mem::take(sources) {
            match &constraints[source.rule] {
                Constraint::Member { control: Some(Truth { var, .. }), .. }
                    if self.domain(*var).single().is_none()
                        && !in_sets.contains(var)
                        && !is_in_table(*var)
                        && !definitions.contains_key(var) =>
                {
                    definitions.insert(*var, source);
                }
                _ => sources.push(source),
            }
        }
        for term in sources.iter_mut().flat_map(|source| &mut source.row.terms) {
            if let Some(Constraint::Member { var, set, control: Some(truth) }) =
                definitions.get(&term.var).map(|it| &constraints[it.rule])
            {
                (term.var, term.within) = (*var, Some(if truth.positive { set.clone() } else { set.complement() }));
            }
        }
        definitions
    }

    /// Adds the rows that make the substituted truths cancel out.
    fn with_definitions(&self, mut combination: Combination, definitions: &BTreeMap<Var, Source>) -> Combination {
        let total = combination.total(&self.theory.problem.constraints, &|var| self.domain(var));
        for (var, terms) in total.into_iter().flat_map(|(terms, _)| terms).filter(|(_, terms)| terms.slope.sign() != 0)
        {
            if let Some(Source { rule, form, row }) = definitions.get(&var) {
                let times = -&(&terms.slope * &row.terms[0].weight);
                combination.rows.push(Multiple { times, constraint: *rule, form: form.clone() });
            }
        }
        combination.rows.sort_by_key(|row| row.constraint);
        combination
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
                    let term = Term { weight: Value::ONE, var, within: Some(Set::only(value.clone())) };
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
        let definitions = self.substitute_truths(&mut sources);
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
        let Some(mut factors) = program.refute(self.patience)? else { return Ok(None) };
        factors.retain(|(meaning, _)| !matches!(meaning, Meaning::Tie));
        let mut combinations =
            scales(&factors).map(|scale| self.with_definitions(rounded(&factors, scale, &sources), &definitions));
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
    Combination { rows, modulus: None }
}
