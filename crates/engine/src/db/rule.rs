//! Rules with single-sided unification: `Head, Guard => Body`.
//!
//! One is stored as the clause `Head :- Guard, !, Body`, marked so that its head is matched without binding the call.
//! On its way to the store, the mark is a wrapper around the body.

use super::{Clause, Predicate, PredicateId};
use crate::shared::Shared;
use crate::term::{Atom, Cell, atoms};
use crate::{Machine, Res};

impl Machine {
    /// [`Machine::split_clause`] for `left => body`.
    pub(super) fn split_rule(&mut self, left: Cell, body: Cell, module: Atom) -> Res<(Atom, Cell, Cell)> {
        let [head, guard] = self.heap.matches(left, atoms::COMMA).unwrap_or([left, Cell::TRUE]);
        let committed = self.heap.compound(atoms::COMMA, &[atoms::CUT.into(), body]);
        let guarded = self.heap.compound(atoms::COMMA, &[guard, committed]);
        let clause = self.heap.compound(atoms::NECK, &[head, guarded]);
        let (module, head, body) = self.split_clause(clause, module)?;
        Ok((module, head, self.heap.compound(atoms::SINGLE_SIDED, &[body])))
    }

    /// For a call through the clause table, whose arguments are in the registers: pushes the choice point that raises
    /// the error, unless a rule's cut removes it.
    #[cold]
    pub(crate) fn prepare_for_no_matching_rule(&mut self, id: PredicateId) {
        let Predicate { module, functor, .. } = self.db[id];
        let goal = self.heap.callable(functor.name(), &self.registers[..functor.arity()]);
        let complaint = self.heap.compound(atoms::NO_MATCHING_RULE, &[goal]);
        let complaint = self.qualify(complaint, module);
        self.retry_with(|m, saved| m.tail_call(saved[0], atoms::SYSTEM), &[complaint]);
    }

    /// The clause that follows a predicate's rules, and raises the error for a call that none of them matches.
    pub(crate) fn no_matching_rule_clause(&mut self, id: PredicateId) -> Res<Shared<Clause>> {
        let functor = self.db[id].functor;
        let head = if functor.arity() == 0 { functor.name().into() } else { self.heap.skeleton(functor) };
        let body = self.heap.compound(atoms::NO_MATCHING_RULE, &[head]);
        Ok(Shared::new(Clause::new(self.flatten(&[head, body])?, id, None, &self.db)))
    }
}
