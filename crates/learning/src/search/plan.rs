//! When to restart, and what guides each run between two restarts.
//!
//! The guides share the work by weights. One that has lately narrowed the gap between the bound and the best solution
//! weighs more.

/// A run has so many conflicts, times a number of Luby's sequence.
const CONFLICTS_PER_RUN: u64 = if cfg!(test) { 1 } else { 80 };

/// A run usually may take this much work, and a part of all so far. Then another guide gets its turn.
const MIN_RUN_WORK: u64 = 1 << 21;
const RUNS_PER_TOTAL: u64 = 8;

/// That is multiplied by the first of these, plus the second for each unit of the guide's weight.
const SHORTEST_RUN: f64 = 0.5;
const RUN_PER_WEIGHT: f64 = 4.0;

/// A guide's progress fades within this part of all work so far, and the work that it has had within this.
const MEMORY: f64 = 0.1;
const DEBT_MEMORY: f64 = 1.0;

/// What progress can add to a weight.
const MAX_BONUS: f64 = 3.0;

/// Where decisions come from. Whatever a guide leaves open, activity decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guide {
    /// The minimum of the relaxation, which also prunes only in these runs.
    Relaxation,
    Activity,
    /// The author's strategy.
    Phases,
    /// The objective at its lower bound.
    Cores,
    /// Most of the best solution.
    Neighbourhood,
}

const GUIDE_COUNT: usize = Guide::Neighbourhood as usize + 1;

/// What a guide has had so far.
#[derive(Clone, Copy, Default)]
struct Account {
    runs: u64,
    /// Its work, of which older parts count less.
    debt: f64,
    /// Lately: the parts of the gap that it has closed, and the work for that.
    progress: f64,
    work: f64,
}

pub struct Plan {
    pub guide: Guide,
    weight: f64,
    accounts: [Account; GUIDE_COUNT],
    conflicts_left: u64,
    /// The work before the first run, and the work and the gap at the start of this one.
    origin: u64,
    started_at: u64,
    gap: f64,
}

impl Plan {
    pub fn new(guide: Guide, work: u64) -> Plan {
        let accounts = Default::default();
        Plan {
            guide,
            weight: 1.0,
            accounts,
            conflicts_left: CONFLICTS_PER_RUN,
            origin: work,
            started_at: work,
            gap: f64::INFINITY,
        }
    }

    pub fn note_conflict(&mut self) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }

    pub fn end_run(&mut self) {
        self.conflicts_left = 0;
    }

    /// Whether this run has work left.
    pub fn may_go_on(&self, work: u64) -> bool {
        let usual = MIN_RUN_WORK + (self.started_at - self.origin) / RUNS_PER_TOTAL;
        ((work - self.started_at) as f64) < usual as f64 * (SHORTEST_RUN + RUN_PER_WEIGHT * self.weight)
    }

    pub fn is_restart_due(&self, work: u64) -> bool {
        self.conflicts_left == 0 || (self.guide != Guide::Activity && !self.may_go_on(work))
    }

    /// Chooses among guides, each with its basic weight. `worth` is how much the progress of this run counts.
    pub fn restart(&mut self, work: u64, gap: f64, worth: f64, guides: impl Iterator<Item = (Guide, f64)>) {
        let (spent, total) =
            ((work - std::mem::replace(&mut self.started_at, work)) as f64, (work - self.origin + MIN_RUN_WORK) as f64);
        let closed = if self.gap.is_finite() && gap < self.gap { 1.0 - gap / self.gap } else { 0.0 };
        self.gap = gap;
        let fading = |memory: f64| 1.0 / (1.0 + spent / (memory * total));
        self.accounts.iter_mut().for_each(|account| account.debt *= fading(DEBT_MEMORY));
        let (account, kept) = (&mut self.accounts[self.guide as usize], fading(MEMORY));
        (account.progress, account.work) = (account.progress * kept + closed * worth, account.work * kept + spent);
        account.debt += spent;
        let offers = guides.map(|(guide, weight)| {
            let account = self.accounts[guide as usize];
            let weight = weight + (total * account.progress / (account.work + 1.0)).min(MAX_BONUS);
            (account.debt / weight, guide, weight)
        });
        (_, self.guide, self.weight) = offers.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Guide::Activity, 1.0));
        let account = &mut self.accounts[self.guide as usize];
        account.runs += 1;
        self.conflicts_left =
            CONFLICTS_PER_RUN * if self.guide == Guide::Neighbourhood { 1 } else { luby(account.runs) };
    }
}

/// 1, 1, 2, 1, 1, 2, 4, …, for positions from 1 on.
fn luby(mut position: u64) -> u64 {
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}
