//! The atom table. Atoms that nothing mentions are reclaimed, unless they are pinned.

use super::Cell;
use super::milestones::{Characters, milestones};
use crate::shared::Shared;
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// Rust code that keeps an atom across a safe point must [pin](AtomTable::pin) it, or report it to the sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atom(pub(super) u32);

impl Atom {
    /// For terms that have a table of names of their own.
    pub(crate) fn from_number(number: usize) -> Atom {
        Atom(number as u32)
    }

    pub(crate) fn number(self) -> usize {
        self.0 as usize
    }
}

macro_rules! predefined {
    ($($constant:ident $text:literal)*) => {
        /// The atoms that the engine matches on. Others are interned by their text where they are needed.
        pub mod atoms {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Index { $($constant),* }
            $(pub const $constant: super::Atom = super::Atom(Index::$constant as u32);)*
        }
        const PREDEFINED: &[&str] = &[$($text),*];
    };
}

predefined! {
    NIL "[]"  DOT "."  CURLY "{}"  TRUE "true"  FALSE "false"  FAIL "fail"  CUT "!"  ARG "arg"
    COMMA ","  SEMICOLON ";"  BAR "|"  ARROW "->"  SOFT_ARROW "*->"  NOT_PROVABLE "\\+"  COLON ":"
    NECK ":-"  GRAMMAR_NECK "-->"  CALL "call"  PHRASE "phrase"  NOT "not"  ONCE "once"  IGNORE "ignore"
    FORALL "forall"  FINDALL "findall"  UNIFY "="  NOT_UNIFY "\\="  IDENTICAL "=="  NOT_IDENTICAL "\\=="  IS "is"
    LESS "<"  GREATER ">"  LESS_EQUAL "=<"  GREATER_EQUAL ">="  EQUAL "=:="  NOT_EQUAL "=\\="
    BEFORE "@<"  NOT_AFTER "@=<"  AFTER "@>"  NOT_BEFORE "@>="  COMPARE "compare"  FUNCTOR "functor"
    PLUS "+"  MINUS "-"  SLASH "/"  CARET "^"  LAMBDA ">>"
    VAR "var"  NONVAR "nonvar"  ATOM "atom"  INTEGER "integer"  FLOAT "float"  NUMBER "number"  ATOMIC "atomic"
    COMPOUND "compound"  CALLABLE "callable"
    USER "user"  SYSTEM "system"  ERROR "error"  CONTEXT "context"  ATT "att"  NUMBERED_VAR "$VAR"
    END_OF_FILE "end_of_file"  GOAL "$goal"  WAKE "$wake"  WAKE_ONCE "$wake_once"  WAKE_CALL "$wake_call"
    GOAL_EXPANSION "goal_expansion"  HOST_GOAL "$host_goal"
    UNIFY_HOOKS "$unify_hooks"  RUN_CLEANUP "$run_cleanup"  STOPPED "$stopped"
    RULE_NECK "=>"  SINGLE_SIDED "$single_sided"  NO_MATCHING_RULE "$no_matching_rule"
    BAG_OPEN "$bag_open"  BAG_ADD "$bag_add"  BAG_CLOSE "$bag_close"  FRAME "$frame"
    DOLLAR "$"  DEPTH "depth"  REACH_DEPTH "$reach_depth"  CALL_AT_DEPTH "$call_at_depth"  CALL_BELOW "$call_below"
    DETERMINISM_ERROR "$determinism_error"  PROPERTY "property"  GUARD "guard"
    INFERENCE_LIMIT_EXCEEDED "inference_limit_exceeded"
    ANSWER "$answer"  JOINED "$joined"  CONSTRAINED "$constrained"  DELAYS "$delays"
    NB_SET "nb_set"  SLOTS "slots"  DICT "$dict"  DOT_CALL "$dot"  OUTER_LIMIT "$outer_limit"
    TERMINALS "$terminals"  NONTERMINAL "$nonterminal"  CLAUSE "clause"  ORIGIN "origin"  VARIABLES "variables"
    FACTS "facts"  RULES "rules"  GRAMMAR "grammar"  STRICT "strict"  TABLED "tabled"  MODED "moded"
    SHIPPED "shipped"  LEAF "leaf"  ELLIPSIS "…"  EXACT "exact"  CONSTRAINTS_LOST "constraints_lost"  ABRIDGED "abridged"
}

