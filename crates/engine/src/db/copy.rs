//! A copy of the database for another thread. It shares no `Shared` value with the original.

use super::clause::ByteCount;
use super::{Database, Predicate};
use crate::vm::Link;

impl Predicate {
    fn copy_for_thread(&self, total_bytes: &ByteCount, is_thread_local: bool) -> Predicate {
        Predicate {
            meta: self.meta.as_ref().map(|specifiers| specifiers.iter().copied().collect()),
            variants: self.variants.clone(),
            table: self.table.as_ref().filter(|_| !is_thread_local).map(|table| table.borrow().copied(total_bytes)),
            link: Link::new(self.id),
            ..*self
        }
    }
}

impl Database {
    /// Predicates that are `thread_local` start without clauses.
    pub(crate) fn copy_for_thread(&self) -> Database {
        let clause_bytes = ByteCount::default();
        // The clause of a tabled predicate only calls its worker.
        let copy = |own: &Predicate| own.copy_for_thread(&clause_bytes, own.thread_local && own.worker.is_none());
        Database {
            predicates: self.predicates.iter().map(copy).collect(),
            by_name: self.by_name.clone(),
            goal_expansions: self.goal_expansions.clone(),
            modules: self.modules.clone(),
            resolved: Default::default(),
            borrowed: self.borrowed.clone(),
            clause_bytes,
            references: self.references.clone(),
            transactions: Default::default(),
            usage: None,
            outdated: None,
            ..*self
        }
    }
}
