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

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deadline {
    /// By [`Host::elapsed`](crate::Host::elapsed).
    Time(Duration),
    Inferences(u64),
}

struct Alarm {
    id: usize,
    deadline: Deadline,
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
        let allowed = self.limits.alarms.iter().filter_map(|alarm| match alarm.deadline {
            Deadline::Inferences(last) => Some(last),
            Deadline::Time(_) => None,
        });
        let budgeted = self.limits.supervision.as_ref().and_then(|supervision| supervision.last_inference);
        let allowed = allowed.chain(budgeted).map(|last| last.saturating_sub(now));
        // Under stress every call is a safe point, until there is so much data or work that this would take hours.
        let stressed = || (self.stack_bytes() as u64 >> 16).pow(2) + (self.collector.collections >> 15).min(8).pow(4);
        // Rounds vary in length, or the samples of a regular loop would all fall on one predicate.
        let most = if self.flags.stress_collector { stressed() } else { FUEL_PER_ROUND - now % 251 };
        self.fuel = allowed.fold(most, u64::min) as i64;
        self.limits.granted = now as i64 + self.fuel;
    }

    /// Raises the exception of an interrupt or of a limit that has passed. Long native loops call it now and then.
    pub fn poll(&mut self) -> Res<()> {
        self.check_budget()?;
        if self.limits.supervision.is_none() && self.limits.interrupt.take() {
            return Err(Ball(self.atom("$aborted").into()));
        }
        self.flush_if_stale()?;
        let due = self.limits.alarms.iter().position(|alarm| match alarm.deadline {
            Deadline::Time(last) => self.host.elapsed() >= last,
            Deadline::Inferences(last) => self.inferences() > last,
        });
        let Some(due) = due else { return Ok(()) };
        let alarm = self.limits.alarms.remove(due);
        Err(Ball(self.recall(&alarm.ball)))
    }

    /// Throws `ball` once the deadline has passed. Returns a number for [`Machine::cancel_alarm`].
    pub(crate) fn set_alarm(&mut self, deadline: Deadline, ball: Record) -> usize {
        self.limits.alarms_set += 1;
        self.limits.alarms.push(Alarm { id: self.limits.alarms_set, deadline, ball });
        self.request_safe_point();
        self.limits.alarms_set
    }

    pub(crate) fn cancel_alarm(&mut self, id: usize) {
        self.limits.alarms.retain(|alarm| alarm.id != id);
    }
}
