//! The clauses of one predicate, with hash indexes that are built when a call first needs them.
//!
//! An index covers one argument, or, where no single one is selective, all bound arguments in depth. Erased clauses
//! stay in place, for the calls that still see them, until they outnumber the living. The predicate then gets a new
//! table, and the old one lives on as long as a cursor holds it.

use super::{Clause, Key};
use crate::shared::Shared;
use crate::term::{Atom, Cell, Heap};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// A chain this short is scanned without looking for a better index.
const SHORT_CHAIN: u32 = 8;
/// Only the first arguments are indexed.
const INDEXED_ARGUMENTS: usize = 32;
const MAX_INDEXES: usize = 16;
/// A few large clauses that are erased must not stay on among many small ones.
const ERASED_BYTES_PER_ENTRY: usize = 1 << 10;
const END: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Table(RefCell<Contents>);

#[derive(Default)]
struct Contents {
    /// In order of addition.
    entries: Vec<Shared<Clause>>,
    /// A row for each entry, so that a search need not visit clauses: its [`Rank`], and a key for each argument.
    rows: Vec<u64>,
    row_length: usize,
    all: Chain,
    next_of_all: Vec<u32>,
    indexes: Vec<Index>,
    erased: usize,
    erased_bytes: usize,
    ends_in_rule: bool,
    /// How many erased clauses searches have stepped over.
    wasted_steps: usize,
}

/// Sorts the clauses in the order in which they are tried, and tells two things about its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(i64);

impl Rank {
    fn new(clause: &Clause, at_front: bool) -> Rank {
        let is_flat = clause.body() == Cell::TRUE && clause.arguments().iter().all(|part| part.is_immediate());
        Rank((clause.born as i64 * if at_front { -2 } else { 2 }) | i64::from(is_flat))
    }

    fn born(self) -> u64 {
        (self.0 >> 1).unsigned_abs()
    }

    /// It is a fact whose arguments are their own keys.
    fn is_flat(self) -> bool {
        self.0 & 1 == 1
    }
}

/// In a row, an argument that is a variable.
const ANY_KEY: u64 = 1;

/// A linked list of entries, in the order in which they are tried.
#[derive(Clone, Copy)]
struct Chain {
    first: u32,
    last: u32,
    length: u32,
}

