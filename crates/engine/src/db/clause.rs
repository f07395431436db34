//! Stored clauses.

use super::{PredicateId, Purpose, Written};
use crate::shared::Shared;
use crate::term::{Atom, Cell, Flat};
use crate::vm::Pc;

/// A place in a source file. The file's atom is pinned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: Atom,
    pub line: u32,
}

/// Names a clause, whether it lives or not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ClauseId {
    pub predicate: PredicateId,
    /// The generation that added it; no two clauses of predicates have the same.
    pub born: u64,
}

/// The bytes of all the program's clauses and their tables. Each adds itself, and takes itself off when it is dropped.
pub(super) type ByteCount = Shared<std::cell::Cell<usize>>;

pub struct Clause {
    /// The head and the body.
    pub term: Flat,
    pub predicate: PredicateId,
    pub location: Option<Location>,
    /// It was written with `=>`: its head matches only calls that are instances of it.
    pub single_sided: bool,
    written: Option<Box<Written>>,
    is_discarded: std::cell::Cell<bool>,
    /// Its own code, for when a clause table and not the predicate's code selects it.
    code: std::cell::Cell<Option<Pc>>,
    /// The same for a call under a depth limit.
    code_at_depth: std::cell::Cell<Option<Pc>>,
    total_bytes: ByteCount,
}

impl Drop for Clause {
    fn drop(&mut self) {
        let written_bytes = self.written().map_or(0, Written::bytes);
        self.total_bytes.update(|total| total - Clause::bytes_for(&self.term) - written_bytes);
    }
}

impl Clause {
    pub(super) fn new(term: Flat, predicate: PredicateId, location: Option<Location>, bytes: &ByteCount) -> Clause {
        bytes.update(|total| total + Clause::bytes_for(&term));
        Clause {
            term,
            predicate,
            location,
            single_sided: false,
            written: None,
            is_discarded: false.into(),
            code: None.into(),
            code_at_depth: None.into(),
            total_bytes: bytes.clone(),
        }
    }

    pub(super) fn written_as(mut self, written: Option<Box<Written>>) -> Clause {
        self.written = written;
        self.total_bytes.update(|total| total + self.written().map_or(0, Written::bytes));
        self
    }

    pub(crate) fn written(&self) -> Option<&Written> {
        self.written.as_deref()
    }

    pub(crate) fn copy_of_written(&self) -> Option<Box<Written>> {
        self.written.clone()
    }

    pub(crate) fn grammar_rule(&self) -> Option<&Flat> {
        self.written()?.grammar_rule.as_ref()
    }

    /// A clause to compile in place of this one.
    pub(crate) fn rewritten_as(&self, term: Flat) -> Clause {
        let mut rewritten = Clause::new(term, self.predicate, self.location, &self.total_bytes);
        rewritten.single_sided = self.single_sided;
        rewritten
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

    /// About what a clause takes, beside its row in a table.
    pub(super) fn bytes_for(term: &Flat) -> usize {
        /// The counts of its owners, and the headers of its two allocations.
        const BOOKKEEPING: usize = 48;
        size_of::<Clause>() + BOOKKEEPING + size_of_val(term.cells())
    }

    pub(crate) fn is_discarded(&self) -> bool {
        self.is_discarded.get()
    }

    /// No new call will find it, so its code can be reclaimed.
    pub(crate) fn discard(&self) {
        self.is_discarded.set(true);
    }

    /// Takes back [`Clause::discard`]. Code that has been reclaimed is made again at the next call.
    pub(super) fn revive(&self) {
        self.is_discarded.set(false);
    }

    #[inline]
    pub(crate) fn code_for(&self, purpose: Purpose) -> &std::cell::Cell<Option<Pc>> {
        if purpose == Purpose::Call { &self.code } else { &self.code_at_depth }
    }

    pub(crate) fn forget_code(&self) {
        self.code.set(None);
        self.code_at_depth.set(None);
    }
}
