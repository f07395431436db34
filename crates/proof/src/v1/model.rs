//! What is to be explained: variables with a few values each, and rules on them.

use serde::{Deserialize, Serialize};

/// `(variable, value, true)` says that the variable has the value, and `(variable, value, false)` that it has not.
pub type Claim = (usize, i64, bool);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Model {
    pub variables: Vec<Variable>,
    pub rules: Vec<Rule>,
    /// Sentences on what the rules leave out of the problem that they were made from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub limits: Vec<String>,
    /// The rules that are not given, but follow from others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub derived: Vec<Derived>,
}

/// The equation `rule` is some earlier equations less some others. Variables that must differ, and have just as many
/// values, count as the equation that they add up to those values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Derived {
    pub rule: usize,
    pub added: Vec<usize>,
    pub subtracted: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    /// Ascending.
    pub values: Vec<i64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    pub text: String,
    /// The rules that come from one constraint of the user's share a number.
    pub source: usize,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    Equal,
    Different,
    AtMost,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// No variable is listed twice, here or in a table.
    Different(Vec<usize>),
    /// The terms, each a coefficient and a variable, compare so with the total.
    Sum {
        terms: Vec<(i64, usize)>,
        comparison: Comparison,
        total: i64,
    },
    Table {
        variables: Vec<usize>,
        rows: Vec<Vec<i64>>,
    },
    /// At least one claim holds.
    Either(Vec<Claim>),
}

impl Kind {
    pub fn variables(&self) -> Vec<usize> {
        match self {
            Kind::Different(variables) | Kind::Table { variables, .. } => variables.clone(),
            Kind::Sum { terms, .. } => terms.iter().map(|&(_, variable)| variable).collect(),
            Kind::Either(claims) => claims.iter().map(|&(variable, ..)| variable).collect(),
        }
    }
}

impl Model {
    /// Why a number is not allowed.
    pub const LONG_NUMBER: &str = "numbers in an explanation have at most 12 digits";

    /// A product of such a number with a small one, and a sum of many of those, fits a word.
    pub fn allows_number(number: i64) -> bool {
        number.unsigned_abs() <= 1 << 40
    }

    pub fn add_variable(&mut self, name: String, values: impl IntoIterator<Item = i64>) -> usize {
        self.variables.push(Variable { name, values: values.into_iter().collect() });
        self.variables.len() - 1
    }

    pub fn claim_text(&self, (variable, value, holds): Claim) -> String {
        format!("{} {} {value}", self.variables[variable].name, if holds { '=' } else { '≠' })
    }
}
