//! Linear expressions, and the choice of a propagator for a comparison of one with zero.

use super::wide_linear::WideLinear;
use super::{Literal, linear, watching};
use crate::store::Event;
use crate::{Model, Outcome, Set, Store, Value, Var, require};
use dashu_base::Gcd;
use smallvec::SmallVec;

/// How a sum compares with zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Different,
    AtMost,
}

impl Relation {
    pub fn holds(self, value: &Value) -> bool {
        match self {
            Relation::Equal => value.sign() == 0,
            Relation::Different => value.sign() != 0,
            Relation::AtMost => value.sign() <= 0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Sum {
    /// Each variable with its coefficient.
    pub terms: SmallVec<[(Value, Var); 3]>,
    pub constant: Value,
}

impl From<Value> for Sum {
    fn from(constant: Value) -> Sum {
        Sum { terms: SmallVec::new(), constant }
    }
}

impl From<Var> for Sum {
    fn from(var: Var) -> Sum {
        Sum { terms: [(Value::ONE, var)].into_iter().collect(), constant: Value::ZERO }
    }
}

impl From<Literal> for Sum {
    fn from(literal: Literal) -> Sum {
        if literal.positive { literal.var.into() } else { Sum::from(Value::ONE).plus(-1, &literal.var.into()) }
    }
}

impl Sum {
    pub fn add(&mut self, factor: &Value, other: &Sum) {
        self.terms.extend(other.terms.iter().map(|(coefficient, var)| (coefficient * factor, *var)));
        self.constant = &self.constant + &(&other.constant * factor);
    }

    pub fn plus(mut self, factor: i64, other: &Sum) -> Sum {
        self.add(&factor.into(), other);
        self
    }

    /// The sum and the relation that hold just where these do not.
    pub fn negation(self, relation: Relation) -> (Sum, Relation) {
        match relation {
            Relation::Equal => (self, Relation::Different),
            Relation::Different => (self, Relation::Equal),
            Relation::AtMost => (Sum::from(Value::ONE).plus(-1, &self), relation),
        }
    }

    /// Leaves one term for each variable that is not fixed and does not cancel out.
    pub fn simplify(&mut self, store: &Store) {
        self.terms.sort_by_key(|&(_, var)| var);
        self.terms.dedup_by(|later, earlier| {
            earlier.1 == later.1 && {
                earlier.0 = &earlier.0 + &later.0;
                true
            }
        });
        self.terms.retain(|(coefficient, var)| {
            let value = store.value(*var).inspect(|value| self.constant = &self.constant + &(&*coefficient * value));
            value.is_none() && coefficient.sign() != 0
        });
    }

    pub fn bounds(&self, store: &Store) -> (Value, Value) {
        let ranges = self.terms.iter().map(|(coefficient, var)| term_bounds(store, coefficient, *var));
        ranges.fold((self.constant.clone(), self.constant.clone()), |(low, high), (least, most)| {
            (&low + &least, &high + &most)
        })
    }

    /// Divides by the coefficients' common factor. False if the sum can then never be zero.
    fn reduce(&mut self, relation: Relation) -> bool {
        if self.terms.iter().any(|(coefficient, _)| matches!(coefficient, Value::Word(1 | -1))) {
            return true;
        }
        let coefficients = self.terms.iter().filter_map(|(coefficient, _)| coefficient.to_big());
        let Some(factor) = coefficients.reduce(|a, b| a.gcd(b).into()).map(|factor| Value::from(factor).abs()) else {
            return true;
        };
        let divides = self.constant.div_exact(&factor).is_some();
        self.terms.iter_mut().for_each(|(coefficient, _)| *coefficient = coefficient.div_floor(&factor));
        self.constant = self.constant.div_ceil(&factor);
        divides || relation == Relation::AtMost
    }
}

pub(super) fn term_bounds(store: &Store, coefficient: &Value, var: Var) -> (Value, Value) {
    let (a, b) = (coefficient * &store.low(var), coefficient * &store.high(var));
    if coefficient.sign() > 0 { (a, b) } else { (b, a) }
}

impl Model {
    /// Posts that `sum` is in `relation` to zero, or, with a `control`, that this is so just when that is true.
    pub fn post_linear(&mut self, mut sum: Sum, relation: Relation, control: Option<Literal>) -> Outcome {
        match control.map(|literal| self.store.truth(literal)) {
            Some(Some(true)) => return self.post_linear(sum, relation, None),
            Some(Some(false)) => {
                let (sum, relation) = sum.negation(relation);
                return self.post_linear(sum, relation, None);
            }
            Some(None) if relation == Relation::Different => {
                return self.post_linear(sum, Relation::Equal, control.map(|literal| !literal));
            }
            _ => {}
        }
        sum.simplify(&self.store);
        if !sum.reduce(relation) || sum.terms.is_empty() {
            let truth =
                if sum.terms.is_empty() { relation.holds(&sum.constant) } else { relation == Relation::Different };
            return control.map_or(require(truth), |literal| self.store.set_truth(literal, truth));
        }
        let unit = |coefficient: &Value| coefficient.word().filter(|word| word.unsigned_abs() == 1);
        match (&sum.terms[..], relation, control) {
            ([(sign, x)], _, _) => {
                let value = &-&sum.constant * sign;
                match (relation, control) {
                    (Relation::Different, _) => return self.store.exclude(*x, &value),
                    (Relation::Equal, None) => return self.store.fix(*x, &value),
                    (Relation::Equal, Some(_)) => return self.post_member(*x, Set::of([value]), control),
                    (Relation::AtMost, None) if sign.sign() > 0 => return self.store.confine(*x, &Value::Inf, &value),
                    (Relation::AtMost, None) => return self.store.confine(*x, &value, &Value::Sup),
                    (Relation::AtMost, Some(_)) => {}
                }
            }
            ([(a, x), (b, y)], Relation::Equal | Relation::Different, None) => {
                if let (Some(a), Some(b)) = (unit(a), unit(b)) {
                    let offset = &sum.constant * &(-b).into();
                    if relation == Relation::Equal {
                        return self.post_offset(*x, a == b, offset, *y);
                    }
                    if let Some(offset) = offset
                        .word()
                        .and_then(|word| i32::try_from(word).ok())
                        .filter(|&word| a != b && word != i32::MIN)
                    {
                        self.post_different(*x, offset, *y);
                        return Ok(());
                    }
                }
            }
            _ => {}
        }
        let event = match relation {
            Relation::Different => Event::Fixed,
            Relation::Equal if control.is_some() => Event::Domain,
            _ => Event::Bounds,
        };
        let scope = watching(sum.terms.iter().map(|&(_, var)| var), event)
            .chain(control.map(|literal| (literal.var, Event::Fixed)))
            .collect();
        let in_words = linear::in_words(&self.store, &sum, relation, control);
        self.post_boxed(in_words.unwrap_or_else(|| Box::new(WideLinear { sum, relation, control })), scope);
        Ok(())
    }

    /// A variable that equals the sum. Holes carry over while the domains are small.
    pub fn variable_for(&mut self, mut sum: Sum) -> Outcome<Var> {
        sum.simplify(&self.store);
        if let ([(Value::Word(1), var)], Value::Word(0)) = (&sum.terms[..], &sum.constant) {
            return Ok(*var);
        }
        let (low, high) = sum.bounds(&self.store);
        let var = self.store.new_var(low, high);
        self.post_supported(&sum, var);
        self.post_linear(sum.plus(-1, &var.into()), Relation::Equal, None).map(|()| var)
    }
}
