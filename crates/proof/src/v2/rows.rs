//! Linear consequences of single constraints, and their sums. A term is a variable, or whether it is in a set.

use super::{Domains, term_range};
use ponens_model::{Constraint, Function, Relation, Set, Sum, Truth, Value, Var};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Which consequence of a constraint is meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// The one that it plainly is: a sum, a count, the truth of a membership, an element of numbers, or a remainder.
    Own,
    /// At most one of the members that must differ has this value.
    Value(Value),
    /// A maximum or a magnitude is at least its first or its second argument, and a minimum is at most that.
    Operand(usize),
    /// Each is a column of a table, a value and its weight. They add up to no more than in the heaviest row.
    Weights(Vec<(usize, Value, Value)>),
}

/// The weight times the variable; or, with a set, the weight if the variable is in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub weight: Value,
    pub var: Var,
    pub within: Option<Set>,
}

/// What a row comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sense {
    AtMostZero,
    Zero,
    MultipleOf(Value),
}

#[derive(Clone, Debug)]
pub struct Row {
    pub terms: Vec<Term>,
    pub constant: Value,
    pub sense: Sense,
    /// It holds only as long as these variables have the one value that they have now.
    pub fixed: Vec<Var>,
}

impl Row {
    fn new(sum: Sum, sense: Sense) -> Row {
        let terms = sum.terms.into_iter().map(|(weight, var)| Term { weight, var, within: None }).collect();
        Row { terms, constant: sum.constant, sense, fixed: Vec::new() }
    }

    fn with(mut self, weighted: impl IntoIterator<Item = (Value, Var, Set)>) -> Row {
        self.terms.extend(weighted.into_iter().map(|(weight, var, set)| Term { weight, var, within: Some(set) }));
        self
    }

    /// `None` if the constraint has no such consequence on these domains.
    pub fn of(constraint: &Constraint, form: &Form, domain: Domains) -> Option<Row> {
        let minus = |var: Var| Sum::from(Value::ZERO).plus(-1, &var.into());
        let takers = |variables: &[Var], value: &Value| -> Vec<_> {
            variables.iter().map(|&var| (Value::ONE, var, Set::only(value.clone()))).collect()
        };
        Some(match (constraint, form) {
            (Constraint::Linear { sum, relation, control }, Form::Own) => {
                Row::of_sum(sum, *relation, *control, domain)?
            }
            (Constraint::Member { var, set, control: Some(truth) }, Form::Own) => {
                Row::new((*truth).into(), Sense::Zero).with([((-1).into(), *var, set.clone())])
            }
            (Constraint::Count { variables, value, count }, Form::Own) => {
                Row::new(minus(*count), Sense::Zero).with(takers(variables, value))
            }
            (Constraint::Element { index, items, result }, Form::Own) => {
                let choice = |(at, &item): (usize, &Var)| {
                    Some((domain(item).single()?.clone(), *index, Set::only(Value::of_count(at + 1))))
                };
                let choices = items.iter().enumerate().map(choice).collect::<Option<Vec<_>>>()?;
                Row { fixed: items.clone(), ..Row::new(minus(*result), Sense::Zero).with(choices) }
            }
            (Constraint::Function { function: Function::Mod | Function::Rem, x, y, result, .. }, Form::Own) => {
                let sense = Sense::MultipleOf(domain(*y).single().filter(|divisor| divisor.sign() != 0)?.abs());
                Row { fixed: vec![*y], ..Row::new(minus(*result).plus(1, &(*x).into()), sense) }
            }
            (Constraint::Function { function, x, y, result, .. }, Form::Operand(at)) => {
                let excess = match (function, at) {
                    (Function::Max | Function::Min | Function::Abs, 0) => minus(*result).plus(1, &(*x).into()),
                    (Function::Max | Function::Min, 1) => minus(*result).plus(1, &(*y).into()),
                    (Function::Abs, 1) => minus(*result).plus(-1, &(*x).into()),
                    _ => return None,
                };
                let sign = if *function == Function::Min { -1 } else { 1 };
                Row::new(Sum::from(Value::ZERO).plus(sign, &excess), Sense::AtMostZero)
            }
            (
                Constraint::AllDifferent { variables, .. } | Constraint::Circuit { successors: variables },
                Form::Value(value),
            ) => Row::new(Value::Word(-1).into(), Sense::AtMostZero).with(takers(variables, value)),
            (Constraint::Table { variables, rows }, Form::Weights(weights)) => {
                let term = |(column, value, weight): &(usize, Value, Value)| {
                    Some((weight.clone(), *variables.get(*column)?, Set::only(value.clone())))
                        .filter(|_| weight.is_finite())
                };
                let terms = weights.iter().map(term).collect::<Option<Vec<_>>>()?;
                let weigh = |row: &Vec<Value>| -> Value {
                    weights
                        .iter()
                        .filter(|(column, value, _)| row[*column] == *value)
                        .map(|entry| entry.2.clone())
                        .sum()
                };
                Row::new((-&rows.iter().map(weigh).max()?).into(), Sense::AtMostZero).with(terms)
            }
            _ => return None,
        })
    }

