//! Stored clauses.

use super::{Database, PredicateId};
use crate::shared::Shared;
use crate::term::{Atom, Cell, Flat};
use crate::vm::Pc;

/// A place in a source file. The file's atom is pinned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: Atom,
    pub line: u32,
}

pub struct Clause {
    /// The head and the body.
    pub term: Flat,
    pub predicate: PredicateId,
    pub location: Option<Location>,
    /// It was written with `=>`: its head matches only calls that are instances of it.
    pub single_sided: bool,
    /// The generation that added it; no two clauses of predicates have the same.
    pub born: u64,
    /// The generation that erased it, or `u64::MAX`.
    pub(super) died: std::cell::Cell<u64>,
    /// Its own code, for when a clause table and not the predicate's code selects it.
    pub(crate) code: std::cell::Cell<Option<Pc>>,
    /// The bytes of all the machine's clauses. An erased one counts for as long as anything holds it.
    total_bytes: Shared<std::cell::Cell<usize>>,
}

impl Drop for Clause {
    fn drop(&mut self) {
        self.total_bytes.update(|total| total - self.bytes());
    }
}

impl Clause {
    /// A clause of the database's present generation.
    pub(crate) fn new(term: Flat, predicate: PredicateId, location: Option<Location>, db: &Database) -> Clause {
        let (born, died, total_bytes) = (db.generation, u64::MAX.into(), db.clause_bytes.clone());
        total_bytes.update(|total| total + Clause::bytes_for(&term));
        Clause { term, predicate, location, single_sided: false, born, died, code: None.into(), total_bytes }
    }

    pub fn head(&self) -> Cell {
        self.term.root(0)
    }

    pub fn body(&self) -> Cell {
        self.term.root(1)
    }

    /// The arguments of the head, as parts of [`Clause::term`].
    pub fn arguments(&self) -> &[Cell] {
        self.term.args(self.head())
    }

    /// About what a clause takes, with its row in a table and its entries in two indexes.
    pub(super) fn bytes_for(term: &Flat) -> usize {
        const BOOKKEEPING: usize = 112;
        size_of::<Clause>() + BOOKKEEPING + size_of_val(term.cells()) + size_of_val(term.args(term.root(0)))
    }

    pub(super) fn bytes(&self) -> usize {
        Clause::bytes_for(&self.term)
    }

    pub fn is_erased(&self) -> bool {
        self.died.get() != u64::MAX
    }

    /// Ends the life of a clause that belongs to no predicate, so that its code can be reclaimed.
    pub(crate) fn discard(&self) {
        self.died.set(0);
    }
}
