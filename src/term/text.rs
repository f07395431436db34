//! Writing a [`Term`].

use super::{Node, Term};
use ponens_syntax::{Number, OperatorTable, Operators, Shape, Terms, WriteOptions, write_term};
use std::fmt;
use std::sync::LazyLock;

/// A term that shares its parts may be far too long to write.
const MAX_LENGTH: usize = 1 << 26;

static OPERATORS: LazyLock<OperatorTable> = LazyLock::new(OperatorTable::standard);

struct Owned<'a>(std::marker::PhantomData<&'a Term>);

impl<'a> Terms for Owned<'a> {
    /// A term, and for a list the number of items to leave out.
    type Term = (&'a Term, usize);

    fn shape(&self, (term, skipped): Self::Term) -> Shape<'_, Self::Term> {
        match &term.0 {
            Node::Variable(name) => Shape::Variable((**name).into()),
            Node::Atom(text) => Shape::Atom(text),
            Node::Handle(_, text) => Shape::Opaque((**text).into()),
            &Node::Integer(n) => Shape::Number(Number::Int(n)),
            &Node::Float(x) => Shape::Number(Number::Float(x)),
            Node::BigNumber(number) => Shape::Number(Number::clone(number)),
            Node::String(text) => Shape::String((**text).into()),
            Node::List(items) if skipped == items.terms.len() => Shape::Atom("[]"),
            Node::List(items) => Shape::Pair((&items.terms[skipped], 0), (term, skipped + 1)),
            Node::Compound(it) if let (".", [head, tail]) = (&*it.name, &it.terms[..]) => {
                Shape::Pair((head, 0), (tail, 0))
            }
            Node::Compound(it) => Shape::Compound(&it.name, it.terms.len()),
        }
    }

    fn argument(&self, (compound, _): Self::Term, index: usize) -> Self::Term {
        (&compound.parts()[index], 0)
    }
}

impl Term {
    /// As `writeq/1` shows it, and with `...` where it was cut.
    pub(super) fn text(&self, max_length: usize) -> String {
        let (mut text, options) = (String::new(), WriteOptions { quoted: true, max_length, ..WriteOptions::default() });
        if !write_term(&mut text, &Owned(Default::default()), (self, 0), Operators(&[&OPERATORS]), &options) {
            text += "...";
        }
        text
    }
}

/// As `writeq/1` shows it with the standard operators, up to 64 MB.
impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.text(MAX_LENGTH))
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
