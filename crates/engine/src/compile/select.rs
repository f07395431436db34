//! Clause selection: a tree of switches on the arguments, with a chain of candidate clauses at each leaf.
//!
//! Any argument can be switched on. Each chain gets its own copy of its clauses, which knows what the switches found
//! and what to try next; a budget keeps the copies in proportion. A long chain that more indexing might shorten is
//! left to the clause table and its hashes.

use super::ir::{Callee, Graph, Label, Op, Operand, Value};
use super::lower::{Alternative, lower_clause};
use super::normalise::{Expression, Goal, Normalised};
use crate::arith::Comparison;
use crate::db::{Key, PredicateId};
use crate::term::Cell;
use std::collections::BTreeMap;

/// A chain longer than this is left to the clause table if it has keys that no switch has looked at.
const LONG_CHAIN: usize = 12;
const SWITCHED_ARGUMENTS: usize = 16;

/// What the switches have found: the keys of arguments, which are dereferenced.
pub type Facts = Vec<(usize, Key)>;

pub fn lower_predicate(id: PredicateId, arity: usize, clauses: &[Normalised]) -> Graph {
    let mut selector =
        Selector { id, graph: Graph::new(arity), clauses, chains: BTreeMap::new(), failure: None, budget: 0 };
    let all: Vec<usize> = (0..clauses.len()).collect();
    selector.budget = 4 * selector.size(&all) + 512;
    let entry = selector.graph.new_label();
    selector.select(entry, &all, Facts::new(), 0);
    selector.lower_chains();
    selector.graph
}

struct Selector<'a> {
    id: PredicateId,
    graph: Graph,
    clauses: &'a [Normalised],
    /// The chains still to be lowered. Each sorts before its own rest, so that edges point forwards.
    chains: BTreeMap<(Vec<usize>, Facts), Label>,
    failure: Option<Label>,
    /// How many more cells' worth of clauses may be copied.
    budget: usize,
}

