//! Sums, differences and tables in the form and within the limits of the step search.

use crate::{Outcome, Refusal};
use ponens_model::{Constraint, Origin, Relation, Sum, Value, Var, WordedProblem};
use ponens_proof::{Comparison, Kind, Model, Network, Rule};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Of one variable.
const MAX_VALUES: i64 = 2000;

/// The terms of a sum add up to no more, so that none of its steps overflows a word.
const MAX_SUM: i128 = 1 << 60;

pub fn long_number() -> Refusal {
    Refusal::TooLarge(Model::LONG_NUMBER.to_owned())
}

fn number(value: &Value) -> Outcome<i64> {
    value.word().filter(|&word| Model::allows_number(word)).ok_or_else(long_number)
}

pub fn check_domain(worded: &WordedProblem, var: Var) -> Outcome {
    let (name, size) = (worded.name(var), worded.domain(var).size());
    if size == Value::Sup {
        Err(Refusal::TooLarge(format!("{name} has no finite domain; give it one with in/2")))
    } else if size > MAX_VALUES.into() {
        let (size, most) = (with_commas(&size), with_commas(&MAX_VALUES.into()));
        Err(Refusal::TooLarge(format!("{name} has {size} values, and an explanation allows {most}")))
    } else {
        Ok(())
    }
}

fn with_commas(count: &Value) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

#[derive(Default)]
pub struct Writer {
    model: Model,
    /// Where the model has each variable of the problem.
    positions: FxHashMap<Var, usize>,
    candidates: usize,
}

impl Writer {
    /// Adds those that the model does not have yet. They have passed [`check_domain`].
    pub fn add_variables(&mut self, worded: &WordedProblem, variables: impl IntoIterator<Item = Var>) -> Outcome {
        for var in variables {
            if self.positions.contains_key(&var) {
                continue;
            }
            let mut values = Vec::new();
            for (low, high) in worded.domain(var).ranges() {
                values.extend(number(low)?..=number(high)?);
            }
            let article = if worded.origins[var.index()] == Origin::Constant { "the given " } else { "" };
            self.candidates += values.len();
            self.positions.insert(var, self.model.add_variable(format!("{article}{}", worded.name(var)), values));
            if self.candidates > Network::MAX_CANDIDATES {
                return Network::check_size(&self.model).map_err(Refusal::TooLarge);
            }
        }
        Ok(())
    }

    /// Adds the rules of each clue, and the variables that they need.
    pub fn finish(mut self, worded: &WordedProblem, by_clue: Vec<Vec<Constraint>>) -> Outcome<Model> {
        let mut used = BTreeSet::new();
        for rule in by_clue.iter().flatten() {
            let is_sum = matches!(rule, Constraint::Linear { .. });
            used.extend(rule.variables().into_iter().filter(|&var| !is_sum || worded.number(var).is_none()));
        }
        self.add_variables(worded, used)?;
        for (source, (clue, rules)) in worded.clues.iter().zip(by_clue).enumerate() {
            rules.into_iter().try_for_each(|rule| self.add_rule(worded, clue.wording.clone(), source, rule))?;
        }
        Network::check_size(&self.model).map_err(Refusal::TooLarge)?;
        Ok(self.model)
    }

    fn add_rule(&mut self, worded: &WordedProblem, text: String, source: usize, rule: Constraint) -> Outcome {
        let positions = |variables: &[Var]| variables.iter().map(|var| self.positions[var]).collect();
        let kind = match &rule {
            Constraint::Linear { sum, relation, control: None } => {
                return self.add_sum(worded, text, source, sum, *relation);
            }
            Constraint::AllDifferent { variables, .. } if rule.variables().len() < variables.len() => {
                Kind::Table { variables: Vec::new(), rows: Vec::new() }
            }
            Constraint::AllDifferent { variables, .. } => Kind::Different(positions(variables)),
            Constraint::Table { variables, rows } => {
                let rows = rows.iter().map(|row| row.iter().map(number).collect()).collect::<Outcome<_>>()?;
                Kind::Table { variables: positions(variables), rows }
            }
            _ => unreachable!("splitting leaves no other constraint"),
        };
        self.model.rules.push(Rule { text, source, kind });
        Ok(())
    }

    /// The terms stay as they were written, as their coefficients may show columns.
    fn add_sum(
        &mut self,
        worded: &WordedProblem,
        text: String,
        source: usize,
        sum: &Sum,
        relation: Relation,
    ) -> Outcome {
        let (mut terms, mut constant, mut reach) = (Vec::new(), sum.constant.clone(), 0);
        for (coefficient, var) in &sum.terms {
            if let Some(value) = worded.number(*var) {
                constant = &constant + &(coefficient * &value);
                continue;
            }
            let (coefficient, domain) = (number(coefficient)?, worded.domain(*var));
            let magnitude = number(domain.low())?.abs().max(number(domain.high())?.abs());
            reach += i128::from(coefficient.abs()) * i128::from(magnitude + 1);
            terms.push((coefficient, self.positions[var]));
        }
        if reach > MAX_SUM {
            return Err(Refusal::TooLarge("a sum in an explanation has at most 18 digits".to_owned()));
        }
        let comparison = match relation {
            Relation::Equal => Comparison::Equal,
            Relation::Different => Comparison::Different,
            Relation::AtMost => Comparison::AtMost,
        };
        self.model.add_sum(text, source, &terms, comparison, -number(&constant)?);
        Ok(())
    }
}
