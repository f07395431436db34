//! When the stacks grow, when they are collected, and when they have reached their limit.
//!
//! Growth never fails where it happens. It asks for a safe point, which collects and then enforces the limit.

use super::budget::usable;
use super::sweep::MIN_ATOM_ALLOWANCE;
use super::{Choice, Extent};
use crate::term::{Cell, Functor};
use crate::{Machine, Res, Stacks};
use std::time::Duration;

const CELL: usize = size_of::<Cell>();
/// The least number of cells allocated between two collections; small enough to stay in a processor's caches.
const MIN_ALLOWANCE: usize = 1 << 18;
/// The same at the start of an engine.
const ENGINE_ALLOWANCE: usize = 1 << 10;
/// Room for the instructions that run between the end of the allowance and the next safe point.
const HEAP_SLACK: usize = 1 << 12;

pub(crate) struct Collector {
    /// Collect when the heap, the trail and the solver together take this many cells.
    threshold: usize,
    /// The least number of cells allocated between two collections. It doubles up to [`MIN_ALLOWANCE`].
    least_allowance: usize,
    /// Sweep when the atoms take this many bytes.
    pub atom_allowance: usize,
    /// The cells below this address have survived a collection; and how many did the last full one, with the solver's.
    pub(super) old_top: usize,
    pub(super) old_after_full: usize,
    /// The part of the heap's floor that non-backtrackable assignment needs.
    pub(super) frozen_top: usize,
    /// The old cells that such assignments have changed.
    pub(super) assigned: Vec<usize>,
    /// About how many cells the latest sweep visited, and after how many inferences it came.
    pub(super) sweep_work: usize,
    pub(super) swept_at: u64,
    pub collections: u64,
    pub time: Duration,
}

impl Default for Collector {
    fn default() -> Collector {
        Collector {
            threshold: MIN_ALLOWANCE,
            least_allowance: MIN_ALLOWANCE,
            atom_allowance: MIN_ATOM_ALLOWANCE,
            old_top: 0,
            // A program that starts by building something large is spared the earliest full collections.
            old_after_full: MIN_ALLOWANCE,
            frozen_top: 0,
            assigned: Vec::new(),
            sweep_work: 0,
            swept_at: 0,
            collections: 0,
            time: Duration::ZERO,
        }
    }
}

impl Collector {
    pub(super) fn for_engine() -> Collector {
        Collector { threshold: ENGINE_ALLOWANCE, least_allowance: ENGINE_ALLOWANCE, ..Collector::default() }
    }

    /// Atoms and code belong to all computations, and so do the statistics.
    pub(super) fn take_over_sweeping(&mut self, other: &Collector) {
        (self.atom_allowance, self.sweep_work, self.swept_at) =
            (other.atom_allowance, other.sweep_work, other.swept_at);
        (self.collections, self.time) = (other.collections, other.time);
    }
}

impl Machine {
    pub(super) fn plan_next_collection(&mut self) {
        let least = (2 * self.stacks.collector.least_allowance).min(MIN_ALLOWANCE);
        self.stacks.collector.least_allowance = least;
        let alive = self.stacks.collectable_cells();
        let old = self.stacks.collector.old_top + self.stacks.solver_cells();
        let scanned = alive - old + self.stacks.stack_top() + self.stacks.choices.len() * size_of::<Choice>() / CELL;
        let room = self.stack_allowance().saturating_sub(self.stacks.stack_bytes()) / CELL;
        self.stacks.collector.threshold = alive + least.max(2 * scanned).min(room.max(HEAP_SLACK));
        self.stacks.heap_end = 0;
    }

    /// Gives back the memory of an overflow that has been caught.
    pub(crate) fn shrink_stacks(&mut self) {
        self.stacks.stack.truncate(self.stacks.stack_top());
        self.stacks.stack.shrink_to_fit();
        self.stacks.heap.cells.shrink_to_fit();
        self.stacks.trail.shrink_to_fit();
        self.stacks.choices.shrink_to_fit();
        self.stacks.old_values.shrink_to_fit();
        self.stacks.drop_stale_cursors();
        self.stacks.cursors.shrink_to_fit();
        self.plan_next_collection();
    }

    /// The work of a safe point, at which the first `registers` are live and `callee`, if any, is being called.
    pub(crate) fn safe_point(&mut self, registers: usize, callee: Option<Functor>) -> Res<()> {
        self.refuel();
        if !self.stacks.woken.is_empty() {
            self.stacks.request_safe_point();
        }
        self.poll()?;
        let (stack_bytes, store_bytes) = (self.stacks.stack_bytes(), self.store_bytes());
        self.note_shrinking(stack_bytes, store_bytes);
        let (allowance, stress) = (self.stack_allowance(), self.program.flags.stress_collector);
        let is_store_due = store_bytes > self.next_sweep_at();
        let is_sweep_due = is_store_due
            || self.shares.wants_sweep
            || self.sweepable_bytes() > self.stacks.collector.atom_allowance
            || self.program.code.sweep_is_due()
            || (stress && self.stacks.collector.collections.is_multiple_of(64));
        let is_heap_due = stress || self.stacks.is_collection_due();
        if !is_sweep_due && !is_heap_due && stack_bytes <= allowance {
            return Ok(());
        }
        let is_crowded = stack_bytes > usable(allowance);
        let Collector { old_top, old_after_full, collections, .. } = self.stacks.collector;
        // Only a full collection frees old cells, or anything in the solver.
        let has_outgrown = old_top.saturating_sub(MIN_ALLOWANCE) + self.stacks.solver_cells() > 3 * old_after_full;
        if !self.program.flags.gc && !is_sweep_due {
            self.plan_next_collection();
        } else if is_sweep_due || (is_crowded && self.store_crowds_out_stacks()) {
            self.collect(registers, Extent::Everything);
        } else if is_crowded || has_outgrown || (stress && collections % 8 == 0) {
            self.collect(registers, Extent::Heap);
        } else {
            self.collect(registers, Extent::Young);
        }
        if self.stacks.stack_bytes() > usable(self.stack_allowance()) {
            self.shares.has_overflowed = true;
            return Err(if self.store_crowds_out_stacks() {
                self.resource_error("memory")
            } else {
                self.stack_overflow(callee)
            });
        }
        // Atoms and code are made without asking.
        if is_store_due && self.store_bytes() > self.program.flags.memory_limit {
            return Err(self.resource_error("memory"));
        }
        Ok(())
    }
}

impl Stacks {
    pub(super) fn solver_cells(&self) -> usize {
        self.solver.as_ref().map_or(0, |solver| solver.bytes() / CELL)
    }

    pub fn is_collection_due(&self) -> bool {
        self.collectable_cells() >= self.collector.threshold
    }

    pub(super) fn collectable_cells(&self) -> usize {
        let in_solver = self.solver_cells();
        self.heap.top() + self.trail.len() + self.old_values.len() + self.collector.assigned.len() + in_solver
    }

    /// Makes room for an instruction to allocate `cells`.
    #[cold]
    pub(crate) fn grow_heap(&mut self, cells: usize) {
        let needed = self.heap.top() + cells;
        if needed > self.collector.threshold {
            self.request_safe_point();
        }
        self.heap_end = self.collector.threshold.max(needed + HEAP_SLACK.min(self.collector.least_allowance));
        self.heap.cells.reserve(self.heap_end - self.heap.top());
    }

    #[cold]
    pub(crate) fn grow_stack(&mut self, needed: usize) {
        let step = (needed / 4).clamp(1 << 10, 1 << 20);
        self.stack.resize(needed + step, Cell::small(0));
        self.request_safe_point();
    }
}
