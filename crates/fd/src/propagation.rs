//! Running propagators to their fixed point.
//!
//! No propagator decides when it is done. The store notices when a run changes what the propagator itself watches, and
//! the loop then runs it again. So each one ends with a run that saw the domains as they are, and only such a run can
//! retire it, or accept a full assignment. [`Status::Settled`] spares a run in between, and never that last one.

use crate::model::{Model, PropagatorId, Slot};
use crate::store::{Change, State, WORK_PER_POLL};
use crate::{Outcome, Store, Var};

/// What a run found. It counts only if the run changed nothing, unless it is `Settled`.
pub(crate) enum Status {
    /// No claim.
    Open,
    /// Running it again now would change nothing. Debug builds check that. It is not believed of a propagator that has
    /// a variable twice, or has no open variable left.
    Settled,
    /// It holds whatever values are chosen.
    Entailed,
    /// This one does the same job faster from here on, on the same events.
    Replace(Box<dyn Propagator>),
}

impl Status {
    #[inline]
    pub fn entailed_or_settled(is_entailed: bool) -> Status {
        if is_entailed { Status::Entailed } else { Status::Settled }
    }
}

pub(crate) trait Propagator: Send {
    /// Removes values that are in no solution. If all its variables are fixed at the start, it fails unless it holds.
    /// One whose work can far exceed the number of its variables reports that work with [`Store::spend`].
    fn propagate(&mut self, store: &mut Store, monitor: &mut dyn Monitor) -> Outcome<Status>;

    /// What it has allocated, or may come to.
    fn heap_bytes(&self) -> usize;

    /// For one that does not always notice by itself.
    fn is_entailed(&self, _store: &Store) -> bool {
        false
    }

    fn is_costly(&self) -> bool {
        false
    }

    /// The first contents of [`Store::memory`].
    fn memory(&self) -> Vec<u64> {
        Vec::new()
    }
}

/// Whoever waits for a propagation or a search.
pub trait Monitor {
    /// Asked now and then, with the memory that the solver holds.
    fn should_stop(&mut self, bytes: usize) -> bool;

    /// Whether a search must hand over to its caller now that these variables are fixed.
    fn should_pause(&mut self, _fixed: &[Var]) -> bool {
        false
    }
}

impl Monitor for () {
    fn should_stop(&mut self, _: usize) -> bool {
        false
    }
}

/// Enough work for a turn of each waiting propagator, if they are small.
const WORK_PER_TURN: usize = 8;

impl Model {
    /// After an error, only [`Model::undo`] makes the model usable again.
    pub fn propagate(&mut self, monitor: &mut dyn Monitor) -> Outcome {
        self.store.round += 1;
        let mut polls = 0;
        loop {
            while let Some(&var) = self.store.fixed.get(self.store.differences_applied) {
                self.store.differences_applied += 1;
                self.apply_differences(var, monitor)?;
            }
            let [cheap, costly] = &mut self.store.queues;
            let Some(id) = cheap.pop_front().or_else(|| costly.pop_front()) else { return Ok(()) };
            self.run(id, monitor)?;
            if self.store.is_poll_due() {
                self.store.poll(monitor)?;
                // Along a chain, news that travels against the order of the queue moves one link in each pass.
                if polls * WORK_PER_POLL > WORK_PER_TURN * self.store.queues[0].len() {
                    self.store.queues[0].make_contiguous().reverse();
                    polls = 0;
                }
                polls += 1;
            }
        }
    }

    #[inline]
    fn apply_differences(&mut self, var: Var, monitor: &mut dyn Monitor) -> Outcome {
        let store = &mut self.store;
        let count = store.variables[var.index()].differences.len();
        if count == 0 {
            return Ok(());
        }
        store.spend(count, monitor)?;
        let differences = std::mem::take(&mut store.variables[var.index()].differences);
        let outcome = match store.word(var).filter(|word| word.abs() < crate::WIDE / 2) {
            Some(word) => {
                differences.iter().try_for_each(|rule| store.remove(rule.other, word + i64::from(rule.offset)))
            }
            None => differences
                .iter()
                .try_for_each(|rule| store.exclude(rule.other, &store.low(var).plus(rule.offset.into()))),
        };
        let variable = &mut store.variables[var.index()];
        variable.differences = differences;
        variable.conflicts += u64::from(outcome.is_err());
        outcome
    }

    #[inline]
    fn run(&mut self, id: PropagatorId, monitor: &mut dyn Monitor) -> Outcome {
        let (store, index) = (&mut self.store, id as usize);
        let Slot { body: Some(body), scope, queue, has_repeats, .. } = &mut self.slots[index] else { return Ok(()) };
        store.running = id;
        store.add_work(scope.len());
        loop {
            store.states[index] = State::RUNNING;
            let fixed_before = store.fixed.len();
            let status = body.propagate(store, monitor);
            let state = std::mem::replace(&mut store.states[index], State::Idle(*queue));
            match status {
                Err(stop) => {
                    if self.counts_conflicts {
                        scope.iter().for_each(|(var, _)| store.variables[var.index()].conflicts += 1);
                    }
                    return Err(stop);
                }
                Ok(Status::Replace(faster)) => {
                    store.memories[index] = faster.memory();
                    store.changes.push(Change::Replaced(id, std::mem::replace(body, faster)));
                    continue;
                }
                Ok(Status::Entailed) if state == State::RUNNING => {
                    store.states[index] = State::Retired;
                    store.changes.push(Change::Retired(id));
                }
                Ok(_) if state != State::Queued => {}
                Ok(Status::Entailed) => continue,
                Ok(Status::Settled) if !*has_repeats => {
                    if store.fixed.len() > fixed_before && scope.iter().rev().all(|&(var, _)| store.is_fixed(var)) {
                        continue;
                    }
                    debug_assert!(changes_nothing(body.as_mut(), store), "a propagator was not settled");
                }
                Ok(Status::Open | Status::Settled) => {
                    store.states[index] = State::Queued;
                    store.queues[usize::from(*queue)].push_back(id);
                }
            }
            return Ok(());
        }
    }
}

/// Runs the running propagator once more.
fn changes_nothing(body: &mut dyn Propagator, store: &mut Store) -> bool {
    let index = store.running as usize;
    let idle = std::mem::replace(&mut store.states[index], State::RUNNING);
    let outcome = body.propagate(store, &mut ());
    std::mem::replace(&mut store.states[index], idle) == State::RUNNING && outcome.is_ok()
}