impl Selector<'_> {
    fn key(&self, clause: usize, position: usize) -> Option<Key> {
        let clause = &self.clauses[clause].clause;
        Key::of(clause.term.cells(), clause.arguments()[position])
    }

    fn size(&self, candidates: &[usize]) -> usize {
        candidates.iter().map(|&clause| self.clauses[clause].clause.term.cells().len()).sum()
    }

    /// The distinct keys of an argument, in clause order.
    fn keys(&self, candidates: &[usize], position: usize) -> Vec<Key> {
        let mut keys = Vec::new();
        for key in candidates.iter().filter_map(|&clause| self.key(clause, position)) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        keys
    }

    /// The first argument not in the bit set `seen` that tells some candidates apart; else one with any key at all.
    fn best_argument(&self, candidates: &[usize], seen: u32) -> Option<usize> {
        let unseen = (0..self.graph.arity.min(SWITCHED_ARGUMENTS)).filter(|position| seen >> position & 1 == 0);
        let scored = unseen.map(|position| (self.keys(candidates, position).len().min(2), position));
        scored.filter(|&(keys, _)| keys > 0).min_by_key(|&(keys, position)| (2 - keys, position)).map(|best| best.1)
    }

    /// Whether each candidate but the last has a cut, so that no choice point would be left anyway.
    fn all_commit(&self, candidates: &[usize]) -> bool {
        candidates
            .iter()
            .rev()
            .skip(1)
            .all(|&clause| self.clauses[clause].body.iter().any(|goal| matches!(goal, Goal::Cut)))
    }

    /// The argument to switch on next, if a switch pays.
    fn switch_argument(&self, candidates: &[usize], facts: &Facts, seen: u32) -> Option<usize> {
        if candidates.len() < 2 || (!facts.is_empty() && candidates.len() <= 4 && self.all_commit(candidates)) {
            return None;
        }
        self.best_argument(candidates, seen)
    }

    fn matching(&self, candidates: &[usize], position: usize, key: Option<Key>) -> Vec<usize> {
        candidates
            .iter()
            .copied()
            .filter(|&clause| self.key(clause, position).is_none_or(|own| Some(own) == key))
            .collect()
    }

    /// Emits, at `label`, the code that chooses among `candidates`.
    fn select(&mut self, label: Label, candidates: &[usize], facts: Facts, seen: u32) {
        self.graph.push(Op::Label(label), &[], &[]);
        let Some(position) = self.switch_argument(candidates, &facts, seen) else {
            let chain = self.chain(candidates, facts);
            self.graph.push(Op::Jump(chain), &[], &[]);
            return;
        };
        let keys = self.keys(candidates, position);
        let unkeyed = self.matching(candidates, position, None);
        let cost = self.size(candidates) + keys.len() * self.size(&unkeyed);
        if cost > self.budget {
            return self.give_up_switching(candidates, facts);
        }
        self.budget -= cost;
        let mut nested = Vec::new();
        let seen = seen | 1 << position;
        let mut branch = |this: &mut Self, candidates: Vec<usize>, key: Option<Key>| {
            let facts: Facts = facts.iter().copied().chain(key.map(|key| (position, key))).collect();
            if this.switch_argument(&candidates, &facts, seen).is_none() {
                return this.chain(&candidates, facts);
            }
            nested.push_mut((this.graph.new_label(), candidates, facts)).0
        };
        let cases = keys.into_iter().map(|key| {
            let matching = self.matching(candidates, position, Some(key));
            (key, branch(self, matching, Some(key)))
        });
        let cases = cases.collect();
        let (other, unbound) = (branch(self, unkeyed, None), branch(self, candidates.to_vec(), None));
        self.graph.push(Op::Switch { cases, unbound, other }, &[Value(position as u32).into()], &[]);
        for (label, candidates, facts) in nested {
            self.select(label, &candidates, facts, seen);
        }
    }

    /// Without more switches a chain would be slow if long, and would leave needless choice points unless it cuts.
    fn give_up_switching(&mut self, candidates: &[usize], facts: Facts) {
        if candidates.len() > LONG_CHAIN || !self.all_commit(candidates) {
            let arguments: Vec<Operand> = (0..self.graph.arity as u32).map(|position| Value(position).into()).collect();
            self.graph.push(Op::TailCall(Callee::Table(self.id)), &arguments, &[]);
        } else {
            let chain = self.chain(candidates, facts);
            self.graph.push(Op::Jump(chain), &[], &[]);
        }
    }

    /// The label of the code that tries these clauses in turn.
    fn chain(&mut self, candidates: &[usize], mut facts: Facts) -> Label {
        if candidates.is_empty() {
            return *self.failure.get_or_insert_with(|| self.graph.new_label());
        }
        facts.retain(|&(position, _)| candidates.iter().any(|&clause| self.key(clause, position).is_some()));
        *self.chains.entry((candidates.to_vec(), facts)).or_insert_with(|| self.graph.new_label())
    }

    fn lower_chains(&mut self) {
        while let Some(((candidates, facts), label)) = self.chains.pop_first() {
            let (clause, rest) = (&self.clauses[candidates[0]], &candidates[1..]);
            let alternative = (!rest.is_empty()).then(|| Alternative {
                next: self.chain(rest, facts.clone()),
                excluded_by_first_goal: rest.iter().all(|&other| guards_exclude(clause, &self.clauses[other])),
            });
            self.graph.push(Op::Label(label), &[], &[]);
            lower_clause(&mut self.graph, clause, &facts, alternative);
        }
        if let Some(failure) = self.failure {
            self.graph.push(Op::Label(failure), &[], &[]);
            self.graph.push(Op::Fail, &[], &[]);
        }
    }
}

/// An operand of a comparison, in a form that can be compared between clauses.
#[derive(PartialEq)]
enum Compared {
    Argument(usize),
    Integer(Cell),
}

/// The comparison of arguments or integers that a clause's body starts with.
fn first_comparison(clause: &Normalised) -> Option<(Comparison, Compared, Compared)> {
    let Goal::Compare(comparison, left, right) = clause.body.first()? else { return None };
    let operand = |expression: &Expression| match *expression {
        Expression::Term(term) if term.as_small().is_some() => Some(Compared::Integer(term)),
        Expression::Term(term) if term.is_var() => {
            clause.clause.arguments().iter().position(|&argument| argument == term).map(Compared::Argument)
        }
        _ => None,
    };
    Some((*comparison, operand(left)?, operand(right)?))
}

/// Whether `later` is sure to fail for arguments that pass the first goal of `clause`.
fn guards_exclude(clause: &Normalised, later: &Normalised) -> bool {
    first_comparison(clause).zip(first_comparison(later)).is_some_and(|((first, a, b), (second, c, d))| {
        (a == c && b == d && first.excludes(second)) || (a == d && b == c && first.excludes(second.mirrored()))
    })
}
