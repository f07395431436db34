//! Inequalities on sums, each under a condition. A sum's slack is kept up to date, so it is read only if it may prune.

use super::trail::{Outcome, Reason, Trail};
use super::{Inequality, Network, Reaction};
use crate::bound::{Bound, Side};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
struct Term {
    /// Positive.
    weight: i64,
    side: Side,
    /// No less than the term can vary by.
    width: i64,
}

struct Sum {
    /// The widest come first.
    terms: Vec<Term>,
    limit: i64,
}

/// What changes, and what is needed to see whether that matters.
struct State {
    /// The limit, less the least value of the sum.
    slack: i64,
    widest: i64,
    condition: Bound,
    is_queued: bool,
}

#[derive(Default)]
pub struct Sums {
    all: Vec<Sum>,
    states: Vec<State>,
    queue: std::collections::VecDeque<u32>,
    /// The slack that each sum has lost, and the length of that list at each decision.
    losses: Vec<(u32, i64)>,
    levels: Vec<usize>,
}

impl Sums {
    #[inline]
    pub fn lose(&mut self, trail: &Trail, sum: u32, amount: i64) {
        self.states[sum as usize].slack -= amount;
        self.losses.push((sum, amount));
        self.wake(trail, sum);
    }

    #[inline]
    pub fn wake(&mut self, trail: &Trail, sum: u32) {
        let state = &mut self.states[sum as usize];
        if state.slack < state.widest && !state.is_queued && (state.slack < 0 || trail.is_true(state.condition)) {
            state.is_queued = true;
            self.queue.push_back(sum);
        }
    }

    /// Runs a sum that waits, if there is one. All events have been reacted to.
    #[inline]
    pub fn run_next(&mut self, trail: &mut Trail) -> Option<Outcome> {
        let sum = self.queue.pop_front()?;
        let state = &mut self.states[sum as usize];
        state.is_queued = false;
        let slack = state.slack;
        if slack < 0 {
            return Some(trail.set(!state.condition, Reason::Sum { sum, term: None }));
        }
        let terms = self.all[sum as usize].terms.iter().take_while(|term| term.width > slack);
        Some((0..).zip(terms).try_for_each(|(index, &Term { weight, side, .. })| {
            trail.work += 1;
            let min = trail.min(side);
            if weight * (trail.max(side) - min) <= slack {
                return Ok(());
            }
            trail.tighten(side.at_most(min + slack / weight), Reason::Sum { sum, term: Some(index) })
        }))
    }

    pub fn open_level(&mut self) {
        self.levels.push(self.losses.len());
    }

    pub fn undo(&mut self, level: usize) {
        self.queue.drain(..).for_each(|sum| self.states[sum as usize].is_queued = false);
        self.losses.drain(self.levels[level]..).for_each(|(sum, amount)| self.states[sum as usize].slack += amount);
        self.levels.truncate(level);
    }

    pub fn settle_root(&mut self) {
        self.losses.clear();
    }

    pub fn explain(&self, trail: &Trail, sum: u32, bounded: Option<(u32, Bound)>, at: u32, reason: &mut Vec<Bound>) {
        let Sum { terms, limit } = &self.all[sum as usize];
        reason.extend(bounded.map(|_| self.states[sum as usize].condition));
        explain_excess(
            trail,
            terms.iter().map(|term| (term.weight, term.side)).enumerate().rev(),
            *limit,
            bounded,
            at,
            reason,
        );
    }

    pub fn inequality(&self, sum: u32) -> Inequality {
        let (Sum { terms, limit }, condition) = (&self.all[sum as usize], self.states[sum as usize].condition);
        Inequality {
            terms: terms.iter().map(|term| (term.weight, term.side)).collect(),
            limit: *limit,
            conditions: vec![condition],
        }
    }

    pub fn term_count(&self, sum: u32) -> usize {
        self.all[sum as usize].terms.len()
    }

    pub fn bytes(&self) -> usize {
        self.losses.capacity() * size_of::<(u32, i64)>()
    }
}

/// Gives bounds, true before the event `at` and as weak as may be, by which the terms exceed `limit`. With `bounded`,
/// they do so only if the term at that position lacks that bound. Terms that come early are the first to be left out.
pub fn explain_excess(
    trail: &Trail,
    terms: impl Iterator<Item = (usize, (i64, Side))>,
    limit: i64,
    bounded: Option<(u32, Bound)>,
    at: u32,
    reason: &mut Vec<Bound>,
) {
    let (mut spare, mut raised) = (-limit - 1, SmallVec::<[_; 16]>::new());
    for (position, (weight, side)) in terms {
        if let Some((_, needed)) = bounded.filter(|&(term, _)| term as usize == position) {
            spare += weight * (!needed).value();
            continue;
        }
        let min = trail.min_before(side, at);
        spare += weight * min;
        if min > trail.root_min(side) {
            raised.push((weight, side.at_least(min)));
        }
    }
    let start = reason.len();
    raised.retain(|&mut (weight, bound)| {
        let gain = weight * (bound.value() - trail.root_min(bound.side()));
        let is_needed = gain > spare;
        spare -= if is_needed { 0 } else { gain };
        is_needed
    });
    reason.extend(raised.iter().map(|&(_, bound)| bound));
    for (bound, &(weight, _)) in reason[start..].iter_mut().zip(&raised) {
        if spare >= weight {
            *bound = bound.side().at_least(bound.value() - spare / weight);
            spare %= weight;
        }
    }
}

impl Network {
    /// If the condition is true, the terms add up to at most `limit`. Their weights are positive, their variables
    /// differ, and no partial sum overflows.
    pub fn add_sum(&mut self, condition: Bound, terms: &[(i64, Side)], limit: i64) {
        let sum = self.sums.states.len() as u32;
        let with_width =
            |&(weight, side): &(i64, Side)| Term { weight, side, width: weight * self.trail.root_span(side) };
        let mut terms: Vec<Term> = terms.iter().map(with_width).collect();
        terms.sort_by_key(|term| -term.width);
        // Events that are on the trail have not been reacted to yet.
        let slack = limit - terms.iter().map(|term| term.weight * self.trail.root_min(term.side)).sum::<i64>();
        terms.iter().for_each(|term| self.react(term.side, Reaction::Term { sum, weight: term.weight }));
        self.react(condition.side(), Reaction::Condition { sum });
        self.built_bytes += size_of::<State>() + size_of::<Sum>() + size_of_val(&terms[..]);
        let widest = terms.first().map_or(0, |term| term.width);
        self.sums.states.push(State { slack, widest, condition, is_queued: false });
        self.sums.all.push(Sum { terms, limit });
        self.sums.wake(&self.trail, sum);
    }
}
