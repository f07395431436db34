//! Linear expressions.

use crate::{Truth, Value, Var};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// How a sum compares with zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sum {
    /// Each variable with its coefficient. A variable may be here more than once.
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
        let mut sum = Sum::from(Value::ZERO);
        sum.terms.push((Value::ONE, var));
        sum
    }
}

impl From<Truth> for Sum {
    fn from(truth: Truth) -> Sum {
        if truth.positive { truth.var.into() } else { Sum::from(Value::ONE).plus(-1, &truth.var.into()) }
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

    /// Leaves one term for each variable that has no known value and does not cancel out.
    #[inline]
    pub fn simplify(&mut self, known: impl Fn(Var) -> Option<Value>) {
        self.terms.sort_by_key(|&(_, var)| var);
        self.terms.dedup_by(|later, earlier| {
            earlier.1 == later.1 && {
                earlier.0 = &earlier.0 + &later.0;
                true
            }
        });
        self.terms.retain(|(coefficient, var)| {
            let value = known(*var).inspect(|value| self.constant = &self.constant + &(&*coefficient * value));
            value.is_none() && coefficient.sign() != 0
        });
    }

    pub fn value(&self, value_of: impl Fn(Var) -> Value) -> Value {
        self.terms.iter().fold(self.constant.clone(), |total, (factor, var)| &total + &(factor * &value_of(*var)))
    }
}
