//! What stops a running goal from outside: interrupts, and limits on time and inferences.
//!
//! Every call burns one unit of fuel. When the fuel runs out the machine reaches a safe point and looks at
//! everything here, so anything that needs attention sooner just takes the fuel away.
//!
//! The setup and the handler of `setup_call_cleanup/3` *hold* the alarms that were set before them, so that a limit
//! cannot part one from the other, or stop either halfway. No alarm is held for longer than [`GRACE`].

use crate::memory::ChoiceKind;
use crate::supervision::Supervision;
use crate::term::{Atom, Cell, Record, atoms};
use crate::{Ball, Machine, Res};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The most inferences between two safe points.
const FUEL_PER_ROUND: u64 = 4096;

/// Rounds vary in length, or the samples of a regular loop would all fall on one predicate.
fn shortening(now: u64) -> u64 {
    fastrand::Rng::with_seed(now).u64(..FUEL_PER_ROUND / 16)
}

/// How far past a limit cleanup handlers may run.
pub(crate) const GRACE: Deadline = Deadline { time: Duration::from_secs(1), last_inference: 1_000_000 };

/// Stops a machine's current goal, from another thread or from a signal handler.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(pub Arc<AtomicBool>);

impl Interrupt {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Whether it was raised; it is lowered again.
    pub fn take(&self) -> bool {
        self.is_raised() && self.0.swap(false, Ordering::Relaxed)
    }
}

/// The time, by [`Host::elapsed`](crate::Host::elapsed), or the last inference: whichever comes first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    pub time: Duration,
    pub last_inference: u64,
}

impl Deadline {
    const NEVER: Deadline = Deadline { time: Duration::MAX, last_inference: u64::MAX };

    pub fn at_time(time: Duration) -> Deadline {
        Deadline { time, ..Deadline::NEVER }
    }

    pub fn after_inference(last_inference: u64) -> Deadline {
        Deadline { last_inference, ..Deadline::NEVER }
    }

    fn with_grace(self) -> Deadline {
        let last_inference = self.last_inference.saturating_add(GRACE.last_inference);
        Deadline { time: self.time.saturating_add(GRACE.time), last_inference }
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
    signal: Signal,
}

/// What an alarm does.
enum Signal {
    Ball(Record),
    /// Runs before the next call.
    Goal(Record),
    /// `inference_limit_exceeded(Stamp)`, for the catch at this level. Once that has gone, the alarm is void.
    /// So failure and exceptions need not cancel it.
    Exceeded {
        stamp: Cell,
        level: usize,
    },
    /// In an engine, the first limit of its callers. It ends the engine, and the caller then looks at its own alarms.
    Outer,
}

/// The id of the alarm with [`Signal::Outer`], which counts as the oldest.
const OUTER_ALARM: usize = 1;

struct Hold {
    /// The id of the newest alarm that it holds.
    newest_alarm: usize,
    /// The number of choice points at its start. An exception that goes back to one of them ends it.
    level: usize,
}

#[derive(Default)]
pub(crate) struct Limits {
    pub interrupt: Interrupt,
    pub supervision: Option<Supervision>,
    alarms: Vec<Alarm>,
    alarms_set: usize,
    /// The goals of alarms that have gone off. They wait here, as backtracking would drop them from the woken goals.
    due_goals: Vec<Record>,
    holds: Vec<Hold>,
    /// An alarm was due while it was held.
    is_overdue: bool,
}

/// The alarms of a computation that is not running.
#[derive(Default)]
pub(crate) struct ParkedAlarms {
    alarms: Vec<Alarm>,
    holds: Vec<Hold>,
}

impl ParkedAlarms {
    pub fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        trace_balls(&self.alarms, keep);
    }
}

fn trace_balls(alarms: &[Alarm], keep: &mut dyn FnMut(Atom)) {
    for alarm in alarms {
        if let Signal::Ball(term) | Signal::Goal(term) = &alarm.signal {
            term.trace_atoms(keep);
        }
    }
}

impl Limits {
    /// Between an engine and its caller. Tells whether the one that runs next has a limit on inferences.
    pub fn exchange_alarms(&mut self, parked: &mut ParkedAlarms, is_entering: bool) -> bool {
        // An alarm's goal is no limit: it waits until the engine has answered.
        let limits = self.alarms.iter().filter(|alarm| is_entering && !matches!(alarm.signal, Signal::Goal(_)));
        let earliest = limits.map(|alarm| alarm.deadline).reduce(Deadline::or);
        let outer = earliest.map(|deadline| if self.is_holding() { deadline.with_grace() } else { deadline });
        std::mem::swap(&mut self.holds, &mut parked.holds);
        std::mem::swap(&mut self.alarms, &mut parked.alarms);
        if is_entering && (outer.is_some() || !self.alarms.is_empty()) {
            let own = std::mem::take(&mut self.alarms).into_iter().filter(|alarm| alarm.id != OUTER_ALARM);
            if let Some(deadline) = outer {
                self.add_alarm(OUTER_ALARM, deadline, Signal::Outer);
            }
            own.for_each(|alarm| self.add_alarm(alarm.id, alarm.deadline, alarm.signal));
        }
        self.earliest().last_inference < u64::MAX
    }

