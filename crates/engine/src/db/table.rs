//! The clauses of one predicate, with hash indexes that are built when a call first needs them.
//!
//! An index covers one argument, or, where no single one is selective, all bound arguments in depth. Erased clauses
//! stay in place, for the calls that still see them, until they outnumber the living. The predicate then gets a new
//! table, and the old one lives on as long as a cursor holds it.

use super::{Clause, Key};
use crate::term::{Atom, Cell, Heap};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// A chain this short is scanned without looking for a better index.
const SHORT_CHAIN: u32 = 8;
/// Only the first arguments are indexed.
const INDEXED_ARGUMENTS: usize = 32;
const MAX_INDEXES: usize = 16;
const END: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Table(RefCell<Contents>);

#[derive(Default)]
struct Contents {
    /// In order of addition.
    entries: Vec<Entry>,
    all: Chain,
    next_of_all: Vec<u32>,
    indexes: Vec<Index>,
    erased: usize,
    /// How many erased clauses searches have stepped over.
    wasted_steps: usize,
}

struct Entry {
    clause: Rc<Clause>,
    /// Sorts the clauses in the order in which they are tried.
    order: i64,
}

/// A linked list of entries, in the order in which they are tried.
#[derive(Clone, Copy)]
struct Chain {
    first: u32,
    last: u32,
    length: u32,
    /// Roughly where the first clause lies in memory, so that it can be fetched while the entry is looked up.
    hint: usize,
}

impl Default for Chain {
    fn default() -> Chain {
        Chain { first: END, last: END, length: 0, hint: 0 }
    }
}

impl Chain {
    fn link(&mut self, next: &mut [u32], entry: u32, at_front: bool) {
        if self.first == END {
            (self.first, self.last) = (entry, entry);
        } else if at_front {
            next[entry as usize] = std::mem::replace(&mut self.first, entry);
        } else {
            next[std::mem::replace(&mut self.last, entry) as usize] = entry;
        }
        self.length += 1;
    }

    /// Unlinks erased clauses at the front. No new call sees them, and older calls are past the start.
    #[inline]
    fn trimmed(&mut self, next: &[u32], entries: &[Entry]) -> Chain {
        while entries.get(self.first as usize).is_some_and(|entry| entry.clause.is_erased()) {
            self.first = next[self.first as usize];
            self.length -= 1;
        }
        *self
    }
}

/// Which arguments make an index's key, as bit sets.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
struct Shape {
    shallow: u32,
    deep: u32,
}

impl Shape {
    #[inline]
    fn key(self, cells: &[Cell], args: &[Cell], deref: impl Fn(Cell) -> Cell) -> Option<Key> {
        let mut key = Key(0);
        let mut wanted = self.shallow | self.deep;
        while wanted != 0 {
            let position = wanted.trailing_zeros();
            wanted &= wanted - 1;
            let arg = deref(args[position as usize]);
            key = key.and(if self.deep >> position & 1 == 1 {
                Key::deep(cells, arg, &deref)?
            } else {
                Key::of(cells, arg)?
            });
        }
        Some(key)
    }
}

struct Index {
    shape: Shape,
    by_key: FxHashMap<Key, Chain>,
    /// The clauses that have a variable where the key is taken, and so match every key.
    unkeyed: Chain,
    next: Vec<u32>,
}

impl Index {
    fn add(&mut self, clause: &Clause, entry: u32, at_front: bool) {
        let chain = match self.shape.key(clause.term.cells(), clause.arguments(), |part| part) {
            Some(key) => self.by_key.entry(key).or_default(),
            None => &mut self.unkeyed,
        };
        chain.link(&mut self.next, entry, at_front);
        if chain.first == entry {
            chain.hint = std::ptr::from_ref(clause).addr();
        }
    }
}

/// A clause's cells are allocated just before it, so they are usually its neighbours.
#[inline]
fn prefetch_clause(address: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in [-96, -32, 32, 96] {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 has SSE, and a prefetch reads nothing, whatever the address.
        #[allow(unsafe_code)]
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address.wrapping_add_signed(offset)));
        }
    }
    _ = address;
}

