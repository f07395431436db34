//! When to restart, and what guides each run between two restarts. The guides share the work.

use crate::bound::{Bound, View};
use crate::network::Trail;

/// A run has so many conflicts, times a number of Luby's sequence.
const CONFLICTS_PER_RUN: u64 = if cfg!(test) { 1 } else { 50 };

/// A run may take at least this much work, and a part of all so far. Then another guide gets its turn.
const MIN_RUN_WORK: u64 = 1 << 21;
const RUNS_PER_TOTAL: u64 = 4;

/// The work that the author's strategy gets, beside activity's.
const PHASES_WEIGHT: f64 = 0.15;

/// The same for the relaxation, if it has no strength; and what it gets on top at full strength. Most of that comes
/// only near the end.
const RELAXATION_WEIGHTS: (f64, f64) = (0.04, 8.0);
const STRENGTH_EXPONENT: i32 = 6;

/// Where decisions come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guide {
    /// The author's strategy.
    Phases,
    /// The minimum of the relaxation, which also prunes only in these runs.
    Relaxation,
    Activity,
}

/// What a guide has had so far.
#[derive(Clone, Copy, Default)]
struct Account {
    runs: u64,
    work: u64,
}

pub struct Plan {
    pub guide: Guide,
    is_free: bool,
    has_phases: bool,
    accounts: [Account; 3],
    conflicts_left: u64,
    /// The work at the start of this run.
    started_at: u64,
    /// Decisions that come before all others in this run, as far as they are open.
    wishes: Vec<Bound>,
    /// For each wish that was decided: its level, and the position of the next.
    granted: Vec<(usize, usize)>,
    /// How much better than the best the next solution is wished to be.
    stride: i64,
}

impl Plan {
    pub fn new(is_free: bool, has_phases: bool, work: u64) -> Plan {
        Plan {
            guide: if has_phases { Guide::Phases } else { Guide::Activity },
            is_free: is_free || !has_phases,
            has_phases,
            accounts: Default::default(),
            conflicts_left: CONFLICTS_PER_RUN,
            started_at: work,
            wishes: Vec::new(),
            granted: Vec::new(),
            stride: 0,
        }
    }

    pub fn note_conflict(&mut self) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }

    /// Whether this run has work left.
    pub fn may_go_on(&self, work: u64) -> bool {
        work - self.started_at < MIN_RUN_WORK + self.started_at / RUNS_PER_TOTAL
    }

    pub fn is_restart_due(&self, work: u64) -> bool {
        self.is_free && (self.conflicts_left == 0 || (self.guide != Guide::Activity && !self.may_go_on(work)))
    }

    /// `strength` is that of the relaxation, if there is one.
    pub fn restart(&mut self, work: u64, strength: Option<f64>) {
        self.accounts[self.guide as usize].work += work - std::mem::replace(&mut self.started_at, work);
        let (least, extra) = RELAXATION_WEIGHTS;
        let weights = [
            strength.map(|strength| (Guide::Relaxation, least + extra * strength.powi(STRENGTH_EXPONENT))),
            Some((Guide::Activity, 1.0)),
            self.has_phases.then_some((Guide::Phases, PHASES_WEIGHT)),
        ];
        let dues = weights
            .into_iter()
            .flatten()
            .map(|(guide, weight)| (self.accounts[guide as usize].work as f64 / weight, guide));
        self.guide = dues.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Guide::Activity, |(_, guide)| guide);
        let account = &mut self.accounts[self.guide as usize];
        account.runs += 1;
        self.conflicts_left = CONFLICTS_PER_RUN * luby(account.runs);
        self.stride = 0;
        self.wish([]);
    }

    /// Solutions that come quickly, one after the other, make the next step longer.
    pub fn note_improvement(&mut self, objective: View, cost: i64, bound: i64) {
        if self.is_free {
            self.stride = (2 * self.stride + 1).min((cost - bound + 1) / 2);
            self.wish([objective.at_most(cost - self.stride)]);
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
