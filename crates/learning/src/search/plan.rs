//! When to restart, and what guides each run between two restarts.

use crate::bound::{Bound, View};
use crate::network::Trail;

/// A run has so many conflicts, times a number of Luby's sequence.
const CONFLICTS_PER_RUN: u64 = 50;

/// The author's strategy gets one part in so many of the work.
const PHASES_SHARE: u64 = 6;

/// Where decisions come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guide {
    /// The author's strategy.
    Phases,
    /// Activity, with the values that the variables had most lately.
    Saved,
    /// Activity, with the values of the best solution.
    Solution,
}

pub struct Plan {
    pub guide: Guide,
    is_free: bool,
    has_phases: bool,
    runs: u64,
    conflicts_left: u64,
    /// The work at the start of this run, and that of all runs under the author's strategy.
    started_at: u64,
    phases_work: u64,
    /// Decisions that come before all others in this run, as far as they are open.
    wishes: Vec<Bound>,
    /// For each wish that was decided: its level, and the position of the next.
    granted: Vec<(usize, usize)>,
    /// How much better than the best the next solution is wished to be.
    stride: i64,
}

impl Plan {
    pub fn new(is_free: bool, has_phases: bool) -> Plan {
        Plan {
            guide: if has_phases { Guide::Phases } else { Guide::Saved },
            is_free: is_free || !has_phases,
            has_phases,
            runs: 0,
            conflicts_left: CONFLICTS_PER_RUN,
            started_at: 0,
            phases_work: 0,
            wishes: Vec::new(),
            granted: Vec::new(),
            stride: 0,
        }
    }

    pub fn note_conflict(&mut self, _lbd: u32) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }

    pub fn is_restart_due(&self) -> bool {
        self.conflicts_left == 0 && self.is_free
    }

    pub fn restart(&mut self, work: u64, has_solution: bool) {
        if self.guide == Guide::Phases {
            self.phases_work += work - self.started_at;
        }
        self.started_at = work;
        self.runs += 1;
        self.conflicts_left = CONFLICTS_PER_RUN * luby(self.runs);
        self.guide = if self.has_phases && self.phases_work * PHASES_SHARE < work {
            Guide::Phases
        } else if has_solution {
            Guide::Solution
        } else {
            Guide::Saved
        };
        self.stride = 0;
        self.wish([]);
    }

    /// Solutions that come quickly, one after the other, make the next step longer.
    pub fn note_improvement(&mut self, objective: View, cost: i64, bound: i64) {
        if self.is_free {
            self.stride = (2 * self.stride + 1).min((cost - bound + 1) / 2);
            self.wish([objective.at_most(cost - self.stride)]);
            if self.guide == Guide::Saved {
                self.guide = Guide::Solution;
            }
        }
    }

    fn wish(&mut self, bounds: impl IntoIterator<Item = Bound>) {
        self.wishes.clear();
        self.wishes.extend(bounds);
        self.granted.clear();
    }

    pub fn next_wish(&mut self, trail: &Trail) -> Option<Bound> {
        let start = self.granted.last().map_or(0, |&(_, next)| next);
        let found = (start..self.wishes.len()).find(|&index| trail.is_open(self.wishes[index]));
        match found {
            Some(index) => self.granted.push((trail.level() + 1, index + 1)),
            None if start < self.wishes.len() => self.granted.push((trail.level(), self.wishes.len())),
            None => {}
        }
        found.map(|index| self.wishes[index])
    }

    pub fn undo(&mut self, level: usize) {
        self.granted.truncate(self.granted.partition_point(|&(at, _)| at <= level));
    }
}

/// 1, 1, 2, 1, 1, 2, 4, …, for positions from 1 on.
fn luby(mut position: u64) -> u64 {
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}
