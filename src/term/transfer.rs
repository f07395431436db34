//! Copies a [`Term`] onto a machine's heap, and back. Parts that are shared stay shared.

use super::{Node, Parts, Term};
use ponens_engine::{Cell, Machine, Res, View};
use ponens_syntax::Number;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// No two variables without a name get the same one, so the terms of different answers can meet in a query.
fn generate_name() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    format!("_G{}", COUNT.fetch_add(1, Ordering::Relaxed))
}

fn is_generated(name: &str) -> bool {
    name.strip_prefix("_G").is_some_and(|number| number.parse::<u64>().is_ok())
}

/// So many variables are found faster by a search than by hashing.
const FEW_VARIABLES: usize = 4;
/// A term that takes the room of at most so many parts is copied by plain recursion, which cannot go deeper than that.
const SMALL_TERM: usize = 256;

/// Variables with their names, in order of appearance.
#[derive(Default)]
pub struct Variables {
    pub named: SmallVec<[(SmolStr, Cell); FEW_VARIABLES]>,
    /// Of those after the first few.
    places: FxHashMap<SmolStr, usize>,
    /// For each, whether the host has given it a value.
    is_given: SmallVec<[bool; FEW_VARIABLES]>,
}

impl Variables {
    pub fn add(&mut self, name: &str, variable: Cell) {
        if self.named.len() >= FEW_VARIABLES {
            self.places.insert(name.into(), self.named.len());
        }
        self.named.push((name.into(), variable));
        self.is_given.push(false);
    }

    fn place(&self, name: &str) -> Option<usize> {
        let place = self.named.iter().take(FEW_VARIABLES).position(|(known, _)| known == name);
        place.or_else(|| self.places.get(name).copied())
    }

    pub fn get(&self, name: &str) -> Option<Cell> {
        Some(self.named[self.place(name)?].1)
    }

    /// A variable for the host to bind, unless it has done so before.
    pub fn give(&mut self, name: &str) -> Option<Cell> {
        let place = self.place(name)?;
        (!std::mem::replace(&mut self.is_given[place], true)).then(|| self.named[place].1)
    }

    /// Drops all but those that an answer shows. No name can be looked up after this.
    pub fn keep_open(&mut self) -> &[(SmolStr, Cell)] {
        let mut is_given = self.is_given.iter();
        self.named.retain(|(name, _)| is_given.next() == Some(&false) && !is_generated(name));
        &self.named
    }

    /// Builds a term. The variables that are not yet known are added.
    pub fn build(&mut self, m: &mut Machine, term: &Term) -> Cell {
        if let Some(cell) = constant(m, term) {
            return cell;
        }
        let (mut pending, mut built) = (vec![(term, false)], Vec::new());
        // A part with a `_` in it is not reused, as each must be a new variable.
        let mut shared: FxHashMap<*const Parts, Cell> = FxHashMap::default();
        let (mut anonymous, mut anonymous_before) = (0, Vec::new());
        while let Some((term, has_parts)) = pending.pop() {
            if let Some(&known) = term.shared().and_then(|parts| shared.get(&Arc::as_ptr(parts))) {
                built.push(known);
                continue;
            }
            if !has_parts && !term.parts().is_empty() {
                anonymous_before.push(anonymous);
                pending.push((term, true));
                pending.extend(term.parts().iter().rev().map(|part| (part, false)));
                continue;
            }
            let start = built.len() - term.parts().len();
            let cell = match &term.0 {
                Node::Variable(name) if &**name == "_" => {
                    anonymous += 1;
                    m.stacks.heap.new_var()
                }
                Node::Variable(name) => self.get(name).unwrap_or_else(|| {
                    let variable = m.stacks.heap.new_var();
                    self.add(name, variable);
                    variable
                }),
                Node::List(_) => m.stacks.heap.list(built[start..].iter().copied()),
                Node::Compound(it) => m.term(&it.name, &built[start..]),
                _ => constant(m, term).expect("all others are constants"),
            };
            if has_parts
                && anonymous_before.pop() == Some(anonymous)
                && let Some(parts) = term.shared().filter(|parts| Arc::strong_count(parts) > 1)
            {
                shared.insert(Arc::as_ptr(parts), cell);
            }
            built.truncate(start);
            built.push(cell);
        }
        built[0]
    }
}

