//! A problem as the differences, sums and small tables that steps work with, where that needs no helper variable.

use super::{Network, add_sum};
use crate::deduction::{Deducer, Theory};
use crate::narrator::Vocabulary;
use crate::{Outcome, Patience};
use ponens_model::{Claim, Clue, Constraint, Origin, Problem, Relation, Role, Set, Sum, Value, Var, WordedProblem};
use ponens_proof::v1::{Comparison, Kind, Model, Rule};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

/// Steps go through candidates and their rivals one by one, so wide domains are left to deduction.
const MAX_CANDIDATES: usize = 20_000;
const MAX_RIVAL_PAIRS: u64 = 2_000_000;

/// A statement becomes the table of its solutions if it has so few assignments: on a few variables, and on any number.
const FEW_VARIABLES: usize = 3;
const MAX_ASSIGNMENTS: (usize, usize) = (20_000, 1024);

/// The terms of a sum add up to no more, so that none of its steps overflows a word.
const MAX_SUM: i128 = 1 << 60;

pub struct Split {
    pub model: Model,
    /// By variable of the model, that of the vocabulary. The unknowns that were asked for come first, and carries last.
    pub variables: Vec<Var>,
    /// By rule.
    pub clues: Vec<Vec<String>>,
}

struct Splitter<'a, 'b> {
    worded: &'a WordedProblem,
    deducer: Deducer<'a, 'b>,
    split: Split,
    positions: FxHashMap<Var, usize>,
}

fn number(value: &Value) -> Option<i64> {
    value.word().filter(|&word| Model::allows_number(word))
}

/// `None` if the clues do not fit. With `infers_domains`, a variable without a finite domain gets that of the
/// constraints on it alone. The vocabulary gains the carries of sums.
pub fn split(
    (worded, theory): (&WordedProblem, &Theory),
    (clues, unknowns): (&[usize], &[Var]),
    infers_domains: bool,
    vocabulary: &mut Vocabulary,
    patience: &Patience,
) -> Outcome<Option<Split>> {
    let (mut deducer, rules) = (Deducer::new(theory, patience), theory.rules_for(clues));
    let is_domain = |&rule: &usize| matches!(theory.rules[rule].scope[..], [var] if infers_domains && !theory.declared(var).is_finite());
    deducer.use_rules(rules.iter().copied().filter(is_domain).collect());
    if deducer.propagate()?.is_some() {
        return Ok(None);
    }
    let split = Split { model: Model::default(), variables: Vec::new(), clues: Vec::new() };
    let mut splitter = Splitter { worded, deducer, split, positions: FxHashMap::default() };
    let mentioned = rules.iter().flat_map(|&rule| match &worded.problem.constraints[rule] {
        different @ Constraint::AllDifferent { .. } => different.mentions(),
        other => other.mentions().into_iter().filter(|&var| worded.origin(var) == Origin::Unknown).collect(),
    });
    if splitter.add_variables(unknowns.iter().copied().chain(BTreeSet::from_iter(mentioned))).is_none() {
        return Ok(None);
    }
    for &clue in &BTreeSet::from_iter(clues.iter().copied()) {
        for statement in &worded.clues[clue].statements {
            if !splitter.add_statement(clue, statement.clone())? {
                return Ok(None);
            }
        }
    }
    let Split { model, variables, .. } = &mut splitter.split;
    for (position, variable) in model.variables.iter().enumerate() {
        let domain = Set::of_ascending(variable.values.iter().copied());
        match variables.get(position) {
            Some(var) => vocabulary.declared[var.index()] = domain,
            None => variables.push(vocabulary.add(variable.name.clone().into(), Origin::Unknown, domain)),
        }
    }
    let fits = Network::rival_pairs(model) <= MAX_RIVAL_PAIRS && Network::check_size(model).is_ok();
    Ok(fits.then_some(splitter.split))
}

impl Splitter<'_, '_> {
    fn add_variables(&mut self, variables: impl Iterator<Item = Var>) -> Option<()> {
        let mut candidates: usize = 0;
        for var in variables {
            if self.positions.contains_key(&var) {
                continue;
            }
            let domain = self.deducer.domain(var);
            candidates =
                Some(candidates.saturating_add(domain.size().count())).filter(|&count| count <= MAX_CANDIDATES)?;
            let article = match self.worded.origin(var) {
                Origin::Unknown => "",
                Origin::Constant => "the given ",
                _ => return None,
            };
            let values = domain.values().map(|value| number(&value)).collect::<Option<Vec<i64>>>()?;
            self.positions
                .insert(var, self.split.model.add_variable(format!("{article}{}", self.worded.name(var)), values));
            self.split.variables.push(var);
        }
        Some(())
    }

    /// False if it does not fit.
    fn add_statement(&mut self, clue: usize, statement: Range<usize>) -> Outcome<bool> {
        let (theory, worded) = (self.deducer.theory, self.worded);
        let mentioned = worded.problem.constraints[statement.clone()].iter().flat_map(Constraint::mentions);
        let variables = BTreeSet::from_iter(mentioned.filter(|&var| worded.origin(var) != Origin::Constant));
        let (inputs, helpers): (Vec<Var>, Vec<Var>) =
            variables.into_iter().partition(|&var| worded.origin(var) == Origin::Unknown);
        if helpers.iter().any(|var| theory.rules_of[var.index()].iter().any(|rule| !statement.contains(rule))) {
            return Ok(false);
        }
        let earlier = self.split.model.rules.len();
        if !helpers.is_empty()
            || statement.clone().any(|rule| self.add_plain(clue, &worded.problem.constraints[rule]).is_none())
        {
            self.split.model.rules.truncate(earlier);
            let Some(rows) = self.solutions(statement, &inputs, &helpers)? else { return Ok(false) };
            self.add_rule(
                clue,
                Kind::Table { variables: inputs.iter().map(|var| self.positions[var]).collect(), rows },
            );
        }
        // A column of a sum has a text of its own.
        let Clue { wording, role, .. } = &worded.clues[clue];
        let cited = |rule: &Rule| {
            [rule.text.clone()].into_iter().chain((*role == Role::Worded).then(|| wording.clone())).collect()
        };
        self.split.clues.extend(self.split.model.rules[earlier..].iter().map(cited));
        Ok(true)
    }

