//! Global variables and destructive assignment.

use crate::term::{Attributes, Cell, Tag, arguments_of};
use crate::{Builtin, Machine, Res, builtin};
use rustc_hash::FxHashSet;

pub const BUILTINS: &[Builtin] = &[
    builtin!(
        Pure,
        "setarg(+N, +Term, +Value) is semidet",
        setarg,
        "Replaces the Nth argument of Term, until backtracking."
    ),
    builtin!(
        Impure,
        "nb_setarg(+N, +Term, +Value) is semidet",
        nb_setarg,
        "Replaces the Nth argument of Term by a copy of Value, for good."
    ),
    builtin!(Impure, "nb_linkarg(+N, +Term, +Value) is semidet", nb_linkarg, "Like nb_setarg/3, without the copy."),
    builtin!(Impure, "b_setval(+Name, +Value) is det", b_setval, "Sets a global variable, until backtracking."),
    builtin!(
        Impure,
        "nb_setval(+Name, +Value) is det",
        nb_setval,
        "Sets a global variable to a copy of Value, for good."
    ),
    builtin!(Impure, "nb_linkval(+Name, +Value) is det", nb_linkval, "Like nb_setval/2, without the copy."),
    builtin!(Pure, "b_getval(+Name, -Value) is det", getval, "Value is the value of a global variable."),
    builtin!(Pure, "nb_getval(+Name, -Value) is det", getval, "Value is the value of a global variable."),
    builtin!(Pure, "$getval(+Name, -Value) is det", getval, "Like nb_getval/2, but never asks exception/3."),
    builtin!(Control, "nb_current(?Name, ?Value) is nondet", nb_current, "Name is a global variable with this Value."),
    builtin!(Impure, "nb_delete(+Name) is det", nb_delete, "Removes a global variable."),
];

/// What a global variable holds once backtracking has undone its only `b_setval/2`.
const NO_VALUE: Cell = crate::term::UNSET;

fn argument_address(m: &mut Machine, n: Cell, term: Cell) -> Res<Option<usize>> {
    let n = m.expect_count(n)?;
    if !term.is_compound() {
        return Err(m.type_error("compound", term));
    }
    Ok(n.checked_sub(1).and_then(|index| arguments_of(&m.stacks.heap.cells, term).nth(index)))
}

/// A variable that lives in the argument's own cell would follow every later assignment, so it is bound instead.
fn setarg(m: &mut Machine, [n, term, value]: [Cell; 3]) -> Res<bool> {
    let Some(address) = argument_address(m, n, term)? else { return Ok(false) };
    if m.stacks.heap.cells[address] == Cell::pointer(Tag::Ref, address) {
        return Ok(m.unify(m.stacks.heap.cells[address], value));
    }
    m.stacks.assign(address, value);
    Ok(true)
}

fn nb_setarg(m: &mut Machine, [n, term, value]: [Cell; 3]) -> Res<bool> {
    let copy = m.copy(value, Attributes::Keep)?;
    assign_argument(m, n, term, copy)
}

fn nb_linkarg(m: &mut Machine, [n, term, value]: [Cell; 3]) -> Res<bool> {
    settle(m, value);
    assign_argument(m, n, term, value)
}

/// A new term may refer to a variable that was already bound when the term was built. This puts the value there, so that
/// the term keeps it after backtracking. Linking makes the term old, so no cell is visited for two links.
fn settle(m: &mut Machine, term: Cell) {
    let (heap, first_new) = (&mut m.stacks.heap, m.stacks.boundary);
    let is_new = |part: &Cell| part.is_compound() && part.address() >= first_new;
    let (mut pending, mut seen) = (Vec::from_iter(Some(term).filter(is_new)), FxHashSet::default());
    while let Some(compound) = pending.pop() {
        for address in arguments_of(&heap.cells, compound) {
            let value = heap.deref(heap.cells[address]);
            heap.cells[address] = value;
            if is_new(&value) && seen.insert(value) {
                pending.push(value);
            }
        }
    }
}

fn assign_argument(m: &mut Machine, n: Cell, term: Cell, value: Cell) -> Res<bool> {
    Ok(argument_address(m, n, term)?.map(|address| m.stacks.assign_permanently(address, value)).is_some())
}

/// The address of the heap cell that holds a global variable's value.
fn home_of(m: &mut Machine, name: crate::Atom) -> usize {
    if let Some(home) = m.stacks.globals.get(&name) {
        return home.address();
    }
    let home = m.stacks.heap.pair(NO_VALUE, Cell::NIL);
    m.stacks.freeze_heap();
    m.stacks.globals.insert(name, home);
    home.address()
}

fn b_setval(m: &mut Machine, [name, value]: [Cell; 2]) -> Res<bool> {
    let name = m.expect_atom(name)?;
    m.set_global(name, value);
    Ok(true)
}

fn nb_setval(m: &mut Machine, [name, value]: [Cell; 2]) -> Res<bool> {
    let name = m.expect_atom(name)?;
    let (home, copy) = (home_of(m, name), m.copy(value, Attributes::Keep)?);
    m.stacks.assign_permanently(home, copy);
    Ok(true)
}

fn nb_linkval(m: &mut Machine, [name, value]: [Cell; 2]) -> Res<bool> {
    let name = m.expect_atom(name)?;
    settle(m, value);
    let home = home_of(m, name);
    m.stacks.assign_permanently(home, value);
    Ok(true)
}

fn value_of(m: &Machine, name: crate::Atom) -> Option<Cell> {
    Some(m.stacks.heap.arg(*m.stacks.globals.get(&name)?, 0)).filter(|&value| value != NO_VALUE)
}

fn getval(m: &mut Machine, [name, value]: [Cell; 2]) -> Res<bool> {
    let key = m.expect_atom(name)?;
    let found = value_of(m, key).ok_or_else(|| m.existence_error("variable", name))?;
    Ok(m.unify(value, found))
}

fn nb_current(m: &mut Machine, [name, value]: [Cell; 2]) -> Res<bool> {
    if !name.is_var() {
        let found = name.as_atom().and_then(|name| value_of(m, name));
        return Ok(found.is_some_and(|found| m.unify(value, found)));
    }
    let names: Vec<_> = m.stacks.globals.keys().copied().collect();
    let pairs: Vec<_> = names
        .into_iter()
        .filter_map(|name| value_of(m, name).map(|value| m.stacks.heap.pair(name.into(), value)))
        .collect();
    let wanted = m.stacks.heap.pair(name, value);
    m.unify_each(wanted, pairs)
}

fn nb_delete(m: &mut Machine, [name]: [Cell; 1]) -> Res<bool> {
    let name = m.expect_atom(name)?;
    m.stacks.globals.remove(&name);
    Ok(true)
}

impl Machine {
    /// `nb_current/2`.
    pub(crate) fn global(&mut self, name: &str) -> Option<Cell> {
        let name = self.atom(name);
        value_of(self, name)
    }

    /// `b_setval/2`.
    pub(crate) fn set_global(&mut self, name: crate::Atom, value: Cell) {
        let home = home_of(self, name);
        self.stacks.assign(home, value);
    }

    /// Adds a variable to the list in the global that `call_residue_vars/2` keeps, if there is such a list.
    #[cold]
    pub(crate) fn note_attributed(&mut self, var: Cell) {
        let name = self.atom("$residue");
        if let Some(known) = value_of(self, name).filter(|&known| known != crate::atoms::FALSE.into()) {
            let more = self.stacks.heap.pair(var, known);
            self.set_global(name, more);
        }
    }
}
