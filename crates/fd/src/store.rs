//! The variables, who watches them, and the log of changes.

use crate::bitmap::Bitmap;
use crate::domain::Domain;
use crate::ledger::Ledger;
use crate::model::PropagatorId;
use crate::propagation::{Monitor, Propagator};
use crate::queue::Queue;
use crate::sparse::{Ends, Hole, Sparse};
use crate::{Outcome, Set, Stop, Value, Var, WIDE};
use std::cell::Cell;

/// How much work passes between two looks at the monitor. The unit is a visit to a variable, a value or a word.
pub(crate) const WORK_PER_POLL: usize = 1 << 13;

/// In one round of propagation, a domain that stays huge wakes its watchers only so often, and one that stays infinite
/// far less often. This ends cycles such as X > Y > X > 0, and loses no solution: fixing a variable always wakes them.
pub(crate) const PATIENCE: usize = 1 << 14;

/// To wear down a domain of this size value by value would take minutes.
pub(crate) const HUGE: u64 = 1 << 30;

/// What a propagator waits for. Each event implies those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Fixed,
    Bounds,
    Domain,
    /// The variable has a [`Difference`] in place of a watcher.
    Differs,
}

/// `other` is not this variable plus `offset`. These are too many and too simple to be worth a queue.
#[derive(Clone, Copy)]
pub(crate) struct Difference {
    pub other: Var,
    pub offset: i32,
}

#[derive(Default)]
pub(crate) struct Variable {
    /// By event.
    pub watchers: [Vec<PropagatorId>; 4],
    /// One for each watcher of [`Event::Differs`].
    pub differences: Vec<Difference>,
    pub bitmap: Option<Box<Bitmap>>,
    pub sparse: Option<Box<Sparse>>,
    /// Grows whenever a domain that is not small gets a hole. It is never undone.
    pub holes_made: u64,
    /// How many conflicts it has had a part in.
    pub conflicts: u64,
    /// The round in which it last changed and stayed huge, and how much of its patience is used.
    impatience: (u64, usize),
    pub in_use: bool,
}

pub(crate) enum Change {
    Created(Var),
    Bitmap(Var, u32, u64),
    Sparse(Var, Option<Box<Sparse>>),
    Ends(Var, Box<Ends>),
    /// What hole started at a value.
    Hole(Var, Box<(Value, Option<Hole>)>),
    Posted(PropagatorId),
    /// A [`Link`](crate::model::Link) stopped lagging.
    CaughtUp(PropagatorId),
    Retired(PropagatorId),
    Replaced(PropagatorId, Box<dyn Propagator>),
    Memory(PropagatorId, u32, u64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    /// Waiting, to join the queue with this index.
    Idle(u8),
    Queued,
    /// Entailed, or not in use.
    Retired,
}

impl State {
    /// These wait for no real queue. So waking the running propagator only changes its state, to `Queued`.
    pub const RUNNING: State = State::Idle(2);
    /// It has changed a variable that had no patience left to wake it.
    const RUNNING_UNHEARD: State = State::Idle(3);
}

#[derive(Default)]
pub struct Store {
    pub(crate) domains: Vec<Domain>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) free_variables: Vec<Var>,
    /// The variables that were made since this was last cleared.
    pub created: Vec<Var>,
    /// Open variables that were found to be equal since this was last cleared.
    pub equated: Vec<(Var, Var)>,
    /// By propagator, as is `memories`: words that are restored on backtracking.
    pub(crate) states: Vec<State>,
    pub(crate) memories: Vec<Vec<u64>>,
    pub(crate) running: PropagatorId,
    /// Cheap propagators run before any costly one.
    pub(crate) queues: [Queue; 2],
    pub(crate) saved: Vec<(Var, Domain)>,
    pub(crate) changes: Vec<Change>,
    /// The length of `saved` at the latest mark.
    pub(crate) saved_at_mark: u32,
    /// The variables that were fixed since [`Store::forget_fixed`].
    pub(crate) fixed: Vec<Var>,
    /// How many of those have had their differences applied.
    pub(crate) differences_applied: usize,
    pub(crate) round: u64,
    pub(crate) ledger: Ledger,
    pub(crate) propagator_bytes: usize,
    /// Since the latest look at the monitor, and before that.
    work: Cell<usize>,
    earlier_work: Cell<u64>,
    /// How often a propagator has run.
    pub(crate) runs: u64,
}

impl Store {
    pub fn new_var(&mut self, low: Value, high: Value) -> Var {
        let var = self.free_variables.pop().unwrap_or_else(|| {
            self.domains.push(Domain::between(0, 0));
            self.variables.push(Variable::default());
            Var(self.domains.len() as u32 - 1)
        });
        self.changes.push(Change::Created(var));
        self.created.push(var);
        self.domains[var.index()] = Domain::between(-WIDE, WIDE);
        let variable = &mut self.variables[var.index()];
        (variable.in_use, variable.conflicts) = (true, 0);
        match crate::domain::narrow(&low).zip(crate::domain::narrow(&high)) {
            Some((min, max)) => self.commit(var, Domain::between(min, max)),
            None => self.install(var, &Set::range(low, high)),
        }
        var
    }

    pub fn constant(&mut self, value: Value) -> Var {
        self.new_var(value.clone(), value)
    }

