//! Proofs by resolution, and how they are shown.

use super::{Claim, Model};
use crate::dimacs::{Certificate, Files};
use crate::render::{Node, Style};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// A premise: this variable has exactly one of its values.
    Domain(usize),
    /// A premise that follows from this rule alone.
    Rule(usize),
    /// The resolvent of two earlier statements.
    From(usize, usize),
}

/// At least one of its claims holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Statement {
    pub claims: Vec<Claim>,
    #[serde(flatten)]
    pub origin: Origin,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proof {
    #[serde(flatten)]
    pub model: Model,
    pub statements: Vec<Statement>,
    /// The statements that it sets out to prove. Each has one claim, or none for a contradiction.
    pub conclusions: Vec<usize>,
}

impl Proof {
    /// Keeps only the statements that the conclusions rest on.
    pub fn trimmed(mut self) -> Proof {
        let mut is_used = vec![false; self.statements.len()];
        self.conclusions.iter().for_each(|&number| is_used[number] = true);
        for (number, statement) in self.statements.iter().enumerate().rev() {
            if let (true, Origin::From(a, b)) = (is_used[number], statement.origin) {
                (is_used[a], is_used[b]) = (true, true);
            }
        }
        let numbers: Vec<usize> =
            is_used.iter().scan(0, |next, &used| Some(std::mem::replace(next, *next + usize::from(used)))).collect();
        let mut flags = is_used.into_iter();
        self.statements.retain(|_| flags.next() == Some(true));
        for statement in &mut self.statements {
            if let Origin::From(a, b) = statement.origin {
                statement.origin = Origin::From(numbers[a], numbers[b]);
            }
        }
        self.conclusions.iter_mut().for_each(|number| *number = numbers[*number]);
        self
    }

    fn statement_text(&self, number: usize) -> String {
        let claims: Vec<String> =
            self.statements[number].claims.iter().map(|&claim| self.model.claim_text(claim)).collect();
        if claims.is_empty() { "false".into() } else { claims.join(" or ") }
    }

    pub(crate) fn summary(&self) -> String {
        let resolutions =
            self.statements.iter().filter(|statement| matches!(statement.origin, Origin::From(..))).count();
        let conclusions: Vec<String> = self.conclusions.iter().map(|&number| self.statement_text(number)).collect();
        let proved = if conclusions.is_empty() { "nothing".into() } else { conclusions.join(", ") };
        format!("{} premises and {resolutions} resolutions prove {proved}", self.statements.len() - resolutions)
    }

    /// Each statement, with those that it comes from.
    pub(crate) fn nodes(&self) -> Vec<(Node, Vec<usize>)> {
        let node = |(number, statement): (usize, &Statement)| {
            let (note, sources) = match statement.origin {
                Origin::Domain(variable) => (format!("the domain of {}", self.model.variables[variable].name), vec![]),
                Origin::Rule(rule) => (self.model.rules[rule].text.clone(), vec![]),
                Origin::From(a, b) => (format!("from {} and {}", a + 1, b + 1), vec![a, b]),
            };
            let style = if self.conclusions.contains(&number) { Style::Success } else { Style::Plain };
            (Node { note, ..Node::new(self.statement_text(number), style) }, sources)
        };
        self.statements.iter().enumerate().map(node).collect()
    }

    pub(crate) fn certificate(&self) -> Files {
        let mut certificate = Certificate::new();
        let clause = |certificate: &mut Certificate<_>, claims: &[Claim]| -> Vec<i64> {
            let literal = |&(variable, value, holds): &Claim| {
                certificate.literal((variable, value), holds, || self.model.claim_text((variable, value, true)))
            };
            claims.iter().map(literal).collect()
        };
        for statement in &self.statements {
            let literals = clause(&mut certificate, &statement.claims);
            match statement.origin {
                Origin::From(..) => certificate.files.add_derived(&literals),
                _ => certificate.files.add_premise(&literals),
            }
        }
        if self.conclusions.iter().all(|&number| !self.statements[number].claims.is_empty()) {
            let claims = self.conclusions.iter().flat_map(|&number| &self.statements[number].claims);
            let denials: Vec<Claim> = claims.map(|&(variable, value, holds)| (variable, value, !holds)).collect();
            let literals = clause(&mut certificate, &denials);
            certificate.files.add_premise(&literals);
        }
        certificate.files
    }
}
