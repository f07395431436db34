//! Finds the tables whose goals may unify with a given one. Tables are listed only once such a question is asked.

use super::TableId;
use crate::db::Key;
use crate::term::{Cell, Flat, Functor, atoms};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Only the first arguments are looked at.
const LISTED_ARGUMENTS: usize = 8;

/// Where tables are listed: under their predicate, and under each argument's key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Heading {
    Predicate(Functor),
    /// An argument that has variables near its top has no key.
    Argument(Functor, usize, Option<Key>),
}

#[derive(Default)]
pub(super) struct Catalogue {
    lists: FxHashMap<Heading, BTreeSet<TableId>>,
    /// The tables up to this one have been listed.
    pub newest: TableId,
}

/// The predicate of `Module:Goal`, and the keys of its arguments.
fn describe(goal: &Flat) -> Option<(Functor, impl Iterator<Item = Option<Key>>)> {
    let is_qualified = goal.functor(goal.root(0)) == Some(Functor::new(atoms::COLON, 2));
    let plain = if is_qualified { goal.args(goal.root(0))[1] } else { goal.root(0) };
    let key = |&argument: &Cell| Key::deep(goal.cells(), argument, |part| part);
    Some((goal.functor(plain)?, goal.args(plain).iter().take(LISTED_ARGUMENTS).map(key)))
}

fn headings(goal: &Flat) -> Vec<Heading> {
    let Some((functor, keys)) = describe(goal) else { return Vec::new() };
    let arguments = keys.enumerate().map(|(position, key)| Heading::Argument(functor, position, key));
    arguments.chain([Heading::Predicate(functor)]).collect()
}

impl Catalogue {
    pub fn add(&mut self, id: TableId, goal: &Flat) {
        for heading in headings(goal) {
            self.lists.entry(heading).or_default().insert(id);
        }
    }

    pub fn remove(&mut self, id: TableId, goal: &Flat) {
        if id > self.newest {
            return;
        }
        for heading in headings(goal) {
            if self.lists.get_mut(&heading).is_some_and(|list| list.remove(&id) && list.is_empty()) {
                self.lists.remove(&heading);
            }
        }
    }

    /// The fewest tables that any one argument narrows the search to. `None` if the goal names no predicate.
    pub fn candidates(&self, goal: &Flat) -> Option<Vec<TableId>> {
        let (functor, keys) = describe(goal)?;
        let by_argument = keys.enumerate().filter(|(_, key)| key.is_some()).map(|(position, key)| {
            vec![Heading::Argument(functor, position, key), Heading::Argument(functor, position, None)]
        });
        let lists_under =
            |headings: Vec<Heading>| headings.iter().filter_map(|heading| self.lists.get(heading)).collect();
        let choices = by_argument.chain([vec![Heading::Predicate(functor)]]).map(lists_under);
        let best: Vec<&BTreeSet<TableId>> =
            choices.min_by_key(|lists: &Vec<&BTreeSet<TableId>>| lists.iter().map(|list| list.len()).sum::<usize>())?;
        Some(best.into_iter().flatten().copied().collect())
    }
}