    /// Whether the setup or the handler of `setup_call_cleanup/3` is running.
    pub fn is_holding(&self) -> bool {
        !self.holds.is_empty()
    }

    pub fn has_alarms(&self) -> bool {
        !self.alarms.is_empty()
    }

    fn earliest(&self) -> Deadline {
        self.alarms.last().map_or(Deadline::NEVER, |alarm| alarm.earliest)
    }

    fn add_alarm(&mut self, id: usize, deadline: Deadline, signal: Signal) {
        self.alarms.push(Alarm { id, deadline, earliest: deadline.or(self.earliest()), signal });
    }

    fn remove_alarm(&mut self, place: usize) -> Alarm {
        if let Some(last) = (place + 1 == self.alarms.len()).then(|| self.alarms.pop()).flatten() {
            return last;
        }
        let newer = self.alarms.split_off(place + 1);
        let removed = self.alarms.remove(place);
        newer.into_iter().for_each(|alarm| self.add_alarm(alarm.id, alarm.deadline, alarm.signal));
        removed
    }

    /// The place of the oldest alarm that should go off.
    fn due_alarm(&mut self, is_ahead: impl Fn(Deadline) -> bool) -> Option<usize> {
        if is_ahead(self.earliest()) {
            return None;
        }
        let newest_held = self.holds.last().map_or(0, |hold| hold.newest_alarm);
        let (held, free) = self.alarms.split_at(self.alarms.partition_point(|alarm| alarm.id <= newest_held));
        let past_grace = held.partition_point(|alarm| is_ahead(alarm.earliest.with_grace()));
        if past_grace < held.len() {
            return Some(past_grace);
        }
        self.is_overdue |= held.last().is_some_and(|alarm| !is_ahead(alarm.earliest));
        free.iter().position(|alarm| !is_ahead(alarm.deadline)).map(|place| held.len() + place)
    }

    pub fn cancel_alarms(&mut self) {
        self.alarms.clear();
        self.due_goals.clear();
        self.holds.clear();
    }

    pub fn trace_atoms(&self, keep: &mut dyn FnMut(Atom)) {
        trace_balls(&self.alarms, keep);
        self.due_goals.iter().for_each(|goal| goal.trace_atoms(keep));
    }
}

impl Machine {
    pub fn interrupt_handle(&self) -> Interrupt {
        self.limits.interrupt.clone()
    }

    pub(crate) fn refuel(&mut self) {
        let now = self.stacks.inferences();
        let budgeted = self.limits.supervision.as_ref().and_then(|supervision| supervision.last_inference);
        let allowed = self.limits.earliest().last_inference.min(budgeted.unwrap_or(u64::MAX)).saturating_sub(now);
        // Under stress every call is a safe point, until there is so much data or work that this would take hours.
        let stressed = || {
            (self.stacks.stack_bytes() as u64 >> 16).pow(2) + (self.stacks.collector.collections >> 15).min(8).pow(4)
        };
        let most = if self.program.flags.stress_collector { stressed() } else { FUEL_PER_ROUND - shortening(now) };
        self.stacks.fuel = allowed.min(most) as i64;
        self.stacks.fuel_granted = now as i64 + self.stacks.fuel;
    }

    /// Raises the exception of an interrupt or of a limit that has passed. Long native loops call it now and then.
    pub fn poll(&mut self) -> Res<()> {
        self.check_budget()?;
        if self.limits.supervision.is_none() && self.limits.interrupt.take() {
            return Err(Ball(self.atom("$aborted").into()));
        }
        self.flush_if_stale()?;
        self.check_other_threads()?;
        if self.limits.alarms.is_empty() {
            return Ok(());
        }
        let now = if self.limits.earliest().time < Duration::MAX { self.host.elapsed() } else { Duration::ZERO };
        let inferences = self.stacks.inferences();
        let is_ahead = |deadline: Deadline| now < deadline.time && inferences <= deadline.last_inference;
        while let Some(due) = self.limits.due_alarm(is_ahead) {
            match self.limits.remove_alarm(due).signal {
                signal if self.is_void(&signal) => {}
                Signal::Ball(ball) => return Err(Ball(self.recall(&ball))),
                Signal::Outer => return Err(Ball(atoms::OUTER_LIMIT.into())),
                Signal::Goal(goal) => {
                    self.limits.due_goals.push(goal);
                    self.stacks.request_safe_point();
                }
                Signal::Exceeded { stamp, .. } => {
                    return Err(Ball(self.stacks.heap.compound(atoms::INFERENCE_LIMIT_EXCEEDED, &[stamp])));
                }
            }
        }
        Ok(())
    }

