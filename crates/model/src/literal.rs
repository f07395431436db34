//! Variables, and the simplest statements about one.

use crate::Value;
use serde::{Deserialize, Serialize};
use std::ops::Not;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Var(pub u32);

impl Var {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A variable with the values 0 and 1, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Truth {
    pub var: Var,
    pub positive: bool,
}

impl Truth {
    /// The value that its variable has where it is true, or false.
    pub fn value_when(self, is_true: bool) -> Value {
        Value::Word((is_true == self.positive).into())
    }
}

impl Not for Truth {
    type Output = Truth;

    fn not(self) -> Truth {
        Truth { positive: !self.positive, ..self }
    }
}

/// How a variable compares with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Is,
    IsNot,
    AtMost,
    AtLeast,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    pub var: Var,
    pub test: Test,
    pub value: Value,
}

impl Literal {
    /// Whether it is true when the variable has this value.
    pub fn holds(&self, value: &Value) -> bool {
        match self.test {
            Test::Is => *value == self.value,
            Test::IsNot => *value != self.value,
            Test::AtMost => *value <= self.value,
            Test::AtLeast => *value >= self.value,
        }
    }
}

impl Not for &Literal {
    type Output = Literal;

    #[inline]
    fn not(self) -> Literal {
        let (test, value) = match self.test {
            Test::Is => (Test::IsNot, self.value.clone()),
            Test::IsNot => (Test::Is, self.value.clone()),
            Test::AtMost => (Test::AtLeast, self.value.plus(1)),
            Test::AtLeast => (Test::AtMost, self.value.plus(-1)),
        };
        Literal { var: self.var, test, value }
    }
}
