//! A problem in the words of its author: clues, and names for the variables and their values.

use crate::{Problem, Set, Value, Var};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

/// Constraints that are cited together.
#[derive(Clone, Debug)]
pub struct Clue {
    pub wording: String,
    pub role: Role,
    /// For each thing that it states, the positions of the constraints that this was translated into.
    pub statements: Vec<Range<usize>>,
}

impl Clue {
    pub fn constraints(&self) -> impl Iterator<Item = usize> {
        self.statements.iter().cloned().flatten()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its author worded it.
    Worded,
    /// Its wording is the text of its constraint.
    Background,
    /// It only gives parts their values, so it rules nothing out and is never cited.
    Definition,
    /// It is asked about, and is no part of the problem.
    Question,
}

/// Why a variable is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Its value is to be found.
    Unknown,
    /// It stands for a number.
    Constant,
    /// It is the value of an expression, and is named by that.
    Value,
    /// It is the truth of a formula, and is named by that.
    Truth,
    /// Its author did not write it: it is the state of an automaton, say, or that a quotient is defined.
    Unwritten,
}

pub type ValueNames = BTreeMap<Value, String>;

#[derive(Clone, Debug, Default)]
pub struct Name {
    pub subject: String,
    /// What follows the value in a sentence, as in "jon is off on day 3". It may be empty.
    pub place: String,
    pub values: Option<Arc<ValueNames>>,
}

impl From<String> for Name {
    fn from(subject: String) -> Name {
        Name { subject, ..Name::default() }
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}{}{}", self.subject, if self.place.is_empty() { "" } else { " " }, self.place)
    }
}

impl Name {
    pub fn of_value(&self, value: &Value) -> Option<&str> {
        self.values.as_ref()?.get(value).map(String::as_str)
    }
}

#[derive(Clone, Debug, Default)]
pub struct WordedProblem {
    pub problem: Problem,
    /// By variable, as `origins` is.
    pub names: Vec<Name>,
    pub origins: Vec<Origin>,
    pub clues: Vec<Clue>,
    constants: HashMap<Value, Var>,
}

impl WordedProblem {
    pub fn new_var(&mut self, name: impl Into<Name>, domain: Set, origin: Origin) -> Var {
        self.names.push(name.into());
        self.origins.push(origin);
        self.problem.new_var(domain)
    }

    /// Adds a clue that states the constraints from position `start` on, and gives its number.
    pub fn add_clue(&mut self, wording: String, role: Role, start: usize) -> usize {
        let statement = start..self.problem.constraints.len();
        self.clues.push(Clue { wording, role, statements: vec![statement] });
        self.clues.len() - 1
    }

    /// A number has only one variable.
    pub fn constant(&mut self, value: Value) -> Var {
        if let Some(&var) = self.constants.get(&value) {
            return var;
        }
        let var = self.new_var(value.to_string(), Set::only(value.clone()), Origin::Constant);
        self.constants.insert(value, var);
        var
    }

    /// The number that a constant stands for.
    pub fn number(&self, var: Var) -> Option<Value> {
        (self.origin(var) == Origin::Constant).then(|| self.domain(var).low().clone())
    }

    pub fn name(&self, var: Var) -> &Name {
        &self.names[var.index()]
    }

    pub fn origin(&self, var: Var) -> Origin {
        self.origins[var.index()]
    }

    pub fn domain(&self, var: Var) -> &Set {
        &self.problem.domains[var.index()]
    }

    pub fn unknowns(&self) -> impl Iterator<Item = Var> {
        (0..self.origins.len() as u32).map(Var).filter(|&var| self.origin(var) == Origin::Unknown)
    }

    /// The numbers of the clues that have one of these roles.
    pub fn clues_with(&self, roles: &[Role]) -> Vec<usize> {
        (0..self.clues.len()).filter(|&clue| roles.contains(&self.clues[clue].role)).collect()
    }
}
