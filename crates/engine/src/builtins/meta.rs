//! Calling goals that are put together at run time: grammar bodies, and closures with a list of arguments.

use crate::db::Marks;
use crate::term::{Cell, Tag};
use crate::{Builtin, Machine, Res, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin!(Control, "phrase(:Body, ?List) is nondet", phrase, "The grammar Body describes the whole of List."),
    builtin!(
        Control,
        "phrase(:Body, ?List, ?Rest) is nondet",
        phrase_with_rest,
        "The grammar Body describes the start of List, before Rest."
    ),
    builtin!(
        Control,
        "call_dcg(:Body, ?Before, ?After) is nondet",
        call_dcg,
        "Like phrase/3, for states that need not be lists."
    ),
    builtin!(Control, "apply(:Closure, +Arguments) is nondet", apply, "Calls Closure with further Arguments."),
    builtin!(Pure, "$unify(?A, ?B) is semidet", |m, [a, b]| Ok(m.unify(a, b)), "=/2 under the flag occurs_check."),
    builtin!(Pure, "context_module(-Module) is det", context_module, "Module is the one in which this goal is called."),
];

fn phrase(m: &mut Machine, [body, list]: [Cell; 2]) -> Res<bool> {
    phrase_with_rest(m, [body, list, Cell::NIL])
}

/// Only the first cell of each list is checked, so that a call takes constant time.
fn phrase_with_rest(m: &mut Machine, [body, list, rest]: [Cell; 3]) -> Res<bool> {
    match [list, rest].into_iter().find(|&list| !list.is_var() && list != Cell::NIL && list.tag() != Tag::List) {
        Some(other) => Err(m.type_error("list", other)),
        None => call_dcg(m, [body, list, rest]),
    }
}

fn call_dcg(m: &mut Machine, [body, before, after]: [Cell; 3]) -> Res<bool> {
    let (body, module) = m.stacks.heap.strip_module(body, m.context);
    if body.is_var() {
        return Err(m.instantiation_error());
    }
    let goal = m.on_heap(|heap, max_bytes| heap.translate_grammar_body(body, before, after, Marks::None, max_bytes))?;
    m.tail_call(goal, module)
}

fn apply(m: &mut Machine, [closure, arguments]: [Cell; 2]) -> Res<bool> {
    let (closure, module) = m.stacks.heap.strip_module(closure, m.context);
    let extra = m.expect_list(arguments)?;
    let goal = m.on_heap(|heap, _| heap.extend_goal(closure, &extra))?;
    m.tail_call(goal, module)
}

fn context_module(m: &mut Machine, [module]: [Cell; 1]) -> Res<bool> {
    Ok(m.unify(module, m.context.into()))
}
