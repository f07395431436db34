//! Variables, constraints and an objective, together.

use crate::{Constraint, Set, Value, Var};

#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// By variable. A constant is a variable with one value.
    pub domains: Vec<Set>,
    pub constraints: Vec<Constraint>,
    /// The variable to minimise.
    pub objective: Option<Var>,
}

impl Problem {
    pub fn new_var(&mut self, domain: Set) -> Var {
        self.domains.push(domain);
        Var(self.domains.len() as u32 - 1)
    }

    /// Whether these values, one for each variable, are a solution.
    pub fn holds(&self, values: &[Value]) -> bool {
        self.domains.iter().zip(values).all(|(domain, value)| domain.contains(value))
            && self.constraints.iter().all(|constraint| constraint.holds(&|var| values[var.index()].clone()))
    }
}
