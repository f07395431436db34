//! Tabling: SLG resolution with local scheduling (Chen and Warren, 1996). `library/system/tabling.pl` has the
//! declarations.
//!
//! A [`call`] finds the [`table`] of its goal, up to variants. A new table runs the predicate's clauses above a choice
//! point and an environment of its own. Each time a clause returns there, [`record`] adds an answer and fails. A call
//! that meets an incomplete table becomes a [`consumer`]: its continuation is kept, and resumed with each answer. The
//! [`schedule`] completes the tables a strongly connected group at a time, and only then do answers leave the group.
//!
//! On that rest [`modes`], negation with [`delays`], [`incremental`] tables and [`subsumption`].

mod answers;
mod backlog;
mod call;
mod consumer;
mod definition;
mod delays;
mod engines;
mod incremental;
mod index;
mod lookup;
mod modes;
mod record;
mod removal;
mod schedule;
mod subsumption;
mod table;
mod tuple;
mod well_founded;
mod wrapper;

pub(crate) use engines::Outside;
pub(crate) use record::clause_succeeded;

use crate::db::PredicateId;
use crate::{Atom, Builtin, Machine, Res, builtin};
use answers::Answers;
use definition::Definition;
use hashbrown::HashTable;
use rustc_hash::FxHashMap;
use table::{Slot, Table, TableId};

pub(crate) const BUILTINS: &[Builtin] = &[
    builtin!(
        Control,
        "tnot(:Goal) is semidet",
        call::tnot,
        "The tabled Goal has no answer, by the well-founded semantics. It is undefined if all of its answers are."
    ),
    builtin!(Control, "not_exists(:Goal) is semidet", call::not_exists, "Like tnot/1, for any goal."),
    builtin!(Control, "$tabled(+Definition, +Goal) is nondet", call::tabled, "The body of a tabled predicate."),
    builtin!(
        Impure,
        "$table(:Head, +Modes, +Options) is det",
        definition::declare,
        "Makes a predicate tabled. Modes has one for each argument."
    ),
    builtin!(
        Impure,
        "$wrap(:Head, -Original, +Body) is semidet",
        wrapper::wrap,
        "Head runs Body, and Original its clauses."
    ),
    builtin!(Impure, "$unwrap(:Head) is semidet", wrapper::unwrap, "Makes a wrapped predicate a plain one."),
    builtin!(Impure, "$is_wrapped(:Head) is semidet", wrapper::wrapped, "The predicate is wrapped."),
    builtin!(Impure, "$untable(:Head) is det", definition::untable, "Makes a tabled predicate a plain one."),
    builtin!(
        Impure,
        "$incremental(:Head, +IsAbstract) is det",
        incremental::declare,
        "Incremental tables follow this dynamic predicate: as a whole, if IsAbstract."
    ),
    builtin!(Impure, "$tables(:Goal, -Pairs) is det", removal::list, "Goal-Number for each table that unifies."),
    builtin!(Impure, "$table_abolish(:Goal) is det", removal::abolish, "Drops the tables whose goals unify with Goal."),
    builtin!(Control, "$tabled_call(:Goal) is nondet", call::tabled_call, "Calls any goal as if it were tabled."),
    builtin!(
        Impure,
        "$abolish_tabled_calls(:Goal) is det",
        removal::abolish_tabled_calls,
        "Drops the tables that '$tabled_call'/1 has made for goals that unify with Goal."
    ),
    builtin!(Impure, "$delays(-Old, ?New) is det", delays::exchange, "Replaces the list of delayed literals."),
    builtin!(Impure, "$delayed_goal(+Literal, -Goal) is det", delays::goal, "What a delayed literal stands for."),
    builtin!(
        Impure,
        "$delayed_conditions(+Literal, -Conditions) is det",
        delays::conditions,
        "The lists of literals on which it rests."
    ),
];

/// Tables grow by this many bytes between two looks at the limits.
const CHECK_INTERVAL: usize = 4096;
/// Whatever the stack limit, incomplete tables take no more than this. So 32 bits can count a table's cells.
const MAX_GROWING_BYTES: u64 = 1 << 34;

/// What the running code is part of. It changes while a table is being filled.
#[derive(Clone, Copy, Default)]
struct Context {
    /// The table that gets its answers.
    owner: Option<Slot>,
    /// Constraints are recorded for an explanation. A table outlives that, so its own are really posted.
    is_recording: bool,
}

#[derive(Default)]
pub struct Tables {
    definitions: Vec<Definition>,
    /// The present definition of each tabled or incremental predicate.
    by_predicate: FxHashMap<PredicateId, usize>,
    /// The predicate that each worker has the clauses of.
    by_worker: FxHashMap<PredicateId, PredicateId>,
    slots: Vec<Table>,
    vacant: Vec<Slot>,
    /// The hash of each table's goal, and its slot.
    by_goal: HashTable<(u32, u32)>,
    /// How many evaluations have begun.
    editions: u64,
    /// By edition, the answers that have lost their table and may still be read.
    retired: FxHashMap<u64, Answers>,
    /// The size of those among them that have not been found in use.
    newly_retired_bytes: usize,
    schedule: schedule::Schedule,
    context: Context,
    floor: engines::Floor,
    /// The goal or the answer in hand.
    draft: tuple::Draft,
    backlog: backlog::Backlog,
    /// A literal has been delayed. Until then, nothing looks for the list of them.
    uses_delays: bool,
    bytes: usize,
    /// The size of the incomplete tables and their consumers, which counts against the stack limit too.
    growing_bytes: usize,
    unchecked_bytes: usize,
}

impl Tables {
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        for table in &self.slots {
            tuple::trace_atoms(&table.goal, keep);
            table.answers.trace_atoms(keep);
        }
        tuple::trace_atoms(self.backlog.answers.cells(), keep);
        self.retired.values().for_each(|answers| answers.trace_atoms(keep));
        self.schedule.consumers.iter().for_each(|consumer| consumer.trace_atoms(keep));
    }

    /// The answers that a table had when `id` was taken, if they are still kept.
    #[inline]
    fn answers(&self, id: TableId) -> Option<&Answers> {
        self.get(id).map(|table| &table.answers).or_else(|| self.retired.get(&id.edition))
    }

    /// Something that took `old` bytes now takes `new`.
    #[inline]
    fn account(&mut self, old: usize, new: usize, is_growing: bool) {
        self.bytes = self.bytes + new - old;
        self.unchecked_bytes += new.saturating_sub(old);
        if is_growing {
            self.growing_bytes = self.growing_bytes + new - old;
        }
    }
}

impl Machine {
    /// Whether constraints are being recorded for an explanation, in place of being posted.
    pub fn is_recording(&self) -> bool {
        self.tables.context.is_recording
    }

    pub fn set_recording(&mut self, is_recording: bool) {
        self.tables.context.is_recording = is_recording;
    }

    /// Whatever makes the tables grow asks this afterwards.
    fn check_table_space(&mut self) -> Res<()> {
        if self.tables.unchecked_bytes < CHECK_INTERVAL {
            return Ok(());
        }
        if self.tables.growing_bytes as u64 > MAX_GROWING_BYTES.min(self.program.flags.stack_limit as u64) {
            return Err(self.resource_error("table_space"));
        }
        self.check_storage(0)?;
        self.tables.unchecked_bytes = 0;
        Ok(())
    }
}
