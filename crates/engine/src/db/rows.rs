//! How a table holds its clauses: a row of keys for each, so that a search need not visit them.
//!
//! A fact of atoms and small integers is nothing but its row, and any other small fact lies in one vector with its
//! fellows. So a fact takes no allocation, and gets a [`Clause`] only when something asks for one.

use super::{Clause, Key, Location};
use crate::shared::Shared;
use crate::term::{Atom, Cell, Flat, FlatSlice, Tag};

/// A larger fact gets a [`Clause`], so that moving a table's living rows costs little for each.
const MAX_PACKED_CELLS: usize = 64;
/// About what a row takes in the chains and in one index.
const INDEX_BYTES: usize = 32;
/// In a row, an argument that is a variable.
pub(super) const ANY_KEY: Cell = Cell::pointer(Tag::Ref, 0);

/// A clause as it is added and found.
#[derive(Clone, Copy)]
pub(crate) enum Row<'a> {
    /// The arguments of a fact, each of them immediate.
    Values(&'a [Cell]),
    /// Any other fact for which [`Row::is_packed`] holds.
    Fact(FlatSlice<'a>),
    Clause(&'a Shared<Clause>),
}

impl<'a> Row<'a> {
    pub fn is_packed(term: &Flat) -> bool {
        term.root(1) == Cell::TRUE && term.cells().len() <= MAX_PACKED_CELLS
    }

    /// The arguments of the head, with the cells that they point into.
    #[inline]
    pub fn arguments(self) -> (&'a [Cell], &'a [Cell]) {
        let cells = match self {
            Row::Values(values) => return (values, &[]),
            Row::Fact(term) => term.into_cells(),
            Row::Clause(clause) => clause.term.cells(),
        };
        (&cells[crate::term::arguments_of(cells, cells[0])], cells)
    }

    /// The cells that the compiler would have to read.
    #[inline]
    pub fn size(self) -> usize {
        let (arguments, cells) = self.arguments();
        cells.len().max(1 + arguments.len())
    }

    #[inline]
    pub fn is_rule(self) -> bool {
        matches!(self, Row::Clause(clause) if clause.body() != Cell::TRUE)
    }
}

/// The first word of a row: the generation that added it, above four flags.
#[derive(Clone, Copy)]
pub(super) struct Stamp(u64);

impl Stamp {
    const ONLY_VALUES: u64 = 1;
    const ERASED: u64 = 2;
    const AT_FRONT: u64 = 4;
    const REVIVABLE: u64 = 8;
    const FLAG_BITS: u32 = 4;

    pub fn born(self) -> u64 {
        self.0 >> Stamp::FLAG_BITS
    }

    pub fn is_erased(self) -> bool {
        self.0 & Stamp::ERASED != 0
    }

    /// A transaction has erased it, and may yet be undone.
    pub fn is_revivable(self) -> bool {
        self.0 & Stamp::REVIVABLE != 0
    }

    /// It is living or revivable.
    pub fn is_needed(self) -> bool {
        !self.is_erased() || self.is_revivable()
    }

    pub fn is_at_front(self) -> bool {
        self.0 & Stamp::AT_FRONT != 0
    }

    /// Sorts the clauses in the order in which they are tried.
    pub fn rank(self) -> i64 {
        if self.is_at_front() { -(self.born() as i64) } else { self.born() as i64 }
    }
}

/// What a search does not need to know of a row.
struct Entry {
    /// The generation that erased it, if its stamp says that one has.
    died: u64,
    stored: Stored,
}

enum Stored {
    /// Its cells in [`Rows::packed`]; none if the row has its values.
    Fact {
        location: Option<Location>,
        start: u32,
        length: u8,
        variables: u8,
    },
    Clause(Shared<Clause>),
}

/// In order of addition, and so of birth.
pub(super) struct Rows {
    width: usize,
    /// For each row, its stamp and a key for each argument.
    words: Vec<Cell>,
    entries: Vec<Entry>,
    packed: Vec<Cell>,
}

impl Rows {
    pub fn new(arity: usize, capacity: usize) -> Rows {
        let (width, entries) = (1 + arity, Vec::with_capacity(capacity));
        Rows { width, words: Vec::with_capacity(capacity * width), entries, packed: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// Whether another fact could be packed, whatever its size.
    pub fn has_room_to_pack(&self) -> bool {
        u32::try_from(self.packed.len()).is_ok()
    }

    /// About what they take, apart from the clauses, which count themselves.
    #[inline]
    pub fn bytes(&self) -> usize {
        (self.words.len() + self.packed.len()) * size_of::<Cell>() + self.count() * (size_of::<Entry>() + INDEX_BYTES)
    }

    #[inline]
    pub fn stamp(&self, row: u32) -> Stamp {
        Stamp(self.words[row as usize * self.width].bits())
    }

    #[inline]
    pub fn stamp_and_keys(&self, row: u32) -> (Stamp, &[Cell]) {
        let words = &self.words[row as usize * self.width..][..self.width];
        (Stamp(words[0].bits()), &words[1..])
    }

    pub fn died(&self, row: u32) -> u64 {
        self.entries[row as usize].died
    }

    #[inline(always)]
    pub fn get(&self, row: u32) -> Row<'_> {
        let (stamp, keys) = self.stamp_and_keys(row);
        if stamp.0 & Stamp::ONLY_VALUES != 0 {
            return Row::Values(keys);
        }
        match self.entries[row as usize].stored {
            Stored::Fact { start, length, variables, .. } => {
                Row::Fact(Flat::of_clause(&self.packed[start as usize..][..length.into()], variables.into()))
            }
            Stored::Clause(ref clause) => Row::Clause(clause),
        }
    }

    pub fn location(&self, row: u32) -> Option<Location> {
        match &self.entries[row as usize].stored {
            Stored::Fact { location, .. } => *location,
            Stored::Clause(clause) => clause.location,
        }
    }

    /// The row of the clause that this generation added.
    pub fn born_in(&self, generation: u64) -> Option<u32> {
        let born = |entry: &Entry| self.entries.element_offset(entry).map(|row| self.stamp(row as u32).born());
        self.entries.binary_search_by_key(&Some(generation), born).ok().map(|row| row as u32)
    }

    #[inline]
    pub fn push(&mut self, row: Row, location: Option<Location>, born: u64, at_front: bool) {
        let flag = |bit: u64, holds: bool| if holds { bit } else { 0 };
        let flags = flag(Stamp::AT_FRONT, at_front) | flag(Stamp::ONLY_VALUES, matches!(row, Row::Values(_)));
        self.words.push(Cell::from_bits(born << Stamp::FLAG_BITS | flags));
        let stored = match row {
            Row::Values(values) => {
                values.iter().for_each(|&value| self.words.push(value));
                Stored::Fact { location, start: 0, length: 0, variables: 0 }
            }
            Row::Fact(term) => {
                self.push_keys(row);
                let (start, length) = (self.packed.len() as u32, term.cells().len() as u8);
                self.packed.extend_from_slice(term.cells());
                Stored::Fact { location, start, length, variables: term.variable_count() as u8 }
            }
            Row::Clause(clause) => {
                self.push_keys(row);
                Stored::Clause(clause.clone())
            }
        };
        self.entries.push(Entry { died: 0, stored });
    }

    fn push_keys(&mut self, row: Row) {
        let (arguments, cells) = row.arguments();
        let key = |&part: &Cell| Key::of(cells, part).map_or(ANY_KEY, |key| Cell::from_bits(key.0));
        self.words.extend(arguments.iter().map(key));
    }

    #[inline]
    pub fn erase(&mut self, row: u32, generation: u64) {
        let stamp = &mut self.words[row as usize * self.width];
        *stamp = Cell::from_bits(stamp.bits() | Stamp::ERASED);
        self.entries[row as usize].died = generation;
    }

    pub fn set_revivable(&mut self, row: u32, is_revivable: bool) {
        let stamp = &mut self.words[row as usize * self.width];
        *stamp = Cell::from_bits(stamp.bits() & !Stamp::REVIVABLE | if is_revivable { Stamp::REVIVABLE } else { 0 });
    }

    pub fn revive(&mut self, row: u32) {
        let stamp = &mut self.words[row as usize * self.width];
        *stamp = Cell::from_bits(stamp.bits() & !(Stamp::ERASED | Stamp::REVIVABLE));
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.entries.clear();
        self.packed.clear();
    }

    pub fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        for row in 0..self.count() as u32 {
            match self.get(row) {
                Row::Values(values) => values.iter().filter_map(|value| value.mentioned_atom()).for_each(&mut *keep),
                Row::Fact(term) => term.trace_atoms(keep),
                Row::Clause(clause) => {
                    [&clause.term].into_iter().chain(clause.grammar_rule()).for_each(|term| term.trace_atoms(keep));
                }
            }
        }
    }
}
