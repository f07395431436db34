//! What stops a running goal from outside: interrupts, and limits on time and inferences.
//!
//! Every call burns one unit of fuel. When the fuel runs out the machine reaches a safe point and looks at
//! everything here, so anything that needs attention sooner just takes the fuel away.

use crate::supervision::Supervision;
use crate::term::{Atom, Record};
use crate::{Ball, Machine, Res};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The most inferences between two safe points.
const FUEL_PER_ROUND: u64 = 4096;

/// Stops a machine's current goal, from another thread or from a signal handler.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(pub Arc<AtomicBool>);

impl Interrupt {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it was raised; it is lowered again.
    pub fn take(&self) -> bool {
        self.0.load(Ordering::Relaxed) && self.0.swap(false, Ordering::Relaxed)
    }
}

/// The time, by [`Host::elapsed`](crate::Host::elapsed), or the last inference: whichever comes first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    time: Duration,
    last_inference: u64,
}

impl Deadline {
    const NEVER: Deadline = Deadline { time: Duration::MAX, last_inference: u64::MAX };

    pub fn at_time(time: Duration) -> Deadline {
        Deadline { time, ..Deadline::NEVER }
    }

    pub fn after_inference(last_inference: u64) -> Deadline {
        Deadline { last_inference, ..Deadline::NEVER }
    }

    fn or(self, other: Deadline) -> Deadline {
        Deadline { time: self.time.min(other.time), last_inference: self.last_inference.min(other.last_inference) }
    }
}

struct Alarm {
    id: usize,
    deadline: Deadline,
    /// The first deadline of this alarm and the older ones, so that limits may nest deeply at no cost.
    earliest: Deadline,
    ball: Record,
}

#[derive(Default)]
pub(crate) struct Limits {
    pub interrupt: Interrupt,
    pub supervision: Option<Supervision>,
    alarms: Vec<Alarm>,
    alarms_set: usize,
    /// All the fuel handed out so far.
    granted: i64,
}

impl Limits {
    fn earliest(&self) -> Deadline {
        self.alarms.last().map_or(Deadline::NEVER, |alarm| alarm.earliest)
    }

    fn add_alarm(&mut self, id: usize, deadline: Deadline, ball: Record) {
        self.alarms.push(Alarm { id, deadline, earliest: deadline.or(self.earliest()), ball });
    }

    fn remove_alarm(&mut self, place: usize) -> Alarm {
        let newer = self.alarms.split_off(place + 1);
        let removed = self.alarms.remove(place);
        newer.into_iter().for_each(|alarm| self.add_alarm(alarm.id, alarm.deadline, alarm.ball));
        removed
    }

    pub fn cancel_alarms(&mut self) {
        self.alarms.clear();
    }

    pub fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        self.alarms.iter().for_each(|alarm| alarm.ball.trace_atoms(keep));
    }
}

impl Machine {
    pub fn interrupt_handle(&self) -> Interrupt {
        self.limits.interrupt.clone()
    }

    /// The number of calls so far. Goals that are compiled in line do not count.
    pub fn inferences(&self) -> u64 {
        (self.limits.granted - self.fuel) as u64
    }

    /// Makes the next call a safe point.
    #[inline]
    pub fn request_safe_point(&mut self) {
        self.limits.granted -= self.fuel;
        self.fuel = 0;
    }

    pub(crate) fn refuel(&mut self) {
        let now = self.inferences();
        let budgeted = self.limits.supervision.as_ref().and_then(|supervision| supervision.last_inference);
        let allowed = self.limits.earliest().last_inference.min(budgeted.unwrap_or(u64::MAX)).saturating_sub(now);
        // Under stress every call is a safe point, until there is so much data or work that this would take hours.
        let stressed = || (self.stack_bytes() as u64 >> 16).pow(2) + (self.collector.collections >> 15).min(8).pow(4);
        // Rounds vary in length, or the samples of a regular loop would all fall on one predicate.
        let most = if self.flags.stress_collector { stressed() } else { FUEL_PER_ROUND - now % 251 };
        self.fuel = allowed.min(most) as i64;
        self.limits.granted = now as i64 + self.fuel;
    }

    /// Raises the exception of an interrupt or of a limit that has passed. Long native loops call it now and then.
    pub fn poll(&mut self) -> Res<()> {
        self.check_budget()?;
        if self.limits.supervision.is_none() && self.limits.interrupt.take() {
            return Err(Ball(self.atom("$aborted").into()));
        }
        self.flush_if_stale()?;
        if self.limits.alarms.is_empty() {
            return Ok(());
        }
        let now = if self.limits.earliest().time < Duration::MAX { self.host.elapsed() } else { Duration::ZERO };
        let is_ahead = |deadline: Deadline| now < deadline.time && self.inferences() <= deadline.last_inference;
        let oldest_due = self.limits.alarms.partition_point(|alarm| is_ahead(alarm.earliest));
        if oldest_due == self.limits.alarms.len() {
            return Ok(());
        }
        let alarm = self.limits.remove_alarm(oldest_due);
        Err(Ball(self.recall(&alarm.ball)))
    }

    /// Throws `ball` once the deadline has passed. Returns a number for [`Machine::cancel_alarm`].
    pub(crate) fn set_alarm(&mut self, deadline: Deadline, ball: Record) -> usize {
        self.limits.alarms_set += 1;
        self.limits.add_alarm(self.limits.alarms_set, deadline, ball);
        self.request_safe_point();
        self.limits.alarms_set
    }

    pub(crate) fn cancel_alarm(&mut self, id: usize) {
        if let Ok(place) = self.limits.alarms.binary_search_by_key(&id, |alarm| alarm.id) {
            self.limits.remove_alarm(place);
        }
    }
}