impl Default for Chain {
    fn default() -> Chain {
        Chain { first: END, last: END, length: 0 }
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
    fn trimmed(&mut self, next: &[u32], entries: &[Shared<Clause>]) -> Chain {
        while entries.get(self.first as usize).is_some_and(|clause| clause.is_erased()) {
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

/// The only entry with a key; or, with [`Keyed::SEVERAL`] added, the index of their chain. It is small so that a large
/// index stays in the processor's caches.
#[derive(Clone, Copy)]
struct Keyed(u32);

impl Keyed {
    const SEVERAL: u32 = 1 << 31;

    fn chain(self) -> Option<usize> {
        self.0.checked_sub(Keyed::SEVERAL).map(|index| index as usize)
    }

    fn alone(self) -> Chain {
        Chain { first: self.0, last: self.0, length: 1 }
    }
}

struct Index {
    shape: Shape,
    /// By a hash of the key. Keys that share one share a chain, and the rows tell them apart.
    by_key: FxHashMap<u32, Keyed>,
    chains: Vec<Chain>,
    /// The clauses that have a variable where the key is taken, and so match every key.
    unkeyed: Chain,
    next: Vec<u32>,
}

impl Index {
    fn add(&mut self, clause: &Clause, entry: u32, at_front: bool) {
        let chain = match self.shape.key(clause.term.cells(), clause.arguments(), |part| part) {
            Some(key) => match self.by_key.entry(key.hash()).or_insert(Keyed(entry)) {
                &mut Keyed(only) if only == entry => return,
                keyed => {
                    let index = keyed.chain().unwrap_or(self.chains.len());
                    self.chains.extend((index == self.chains.len()).then(|| keyed.alone()));
                    *keyed = Keyed(Keyed::SEVERAL + index as u32);
                    &mut self.chains[index]
                }
            },
            None => &mut self.unkeyed,
        };
        chain.link(&mut self.next, entry, at_front);
    }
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

/// An entry of a table.
#[derive(Clone, Copy)]
pub(crate) struct Found(u32);

/// The rest of a search, kept for a choice point.
pub(crate) struct Cursor {
    /// The number of choice points below that one.
    pub level: usize,
    /// The number of choice points that a cut in a clause keeps.
    pub barrier: usize,
    pub purpose: Purpose,
    pub table: Shared<Table>,
    pub next: Found,
    pub position: Position,
}

impl Contents {
    #[inline]
    fn row(&self, entry: u32) -> (Rank, &[u64]) {
        let row = &self.rows[entry as usize * self.row_length..][..self.row_length];
        (Rank(row[0] as i64), &row[1..])
    }

    fn add(&mut self, clause: Shared<Clause>, rank: Rank, at_front: bool) {
        let (entry, arguments) = (self.entries.len() as u32, clause.arguments());
        self.row_length = 1 + arguments.len();
        self.rows.push(rank.0 as u64);
        self.rows.extend(arguments.iter().map(|&part| Key::of(clause.term.cells(), part).map_or(ANY_KEY, |key| key.0)));
        self.next_of_all.push(END);
        self.all.link(&mut self.next_of_all, entry, at_front);
        for index in &mut self.indexes {
            index.next.push(END);
            index.add(&clause, entry, at_front);
        }
        self.entries.push(clause);
    }

    fn living(&self) -> impl Iterator<Item = (u32, &Shared<Clause>)> {
        let mut next = self.all.first;
        let all = std::iter::from_fn(move || {
            let entry = self.entries.get(next as usize)?;
            let following = self.next_of_all[next as usize];
            Some((std::mem::replace(&mut next, following), entry))
        });
        all.filter(|(_, clause)| !clause.is_erased())
    }

    fn without_erased(&self) -> Table {
        let capacity = self.entries.len() - self.erased + 2 * SHORT_CHAIN as usize;
        let mut fresh = Contents {
            entries: Vec::with_capacity(capacity),
            rows: Vec::with_capacity(capacity * self.row_length),
            next_of_all: Vec::with_capacity(capacity),
            ends_in_rule: self.ends_in_rule,
            ..Contents::default()
        };
        self.living().for_each(|(entry, clause)| fresh.add(clause.clone(), self.row(entry).0, false));
        Table(fresh.into())
    }

    #[cold]
    fn build_index(&mut self, shape: Shape) -> Option<usize> {
        (self.indexes.len() < MAX_INDEXES).then(|| {
            let next = vec![END; self.entries.len()];
            let mut index =
                Index { shape, by_key: FxHashMap::default(), chains: Vec::new(), unkeyed: Chain::default(), next };
            self.living().for_each(|(number, clause)| index.add(clause, number, false));
            self.indexes.push(index);
            self.indexes.len() - 1
        })
    }

    /// Moves `best` to the chains of one index, if they are shorter. Tells whether it is now short enough.
    #[inline]
    fn consider(&mut self, shape: Shape, key: Key, best: &mut (u32, Position)) -> bool {
        let found = self.indexes.iter().position(|index| index.shape == shape);
        let Some(number) = found.or_else(|| self.build_index(shape)) else { return false };
        let Index { by_key, chains, unkeyed, next, .. } = &mut self.indexes[number];
        let keyed = by_key.get(&key.hash()).map_or(Chain::default(), |keyed| match keyed.chain() {
            None => keyed.alone(),
            Some(index) if self.erased == 0 => chains[index],
            Some(index) => chains[index].trimmed(next, &self.entries),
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
fn may_match(keys: &[u64], heap: &Heap, args: &[Cell]) -> bool {
    let fits = |key: u64, arg: Cell| Key::of(&heap.cells, heap.deref(arg)).is_none_or(|own| own.0 == key);
    keys.iter()
        .zip(args)
        .all(|(&key, &arg)| key == ANY_KEY || (key == arg.bits() && arg.is_immediate()) || fits(key, arg))
}

impl Table {
    pub fn live_count(&self) -> usize {
        let contents = self.0.borrow();
        contents.entries.len() - contents.erased
    }

    pub fn live_clauses(&self) -> Vec<Shared<Clause>> {
        self.0.borrow().living().map(|(_, clause)| clause.clone()).collect()
    }

    pub fn first_live_clause(&self) -> Option<Shared<Clause>> {
        self.0.borrow().living().next().map(|(_, clause)| clause.clone())
    }

    pub fn add(&self, clause: Shared<Clause>, at_front: bool) {
        let rank = Rank::new(&clause, at_front);
        let mut contents = self.0.borrow_mut();
        if !at_front || contents.entries.len() == contents.erased {
            contents.ends_in_rule = clause.single_sided;
        }
        contents.add(clause, rank, at_front);
    }

    #[inline]
    pub fn ends_in_rule(&self) -> bool {
        self.0.borrow().ends_in_rule
    }

    /// Counts one more erased clause. Returns a table to take this one's place, once that pays.
    pub fn note_erased(&self, bytes: usize) -> Option<Table> {
        let mut contents = self.0.borrow_mut();
        contents.erased += 1;
        contents.erased_bytes += bytes;
        let (size, short) = (contents.entries.len(), SHORT_CHAIN as usize);
        let is_wasteful = 2 * contents.erased > size + short
            || contents.wasted_steps > 4 * (size + short)
            || contents.erased_bytes > ERASED_BYTES_PER_ENTRY * (size + short);
        is_wasteful.then(|| contents.without_erased())
    }

    /// A table to take this one's place, if it has any erased clause.
    pub fn compacted(&self) -> Option<Table> {
        let contents = self.0.borrow();
        (contents.erased > 0).then(|| contents.without_erased())
    }

    /// Starts a search among the clauses of `generation`, for a call with these arguments.
    #[inline]
    pub fn search(&self, heap: &Heap, args: &[Cell], generation: u64) -> Position {
        let contents = &mut *self.0.borrow_mut();
        let Contents { all, next_of_all, entries, erased, .. } = contents;
        let all = if *erased == 0 { *all } else { all.trimmed(next_of_all, entries) };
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
    pub fn next(&self, position: &mut Position, heap: &Heap, args: &[Cell]) -> Option<Found> {
        if position.keyed & position.unkeyed == END {
            return None;
        }
        let contents = &mut *self.0.borrow_mut();
        let next = contents.indexes.get(position.index).map_or(&contents.next_of_all, |index| &index.next);
        loop {
            let place = match (position.keyed, position.unkeyed) {
                (END, END) => return None,
                (_, END) => &mut position.keyed,
                (keyed, unkeyed) if keyed != END && contents.row(keyed).0 < contents.row(unkeyed).0 => {
                    &mut position.keyed
                }
                _ => &mut position.unkeyed,
            };
            let entry = *place;
            *place = if entry == position.last_keyed { END } else { next[entry as usize] };
            let (rank, keys) = contents.row(entry);
            if contents.erased > 0 && contents.entries[entry as usize].died.get() <= position.generation {
                contents.wasted_steps += 1;
            } else if rank.born() <= position.generation && may_match(keys, heap, args) {
                return Some(Found(entry));
            }
        }
    }

    #[inline]
    pub fn clause(&self, found: Found) -> Shared<Clause> {
        self.0.borrow().entries[found.0 as usize].clone()
    }

    /// For a fact with only atoms and small integers: whether `unify` holds for the position and value of each.
    #[inline]
    pub fn match_flat_fact(&self, found: Found, mut unify: impl FnMut(usize, Cell) -> bool) -> Option<bool> {
        let contents = self.0.borrow();
        let (rank, keys) = contents.row(found.0);
        rank.is_flat().then(|| keys.iter().enumerate().all(|(position, &key)| unify(position, Cell::from_bits(key))))
    }

    pub fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        self.0.borrow().entries.iter().for_each(|clause| clause.term.trace_atoms(keep));
    }
}
