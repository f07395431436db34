//! What explanations and proofs say of one variable.

use crate::{Literal, Set, Test, Value, Var};
use serde::{Deserialize, Serialize};

/// That a variable's value is in a set. A bound, a value and the lack of a value are all claims.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(Var, Set)", into = "(Var, Set)")]
pub struct Claim {
    pub var: Var,
    pub set: Set,
}

impl From<(Var, Set)> for Claim {
    fn from((var, set): (Var, Set)) -> Claim {
        Claim { var, set }
    }
}

impl From<Claim> for (Var, Set) {
    fn from(claim: Claim) -> (Var, Set) {
        (claim.var, claim.set)
    }
}

impl From<Literal> for Claim {
    fn from(Literal { var, test, value }: Literal) -> Claim {
        match test {
            Test::Is => Claim::is(var, value),
            Test::IsNot => Claim::is_not(var, value),
            Test::AtMost => Claim::at_most(var, value),
            Test::AtLeast => Claim::at_least(var, value),
        }
    }
}

impl Claim {
    pub fn new(var: Var, set: Set) -> Claim {
        Claim { var, set }
    }

    pub fn is(var: Var, value: Value) -> Claim {
        Claim::new(var, Set::only(value))
    }

    pub fn is_not(var: Var, value: Value) -> Claim {
        Claim::is(var, value).denial()
    }

    pub fn at_least(var: Var, low: Value) -> Claim {
        Claim::new(var, Set::at_least(low))
    }

    pub fn at_most(var: Var, high: Value) -> Claim {
        Claim::new(var, Set::at_most(high))
    }

    pub fn denial(&self) -> Claim {
        Claim::new(self.var, self.set.complement())
    }
}
