//! The clauses of one predicate, with hash indexes that are built when a call first needs them.
//!
//! Erased clauses stay in place, for the calls that still see them, until they outnumber the living. The predicate
//! then gets a new table, and the old one lives on as long as a cursor holds it.

mod revival;

use super::clause::ByteCount;
use super::index::{Chain, END, Index, Shape};
use super::rows::{ANY_KEY, Row, Rows};
use super::{Clause, ClauseId, Key, Location, Placement, PredicateId};
use crate::shared::Shared;
use crate::term::{Atom, Cell, Flat, Functor, Heap};
use std::cell::RefCell;

/// A chain this short is scanned without looking for a better index.
const SHORT_CHAIN: u32 = 8;
/// Only the first arguments are indexed.
const INDEXED_ARGUMENTS: usize = 32;
const MAX_INDEXES: usize = 16;
/// A few large clauses that are erased must not stay on among many small ones.
const ERASED_CELLS_PER_ROW: usize = 128;
/// A table that has become empty is used again if it has had no more rows than this.
const MAX_REUSED_ROWS: usize = 64;

/// Searches build indexes, and cursors keep a table alive.
pub(crate) type SharedTable = Shared<RefCell<Table>>;

pub(crate) struct Table {
    predicate: PredicateId,
    functor: Functor,
    rows: Rows,
    all: Chain,
    next_of_all: Vec<u32>,
    indexes: Vec<Index>,
    living: Census,
    /// How many erased clauses a transaction may yet bring back.
    revivable: usize,
    erased_cells: usize,
    /// The clause that it last got at its end is a `=>` rule.
    pub ends_in_rule: bool,
    /// How many erased clauses searches have stepped over.
    wasted_steps: usize,
    total_bytes: ByteCount,
}

/// What the living clauses amount to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Census {
    pub clauses: usize,
    /// Those that have a body.
    pub rules: usize,
    pub cells: usize,
}

/// A place in two chains that are merged by clause order.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    /// Past the last index for the chain of all clauses.
    index: u32,
    keyed: u32,
    /// The end of that chain when the search began; knowing it saves a look at the links.
    last_keyed: u32,
    unkeyed: u32,
    /// A bit for each of the first arguments that is not a variable.
    bound: u32,
    generation: u64,
}

/// The rows that a search would look at.
#[derive(Clone, Copy)]
struct Route {
    index: u32,
    keyed: Chain,
    unkeyed: Chain,
}

impl Route {
    fn length(self) -> u32 {
        self.keyed.length + self.unkeyed.length
    }
}

/// A row of a table.
#[derive(Clone, Copy)]
pub(crate) struct Found(u32);

impl Drop for Table {
    fn drop(&mut self) {
        self.total_bytes.update(|total| total - self.rows.bytes());
    }
}

/// The positions of the bits that are set.
#[inline(always)]
fn positions(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}

/// Whether no argument that is `bound` rules the clause out by its key.
#[inline(always)]
fn may_match(keys: &[Cell], heap: &Heap, args: &[Cell], bound: u32) -> bool {
    for position in positions(bound) {
        let (key, arg) = (keys[position], args[position]);
        let own = if arg.is_immediate() { Some(Key(arg.bits())) } else { Key::of(&heap.cells, heap.deref(arg)) };
        if own != Some(Key(key.bits())) && key != ANY_KEY {
            return false;
        }
    }
    true
}

impl Table {
    pub fn new(predicate: PredicateId, functor: Functor, capacity: usize, total_bytes: ByteCount) -> Table {
        Table {
            predicate,
            functor,
            rows: Rows::new(functor.arity(), capacity),
            all: Chain::default(),
            next_of_all: Vec::with_capacity(capacity),
            indexes: Vec::new(),
            living: Census::default(),
            revivable: 0,
            erased_cells: 0,
            ends_in_rule: false,
            wasted_steps: 0,
            total_bytes,
        }
    }

    pub fn arity(&self) -> usize {
        self.functor.arity()
    }

