//! The propagators of global constraints, which run when all else has come to rest.
//!
//! One that only adds strength must pay its way. It earns a small share of all work, and more with each conflict that
//! it finds, and is passed over while it has spent more than it has earned.

use super::trail::{Outcome, Trail};
use super::{Network, Reaction};
use crate::bound::Side;
use std::collections::VecDeque;

/// Optional propagators together earn one part in so many of all work, even if they find nothing.
const BASIC_SHARE: u64 = 16;

/// A conflict earns as much as the search takes for so many, on average.
const CONFLICT_REWARD: u64 = 4;

/// The work that an optional propagator may do at first, and may save up.
const MAX_CREDIT: i64 = 1 << 20;

pub trait Propagator: Send {
    /// It is run again if it changes a bound that it listens to. It adds what it does to [`Trail::work`].
    fn propagate(&mut self, trail: &mut Trail) -> Outcome;
}

/// The first run first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    Cheap,
    Costly,
    /// Other propagators refuse all that it would.
    Optional,
}

struct Slot {
    body: Box<dyn Propagator>,
    priority: Priority,
    is_queued: bool,
    credit: i64,
    /// The work up to which it has been paid its share.
    paid_until: u64,
}

#[derive(Default)]
pub struct Propagators {
    slots: Vec<Slot>,
    queues: [VecDeque<u32>; 3],
    optional_count: u64,
    optional_work: u64,
}

impl Propagators {
    #[inline]
    pub fn wake(&mut self, id: u32) {
        let slot = &mut self.slots[id as usize];
        if !std::mem::replace(&mut slot.is_queued, true) {
            self.queues[slot.priority as usize].push_back(id);
        }
    }

    /// Runs a propagator that waits, if there is one.
    #[inline]
    pub fn run_next(&mut self, trail: &mut Trail, conflicts: u64) -> Option<Outcome> {
        let slot = &mut self.slots[self.queues.iter_mut().find_map(VecDeque::pop_front)? as usize];
        slot.is_queued = false;
        if slot.priority != Priority::Optional {
            return Some(slot.body.propagate(trail));
        }
        let share = (trail.work - slot.paid_until) / (BASIC_SHARE * self.optional_count);
        slot.paid_until += share * BASIC_SHARE * self.optional_count;
        slot.credit = (slot.credit + share as i64).min(MAX_CREDIT);
        if slot.credit < 0 && trail.level() > 0 {
            return Some(Ok(()));
        }
        let before = trail.work;
        let outcome = slot.body.propagate(trail);
        let cost = trail.work - before;
        self.optional_work += cost;
        slot.credit -= cost as i64;
        if outcome.is_err() {
            slot.credit += (CONFLICT_REWARD * ((trail.work - self.optional_work) / (conflicts + 1) + cost)) as i64;
        }
        Some(outcome)
    }

    pub fn is_optional(&self, id: u32) -> bool {
        self.slots[id as usize].priority == Priority::Optional
    }

    pub fn clear_queues(&mut self) {
        for id in self.queues.iter_mut().flat_map(|queue| queue.drain(..)) {
            self.slots[id as usize].is_queued = false;
        }
    }
}

impl Network {
    /// It runs whenever the least value of one of `sides` has risen.
    pub fn add_propagator(
        &mut self,
        body: impl Propagator + 'static,
        priority: Priority,
        sides: impl IntoIterator<Item = Side>,
    ) {
        /// What a propagator keeps for each side that it listens to.
        const BYTES_PER_SIDE: usize = 48;
        let (propagators, paid_until) = (&mut self.propagators, self.trail.work);
        let id = propagators.slots.len() as u32;
        propagators.slots.push(Slot {
            body: Box::new(body),
            priority,
            is_queued: false,
            credit: MAX_CREDIT,
            paid_until,
        });
        propagators.optional_count += u64::from(priority == Priority::Optional);
        propagators.wake(id);
        for side in sides {
            self.react(side, Reaction::Wake(id));
            self.built_bytes += BYTES_PER_SIDE;
        }
    }
}
