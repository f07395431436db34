//! Which bound to decide next: the open one that has lately been in the most conflicts (VSIDS).

use crate::bound::{Bound, Side};
use crate::network::{Network, Trail};
use rustc_hash::FxHashMap;

/// After each conflict, the earlier ones count this much less.
const DECAY: f64 = 0.96;

const MAX_ACTIVITY: f64 = 1e100;

/// Neighbouring bounds of a wide variable share a choice, so that it has at most 2 to this power.
const CHOICE_BITS: u32 = 8;

/// In place of a position in the heap, or of a choice.
const ABSENT: u32 = u32::MAX;

struct Choice {
    /// On a side that is not negated.
    bound: Bound,
    activity: f64,
    position: u32,
}

/// How the bounds of a variable map to choices.
#[derive(Clone, Copy)]
enum Choices {
    /// It is a time, and it is better to decide the order of its tasks.
    None,
    One(u32),
    /// So many low bits of a bound are left out of its key.
    Many {
        shift: u32,
    },
}

#[derive(Default)]
pub struct Activity {
    choices: Vec<Choice>,
    by_variable: Vec<Choices>,
    by_key: FxHashMap<u64, u32>,
    /// The most active first.
    heap: Vec<(f64, u32)>,
    /// The choices that have left the heap, each with a level at which it is decided. The levels ascend.
    parked: Vec<(usize, u32)>,
    increment: f64,
}

impl Activity {
    pub fn new() -> Activity {
        Activity { increment: 1.0, ..Activity::default() }
    }

    /// Takes in the variables that it does not know yet. A truth value is a choice from the start.
    pub fn admit(&mut self, network: &Network) {
        let trail = &network.trail;
        for side in (self.by_variable.len()..trail.variable_count()).map(Side::of) {
            let choices = match trail.root_span(side) {
                1 => Choices::One(self.add(side.at_least(trail.root_min(side) + 1))),
                _ if network.is_only_ordered(side) => Choices::None,
                span => Choices::Many { shift: (i64::BITS - span.leading_zeros()).saturating_sub(CHOICE_BITS) },
            };
            self.by_variable.push(choices);
        }
    }

    fn add(&mut self, bound: Bound) -> u32 {
        self.choices.push(Choice { bound, activity: 0.0, position: ABSENT });
        self.insert(self.choices.len() as u32 - 1);
        self.choices.len() as u32 - 1
    }

    /// Notes the bounds of a conflict.
    pub fn bump(&mut self, bounds: &[Bound]) {
        for &bound in bounds {
            let bound = bound.when(!bound.side().is_negated());
            let id = match self.by_variable[bound.side().variable()] {
                Choices::None => continue,
                Choices::One(id) => id,
                Choices::Many { shift } => {
                    let key = bound.0 >> shift << shift;
                    self.by_key.get(&key).copied().unwrap_or_else(|| {
                        let id = self.add(bound);
                        self.by_key.insert(key, id);
                        id
                    })
                }
            };
            let choice = &mut self.choices[id as usize];
            (choice.bound, choice.activity) = (bound, choice.activity + self.increment);
            if choice.position != ABSENT {
                let (position, entry) = (choice.position as usize, (choice.activity, id));
                self.rise(position, entry);
            }
        }
        self.increment /= DECAY;
        if self.increment > MAX_ACTIVITY {
            self.choices.iter_mut().for_each(|choice| choice.activity /= MAX_ACTIVITY);
            self.heap.iter_mut().for_each(|(activity, _)| *activity /= MAX_ACTIVITY);
            self.increment /= MAX_ACTIVITY;
        }
    }

    /// The most active open bound.
    pub fn best(&mut self, trail: &mut Trail) -> Option<Bound> {
        loop {
            let &(_, id) = self.heap.first()?;
            let choice = &mut self.choices[id as usize];
            if trail.is_open(choice.bound) {
                return Some(choice.bound);
            }
            choice.position = ABSENT;
            self.parked.push((trail.level(), id));
            trail.work += 12;
            if let Some(last) = self.heap.pop().filter(|_| !self.heap.is_empty()) {
                self.sink(last);
            }
        }
    }

    /// The trail has returned to a lower level.
    pub fn reopen(&mut self, trail: &mut Trail) {
        let start = self.parked.partition_point(|&(level, _)| level <= trail.level());
        trail.work += 2 * (self.parked.len() - start) as u64;
        let mut kept = start;
        for index in start..self.parked.len() {
            let (_, id) = self.parked[index];
            if trail.is_open(self.choices[id as usize].bound) {
                self.insert(id);
            } else {
                self.parked[kept] = (trail.level(), id);
                kept += 1;
            }
        }
        self.parked.truncate(kept);
    }

    fn insert(&mut self, id: u32) {
        let entry = (self.choices[id as usize].activity, id);
        self.heap.push(entry);
        self.rise(self.heap.len() - 1, entry);
    }

    #[inline]
    fn place(&mut self, position: usize, entry: (f64, u32)) {
        self.heap[position] = entry;
        self.choices[entry.1 as usize].position = position as u32;
    }

    #[inline]
    fn rise(&mut self, mut position: usize, entry: (f64, u32)) {
        while position > 0 && self.heap[(position - 1) / 2].0 < entry.0 {
            self.place(position, self.heap[(position - 1) / 2]);
            position = (position - 1) / 2;
        }
        self.place(position, entry);
    }

    /// Puts an entry in the place of the first.
    fn sink(&mut self, entry: (f64, u32)) {
        let mut position = 0;
        while let Some(left) = self.heap.get(2 * position + 1) {
            let is_right = self.heap.get(2 * position + 2).is_some_and(|right| right.0 > left.0);
            let child = 2 * position + 1 + usize::from(is_right);
            if self.heap[child].0 <= entry.0 {
                break;
            }
            self.place(position, self.heap[child]);
            position = child;
        }
        self.place(position, entry);
    }
}