    fn add_rule(&mut self, source: usize, kind: Kind) {
        self.split.model.rules.push(Rule { text: self.worded.clues[source].wording.clone(), source, kind });
    }

    /// `None` unless it is a rule as it stands.
    fn add_plain(&mut self, clue: usize, constraint: &Constraint) -> Option<()> {
        let positions = |variables: &[Var]| {
            let positions =
                variables.iter().map(|var| self.positions.get(var).copied()).collect::<Option<Vec<usize>>>();
            positions.filter(|_| constraint.variables().len() == variables.len())
        };
        let kind = match constraint {
            Constraint::Linear { sum, relation, control: None } => return self.add_sum(clue, sum, *relation),
            Constraint::AllDifferent { variables, .. } => Kind::Different(positions(variables)?),
            Constraint::Table { variables, rows } => {
                let rows = rows.iter().map(|row| row.iter().map(number).collect()).collect::<Option<_>>()?;
                Kind::Table { variables: positions(variables)?, rows }
            }
            _ => return None,
        };
        self.add_rule(clue, kind);
        Some(())
    }

    /// The terms stay as they were written, as their coefficients may show columns.
    fn add_sum(&mut self, clue: usize, sum: &Sum, relation: Relation) -> Option<()> {
        let (mut terms, mut constant, mut reach) = (Vec::new(), sum.constant.clone(), 0);
        for (coefficient, var) in &sum.terms {
            if let Some(value) = self.worded.number(*var) {
                constant = &constant + &(coefficient * &value);
                continue;
            }
            let (coefficient, domain) = (number(coefficient)?, self.deducer.domain(*var));
            let magnitude = number(domain.low())?.abs().max(number(domain.high())?.abs());
            reach += i128::from(coefficient.abs()) * i128::from(magnitude + 1);
            terms.push((coefficient, self.positions[var]));
        }
        let comparison = match relation {
            Relation::Equal => Comparison::Equal,
            Relation::Different => Comparison::Different,
            Relation::AtMost => Comparison::AtMost,
        };
        let (text, total) = (self.worded.clues[clue].wording.clone(), -number(&constant)?);
        (reach <= MAX_SUM).then(|| add_sum(&mut self.split.model, text, clue, &terms, comparison, total))
    }

    /// The values of the inputs for which a statement holds. `None` if they are many, or leave a helper open.
    fn solutions(
        &mut self,
        statement: Range<usize>,
        inputs: &[Var],
        helpers: &[Var],
    ) -> Outcome<Option<Vec<Vec<i64>>>> {
        let domains: Vec<Set> = inputs.iter().map(|&var| self.deducer.domain(var).clone()).collect();
        let count = domains.iter().fold(1, |count: usize, domain| count.saturating_mul(domain.size().count()));
        if count > if inputs.len() <= FEW_VARIABLES { MAX_ASSIGNMENTS.0 } else { MAX_ASSIGNMENTS.1 } {
            return Ok(None);
        }
        let extend = |rows: Vec<Vec<i64>>, domain: &Set| {
            rows.iter()
                .flat_map(|row| domain.values().filter_map(|value| Some([&row[..], &[value.word()?]].concat())))
                .collect()
        };
        let (start, mut rows) = (self.deducer.time(), Vec::new());
        for row in domains.iter().fold(vec![Vec::new()], extend) {
            self.deducer.use_rules(statement.clone().collect());
            inputs.iter().zip(&row).for_each(|(&var, &value)| self.deducer.suppose(Claim::is(var, value.into())));
            let holds = self.deducer.propagate()?.is_none();
            let is_settled = !holds || helpers.iter().all(|&var| self.deducer.domain(var).single().is_some());
            self.deducer.undo(start);
            if !is_settled {
                return Ok(None);
            }
            rows.extend(holds.then_some(row));
        }
        Ok(Some(rows))
    }
}

impl Split {
    /// Its model, with its variables by their positions.
    pub fn problem(&self) -> Problem {
        let variables = |positions: &[usize]| positions.iter().map(|&position| Var(position as u32)).collect();
        let constraint = |rule: &Rule| match &rule.kind {
            Kind::Different(all) => Constraint::AllDifferent { variables: variables(all), by_matching: false },
            Kind::Table { variables: all, rows } => {
                let rows = rows.iter().map(|row| row.iter().map(|&value| value.into()).collect()).collect();
                Constraint::Table { variables: variables(all), rows: Arc::new(rows) }
            }
            Kind::Sum { terms, comparison, total } => {
                let terms = terms.iter().map(|&(weight, position)| (weight.into(), Var(position as u32))).collect();
                let relation = match comparison {
                    Comparison::Equal => Relation::Equal,
                    Comparison::Different => Relation::Different,
                    Comparison::AtMost => Relation::AtMost,
                };
                Constraint::linear(Sum { terms, constant: (-total).into() }, relation)
            }
            Kind::Either(_) => unreachable!("splitting makes none"),
        };
        let domains = self.model.variables.iter().map(|variable| Set::of_ascending(variable.values.iter().copied()));
        Problem {
            domains: domains.collect(),
            constraints: self.model.rules.iter().map(constraint).collect(),
            objective: None,
        }
    }
}
