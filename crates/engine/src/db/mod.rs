//! The database: modules, predicates and clauses.

mod body;
mod clause;
mod copy;
mod grammar;
mod index;
mod key;
mod library;
mod module;
mod predicate;
mod reference;
mod rows;
mod rule;
mod search;
mod table;
pub(crate) mod transaction;
mod unlink;
mod update;
mod written;

pub(crate) use body::is_control;
pub use clause::{Clause, ClauseId, Location};
pub(crate) use grammar::Marks;
pub use key::Key;
pub use module::Module;
pub(crate) use predicate::Variant;
pub use predicate::{MetaArg, Predicate, PredicateId};
pub(crate) use rows::Row;
pub(crate) use search::{Cursor, Purpose};
pub(crate) use table::{Census, Found, Position, SharedTable, Table};
pub use update::Placement;
pub(crate) use written::Written;

use crate::shared::Shared;
use crate::term::{Atom, Flat, Functor, atoms};
use ponens_image::Image;
use ponens_syntax::OperatorTable;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::{Index, IndexMut};

pub struct Database {
    pub image: &'static Image,
    /// Predicates are never removed, so an id stays valid; an abolished one is just undefined.
    predicates: Vec<Predicate>,
    by_name: FxHashMap<(Atom, Functor), PredicateId>,
    modules: FxHashMap<Atom, Module>,
    /// What a name means in a module, as far as it was asked.
    resolved: FxHashMap<(Atom, Functor), PredicateId>,
    /// The functors that have been resolved to another module's predicate, which a new definition may shadow.
    borrowed: FxHashSet<Functor>,
    /// Counts changes to clauses. A call sees the clauses of the generation in which it started.
    generation: u64,
    clause_bytes: clause::ByteCount,
    /// What the operators that programs have declared take.
    pub(crate) operator_bytes: usize,
    /// Counts the changes to the operators that any module sees.
    pub(crate) operator_changes: u64,
    /// The predicates named `goal_expansion`, as every query asks whether one has clauses.
    pub(crate) goal_expansions: Vec<PredicateId>,
    /// A goal has been checked for leaving no choice point.
    pub(crate) checks_determinism: bool,
    references: reference::References,
    transactions: transaction::Transactions,
    /// Set in every thread but the main one.
    pub(crate) usage: Option<std::sync::Arc<crate::threads::Usage>>,
    /// What this thread has looked up after the main one changed it, until that is reported.
    pub(crate) outdated: Option<Functor>,
}

impl Database {
    pub(crate) fn new(image: &'static Image, iso: bool) -> Database {
        let operators = if iso { OperatorTable::iso() } else { OperatorTable::standard() };
        let modules = [(atoms::SYSTEM, Module { operators, ..Module::default() }), (atoms::USER, Module::default())];
        Database {
            image,
            predicates: Vec::with_capacity(1024),
            by_name: FxHashMap::with_capacity_and_hasher(1024, Default::default()),
            modules: modules.into_iter().collect(),
            resolved: FxHashMap::default(),
            borrowed: FxHashSet::default(),
            generation: 1,
            clause_bytes: Shared::default(),
            operator_bytes: 0,
            operator_changes: 0,
            goal_expansions: Vec::new(),
            checks_determinism: false,
            references: Default::default(),
            transactions: Default::default(),
            usage: None,
            outdated: None,
        }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// About what the clauses, operators, predicates and modules take.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        /// With its link, an empty clause table, and its entry by name.
        const PREDICATE: usize = size_of::<Predicate>() + size_of::<crate::vm::Link>() + size_of::<Table>() + 64;
        /// A hash map that grows holds its old and its new entries for a moment.
        const MODULE: usize = 2 * size_of::<(Atom, Module)>();
        const RESOLUTION: usize = 2 * size_of::<((Atom, Functor), PredicateId)>();
        let names = self.modules.capacity() * MODULE + self.resolved.capacity() * RESOLUTION;
        self.clause_bytes.get() + self.operator_bytes + self.predicates.len() * PREDICATE + names
    }

    /// A clause that belongs to no table.
    pub(crate) fn loose_clause(&self, term: Flat, predicate: PredicateId) -> Shared<Clause> {
        Shared::new(Clause::new(term, predicate, None, &self.clause_bytes))
    }

    /// Every predicate that has been defined, linked or called so far, oldest first.
    pub fn predicates(&self) -> impl Iterator<Item = &Predicate> {
        self.predicates.iter()
    }

    pub fn modules(&self) -> impl Iterator<Item = (Atom, &Module)> {
        self.modules.iter().map(|(&name, module)| (name, module))
    }

    /// Lets go of erased clauses, except those that a running call still sees. Indexes must then be built again.
    pub(crate) fn drop_erased_clauses(&mut self) {
        self.forget_references_to_erased_clauses();
        for table in self.predicates.iter_mut().filter_map(|predicate| predicate.table.as_mut()) {
            let compacted = table.borrow().compacted();
            if let Some(compacted) = compacted {
                *table = compacted;
            }
        }
    }

    /// Traces the tables of the predicates, and the replaced ones that cursors still hold.
    pub(crate) fn trace_atoms<'a>(&'a self, cursors: impl Iterator<Item = &'a Cursor>, keep: &mut dyn FnMut(Atom)) {
        let mut traced = FxHashSet::default();
        let current = self.predicates.iter().filter_map(|predicate| predicate.table.as_ref());
        for table in current.chain(cursors.map(|cursor| &cursor.table)) {
            if traced.insert(Shared::as_ptr(table)) {
                table.borrow().trace_atoms(keep);
            }
        }
    }
}

impl Index<PredicateId> for Database {
    type Output = Predicate;

    fn index(&self, id: PredicateId) -> &Predicate {
        &self.predicates[id.0 as usize]
    }
}

impl IndexMut<PredicateId> for Database {
    fn index_mut(&mut self, id: PredicateId) -> &mut Predicate {
        &mut self.predicates[id.0 as usize]
    }
}