/// Room for the names of the built-ins, and for those of a small program.
const ATOMS_AT_START: usize = 1536;

struct Entry {
    /// `None` for a free entry.
    text: Option<Shared<str>>,
    /// The first bytes, which settle most comparisons.
    prefix: u32,
    /// Kept so that the table can grow without reading the texts.
    hash: u32,
    is_ascii: bool,
    has_milestones: bool,
    pinned: bool,
}

#[derive(Default)]
pub struct AtomTable {
    entries: Vec<Entry>,
    by_text: HashTable<u32>,
    free: Vec<u32>,
    milestones: FxHashMap<u32, Box<[Cell]>>,
    /// The memory that the texts and their milestones take.
    text_bytes: usize,
}

/// What an allocator takes for a shared text: two counts and a word of its own, in units of two words.
fn allocated_size(text: &str) -> usize {
    (text.len() + 3 * size_of::<usize>()).next_multiple_of(2 * size_of::<usize>())
}

/// The table takes bits from both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << u32::BITS | u64::from(hash)
}

fn text_at(entries: &[Entry], index: u32) -> &str {
    entries[index as usize].text.as_deref().expect("the atom is alive")
}

impl AtomTable {
    pub(crate) fn new() -> AtomTable {
        let mut table = AtomTable {
            entries: Vec::with_capacity(ATOMS_AT_START),
            by_text: HashTable::with_capacity(ATOMS_AT_START),
            ..AtomTable::default()
        };
        for text in PREDEFINED {
            table.permanent(text);
        }
        table
    }

    /// The same atoms under the same numbers, with texts of their own.
    pub(crate) fn copy_for_thread(&self) -> AtomTable {
        let copy = |entry: &Entry| Entry { text: entry.text.as_deref().map(Shared::from), ..*entry };
        AtomTable {
            entries: self.entries.iter().map(copy).collect(),
            by_text: self.by_text.clone(),
            free: self.free.clone(),
            milestones: self.milestones.clone(),
            text_bytes: self.text_bytes,
        }
    }

    pub fn intern(&mut self, text: &str) -> Atom {
        let hash = FxBuildHasher.hash_one(text) as u32;
        let entries = &mut self.entries;
        if let Some(&index) = self.by_text.find(spread(hash), |&index| text_at(entries, index) == text) {
            return Atom(index);
        }
        let index = self.free.pop().unwrap_or_else(|| {
            entries.push(Entry { text: None, hash, prefix: 0, is_ascii: true, has_milestones: false, pinned: false });
            entries.len() as u32 - 1
        });
        let prefix = u32::from_be_bytes(std::array::from_fn(|index| text.as_bytes().get(index).copied().unwrap_or(0)));
        let is_ascii = text.is_ascii();
        let table = if is_ascii { None } else { milestones(text) };
        entries[index as usize] =
            Entry { text: Some(text.into()), hash, prefix, is_ascii, has_milestones: table.is_some(), pinned: false };
        if let Some(table) = table {
            self.text_bytes += size_of_val(&*table);
            self.milestones.insert(index, table);
        }
        self.by_text.insert_unique(spread(hash), index, |&index| spread(entries[index as usize].hash));
        self.text_bytes += allocated_size(text);
        Atom(index)
    }

    /// Interns and pins.
    pub fn permanent(&mut self, text: &str) -> Atom {
        let atom = self.intern(text);
        self.pin(atom);
        atom
    }