/// Builds a term that has neither parts nor variables.
fn constant(m: &mut Machine, term: &Term) -> Option<Cell> {
    Some(match &term.0 {
        Node::Atom(text) => m.atom(text).into(),
        Node::Handle(handle, text) if handle.as_object().is_some() => Cell::object(m.atom(text)),
        &Node::Handle(handle, _) => handle,
        &Node::Integer(n) => m.stacks.heap.number(&Number::Int(n)),
        &Node::Float(x) => m.stacks.heap.number(&Number::Float(x)),
        Node::BigNumber(number) => m.stacks.heap.number(number),
        Node::String(text) => m.stacks.heap.string(text),
        Node::Variable(_) | Node::List(_) | Node::Compound(..) => return None,
    })
}

/// Copies a term that is small and has no variables, as most are. That needs no look for cycles or shared parts.
#[inline]
pub fn copy_small(m: &Machine, term: Cell) -> Option<Term> {
    copy_within(m, term, &mut { SMALL_TERM })
}

fn copy_within(m: &Machine, term: Cell, room: &mut usize) -> Option<Term> {
    let (heap, atoms) = (&m.stacks.heap, &m.program.atoms);
    let term = heap.deref(term);
    let mut take = |amount: usize| room.checked_sub(amount).map(|left| *room = left);
    take(1)?;
    match heap.view(term) {
        View::Int(n) => Some(Term(Node::Integer(n))),
        View::Atom(atom) => take(atoms.text(atom).len() / size_of::<Term>()).map(|()| Term::atom(atoms.text(atom))),
        View::Boxed if let Some(text) = heap.as_string(term) => {
            take(text.len() / size_of::<Term>()).map(|()| Term::string(text))
        }
        View::Boxed => heap.as_number(term).map(Term::of_number),
        View::Struct(name, _) => {
            let arguments = heap.args(term).iter().map(|&argument| copy_within(m, argument, room));
            Some(Term::of_arguments(atoms.text(name), arguments.collect::<Option<_>>()?))
        }
        View::Pair(..) => {
            let (mut items, mut rest) = (Vec::new(), term);
            while let View::Pair(head, tail) = heap.view(rest) {
                items.push(copy_within(m, head, room)?);
                rest = heap.deref(tail);
            }
            (rest == Cell::NIL).then(|| Term::of_items(items))
        }
        View::Var | View::Handle => None,
    }
}

/// Takes terms off the heap. The machine must not run while it is in use.
#[derive(Default)]
pub struct Copier {
    /// Each variable that was met.
    pub variables: Variables,
    known: FxHashMap<Cell, Term>,
    copied: usize,
}

enum Task {
    Visit(Cell),
    /// A compound, or a list's items and then its tail, are the last so many results.
    Finish(Cell, usize),
}

impl Copier {
    /// Gives a name to a term, if it is a variable without one.
    pub fn name(&mut self, name: &str, term: Cell) {
        if term.is_var() && !self.known.contains_key(&term) {
            self.variables.add(name, term);
            self.known.insert(term, Term::variable(name));
        }
    }

