//! The built-ins behind `call_with_depth_limit/3`. `compile/depth.rs` says how a body comes to call them.

use crate::compile::depth::{Depth, is_indirect, is_leaf};
use crate::db::{Marks, Purpose};
use crate::term::{Cell, atoms};
use crate::{Builtin, Machine, Res, builtin};

pub(crate) const BUILTINS: &[Builtin] = &[
    builtin!(
        Pure,
        "$reach_depth(+Caller, +State, -Level) is semidet",
        reach_depth,
        "Level is one below Caller, and within the limit of depth(Limit, Deepest). Deepest is raised for good."
    ),
    builtin!(
        Control,
        "$call_at_depth(:Goal, +Level, +State) is nondet",
        call_at_depth,
        "Calls a predicate whose Level has been reached."
    ),
    builtin!(
        Control,
        "$call_below(+Caller, +State, :Goal) is nondet",
        call_below,
        "Calls Goal one level below Caller."
    ),
];

/// The level below the caller's, unless that is past the limit.
#[inline]
fn level_below(m: &mut Machine, caller: Cell, state: Cell) -> Res<Option<Cell>> {
    let level = caller.as_small().and_then(|level| Cell::try_small(level + 1));
    let (Some(level), Some([limit, deepest])) = (level, m.stacks.heap.matches(state, atoms::DEPTH)) else {
        return Err(m.type_error("depth_limit", state));
    };
    if level.as_small() > deepest.as_small() {
        m.set_argument_permanently(state, 1, level);
    }
    Ok((level.as_small() <= limit.as_small()).then_some(level))
}

fn reach_depth(m: &mut Machine, [caller, state, level]: [Cell; 3]) -> Res<bool> {
    Ok(level_below(m, caller, state)?.is_some_and(|reached| m.unify(level, reached)))
}

fn call_at_depth(m: &mut Machine, [goal, level, state]: [Cell; 3]) -> Res<bool> {
    let (plain, module) = m.stacks.heap.strip_module(goal, m.context);
    let functor = m.expect_callable(plain)?;
    let Some(origin) = m.program.resolve(module, functor) else { return m.tail_call(plain, module) };
    m.registers[..functor.arity()].copy_from_slice(m.stacks.heap.args(plain));
    m.registers[functor.arity()..][..2].copy_from_slice(&[level, state]);
    m.qualify_arguments(origin, module);
    let variant = m.program.variant(origin, Purpose::CallAtDepth);
    m.jump = Some(m.burn_fuel_and_enter(variant));
    Ok(true)
}

fn call_below(m: &mut Machine, [caller, state, goal]: [Cell; 3]) -> Res<bool> {
    let (goal, module) = m.stacks.heap.strip_module(goal, m.context);
    let functor = m.expect_callable(goal)?;
    let depth = Depth { level: caller, state };
    let next = if is_indirect(functor) {
        let Some(direct) = direct_goal(m, goal, module)? else { return m.tail_call(goal, module) };
        m.stacks.heap.compound(atoms::CALL_BELOW, &[caller, state, direct])
    } else if is_leaf(functor) {
        let Some(level) = level_below(m, caller, state)? else { return Ok(false) };
        m.program.at_depth(&mut m.stacks.heap, goal, functor, module, Depth { level, ..depth })
    } else {
        m.on_heap(|heap, max_bytes| heap.check_body(goal, max_bytes))?;
        m.program.below_depth(&mut m.stacks.heap, goal, module, depth)
    };
    m.tail_call(next, atoms::SYSTEM)
}

/// The qualified goal that `call/N` or `phrase/2,3` stands for. `None` if calling it as it is raises an error.
fn direct_goal(m: &mut Machine, goal: Cell, module: crate::Atom) -> Res<Option<Cell>> {
    let heap = &m.stacks.heap;
    let (name, rest) = (heap.functor(goal).map(|functor| functor.name()), heap.args(goal)[1..].to_vec());
    let (first, module) = heap.strip_module(heap.arg(goal, 0), module);
    let direct = match name {
        Some(atoms::CALL) if first.is_callable() => m.on_heap(|heap, _| heap.extend_goal(first, &rest))?,
        Some(atoms::PHRASE) if !first.is_var() => {
            let after = rest.get(1).copied().unwrap_or(Cell::NIL);
            m.on_heap(|heap, max_bytes| heap.translate_grammar_body(first, rest[0], after, Marks::None, max_bytes))?
        }
        _ => return Ok(None),
    };
    Ok(Some(m.stacks.heap.compound(atoms::COLON, &[module.into(), direct])))
}
