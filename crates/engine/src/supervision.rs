//! Limits that a host sets on a run, and that the program cannot get around.
//!
//! Past one, the machine throws a ball that no `catch/3` takes. Cleanup handlers still run, but only for a while.

use crate::limits::GRACE;
use crate::term::{Cell, atoms};
use crate::{Ball, Machine, Res};
use std::time::Duration;

/// What cleanup handlers may use once a run has been stopped.
const FOR_HANDLERS: Budget = Budget { time: Some(GRACE.time), inferences: Some(GRACE.last_inference) };

/// Why a query has ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Halt(i32),
    Interrupt,
    Time,
    Inferences,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    pub time: Option<Duration>,
    pub inferences: Option<u64>,
}

pub(crate) struct Supervision {
    /// By [`Host::elapsed`](crate::Host::elapsed).
    deadline: Option<Duration>,
    pub last_inference: Option<u64>,
    /// Set while the cleanup handlers run.
    stopped: Option<Stop>,
}

impl Machine {
    /// From now on, running out of this budget, an interrupt and `halt/1` all end the query with a [`Stop`].
    pub fn supervise(&mut self, budget: Budget) {
        self.grant(budget, None);
    }

    fn grant(&mut self, budget: Budget, stopped: Option<Stop>) {
        let deadline = budget.time.map(|time| self.host.elapsed().saturating_add(time));
        let last_inference = budget.inferences.map(|count| self.stacks.inferences().saturating_add(count));
        self.limits.supervision = Some(Supervision { deadline, last_inference, stopped });
        // A safe point takes as long as a small answer does. The host's terms are garbage that no call has paid for.
        let has_garbage = self.stacks.is_collection_due();
        if deadline.is_some() || last_inference.is_some() || has_garbage || self.limits.interrupt.is_raised() {
            self.stacks.request_safe_point();
        }
    }

    /// Ends the running query. Without supervision, or for the second time, no cleanup handler runs.
    pub fn stop(&mut self, reason: Stop) -> Ball {
        match self.limits.supervision {
            Some(Supervision { stopped: None, .. }) => self.grant(FOR_HANDLERS, Some(reason)),
            Some(Supervision { stopped, .. }) => self.abandoned = stopped,
            None => self.abandoned = Some(reason),
        }
        Ball(Cell::atom(atoms::STOPPED))
    }

    pub(crate) fn stopped(&self) -> Option<Stop> {
        self.abandoned.or_else(|| self.limits.supervision.as_ref()?.stopped)
    }

    /// After the host's own code, which takes any time and burns no fuel.
    #[inline]
    pub fn check_time_and_interrupt(&mut self) -> Res<()> {
        let has_deadline = self.limits.supervision.as_ref().is_some_and(|it| it.deadline.is_some());
        if has_deadline || self.limits.interrupt.is_raised() || self.limits.has_alarms() { self.poll() } else { Ok(()) }
    }

    pub(crate) fn check_budget(&mut self) -> Res<()> {
        let Some(Supervision { deadline, last_inference, .. }) = self.limits.supervision else { return Ok(()) };
        if self.limits.interrupt.take() || self.host.wants_interrupt() {
            Err(self.stop(Stop::Interrupt))
        } else if last_inference.is_some_and(|last| self.stacks.inferences() > last) {
            Err(self.stop(Stop::Inferences))
        } else if deadline.is_some_and(|deadline| self.host.elapsed() >= deadline) {
            Err(self.stop(Stop::Time))
        } else {
            Ok(())
        }
    }

    /// Drops what a stopped query has left half done. Any query that is still open waits at an answer.
    pub fn recover(&mut self) {
        self.limits.cancel_alarms();
        self.tables.abandon_above(0);
        self.abandon_transactions();
        self.sources.close_all();
        (self.streams.input, self.streams.output) = (crate::io::STANDARD_INPUT, crate::io::STANDARD_OUTPUT);
    }
}