    /// A cyclic term becomes `@(Skeleton, [Variable = Part, …])`.
    pub fn copy(&mut self, m: &mut Machine, term: Cell) -> Res<Term> {
        let term = m.stacks.heap.deref(term);
        if let Some(copy) = copy_small(m, term) {
            return Ok(copy);
        }
        let entries = m.stacks.heap.cycle_entries(term);
        if entries.is_empty() {
            return self.walk(m, term, &[]);
        }
        let names: Vec<Term> = (1..=entries.len()).map(|number| Term::variable(&format!("_S{number}"))).collect();
        self.known.extend(entries.iter().copied().zip(names.iter().cloned()));
        let (skeleton, mut knots) = (self.walk(m, term, &entries)?, Vec::new());
        for (&entry, name) in entries.iter().zip(names) {
            let top = m.stacks.heap.functor(entry).map(|functor| (functor.name(), m.stacks.heap.args(entry).to_vec()));
            let unfolded = top.map_or(entry, |(name, arguments)| m.stacks.heap.compound(name, &arguments));
            knots.push(Term::compound("=", [name, self.walk(m, unfolded, &entries)?]));
        }
        self.known.retain(|cell, _| cell.is_var());
        Ok(Term::compound("@", [skeleton, Term::list(knots)]))
    }

    fn walk(&mut self, m: &mut Machine, term: Cell, entries: &[Cell]) -> Res<Term> {
        let (mut pending, mut done) = (vec![Task::Visit(term)], Vec::new());
        while let Some(task) = pending.pop() {
            let cell = match task {
                Task::Visit(cell) => m.stacks.heap.deref(cell),
                Task::Finish(cell, count) => {
                    let term = assemble(m, cell, done.split_off(done.len() - count));
                    self.known.insert(cell, term.clone());
                    done.push(term);
                    continue;
                }
            };
            if let Some(known) = self.known.get(&cell) {
                done.push(known.clone());
                continue;
            }
            let parts = match m.stacks.heap.view(cell) {
                View::Pair(..) => items_and_tail(m, cell, entries),
                View::Struct(..) => m.stacks.heap.args(cell).to_vec(),
                _ => {
                    done.push(self.leaf(m, cell));
                    continue;
                }
            };
            // Lists that share their tails take more room here than they do on the heap.
            self.copied += parts.len();
            m.check_size(self.copied.saturating_mul(size_of::<Term>()))?;
            pending.push(Task::Finish(cell, parts.len()));
            pending.extend(parts.into_iter().rev().map(Task::Visit));
        }
        Ok(done.remove(0))
    }

    fn leaf(&mut self, m: &mut Machine, cell: Cell) -> Term {
        let term = match m.stacks.heap.view(cell) {
            View::Int(n) => return Term(Node::Integer(n)),
            View::Var => {
                let name = generate_name();
                self.variables.add(&name, cell);
                Term::variable(&name)
            }
            View::Atom(atom) => Term::atom(m.program.atoms.text(atom)),
            _ if let Some(number) = m.stacks.heap.as_number(cell) => Term::of_number(number),
            _ if let Some(text) = m.stacks.heap.as_string(cell) => Term::string(text),
            _ => Term(Node::Handle(cell, m.show(cell).into())),
        };
        self.known.insert(cell, term.clone());
        term
    }
}

/// The items of a list up to its end or to where a cycle closes, and then what follows them.
fn items_and_tail(m: &Machine, list: Cell, entries: &[Cell]) -> Vec<Cell> {
    let (mut parts, mut rest) = (Vec::new(), list);
    while let View::Pair(head, tail) = m.stacks.heap.view(rest) {
        parts.push(head);
        rest = tail;
        if entries.contains(&rest) {
            break;
        }
    }
    parts.push(rest);
    parts
}

fn assemble(m: &Machine, cell: Cell, mut parts: Vec<Term>) -> Term {
    if let View::Struct(name, _) = m.stacks.heap.view(cell) {
        return Term::of_arguments(m.program.atoms.text(name), parts);
    }
    match parts.pop() {
        Some(tail) if !matches!(tail.0, Node::List(_)) => {
            parts.into_iter().rfold(tail, |tail, head| Term::compound(".", [head, tail]))
        }
        _ => Term::of_items(parts),
    }
}