    /// Keeps the atom for the life of the machine.
    pub fn pin(&mut self, atom: Atom) {
        self.entries[atom.0 as usize].pinned = true;
    }

    pub fn text(&self, atom: Atom) -> &str {
        text_at(&self.entries, atom.0)
    }

    #[inline]
    pub(crate) fn characters(&self, atom: Atom) -> Characters<'_> {
        let Entry { is_ascii, has_milestones, .. } = self.entries[atom.0 as usize];
        Characters {
            text: self.text(atom),
            is_ascii,
            milestones: if has_milestones { &self.milestones[&atom.0] } else { &[] },
        }
    }

    /// The alphabetical order.
    #[inline]
    pub(crate) fn compare(&self, left: Atom, right: Atom) -> std::cmp::Ordering {
        let prefix = |atom: Atom| self.entries[atom.0 as usize].prefix;
        prefix(left).cmp(&prefix(right)).then_with(|| self.text(left).cmp(self.text(right)))
    }

    /// The text, without borrowing the table.
    pub(crate) fn shared_text(&self, atom: Atom) -> Shared<str> {
        self.entries[atom.0 as usize].text.clone().expect("the atom is alive")
    }

    pub(crate) fn is_alive(&self, atom: Atom) -> bool {
        self.entries[atom.0 as usize].text.is_some()
    }

    /// Also those that no term mentions, until they are swept.
    pub(crate) fn all(&self) -> impl Iterator<Item = Atom> {
        (0..self.entries.len() as u32).map(Atom).filter(|&atom| self.is_alive(atom))
    }

    pub fn count(&self) -> usize {
        self.by_text.len()
    }

    /// The memory that the atoms take, with the table's own.
    pub(crate) fn bytes(&self) -> usize {
        // A hash table has a byte beside each slot, and an eighth more slots than it will fill.
        const BYTES_PER_SLOT: usize = size_of::<u32>() + 2;
        let in_lists = self.entries.len() * size_of::<Entry>() + self.free.len() * size_of::<u32>();
        self.text_bytes + in_lists + self.by_text.capacity() * BYTES_PER_SLOT
    }

    /// Like [`AtomTable::bytes`], but without the room that freed atoms have left. Sweeps go by this, or each would
    /// allow for that room again, and the table would grow without end.
    pub(crate) fn occupied_bytes(&self) -> usize {
        self.text_bytes + self.by_text.len() * (size_of::<Entry>() + size_of::<u32>())
    }

    /// Frees every atom that is not pinned, passed to the callback of `trace`, or held by a living one. `held_by` passes
    /// on the atoms that an atom holds, as the name of an object does.
    pub(crate) fn sweep(
        &mut self,
        trace: impl FnOnce(&mut dyn FnMut(Atom)),
        mut held_by: impl FnMut(Atom, &mut dyn FnMut(Atom)),
    ) {
        let mut alive: Vec<bool> = self.entries.iter().map(|entry| entry.pinned).collect();
        trace(&mut |atom| alive[atom.0 as usize] = true);
        let mut unvisited: Vec<Atom> =
            (0..).zip(&alive).filter(|(_, alive)| **alive).map(|(index, _)| Atom(index)).collect();
        while let Some(holder) = unvisited.pop() {
            held_by(holder, &mut |atom| {
                if !std::mem::replace(&mut alive[atom.0 as usize], true) {
                    unvisited.push(atom);
                }
            });
        }
        self.by_text.retain(|&mut index| alive[index as usize]);
        // Texts are freed in the order of the entries, which is about their order in memory.
        for ((index, entry), is_alive) in (0..).zip(&mut self.entries).zip(alive) {
            if let Some(text) = entry.text.take_if(|_| !is_alive) {
                self.text_bytes -= allocated_size(&text);
                self.text_bytes -= self.milestones.remove(&index).map_or(0, |table| size_of_val(&*table));
                self.free.push(index);
            }
        }
    }
}
