//! The answers of one call, up to variants.

use super::Consumer;
use crate::term::Flat;
use crate::{Atom, Cell};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;

/// What an answer takes beside its cells.
const OVERHEAD: usize = 64;

pub(super) struct Table {
    pub goal: Flat,
    /// In the order in which they were found; `None` for one that a better one replaced.
    pub answers: Vec<Option<Flat>>,
    known: HashTable<(u32, u32)>,
    /// Answers that are lists of one or two constants are known by those alone, which is far kinder to the cache.
    known_pairs: FxHashSet<(Cell, Cell)>,
    /// For a moded table, whose answers are `[Key|Value]`.
    pub by_key: FxHashMap<Box<[Cell]>, usize>,
    pub consumers: Vec<Consumer>,
    /// The length of the agenda when it was made.
    pub agenda_floor: usize,
    pub bytes: usize,
    pub is_complete: bool,
}

/// The table wants 64 bits, and half of them are kept beside each answer's number.
fn widen(hash: u32) -> u64 {
    u64::from(hash) * 0x1_0000_0001
}

impl Table {
    pub fn new(goal: Flat, agenda_floor: usize) -> Table {
        let (answers, known, known_pairs, by_key, consumers) = Default::default();
        Table { goal, answers, known, known_pairs, by_key, consumers, agenda_floor, bytes: 0, is_complete: false }
    }

    /// Returns the bytes that it takes, which are none for a known answer.
    pub fn add(&mut self, answer: Flat) -> usize {
        if let &[_, first, second @ Cell::NIL] | &[_, first, _, second, Cell::NIL] = answer.cells()
            && first.is_immediate()
            && second.is_immediate()
        {
            return if self.known_pairs.insert((first, second)) { self.push(answer) } else { 0 };
        }
        let hash = FxBuildHasher.hash_one(answer.cells()) as u32;
        let is_same = |&(other, index): &(u32, u32)| {
            other == hash && self.answers[index as usize].as_ref().is_some_and(|known| known.cells() == answer.cells())
        };
        if self.known.find(widen(hash), is_same).is_some() {
            return 0;
        }
        self.known.insert_unique(widen(hash), (hash, self.answers.len() as u32), |&(hash, _)| widen(hash));
        self.push(answer)
    }

    pub fn replace(&mut self, key: Box<[Cell]>, answer: Flat) -> usize {
        if let Some(worse) = self.by_key.insert(key, self.answers.len()) {
            self.answers[worse] = None;
        }
        self.push(answer)
    }

    fn push(&mut self, answer: Flat) -> usize {
        let bytes = size_of_val(answer.cells()) + OVERHEAD;
        self.answers.push(Some(answer));
        bytes
    }

    pub fn finish(&mut self) {
        self.answers.retain(Option::is_some);
        (self.known, self.known_pairs, self.by_key, self.consumers) = Default::default();
        self.is_complete = true;
    }

    pub fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        self.answers.iter().flatten().chain([&self.goal]).for_each(|term| term.trace_atoms(keep));
        self.consumers.iter().for_each(|consumer| consumer.term.trace_atoms(keep));
    }
}
