//! Type tests.

use crate::term::{Atom, BoxKind, Cell, ListEnd, Tag, atoms};
use crate::{Builtin, Machine, Res, builtin};

/// The type tests that have an instruction. `library/system/inline.pl` makes them callable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeTest {
    Var,
    NonVar,
    Atom,
    Integer,
    Float,
    Number,
    Atomic,
    Compound,
    Callable,
}

impl TypeTest {
    pub(crate) const ALL: [TypeTest; 9] = {
        use TypeTest::*;
        [Var, NonVar, Atom, Integer, Float, Number, Atomic, Compound, Callable]
    };

    pub(crate) fn name(self) -> Atom {
        use atoms::*;
        [VAR, NONVAR, ATOM, INTEGER, FLOAT, NUMBER, ATOMIC, COMPOUND, CALLABLE][self as usize]
    }

    /// Whether no term passes both.
    pub(crate) fn excludes(self, other: TypeTest) -> bool {
        let [var, atom, integer, float, rational, string, compound] = [1, 2, 4, 8, 16, 32, 64];
        let kinds = |test| match test {
            TypeTest::Var => var,
            TypeTest::NonVar => !var,
            TypeTest::Atom => atom,
            TypeTest::Integer => integer,
            TypeTest::Float => float,
            TypeTest::Number => integer | float | rational,
            TypeTest::Atomic => atom | integer | float | rational | string,
            TypeTest::Compound => compound,
            TypeTest::Callable => atom | compound,
        };
        kinds(self) & kinds(other) == 0
    }

    /// Tests a dereferenced term. `header` is asked only of a boxed one.
    #[inline(always)]
    pub(crate) fn holds(self, term: Cell, header: impl FnOnce() -> Cell) -> bool {
        let kind = || (term.tag() == Tag::Boxed).then(|| BoxKind::of_header(header()));
        match self {
            TypeTest::Var => term.is_var(),
            TypeTest::NonVar => !term.is_var(),
            TypeTest::Atom => term.as_atom().is_some(),
            TypeTest::Integer => term.tag() == Tag::Int || kind() == Some(BoxKind::Integer),
            TypeTest::Float => kind() == Some(BoxKind::Float),
            TypeTest::Number => term.tag() == Tag::Int || kind().is_some_and(|kind| kind != BoxKind::String),
            TypeTest::Atomic => term.is_atomic(),
            TypeTest::Compound => term.is_compound(),
            TypeTest::Callable => term.is_callable(),
        }
    }
}

pub const BUILTINS: &[Builtin] = &[
    builtin!(Test, "is_list(@Term) is semidet", is_list, "Term is a proper list."),
    builtin!(Test, "string(@Term) is semidet", string, "Term is a string."),
    builtin!(Test, "ground(@Term) is semidet", ground, "Term has no variables."),
    builtin!(Test, "cyclic_term(@Term) is semidet", cyclic_term, "Term contains itself."),
    builtin!(Test, "acyclic_term(@Term) is semidet", acyclic_term, "Term is a finite tree."),
];

fn is_list(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    Ok(m.heap.skip_list(term).1 == ListEnd::Nil)
}

fn string(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    Ok(m.heap.is_string(term))
}

fn ground(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    Ok(m.heap.is_ground(term))
}

fn cyclic_term(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    Ok(m.heap.is_cyclic(term))
}

fn acyclic_term(m: &mut Machine, [term]: [Cell; 1]) -> Res<bool> {
    Ok(!m.heap.is_cyclic(term))
}
