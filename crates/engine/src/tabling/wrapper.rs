//! Wrapped predicates. Like a tabled one, each hands its clauses to a worker, and keeps one that may call that.

use crate::db::{Placement, PredicateId};
use crate::{Cell, Functor, Machine, Res, atoms};

/// A worker has the name of its predicate, and this after it.
const WORKER_SUFFIX: &str = " wrapped";

fn is_wrapped(m: &Machine, id: PredicateId) -> bool {
    m.program.db[id].worker.is_some() && !m.is_tabled(id)
}

pub(super) fn wrapped(m: &mut Machine, [head]: [Cell; 1]) -> Res<bool> {
    let (head, module) = m.stacks.heap.strip_module(head, m.context);
    let functor = m.expect_callable(head)?;
    Ok(m.program.own_predicate(module, functor).is_some_and(|id| is_wrapped(m, id)))
}

pub(super) fn wrap(m: &mut Machine, [qualified, original, body]: [Cell; 3]) -> Res<bool> {
    let id = m.declared_predicate(qualified)?;
    let (head, module) = m.stacks.heap.strip_module(qualified, m.context);
    let functor = m.program.db[id].functor;
    if m.is_tabled(id) || m.written_predicate(id) != id {
        let indicator = m.predicate_indicator(id);
        return Err(m.permission_error("wrap", "tabled_procedure", indicator));
    }
    let name = m.atom(&format!("{}{WORKER_SUFFIX}", m.program.atoms.text(functor.name())));
    let worker = m.predicate_to_define(module, Functor::new(name, functor.arity()))?;
    let call = m.renamed(head, name);
    if !m.unify(original, call) {
        return Ok(false);
    }
    let clause = m.stacks.heap.compound(atoms::NECK, &[head, body]);
    let (_, head, body) = m.split_clause(clause, module)?;
    if m.program.db[id].worker.take().is_some() {
        m.erase_clauses(id, |_| true);
    } else {
        m.hand_clauses_to(id, worker)?;
    }
    let stored = m.store_clause(id, head, body, Placement::Last, None, None);
    m.adopt_worker(id, worker);
    stored.map(|_| true)
}

pub(super) fn unwrap(m: &mut Machine, [head]: [Cell; 1]) -> Res<bool> {
    let id = m.declared_predicate(head)?;
    if is_wrapped(m, id) { m.untable(id).map(|()| true) } else { Ok(false) }
}
