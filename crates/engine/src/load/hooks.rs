//! Finds the program's expansion rules, for `library/system/expansion.pl`.

use crate::{Atom, Builtin, Cell, Functor, Machine, Res, atoms, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin!(
        Pure,
        "$hooks(+Name, -Hooks) is det",
        hooks,
        "Module-Arities for each module, nearest to the source module first, with clauses of Name/4 or Name/2."
    ),
    builtin!(
        Test,
        "$expands_goals is semidet",
        |m, []| Ok(any_module_expands_goals(m)),
        "Some module has clauses of goal_expansion."
    ),
];

pub(super) const NAMES: [&str; 2] = ["term_expansion", "goal_expansion"];

/// Those of a hook's arities that have clauses in the module itself, in the order in which they are tried.
fn arities(m: &mut Machine, module: Atom, hook: Atom) -> Vec<usize> {
    let has_clauses = |&arity: &usize| {
        m.program.own_predicate(module, Functor::new(hook, arity)).is_some_and(|id| m.program.db[id].clause_count() > 0)
    };
    [4, 2].into_iter().filter(has_clauses).collect()
}

/// Whether the source module sees clauses of a hook.
pub(super) fn has_hook(m: &mut Machine, hook: Atom) -> bool {
    m.program.db.ancestry(m.sources.module).any(|module| !arities(m, module, hook).is_empty())
}

/// A qualified goal is expanded by the rules of its own module.
pub(super) fn any_module_expands_goals(m: &Machine) -> bool {
    let db = &m.program.db;
    db.goal_expansions.iter().any(|&id| db[id].clause_count() > 0 && !db[id].is_shipped())
}

fn hooks(m: &mut Machine, [name, hooks]: [Cell; 2]) -> Res<bool> {
    let (name, mut found) = (m.expect_atom(name)?, Vec::new());
    for module in m.program.db.ancestry(m.sources.module) {
        let defined = arities(m, module, name);
        if !defined.is_empty() {
            let defined = m.stacks.heap.list(defined.into_iter().map(Cell::count));
            found.push(m.stacks.heap.compound(atoms::MINUS, &[module.into(), defined]));
        }
    }
    let found = m.stacks.heap.list(found);
    Ok(m.unify(hooks, found))
}
