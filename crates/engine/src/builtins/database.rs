//! Adding, inspecting and removing clauses.

use crate::db::{Placement, PredicateId, Purpose};
use crate::term::{Atom, Cell, atoms};
use crate::{Builtin, Machine, Res, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin!(Impure, "assert(:Clause) is det", assertz, "The same as assertz/1."),
    builtin!(Impure, "asserta(:Clause) is det", asserta, "Adds Clause before the others of its dynamic predicate."),
    builtin!(Impure, "assertz(:Clause) is det", assertz, "Adds Clause after the others of its dynamic predicate."),
    builtin!(
        Control,
        "clause(:Head, ?Body) is nondet",
        clause,
        "Head :- Body unifies with a clause; a fact's body is true."
    ),
    builtin!(Control, "retract(:Clause) is nondet", retract, "Erases a clause that unifies with Clause."),
    builtin!(
        Impure,
        "$make_dynamic(:Head) is det",
        make_dynamic,
        "Checks that Head's predicate is dynamic, or makes it so."
    ),
];

fn asserta(m: &mut Machine, [clause]: [Cell; 1]) -> Res<bool> {
    m.assert(clause, m.context, Placement::First).map(|_| true)
}

fn assertz(m: &mut Machine, [clause]: [Cell; 1]) -> Res<bool> {
    m.assert(clause, m.context, Placement::Last).map(|_| true)
}

/// The plain head, and its predicate if that is defined.
fn predicate_of(m: &mut Machine, head: Cell, module: Atom) -> Res<(Cell, Option<PredicateId>)> {
    let (head, module) = m.strip_module(head, module);
    let functor = m.expect_callable(head)?;
    Ok((head, m.resolve(module, functor)))
}

fn clause(m: &mut Machine, [head, body]: [Cell; 2]) -> Res<bool> {
    let (head, found) = predicate_of(m, head, m.context)?;
    if !body.is_var() {
        m.expect_callable(body)?;
    }
    let Some(id) = found else { return Ok(false) };
    let predicate = &m.db[id];
    if !predicate.dynamic
        && (predicate.builtin.is_some() || m.flags.iso || (predicate.is_shipped() && m.is_protected(predicate.functor)))
    {
        let indicator = m.predicate_indicator(id);
        return Err(m.permission_error("access", "private_procedure", indicator));
    }
    m.search_clauses(id, head, body, Purpose::Inspect)
}

fn retract(m: &mut Machine, [clause]: [Cell; 1]) -> Res<bool> {
    let (clause, module) = m.strip_module(clause, m.context);
    let [head, body] = m.heap.matches(clause, atoms::NECK).unwrap_or([clause, Cell::TRUE]);
    let (head, Some(id)) = predicate_of(m, head, module)? else { return Ok(false) };
    if !m.db[id].dynamic {
        let indicator = m.predicate_indicator(id);
        return Err(m.permission_error("modify", "static_procedure", indicator));
    }
    m.search_clauses(id, head, body, Purpose::Retract)
}

fn make_dynamic(m: &mut Machine, [head]: [Cell; 1]) -> Res<bool> {
    let (head, module) = m.strip_module(head, m.context);
    let functor = m.expect_callable(head)?;
    m.predicate_to_modify(module, functor).map(|_| true)
}
