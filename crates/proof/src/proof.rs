//! Proofs by resolution, and their files.

use crate::{Claim, Model};
use serde::{Deserialize, Serialize};
use std::fmt::Write;

const FORMAT: &str = "ponens-proof";
const VERSION: u64 = 1;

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

#[derive(Serialize)]
struct File<'a> {
    format: &'a str,
    version: u64,
    #[serde(flatten)]
    proof: &'a Proof,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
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

    pub fn statement_text(&self, number: usize) -> String {
        let claims: Vec<String> =
            self.statements[number].claims.iter().map(|&claim| self.model.claim_text(claim)).collect();
        if claims.is_empty() { "false".into() } else { claims.join(" or ") }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&File { format: FORMAT, version: VERSION, proof: self }).expect("it has no maps") + "\n"
    }

    /// Reads a file. It must be [checked](crate::check) before anything else is done with it.
    pub fn from_json(text: &str) -> Result<Proof, String> {
        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str(text).map_err(|error| format!("this is not a proof: {error}"))? {
            Header { format, .. } if format != FORMAT => Err(format!("this is not a proof: its format is {format:?}")),
            Header { version: VERSION, .. } => {
                serde_json::from_str(text).map_err(|error| format!("the proof is malformed: {error}"))
            }
            Header { version, .. } => {
                Err(format!("the proof has version {version}, and this Ponens reads version {VERSION}"))
            }
        }
    }

    /// The premises, with a clause that denies the conclusions, as DIMACS; and a refutation of that, as DRAT.
    pub fn to_dimacs_and_drat(&self) -> (String, String) {
        let mut numbers = rustc_hash::FxHashMap::default();
        let (mut legend, mut clauses, mut drat, mut count) = (String::new(), String::new(), String::new(), 0);
        for limit in &self.model.limits {
            _ = writeln!(legend, "c {}", crate::render::printable(limit));
        }
        let mut line = |claims: &mut dyn Iterator<Item = Claim>| {
            let literal = |(variable, value, holds): Claim| {
                let next = numbers.len() + 1;
                let number = *numbers.entry((variable, value)).or_insert_with(|| {
                    _ = writeln!(
                        legend,
                        "c {next} {}",
                        self.model.claim_text((variable, value, true)).escape_default()
                    );
                    next
                });
                format!("{}{number} ", if holds { "" } else { "-" })
            };
            claims.map(literal).collect::<String>() + "0\n"
        };
        for statement in &self.statements {
            let is_premise = !matches!(statement.origin, Origin::From(..));
            count += usize::from(is_premise);
            *(if is_premise { &mut clauses } else { &mut drat }) += &line(&mut statement.claims.iter().copied());
        }
        if self.conclusions.iter().all(|&number| !self.statements[number].claims.is_empty()) {
            let claims = self.conclusions.iter().flat_map(|&number| &self.statements[number].claims);
            clauses += &line(&mut claims.map(|&(variable, value, holds)| (variable, value, !holds)));
            count += 1;
        }
        (format!("{legend}p cnf {} {count}\n{clauses}", numbers.len()), drat + "0\n")
    }
}