    fn of_sum(sum: &Sum, relation: Relation, control: Option<Truth>, domain: Domains) -> Option<Row> {
        let (sum, relation) = match control {
            Some(truth) if *domain(truth.var).single()? != truth.value_when(true) => sum.clone().negation(relation),
            _ => (sum.clone(), relation),
        };
        let sense = match relation {
            Relation::AtMost => Sense::AtMostZero,
            Relation::Equal => Sense::Zero,
            Relation::Different => return None,
        };
        Some(Row { fixed: control.iter().map(|truth| truth.var).collect(), ..Row::new(sum, sense) })
    }
}

/// All the terms of one variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piecewise {
    pub slope: Value,
    /// From each of these values on, the sets add this much more than before.
    steps: BTreeMap<Value, Value>,
}

impl Default for Piecewise {
    fn default() -> Piecewise {
        Piecewise { slope: Value::ZERO, steps: BTreeMap::new() }
    }
}

impl Piecewise {
    pub fn add(&mut self, factor: &Value, term: &Term) {
        let weight = factor * &term.weight;
        let Some(set) = &term.within else { return self.slope = &self.slope + &weight };
        for (low, high) in set.ranges() {
            for (at, change) in [(low.clone(), weight.clone()), (high.plus(1), -&weight)] {
                let step = self.steps.entry(at).or_insert(Value::ZERO);
                *step = &*step + &change;
            }
        }
    }

    /// The parts of a domain on which the sets add the same, in ascending order, each with that amount.
    pub fn pieces(&self, domain: &Set) -> Vec<(Set, Value)> {
        let (mut pieces, mut from, mut amount) = (Vec::new(), Value::Inf, Value::ZERO);
        for (at, change) in
            self.steps.iter().filter(|(_, change)| change.sign() != 0).chain([(&Value::Sup, &Value::ZERO)])
        {
            let piece = domain.intersection(&Set::range(from, at.plus(-1)));
            pieces.extend((!piece.is_empty()).then(|| (piece, amount.clone())));
            (from, amount) = (at.clone(), &amount + change);
        }
        pieces
    }

    pub fn least(&self, domain: &Set) -> Value {
        let pieces = self.pieces(domain).into_iter();
        pieces.map(|(piece, amount)| &term_range(&self.slope, &piece).0 + &amount).min().unwrap_or(Value::Sup)
    }

    /// The remainder that it leaves, if that is the same throughout the domain.
    pub fn remainder(&self, domain: &Set, modulus: &Value) -> Option<Value> {
        let slope = self.slope.modulo(modulus);
        let of_piece = |(piece, amount): (Set, Value)| {
            let is_steady = (&slope * &piece.stride()).modulo(modulus).sign() == 0;
            is_steady.then(|| (&(&slope * piece.low()) + &amount).modulo(modulus))
        };
        let mut remainders = self.pieces(domain).into_iter().map(of_piece);
        let first = remainders.next()??;
        remainders.all(|other| other.as_ref() == Some(&first)).then_some(first)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Multiple {
    pub times: Value,
    pub constraint: usize,
    pub form: Form,
}

/// Rows that add up to at most zero; or, with a modulus, to a multiple of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Combination {
    pub rows: Vec<Multiple>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub modulus: Option<Value>,
}

impl Combination {
    /// The terms of the sum by variable, and its constant. `None` if a row may not be added so.
    pub fn total(&self, constraints: &[Constraint], domain: Domains) -> Option<(BTreeMap<Var, Piecewise>, Value)> {
        let (mut terms, mut constant) = (BTreeMap::<Var, Piecewise>::new(), Value::ZERO);
        for Multiple { times, constraint, form } in &self.rows {
            let row = Row::of(&constraints[*constraint], form, domain).filter(|_| times.is_finite())?;
            let is_allowed = match (&row.sense, &self.modulus) {
                (Sense::Zero, _) => true,
                (Sense::AtMostZero, None) => times.sign() >= 0,
                (Sense::MultipleOf(own), Some(modulus)) => (own * times).modulo(modulus).sign() == 0,
                _ => false,
            };
            is_allowed.then_some(())?;
            row.terms.iter().for_each(|term| terms.entry(term.var).or_default().add(times, term));
            constant = &constant + &(times * &row.constant);
        }
        Some((terms, constant))
    }

    /// Whether no values make the sum what it must be.
    pub fn is_false(&self, constraints: &[Constraint], domain: Domains) -> bool {
        if self.modulus.as_ref().is_some_and(|modulus| modulus.sign() <= 0 || !modulus.is_finite()) {
            return false;
        }
        let Some((terms, constant)) = self.total(constraints, domain) else { return false };
        match &self.modulus {
            None => (&terms.iter().map(|(&var, terms)| terms.least(domain(var))).sum::<Value>() + &constant).sign() > 0,
            Some(modulus) => {
                let remainders = terms.iter().map(|(&var, terms)| terms.remainder(domain(var), modulus));
                remainders.sum::<Option<Value>>().is_some_and(|sum| (&sum + &constant).modulo(modulus).sign() != 0)
            }
        }
    }
}