    pub fn census(&self) -> Census {
        self.living
    }

    fn erased(&self) -> usize {
        self.rows.count() - self.living.clauses
    }

    pub fn has_room_to_pack(&self) -> bool {
        self.rows.has_room_to_pack()
    }

    /// The clauses that are not erased, in order.
    pub fn living(&self) -> impl Iterator<Item = Found> {
        let row = |number: u32| (number != END).then_some(number);
        let all = std::iter::successors(row(self.all.first), move |&last| row(self.next_of_all[last as usize]));
        all.filter(|&row| !self.rows.stamp(row).is_erased()).map(Found)
    }

    #[inline(always)]
    pub fn row(&self, found: Found) -> Row<'_> {
        self.rows.get(found.0)
    }

    #[inline]
    pub fn id(&self, found: Found) -> ClauseId {
        ClauseId { predicate: self.predicate, born: self.rows.stamp(found.0).born() }
    }

    pub fn location(&self, found: Found) -> Option<Location> {
        self.rows.location(found.0)
    }

    /// The row of a clause, unless it has been erased. `likely` is where it was in this table or in an older one.
    #[inline]
    pub fn find(&self, clause: ClauseId, likely: Option<Found>) -> Option<Found> {
        let is_there = |&Found(row): &Found| (row as usize) < self.rows.count() && self.id(Found(row)) == clause;
        let found = likely.filter(is_there).or_else(|| self.rows.born_in(clause.born).map(Found))?;
        (!self.rows.stamp(found.0).is_erased()).then_some(found)
    }

    /// For a fact, this is a new copy each time.
    pub fn clause(&self, found: Found) -> Shared<Clause> {
        let term = match self.row(found) {
            Row::Values(values) => Flat::of_fact(self.functor.name(), values),
            Row::Fact(term) => term.boxed(),
            Row::Clause(clause) => return clause.clone(),
        };
        Shared::new(Clause::new(term, self.predicate, self.location(found), &self.total_bytes))
    }

    /// `born` is later than that of any clause that it has.
    #[inline]
    pub fn add(&mut self, row: Row, location: Option<Location>, born: u64, placement: Placement) {
        let (number, at_front, bytes) = (self.rows.count() as u32, placement == Placement::First, self.rows.bytes());
        if !at_front || self.living.clauses == 0 {
            self.ends_in_rule = matches!(row, Row::Clause(clause) if clause.single_sided);
        }
        self.rows.push(row, location, born, at_front);
        self.total_bytes.update(|total| total + self.rows.bytes() - bytes);
        self.next_of_all.push(END);
        self.all.link(&mut self.next_of_all, number, at_front);
        let (arguments, cells) = row.arguments();
        for index in &mut self.indexes {
            index.next.push(END);
            index.link(index.shape.key(cells, arguments, |part| part), number, at_front);
        }
        self.living.clauses += 1;
        self.living.rules += usize::from(row.is_rule());
        self.living.cells += row.size();
    }

    /// Erases a living clause. Tells whether it would now pay to compact the table.
    #[inline]
    pub fn erase(&mut self, found: Found, generation: u64) -> bool {
        self.rows.erase(found.0, generation);
        let row = self.rows.get(found.0);
        if let Row::Clause(clause) = row {
            clause.discard();
        }
        self.living.clauses -= 1;
        self.living.rules -= usize::from(row.is_rule());
        self.living.cells -= row.size();
        self.erased_cells += row.size();
        self.is_wasteful()
    }

    /// The erased clauses that nothing can bring back.
    #[inline]
    fn dead(&self) -> usize {
        self.erased() - self.revivable
    }

    #[inline]
    fn is_wasteful(&self) -> bool {
        let size = self.rows.count() + SHORT_CHAIN as usize;
        2 * self.dead() > size || self.wasted_steps > 4 * size || self.erased_cells > ERASED_CELLS_PER_ROW * size
    }

    /// Whether it is small, and has no living clause. If no cursor holds it either, [`Table::clear`] is in order.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.living.clauses + self.revivable == 0 && self.rows.count() <= MAX_REUSED_ROWS
    }

    pub fn clear(&mut self) {
        self.total_bytes.update(|total| total - self.rows.bytes());
        self.rows.clear();
        self.next_of_all.clear();
        self.indexes.clear();
        (self.all, self.erased_cells, self.wasted_steps) = (Chain::default(), 0, 0);
    }

    /// The living clauses, for another database.
    pub fn copied(&self, total_bytes: &ByteCount) -> SharedTable {
        let mut copy = Table::new(self.predicate, self.functor, self.living.clauses, total_bytes.clone());
        for number in (0..self.rows.count() as u32).filter(|&number| !self.rows.stamp(number).is_erased()) {
            let (stamp, location) = (self.rows.stamp(number), self.rows.location(number));
            let placement = if stamp.is_at_front() { Placement::First } else { Placement::Last };
            match self.rows.get(number) {
                Row::Clause(clause) => {
                    let mut own = Clause::new(clause.term.clone(), clause.predicate, clause.location, total_bytes)
                        .written_as(clause.copy_of_written());
                    own.single_sided = clause.single_sided;
                    copy.add(Row::Clause(&Shared::new(own)), location, stamp.born(), placement);
                }
                fact => copy.add(fact, location, stamp.born(), placement),
            }
        }
        copy.ends_in_rule = self.ends_in_rule;
        Shared::new(copy.into())
    }

    /// A table to take this one's place, if it has any dead clause.
    #[cold]
    pub fn compacted(&self) -> Option<SharedTable> {
        if self.dead() == 0 {
            return None;
        }
        let capacity = self.living.clauses + self.revivable + 2 * SHORT_CHAIN as usize;
        let mut fresh = Table::new(self.predicate, self.functor, capacity, self.total_bytes.clone());
        for number in (0..self.rows.count() as u32).filter(|&number| self.rows.stamp(number).is_needed()) {
            let stamp = self.rows.stamp(number);
            let placement = if stamp.is_at_front() { Placement::First } else { Placement::Last };
            fresh.add(self.rows.get(number), self.rows.location(number), stamp.born(), placement);
            if stamp.is_revivable() {
                fresh.erase_newest_revivably(self.rows.died(number));
            }
        }
        fresh.ends_in_rule = self.ends_in_rule;
        Some(Shared::new(fresh.into()))
    }

    #[cold]
    fn build_index(&mut self, shape: Shape) -> Option<usize> {
        (self.indexes.len() < MAX_INDEXES).then(|| {
            let mut index = Index::new(shape, self.rows.count());
            for number in (0..self.rows.count() as u32).filter(|&number| self.rows.stamp(number).is_needed()) {
                let (arguments, cells) = self.rows.get(number).arguments();
                index.link(shape.key(cells, arguments, |part| part), number, self.rows.stamp(number).is_at_front());
            }
            self.indexes.push(index);
            self.indexes.len() - 1
        })
    }

    /// The chains of one index for a key.
    #[inline(always)]
    fn through_index(&mut self, shape: Shape, key: Key) -> Option<Route> {
        let number = self.indexes.iter().position(|index| index.shape == shape).or_else(|| self.build_index(shape))?;
        let (rows, has_erased) = (&self.rows, self.erased() > 0);
        let [keyed, unkeyed] = self.indexes[number].chains_for(key, |row| has_erased && rows.stamp(row).is_erased());
        Some(Route { index: number as u32, keyed, unkeyed })
    }

    /// A short cut past [`Table::search`], where an index on the first argument has one row for it, or none.
    #[inline(always)]
    pub fn sole_candidate(&mut self, first: Key) -> Option<Option<Found>> {
        let index = self.indexes.iter_mut().find(|index| index.shape == Shape::of_one(0))?;
        Some(index.sole_row(first)?.filter(|&row| !self.rows.stamp(row).is_erased()).map(Found))
    }

    /// Starts a search among the clauses of `generation`, for a call with these arguments, which it dereferences.
    #[inline(always)]
    pub fn search(&mut self, heap: &Heap, args: &mut [Cell], generation: u64) -> Position {
        let mut bound = 0;
        for (position, arg) in args.iter_mut().take(INDEXED_ARGUMENTS).enumerate() {
            *arg = heap.deref(*arg);
            bound |= u32::from(!arg.is_var()) << position;
        }
        let first = positions(bound).next().filter(|_| self.all.length > SHORT_CHAIN);
        let indexed = match first.map(|first| (Shape::of_one(first), Key::of(&heap.cells, args[first]))) {
            Some((shape, Some(key))) => self.through_index(shape, key),
            _ => None,
        };
        let Route { index, keyed, unkeyed } = match indexed {
            Some(route) if route.length() <= SHORT_CHAIN => route,
            _ if first.is_none() => self.through_all(),
            _ => self.best_route(heap, args, bound, indexed),
        };
        Position { index, keyed: keyed.first, last_keyed: keyed.last, unkeyed: unkeyed.first, bound, generation }
    }

    #[inline(always)]
    fn through_all(&mut self) -> Route {
        let (rows, has_erased) = (&self.rows, self.erased() > 0);
        let keyed = self.all.trimmed(&self.next_of_all, |row| has_erased && rows.stamp(row).is_erased());
        Route { index: END, keyed, unkeyed: Chain::default() }
    }

    /// The `first` bound argument is not selective, so this tries the others, and then all together and in depth.
    #[inline(never)]
    fn best_route(&mut self, heap: &Heap, args: &[Cell], bound: u32, first: Option<Route>) -> Route {
        let shorter =
            |best: Route, other: Option<Route>| other.filter(|other| other.length() < best.length()).unwrap_or(best);
        let mut best = shorter(self.through_all(), first);
        for position in positions(bound).skip(1) {
            let key = Key::of(&heap.cells, args[position]);
            best = shorter(best, key.and_then(|key| self.through_index(Shape::of_one(position), key)));
            if best.length() <= SHORT_CHAIN {
                return best;
            }
        }
        let deref = |cell| heap.deref(cell);
        let is_deep =
            |&position: &usize| args[position].is_compound() && Key::deep(&heap.cells, args[position], deref).is_some();
        let deep: u32 = positions(bound).filter(is_deep).map(|position| 1 << position).sum();
        let shape = Shape { shallow: bound & !deep, deep };
        let key = (deep != 0 || bound.count_ones() > 1).then(|| shape.key(&heap.cells, args, deref)).flatten();
        shorter(best, key.and_then(|key| self.through_index(shape, key)))
    }

    /// The next clause of a search that may match.
    #[inline(always)]
    pub fn next(&mut self, position: &mut Position, heap: &Heap, args: &[Cell]) -> Option<Found> {
        while !position.is_at_end() {
            let (keyed, unkeyed) = (position.keyed, position.unkeyed);
            let rank = |row: u32| self.rows.stamp(row).rank();
            let next = |row: u32| {
                self.indexes.get(position.index as usize).map_or(&self.next_of_all, |index| &index.next)[row as usize]
            };
            let row = if unkeyed == END || (keyed != END && rank(keyed) < rank(unkeyed)) {
                position.keyed = if keyed == position.last_keyed { END } else { next(keyed) };
                keyed
            } else {
                position.unkeyed = next(unkeyed);
                unkeyed
            };
            let (stamp, keys) = self.rows.stamp_and_keys(row);
            if stamp.is_erased() && self.rows.died(row) <= position.generation {
                self.wasted_steps += 1;
            } else if stamp.born() <= position.generation && may_match(keys, heap, args, position.bound) {
                return Some(Found(row));
            }
        }
        None
    }

    pub fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        self.rows.trace_atoms(keep);
    }
}

impl Position {
    /// Whether [`Table::next`] is sure to find nothing more.
    #[inline]
    fn is_at_end(&self) -> bool {
        self.keyed & self.unkeyed == END
    }
}