    fn is_void(&self, signal: &Signal) -> bool {
        let &Signal::Exceeded { stamp, level } = signal else { return false };
        let catch = self.stacks.choices.get(level).filter(|choice| matches!(choice.kind, ChoiceKind::Catch));
        let catcher = catch.map(|choice| self.stacks.saved_cells(choice)[0]);
        catcher.and_then(|catcher| self.stacks.heap.matches(catcher, atoms::INFERENCE_LIMIT_EXCEEDED)) != Some([stamp])
    }

    pub(crate) fn drop_newest_void_alarms(&mut self) {
        while self.limits.alarms.last().is_some_and(|alarm| self.is_void(&alarm.signal)) {
            self.limits.alarms.pop();
        }
    }

    fn set_signal(&mut self, deadline: Deadline, signal: Signal) -> usize {
        self.drop_newest_void_alarms();
        self.limits.alarms_set = self.limits.alarms_set.max(OUTER_ALARM) + 1;
        self.limits.add_alarm(self.limits.alarms_set, deadline, signal);
        self.limits.alarms_set
    }

    /// Like [`Machine::set_alarm`], for a goal to run.
    pub(crate) fn set_goal_alarm(&mut self, deadline: Deadline, goal: Record) -> usize {
        self.set_signal(deadline, Signal::Goal(goal))
    }

    pub(crate) fn is_alarm(&self, id: usize) -> bool {
        self.limits.alarms.binary_search_by_key(&id, |alarm| alarm.id).is_ok()
    }

    pub(crate) fn has_due_goals(&self) -> bool {
        !self.limits.due_goals.is_empty()
    }

    /// Wakes the goal of the first alarm that has gone off. One at a time, so that a throw loses no other.
    pub(crate) fn wake_due_goal(&mut self) {
        if self.has_due_goals() {
            let goal = self.limits.due_goals.remove(0);
            let goal = self.recall(&goal);
            self.stacks.schedule(goal);
        }
    }

    /// Throws `ball` once the deadline has passed. Returns a number for [`Machine::cancel_alarm`].
    pub(crate) fn set_alarm(&mut self, deadline: Deadline, ball: Record) -> usize {
        self.stacks.request_safe_point();
        self.set_signal(deadline, Signal::Ball(ball))
    }

    /// Throws `inference_limit_exceeded(Stamp)` after so many calls, if the choice point at `level` still catches that.
    pub(crate) fn limit_inferences(&mut self, calls: u64, stamp: Cell, level: usize) {
        let deadline = Deadline::after_inference(self.stacks.inferences().saturating_add(calls));
        self.set_signal(deadline, Signal::Exceeded { stamp, level });
        self.stacks.keep_fuel(calls.try_into().unwrap_or(i64::MAX));
    }

    pub(crate) fn lift_inference_limit(&mut self, wanted: Cell) {
        self.drop_newest_void_alarms();
        let is_wanted = |alarm: &Alarm| matches!(alarm.signal, Signal::Exceeded { stamp, .. } if stamp == wanted);
        if let Some(place) = self.limits.alarms.iter().rposition(is_wanted) {
            self.limits.remove_alarm(place);
        }
    }

    /// Keeps the present alarms from going off until [`Machine::release_alarms`].
    pub(crate) fn hold_alarms(&mut self) {
        self.limits.holds.push(Hold { newest_alarm: self.limits.alarms_set, level: self.stacks.choices.len() });
    }

    pub(crate) fn release_alarms(&mut self) {
        self.limits.holds.pop();
        if std::mem::take(&mut self.limits.is_overdue) {
            self.stacks.request_safe_point();
        }
    }

    /// Ends the holds that began after the choice point at `level` was made.
    pub(crate) fn release_alarms_above(&mut self, level: usize) {
        while self.limits.holds.last().is_some_and(|hold| hold.level > level) {
            self.release_alarms();
        }
    }

    pub(crate) fn cancel_alarm(&mut self, id: usize) {
        if let Ok(place) = self.limits.alarms.binary_search_by_key(&id, |alarm| alarm.id) {
            self.limits.remove_alarm(place);
        }
    }
}
