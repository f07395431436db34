//! The built-in predicates that are written in Rust, one topic a file.
//!
//! A built-in is a function of the machine and an array of dereferenced arguments, listed in its file's `BUILTINS`
//! with [`builtin!`](crate::builtin). Names that start with `$` serve the system library and are not for programs.

mod abridge;
mod attributes;
mod bags;
mod control;
mod cycles;
mod database;
mod dicts;
mod globals;
mod hashes;
mod inventory;
mod lambdas;
mod lists;
mod meta;
mod numbers;
pub mod options;
mod order;
mod sets;
mod system;
mod terms;
pub mod text;
mod tries;
mod types;
mod unification;
mod variables;

use crate::{Builtin, Cell, Machine, Res};

pub(crate) const ALL: &[&[&[Builtin]]] = &[
    CORE,
    numbers::BUILTINS,
    system::BUILTINS,
    text::BUILTINS,
    crate::io::BUILTINS,
    crate::load::BUILTINS,
    crate::threads::BUILTINS,
];

const CORE: &[&[Builtin]] = &[
    abridge::BUILTINS,
    attributes::BUILTINS,
    bags::BUILTINS,
    control::BUILTINS,
    cycles::BUILTINS,
    database::BUILTINS,
    dicts::BUILTINS,
    globals::BUILTINS,
    hashes::BUILTINS,
    inventory::BUILTINS,
    lambdas::BUILTINS,
    lists::BUILTINS,
    meta::BUILTINS,
    order::BUILTINS,
    sets::BUILTINS,
    terms::BUILTINS,
    tries::BUILTINS,
    types::BUILTINS,
    unification::BUILTINS,
    variables::BUILTINS,
    crate::db::transaction::BUILTINS,
    crate::environment::BUILTINS,
    crate::profiler::BUILTINS,
    crate::engines::BUILTINS,
    crate::tabling::BUILTINS,
    crate::vm::continuation::BUILTINS,
    crate::vm::declared::BUILTINS,
    crate::vm::depth::BUILTINS,
    crate::vm::interpreted::BUILTINS,
    crate::vm::watch::BUILTINS,
    crate::vm::native::BUILTINS,
];

impl Machine {
    /// For a built-in with [`Effect::Control`]: unifies `term` with each of `answers` in turn.
    pub fn unify_each(&mut self, term: Cell, answers: impl IntoIterator<Item = Cell>) -> Res<bool> {
        let answers = self.stacks.heap.list(answers);
        unify_next(self, &[term, answers])
    }
}

fn unify_next(machine: &mut Machine, state: &[Cell]) -> Res<bool> {
    let term = state[0];
    let next_match = |machine: &mut Machine, mut answers: Cell| loop {
        let crate::View::Pair(answer, rest) = machine.stacks.heap.view(answers) else { return None };
        if machine.can_unify(term, answer) {
            return Some((answer, answers, rest));
        }
        answers = rest;
    };
    let Some((answer, _, rest)) = next_match(machine, state[1]) else { return Ok(false) };
    if let Some((_, others, _)) = next_match(machine, rest) {
        machine.stacks.retry_with(unify_next, &[term, others]);
    }
    Ok(machine.unify(term, answer))
}
