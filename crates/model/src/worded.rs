//! A problem in the words of its author: clues, and names for the variables.

use crate::{Problem, Set, Sum, Value, Var};
use std::collections::HashMap;
use std::ops::Range;

/// Constraints that are cited together.
#[derive(Clone, Debug)]
pub struct Clue {
    pub wording: String,
    /// For each thing that it states, the positions of the constraints that this was translated into.
    pub statements: Vec<Range<usize>>,
}

/// Why a variable is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Its value is to be found.
    Unknown,
    /// It stands for a number.
    Constant,
    /// It is the value of an expression, or the truth of a formula. The first constraint that has it defines it, as a
    /// function of that constraint's other variables.
    Part,
    /// The same, for something that the author did not write, such as that a quotient is defined.
    Unwritten,
}

#[derive(Clone, Debug, Default)]
pub struct WordedProblem {
    pub problem: Problem,
    /// By variable, as `origins` is.
    pub names: Vec<String>,
    pub origins: Vec<Origin>,
    pub clues: Vec<Clue>,
    constants: HashMap<Value, Var>,
}

impl WordedProblem {
    pub fn new_var(&mut self, name: String, domain: Set, origin: Origin) -> Var {
        self.names.push(name);
        self.origins.push(origin);
        self.problem.new_var(domain)
    }

    /// A number has only one variable.
    pub fn constant(&mut self, value: Value) -> Var {
        if let Some(&var) = self.constants.get(&value) {
            return var;
        }
        let var = self.new_var(value.to_string(), Set::of([value.clone()]), Origin::Constant);
        self.constants.insert(value, var);
        var
    }

    /// The number that a constant stands for.
    pub fn number(&self, var: Var) -> Option<Value> {
        (self.origins[var.index()] == Origin::Constant).then(|| self.domain(var).low().clone())
    }

    pub fn name(&self, var: Var) -> &str {
        &self.names[var.index()]
    }

    pub fn domain(&self, var: Var) -> &Set {
        &self.problem.domains[var.index()]
    }

    /// As in `A-2*B+1`.
    pub fn sum_text(&self, sum: &Sum) -> String {
        let term_text = |(coefficient, var): &(Value, Var)| match coefficient.word() {
            Some(1) => format!("+{}", self.name(*var)),
            Some(-1) => format!("-{}", self.name(*var)),
            _ => format!("{}*{}", signed(coefficient), self.name(*var)),
        };
        let constant = (sum.constant.sign() != 0 || sum.terms.is_empty()).then(|| signed(&sum.constant));
        let text: String = sum.terms.iter().map(term_text).chain(constant).collect();
        text.strip_prefix('+').unwrap_or(&text).to_owned()
    }
}

fn signed(value: &Value) -> String {
    if value.sign() < 0 { value.to_string() } else { format!("+{value}") }
}
