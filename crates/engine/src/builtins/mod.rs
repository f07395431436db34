//! The built-in predicates that are written in Rust, one topic a file.
//!
//! A built-in is a function of the machine and an array of dereferenced arguments, listed in its file's `BUILTINS`
//! with [`builtin!`](crate::builtin). Names that start with `$` serve the system library and are not for programs.

mod attributes;
mod bags;
mod control;
mod cycles;
mod database;
mod globals;
mod hashes;
mod lists;
mod meta;
mod numbers;
pub(crate) mod options;
mod order;
mod system;
mod terms;
pub mod text;
mod types;
mod unification;
mod variables;

pub(crate) use bags::Bags;
pub use types::TypeTest;

use crate::{Cell, Machine, Res};

pub(crate) const ALL: &[&[&[Builtin]]] =
    &[CORE, numbers::BUILTINS, system::BUILTINS, text::BUILTINS, crate::io::BUILTINS, crate::load::BUILTINS];

const CORE: &[&[Builtin]] = &[
    attributes::BUILTINS,
    bags::BUILTINS,
    control::BUILTINS,
    cycles::BUILTINS,
    database::BUILTINS,
    globals::BUILTINS,
    hashes::BUILTINS,
    lists::BUILTINS,
    meta::BUILTINS,
    order::BUILTINS,
    terms::BUILTINS,
    types::BUILTINS,
    unification::BUILTINS,
    variables::BUILTINS,
    crate::tabling::BUILTINS,
    crate::vm::continuation::BUILTINS,
    crate::vm::declared::BUILTINS,
    crate::vm::native::BUILTINS,
];

/// A built-in with more arguments must have [`Effect::Control`].
pub const MAX_INLINE_ARITY: usize = 8;

/// What a built-in may do. All but `Control` are called in line: they answer at most once, and no collection happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Only looks at terms.
    Test,
    /// May bind variables, but does nothing that backtracking would not undo.
    Pure,
    /// May have lasting effects.
    Impure,
    /// May also use [`Machine::retry_with`] and [`Machine::tail_call`], and change the registers and choice points.
    Control,
}

/// Everything about one built-in predicate.
#[derive(Debug)]
pub struct Builtin {
    /// Its name, modes and determinism, as in `atom_length(+Text, -Length) is det`.
    pub signature: &'static str,
    pub help: &'static str,
    pub arity: usize,
    pub effect: Effect,
    pub function: fn(&mut Machine, &[Cell]) -> Res<bool>,
}

impl Builtin {
    pub fn name(&self) -> &'static str {
        &self.signature[..self.signature.find(['(', ' ']).unwrap_or(self.signature.len())]
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn apply<const N: usize>(
        function: fn(&mut Machine, [Cell; N]) -> Res<bool>,
        machine: &mut Machine,
        args: &[Cell],
    ) -> Res<bool> {
        function(machine, args.try_into().expect("as many as its arity"))
    }

    #[doc(hidden)]
    pub const fn arity_of<const N: usize>(_: fn(&mut Machine, [Cell; N]) -> Res<bool>, effect: Effect) -> usize {
        assert!(N <= MAX_INLINE_ARITY || matches!(effect, Effect::Control));
        N
    }
}

/// Declares a [`Builtin`]: its effect, its signature, its function and a sentence of help.
#[macro_export]
macro_rules! builtin {
    ($effect:ident, $signature:literal, $function:expr, $help:literal $(,)?) => {
        $crate::Builtin {
            signature: $signature,
            help: $help,
            arity: $crate::Builtin::arity_of($function, $crate::Effect::$effect),
            effect: $crate::Effect::$effect,
            function: |machine, args| $crate::Builtin::apply($function, machine, args),
        }
    };
}

impl Machine {
    /// For a built-in with [`Effect::Control`]: unifies `term` with each of `answers` in turn.
    pub fn unify_each(&mut self, term: Cell, answers: impl IntoIterator<Item = Cell>) -> Res<bool> {
        let answers = self.heap.list(answers);
        unify_next(self, &[term, answers])
    }
}

fn unify_next(machine: &mut Machine, state: &[Cell]) -> Res<bool> {
    let term = state[0];
    let next_match = |machine: &mut Machine, mut answers: Cell| loop {
        let crate::View::Pair(answer, rest) = machine.heap.view(answers) else { return None };
        if machine.can_unify(term, answer) {
            return Some((answer, answers, rest));
        }
        answers = rest;
    };
    let Some((answer, _, rest)) = next_match(machine, state[1]) else { return Ok(false) };
    if let Some((_, others, _)) = next_match(machine, rest) {
        machine.retry_with(unify_next, &[term, others]);
    }
    Ok(machine.unify(term, answer))
}
