//! Stored clauses.

use super::PredicateId;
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
}

impl Clause {
    pub(crate) fn new(term: Flat, predicate: PredicateId, location: Option<Location>, born: u64) -> Clause {
        Clause { term, predicate, location, single_sided: false, born, died: u64::MAX.into(), code: None.into() }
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

    pub(super) fn bytes(&self) -> usize {
        size_of::<Clause>() + size_of_val(self.term.cells())
    }

    pub fn is_erased(&self) -> bool {
        self.died.get() != u64::MAX
    }

    /// Ends the life of a clause that belongs to no predicate, so that its code can be reclaimed.
    pub(crate) fn discard(&self) {
        self.died.set(0);
    }
}