    /// False for a variable that was undone or collected, or never made.
    #[inline]
    pub fn is_in_use(&self, var: Var) -> bool {
        self.variables.get(var.index()).is_some_and(|variable| variable.in_use)
    }

    /// The variables that have been fixed, in order.
    pub fn fixed(&self) -> &[Var] {
        &self.fixed
    }

    pub fn forget_fixed(&mut self) {
        self.fixed.clear();
        self.differences_applied = 0;
    }

    /// The propagators that mention a variable, retired ones too.
    pub fn propagators_of(&self, var: Var) -> impl Iterator<Item = PropagatorId> {
        self.variables[var.index()].watchers.iter().flatten().copied()
    }

    /// Whether the domain is as it was at the latest mark.
    #[inline]
    pub(crate) fn is_unsaved(&self, var: Var) -> bool {
        self.domains[var.index()].saved_at <= self.saved_at_mark
    }

    #[inline]
    pub(crate) fn replace(&mut self, var: Var, mut new: Domain) -> Domain {
        let old = self.domains[var.index()];
        new.saved_at = old.saved_at;
        if self.is_unsaved(var) {
            self.saved.push((var, old));
            new.saved_at = self.saved.len() as u32;
        }
        self.domains[var.index()] = new;
        old
    }

    /// Gives a variable a smaller, narrow domain.
    #[inline]
    pub(crate) fn commit(&mut self, var: Var, new: Domain) {
        let old = self.replace(var, new);
        let moved = (old.min, old.max) != (new.min, new.max);
        self.wake(
            var,
            if new.min == new.max {
                Event::Fixed
            } else if moved {
                Event::Bounds
            } else {
                Event::Domain
            },
        );
    }

    /// Whether a change that leaves a domain huge may still wake its watchers.
    pub(crate) fn is_patient(&mut self, var: Var, cost: usize) -> bool {
        let (round, used) = &mut self.variables[var.index()].impatience;
        if *round != self.round {
            (*round, *used) = (self.round, 0);
        }
        *used = used.saturating_add(cost);
        if *used > PATIENCE
            && let Some(state @ &mut State::RUNNING) = self.states.get_mut(self.running as usize)
        {
            *state = State::RUNNING_UNHEARD;
        }
        *used <= PATIENCE
    }

    pub(crate) fn wake_for_sparse(&mut self, var: Var, is_fixed: bool) {
        self.wake(var, if is_fixed { Event::Fixed } else { Event::Bounds });
    }

    #[inline]
    fn wake(&mut self, var: Var, event: Event) {
        if event == Event::Fixed {
            self.fixed.push(var);
        }
        let (watchers, states) = (&self.variables[var.index()].watchers, &mut self.states[..]);
        let mut wake_all = |event: Event| {
            for &id in &watchers[event as usize] {
                let state = &mut states[id as usize];
                if let State::Idle(queue) = *state {
                    *state = State::Queued;
                    if let Some(waiting) = self.queues.get_mut(usize::from(queue)) {
                        waiting.push(id);
                    }
                }
            }
        };
        if event == Event::Fixed {
            wake_all(Event::Fixed);
        }
        if event != Event::Domain {
            wake_all(Event::Bounds);
        }
        wake_all(Event::Domain);
    }

    /// Counts work, for the next [`Store::spend`] to report.
    #[inline]
    pub fn add_work(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    /// All work so far. It stands in for time, so that runs repeat.
    #[inline]
    pub(crate) fn work(&self) -> u64 {
        const WORK_OF_WAKING: u64 = 8;
        self.earlier_work.get() + self.work.get() as u64 + WORK_OF_WAKING * self.runs
    }

    #[inline]
    pub fn is_poll_due(&self) -> bool {
        self.work.get() >= WORK_PER_POLL
    }

    /// Counts work, and asks the monitor whether to go on if enough has been done.
    #[inline]
    pub fn spend(&self, work: usize, monitor: &mut dyn Monitor) -> Outcome {
        self.add_work(work);
        if self.is_poll_due() { self.poll(monitor) } else { Ok(()) }
    }

    #[cold]
    pub fn poll(&self, monitor: &mut dyn Monitor) -> Outcome {
        self.earlier_work.set(self.earlier_work.get() + self.work.take() as u64);
        if monitor.should_stop(self.bytes()) { Err(Stop::Interrupted) } else { Ok(()) }
    }

    /// The memory in use by variables, propagators and the log.
    pub(crate) fn bytes(&self) -> usize {
        let in_use = self.variables.len() - self.free_variables.len();
        in_use * (size_of::<Variable>() + size_of::<Domain>())
            + size_of_val(&self.saved[..])
            + size_of_val(&self.changes[..])
            + self.ledger.total()
            + self.propagator_bytes
    }

    /// The memory of the running propagator.
    #[inline]
    pub(crate) fn memory(&self) -> &[u64] {
        &self.memories[self.running as usize]
    }

    #[inline]
    pub(crate) fn remember(&mut self, index: usize, word: u64) {
        let old = std::mem::replace(&mut self.memories[self.running as usize][index], word);
        if old != word {
            self.changes.push(Change::Memory(self.running, index as u32, old));
        }
    }
}