/// A place in two chains that are merged by clause order.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    /// Past the last index for the chain of all clauses.
    index: usize,
    keyed: u32,
    /// The end of that chain when the search began; knowing it saves a look at the links.
    last_keyed: u32,
    unkeyed: u32,
    generation: u64,
}

/// What is done with each clause that a search finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Call,
    Inspect,
    /// Like `Inspect`, for a list cell of the body and the reference.
    Identify,
    Retract,
}

/// The rest of a search, kept for a choice point.
pub(crate) struct Cursor {
    /// The number of choice points below that one.
    pub level: usize,
    pub purpose: Purpose,
    pub table: Rc<Table>,
    pub next: Rc<Clause>,
    pub position: Position,
}

impl Contents {
    fn add(&mut self, clause: Rc<Clause>, order: i64, at_front: bool) {
        let entry = self.entries.len() as u32;
        self.next_of_all.push(END);
        self.all.link(&mut self.next_of_all, entry, at_front);
        for index in &mut self.indexes {
            index.next.push(END);
            index.add(&clause, entry, at_front);
        }
        self.entries.push(Entry { clause, order });
    }

    fn living(&self) -> impl Iterator<Item = (u32, &Entry)> {
        let mut next = self.all.first;
        let all = std::iter::from_fn(move || {
            let entry = self.entries.get(next as usize)?;
            let following = self.next_of_all[next as usize];
            Some((std::mem::replace(&mut next, following), entry))
        });
        all.filter(|(_, entry)| !entry.clause.is_erased())
    }

    #[cold]
    fn build_index(&mut self, shape: Shape) -> Option<usize> {
        (self.indexes.len() < MAX_INDEXES).then(|| {
            let next = vec![END; self.entries.len()];
            let mut index = Index { shape, by_key: FxHashMap::default(), unkeyed: Chain::default(), next };
            self.living().for_each(|(number, entry)| index.add(&entry.clause, number, false));
            self.indexes.push(index);
            self.indexes.len() - 1
        })
    }

    /// Moves `best` to the chains of one index, if they are shorter. Tells whether it is now short enough.
    #[inline]
    fn consider(&mut self, shape: Shape, key: Key, best: &mut (u32, Position)) -> bool {
        let found = self.indexes.iter().position(|index| index.shape == shape);
        let Some(number) = found.or_else(|| self.build_index(shape)) else { return false };
        let Index { by_key, unkeyed, next, .. } = &mut self.indexes[number];
        let keyed = by_key.get_mut(&key).map_or(Chain::default(), |chain| {
            prefetch_clause(chain.hint);
            if self.erased == 0 { *chain } else { chain.trimmed(next, &self.entries) }
        });
        let unkeyed = unkeyed.trimmed(next, &self.entries);
        if keyed.length + unkeyed.length < best.0 {
            let position = Position {
                index: number,
                keyed: keyed.first,
                last_keyed: keyed.last,
                unkeyed: unkeyed.first,
                ..best.1
            };
            *best = (keyed.length + unkeyed.length, position);
        }
        best.0 <= SHORT_CHAIN
    }
}

/// Whether no argument rules the clause out by its key.
#[inline]
fn may_match(clause: &Clause, heap: &Heap, args: &[Cell]) -> bool {
    clause.arguments().iter().zip(args).all(|(&part, &arg)| {
        if part.is_var() {
            return true;
        }
        let arg = heap.deref(arg);
        arg.is_var()
            || if part.is_immediate() {
                part == arg
            } else {
                Key::of(clause.term.cells(), part) == Key::of(&heap.cells, arg)
            }
    })
}

impl Table {
    pub fn live_count(&self) -> usize {
        let contents = self.0.borrow();
        contents.entries.len() - contents.erased
    }

    pub fn live_clauses(&self) -> Vec<Rc<Clause>> {
        self.0.borrow().living().map(|(_, entry)| entry.clause.clone()).collect()
    }

