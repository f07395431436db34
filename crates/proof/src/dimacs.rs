//! Clauses as DIMACS and DRAT, for the checkers of SAT solvers.

use crate::render::printable;
use rustc_hash::FxHashMap;
use std::fmt::Write;
use std::hash::Hash;

/// The two files in the making. An `Atom` is what a Boolean variable stands for.
pub(crate) struct Certificate<Atom> {
    numbers: FxHashMap<Atom, usize>,
    pub files: Files,
}

#[derive(Default)]
pub(crate) struct Files {
    legend: String,
    premises: String,
    derived: String,
    variable_count: usize,
    premise_count: usize,
}

impl<Atom: Hash + Eq> Certificate<Atom> {
    pub fn new() -> Self {
        Certificate { numbers: FxHashMap::default(), files: Files::default() }
    }

    /// The literal that says whether an atom holds.
    pub fn literal(&mut self, atom: Atom, holds: bool, text: impl FnOnce() -> String) -> i64 {
        let number = *self.numbers.entry(atom).or_insert_with(|| {
            self.files.variable_count += 1;
            _ = writeln!(self.files.legend, "c {} {}", self.files.variable_count, text().escape_default());
            self.files.variable_count
        });
        if holds { number as i64 } else { -(number as i64) }
    }
}

fn write_clause(out: &mut String, literals: &[i64]) {
    literals.iter().for_each(|literal| _ = write!(out, "{literal} "));
    out.push_str("0\n");
}

impl Files {
    pub fn add_premise(&mut self, literals: &[i64]) {
        self.premise_count += 1;
        write_clause(&mut self.premises, literals);
    }

    pub fn add_derived(&mut self, literals: &[i64]) {
        write_clause(&mut self.derived, literals);
    }

    pub fn finish(self, limits: &[String]) -> (String, String) {
        let Files { legend, premises, derived, variable_count, premise_count } = self;
        let remarks: String = limits.iter().map(|limit| format!("c {}\n", printable(limit))).collect();
        (format!("{remarks}{legend}p cnf {variable_count} {premise_count}\n{premises}"), derived + "0\n")
    }
}
