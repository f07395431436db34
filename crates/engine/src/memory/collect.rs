//! The heap collector: mark into a bitmap, then slide the marked cells down.
//!
//! Sliding keeps the order of cells, on which both backtracking and the standard order of variables depend. A cell's
//! new address is the number of marks below it, so the heap needs no room for forwarding addresses.

use super::bits::Bits;
use super::roots::Roots;
use super::trail::ASSIGNMENT;
use crate::Machine;
use crate::term::{Cell, Functor, Tag};
use rustc_hash::FxHashSet;

struct Marker {
    marks: Bits,
    /// Pointers whose targets may not be marked yet.
    pending: Vec<Cell>,
    /// The solver's variables that were reached since it was last told.
    solver_numbers: Vec<usize>,
}

impl Marker {
    #[inline]
    fn reach(&mut self, term: Cell) {
        if !term.is_immediate() {
            self.pending.push(term);
        }
    }

    #[inline]
    fn mark_cell(&mut self, heap: &[Cell], address: usize) {
        if self.marks.insert(address) {
            self.reach(heap[address]);
        }
    }

    /// Marks all that is pending. Last arguments wait longest, so a list needs no more room than its elements do.
    fn finish(&mut self, heap: &[Cell]) {
        while let Some(term) = self.pending.pop() {
            let address = term.address();
            match term.tag() {
                Tag::Ref => self.mark_cell(heap, address),
                Tag::List => {
                    self.mark_cell(heap, address + 1);
                    self.mark_cell(heap, address);
                }
                _ if self.marks.contains(address) => {}
                Tag::Struct => {
                    self.marks.insert(address);
                    let arity = Functor::from_header(heap[address]).arity();
                    (address + 1..address + 1 + arity).rev().for_each(|argument| self.mark_cell(heap, argument));
                }
                Tag::Attributed => {
                    (address..address + 3).for_each(|part| self.mark_cell(heap, part));
                    self.solver_numbers.extend(heap[address + 2].as_small().map(|number| number as usize));
                }
                _ => (address..=address + heap[address].raw_words().unwrap_or(0))
                    .for_each(|word| _ = self.marks.insert(word)),
            }
        }
    }
}

/// Where the marked cells go.
struct Forwarding {
    marks: Bits,
    /// For each word of `marks`, the number of marks before it.
    before: Vec<usize>,
    /// No cell below this address moves.
    settled: usize,
}

impl Forwarding {
    fn new(marks: Bits) -> Forwarding {
        let count = |total: &mut usize, word: &u64| Some(std::mem::replace(total, *total + word.count_ones() as usize));
        let before = marks.words().iter().scan(0, count).collect();
        let settled = marks.words().iter().take_while(|&&word| word == u64::MAX).count() * 64;
        Forwarding { marks, before, settled }
    }

    #[inline]
    fn address(&self, old: usize) -> usize {
        if old < self.settled {
            return old;
        }
        let marks_below = self.marks.words()[old / 64] & ((1 << (old % 64)) - 1);
        self.before[old / 64] + marks_below.count_ones() as usize
    }

    #[inline]
    fn cell(&self, old: Cell) -> Cell {
        if old.is_pointer() { old.with_address(self.address(old.address())) } else { old }
    }

    fn survivor(&self, old: Cell) -> Option<Cell> {
        (!old.is_pointer() || self.marks.contains(old.address())).then(|| self.cell(old))
    }

    fn compact(&self, heap: &mut Vec<Cell>) {
        let (mut top, mut raw) = (0, 0);
        self.marks.iter().for_each(|address| {
            let mut cell = heap[address];
            if raw > 0 {
                raw -= 1;
            } else {
                raw = cell.raw_words().unwrap_or(0);
                cell = self.cell(cell);
            }
            heap[top] = cell;
            top += 1;
        });
        heap.truncate(top);
    }
}

impl Machine {
    /// Collects the heap, and atoms and code if they are due. Only at a safe point, where `registers` are live.
    pub(crate) fn collect(&mut self, registers: usize, sweep: bool) {
        let started = self.host.elapsed();
        self.drop_needless_trail();
        let roots = Roots::find(self, registers);
        let forwarding = Forwarding::new(self.mark(&roots));
        roots.update(self, |root| forwarding.cell(root));
        self.filter_trail(|_, entry| forwarding.survivor(entry));
        for choice in &mut self.choices {
            choice.heap_top = forwarding.address(choice.heap_top);
        }
        self.heap_floor = forwarding.address(self.heap_floor);
        self.boundary = forwarding.address(self.boundary);
        self.unattributed_error = None;
        forwarding.compact(&mut self.heap.cells);
        self.with_solver(|solver, machine| solver.collected(machine, &|cell| forwarding.survivor(cell)));
        self.drop_stale_cursors();
        if sweep {
            self.sweep(&roots);
        }
        self.plan_next_collection();
        self.collector.collections += 1;
        self.collector.time += self.host.elapsed().saturating_sub(started);
    }

    fn mark(&mut self, roots: &Roots) -> Bits {
        if let Some(solver) = &mut self.solver {
            let marks = self.trail.iter().filter(|entry| entry.tag() == Tag::Int);
            solver.collecting(&marks.map(|entry| entry.address()).collect::<Vec<_>>());
        }
        let heap = std::mem::take(&mut self.heap.cells);
        let mut marker = Marker { marks: Bits::new(heap.len()), pending: Vec::new(), solver_numbers: Vec::new() };
        roots.update(self, |root| {
            marker.reach(root);
            marker.finish(&heap);
            root
        });
        while let Some(solver) = &mut self.solver
            && !marker.solver_numbers.is_empty()
        {
            solver.trace(&std::mem::take(&mut marker.solver_numbers), &mut |cell| marker.reach(cell));
            marker.finish(&heap);
        }
        self.heap.cells = heap;
        marker.marks
    }

    /// Cuts leave entries behind that no choice point needs: those for cells newer than the choice point below them,
    /// and all but the first for one assigned cell, or for the solver.
    fn drop_needless_trail(&mut self) {
        let floor = self.heap_floor;
        let mut assigned = FxHashSet::default();
        let mut solver_marked_at = None;
        self.filter_trail(|(level, heap_top), entry| {
            let needed = match entry.tag() {
                Tag::Int => solver_marked_at.replace(level) != Some(level),
                _ if entry.address() >= heap_top.max(floor) => false,
                ASSIGNMENT => assigned.insert((level, entry)),
                _ => true,
            };
            needed.then_some(entry)
        });
    }

    /// Rewrites or drops each entry. `rewrite` also gets the index and heap top of the choice point below the entry.
    fn filter_trail(&mut self, mut rewrite: impl FnMut((usize, usize), Cell) -> Option<Cell>) {
        let (mut kept, mut values_read, mut values_kept) = (0, 0, 0);
        for level in 0..self.choices.len() {
            let end = self.choices.get(level + 1).map_or(self.trail.len(), |next| next.trail_top);
            let choice = &mut self.choices[level];
            for index in std::mem::replace(&mut choice.trail_top, kept)..end {
                let is_assignment = usize::from(self.trail[index].tag() == ASSIGNMENT);
                if let Some(entry) = rewrite((level, choice.heap_top), self.trail[index]) {
                    self.trail[kept] = entry;
                    kept += 1;
                    self.old_values.copy_within(values_read..values_read + is_assignment, values_kept);
                    values_kept += is_assignment;
                }
                values_read += is_assignment;
            }
        }
        self.trail.truncate(kept);
        self.old_values.truncate(values_kept);
    }
}