    pub fn first_live_clause(&self) -> Option<Rc<Clause>> {
        self.0.borrow().living().next().map(|(_, entry)| entry.clause.clone())
    }

    pub fn add(&self, clause: Rc<Clause>, at_front: bool) {
        let order = if at_front { -(clause.born as i64) } else { clause.born as i64 };
        self.0.borrow_mut().add(clause, order, at_front);
    }

    /// Counts one more erased clause. Returns a table to take this one's place, once that pays.
    pub fn note_erased(&self) -> Option<Table> {
        let mut contents = self.0.borrow_mut();
        contents.erased += 1;
        let (size, short) = (contents.entries.len(), SHORT_CHAIN as usize);
        (2 * contents.erased > size + short || contents.wasted_steps > 4 * (size + short)).then(|| {
            let capacity = size - contents.erased + 2 * short;
            let mut fresh = Contents {
                entries: Vec::with_capacity(capacity),
                next_of_all: Vec::with_capacity(capacity),
                ..Contents::default()
            };
            contents.living().for_each(|(_, entry)| fresh.add(entry.clause.clone(), entry.order, false));
            Table(fresh.into())
        })
    }

    /// Starts a search among the clauses of `generation`, for a call with these arguments.
    #[inline]
    pub fn search(&self, heap: &Heap, args: &[Cell], generation: u64) -> Position {
        let contents = &mut *self.0.borrow_mut();
        let all = contents.all.trimmed(&contents.next_of_all, &contents.entries);
        let mut best = (
            all.length,
            Position { index: usize::MAX, keyed: all.first, last_keyed: all.last, unkeyed: END, generation },
        );
        if all.length <= SHORT_CHAIN {
            return best.1;
        }
        let mut bound = 0_u32;
        for (position, &arg) in args.iter().enumerate().take(INDEXED_ARGUMENTS) {
            let Some(key) = Key::of(&heap.cells, heap.deref(arg)) else { continue };
            bound |= 1 << position;
            if contents.consider(Shape { shallow: 1 << position, deep: 0 }, key, &mut best) {
                return best.1;
            }
        }
        let deref = |cell| heap.deref(cell);
        let is_deep =
            |&(_, &arg): &(usize, &Cell)| deref(arg).is_compound() && Key::deep(&heap.cells, arg, deref).is_some();
        let deep: u32 =
            args.iter().enumerate().take(INDEXED_ARGUMENTS).filter(is_deep).map(|(position, _)| 1 << position).sum();
        let shape = Shape { shallow: bound & !deep, deep };
        if (deep != 0 || bound.count_ones() > 1)
            && let Some(key) = shape.key(&heap.cells, args, deref)
        {
            contents.consider(shape, key, &mut best);
        }
        best.1
    }

    /// The next clause of a search that may match.
    #[inline]
    pub fn next(&self, position: &mut Position, heap: &Heap, args: &[Cell]) -> Option<Rc<Clause>> {
        let contents = &mut *self.0.borrow_mut();
        let next = contents.indexes.get(position.index).map_or(&contents.next_of_all, |index| &index.next);
        loop {
            let heads = [position.keyed, position.unkeyed].map(|entry| contents.entries.get(entry as usize));
            let (place, entry) = match heads {
                [Some(keyed), Some(unkeyed)] if unkeyed.order < keyed.order => (&mut position.unkeyed, unkeyed),
                [Some(keyed), _] => (&mut position.keyed, keyed),
                [None, unkeyed] => (&mut position.unkeyed, unkeyed?),
            };
            *place = if *place == position.last_keyed { END } else { next[*place as usize] };
            if !entry.clause.is_visible_in(position.generation) {
                contents.wasted_steps += usize::from(entry.clause.is_erased());
            } else if may_match(&entry.clause, heap, args) {
                return Some(entry.clause.clone());
            }
        }
    }

    pub fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        self.0.borrow().entries.iter().for_each(|entry| entry.clause.term.trace_atoms(keep));
    }
}
