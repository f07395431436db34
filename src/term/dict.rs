//! Dicts among the terms. One is kept as the compound that a machine has for it.

use super::{Node, Term};
use crate::{Error, Result};
use ponens_engine::Cell;
use ponens_syntax::DICT;

/// The parts of a dict, `Tag{Key:Value, …}`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dict<'a>(&'a [Term]);

/// In the standard order of terms.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key<'a> {
    Integer(i64),
    Atom(&'a str),
}

fn key_of(term: &Term) -> Option<Key<'_>> {
    match &term.0 {
        &Node::Integer(n) => Cell::try_small(n).map(|_| Key::Integer(n)),
        Node::Atom(text) => Some(Key::Atom(text)),
        Node::List(items) if items.terms.is_empty() => Some(Key::Atom("[]")),
        _ => None,
    }
}

impl<'a> Dict<'a> {
    pub(super) fn of_compound(name: &str, arguments: &'a [Term]) -> Option<Dict<'a>> {
        (name == DICT && arguments.len() % 2 == 1).then_some(Dict(arguments))
    }

    /// An atom, or a variable for a dict without a tag.
    pub fn tag(self) -> &'a Term {
        &self.0[0]
    }

    /// The value of a key.
    pub fn get(self, key: impl Into<Term>) -> Option<&'a Term> {
        let (key, entries) = (key.into(), self.0[1..].as_chunks().0);
        let index = entries.binary_search_by_key(&key_of(&key), |[key, _]| key_of(key)).ok()?;
        Some(&entries[index][1])
    }

    /// Keys and values: first the integers, and then the atoms in alphabetical order.
    pub fn entries(self) -> impl DoubleEndedIterator<Item = (&'a Term, &'a Term)> + ExactSizeIterator {
        self.0[1..].as_chunks().0.iter().map(|[key, value]| (key, value))
    }
}

impl Term {
    /// `tag{key:value, …}`. For no tag, give the variable `_`. Each key is an atom or an integer of 61 bits, and comes once.
    pub fn dict<K: Into<Term>, V: Into<Term>>(
        tag: impl Into<Term>,
        entries: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Term> {
        let mut entries: Vec<[Term; 2]> = entries.into_iter().map(|(key, value)| [key.into(), value.into()]).collect();
        if let Some([other, _]) = entries.iter().find(|[key, _]| key_of(key).is_none()) {
            return Err(Error::Conversion(format!("{other} cannot be a key of a dict")));
        }
        entries.sort_by(|[left, _], [right, _]| key_of(left).cmp(&key_of(right)));
        if let Some([[twice, _], _]) = entries.array_windows().find(|[[left, _], [right, _]]| left == right) {
            return Err(Error::Conversion(format!("the key {twice} comes twice in a dict")));
        }
        Ok(Term::compound(DICT, [tag.into()].into_iter().chain(entries.into_iter().flatten())))
    }
}
