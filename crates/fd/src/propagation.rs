//! Running propagators to their fixed point.
//!
//! No propagator decides when it is done. The store notices when a run changes what the propagator itself watches, and
//! the loop then runs it again. So each one ends with a run that saw the domains as they are, and only such a run can
//! retire it, or accept a full assignment. [`Status::Settled`] spares a run in between, and never that last one.

use crate::model::{Model, PropagatorId, Slot};
use crate::queue::Queue;
use crate::store::{Change, Event, State, WORK_PER_POLL};
use crate::{Constraint, Optimum, Outcome, Stop, Store, Var};

/// What a run found. It counts only if the run changed nothing, unless it is `Settled`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// No claim.
    Open,
    /// Running it again now would change nothing. Debug builds check that. It is not believed of a propagator that has
    /// a variable twice, or has no open variable left.
    Settled,
    /// It holds whatever values are chosen.
    Entailed,
    /// It has a [`Propagator::replacement`].
    Replace,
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

    /// What it enforces, or `None` if it only adds pruning to another that does so.
    fn constraint(&self) -> Option<Constraint>;

    /// What defines a variable that only [`Propagator::constraint`] uses.
    fn definition(&self) -> Option<Constraint> {
        None
    }

    /// What it has allocated, or may come to.
    fn heap_bytes(&self) -> usize;

    /// One that does the same job faster from here on, on the same events.
    fn replacement(&self, _store: &Store) -> Option<Box<dyn Propagator>> {
        None
    }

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

    /// Whether the solver could hold so many bytes.
    fn has_room(&mut self, _bytes: usize) -> bool {
        true
    }

    /// Told often during a long search, with the conflicts and failures that it has had.
    fn report(&mut self, _optimum: Option<&Optimum>, _conflicts: u64) {}
}

/// More than the work of a small propagator.
const WORK_PER_RUN: usize = 8;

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
            let Some(id) = cheap.pop().or_else(|| costly.pop()) else {
                self.store.queues.iter_mut().for_each(Queue::clear);
                return Ok(());
            };
            self.run(id, monitor)?;
            if self.store.is_poll_due() {
                self.store.poll(monitor)?;
                self.turn_queue(&mut polls);
            }
        }
    }

    /// Along a chain, news that travels against the order of the queue moves only one link in each pass. So a long
    /// propagation turns the queue round now and then.
    #[cold]
    fn turn_queue(&mut self, polls_since_turn: &mut usize) {
        let waiting = self.store.queues[0].waiting();
        if *polls_since_turn * WORK_PER_POLL > WORK_PER_RUN * waiting.len() {
            waiting.reverse();
            *polls_since_turn = 0;
        }
        *polls_since_turn += 1;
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
            Some(word) => differences.chunk_by(|a, b| a.other == b.other).try_for_each(|rules| {
                store.remove_each(rules[0].other, rules.iter().map(|rule| word + i64::from(rule.offset)))
            }),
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
        let Slot { body: Some(body), scope, queue, has_repeats, whole, .. } = &mut self.slots[index] else {
            return Ok(());
        };
        store.running = id;
        loop {
            store.states[index] = State::RUNNING;
            let fixed_before = store.fixed.len();
            let outcome = body.propagate(store, monitor);
            let state = std::mem::replace(&mut store.states[index], State::Idle(*queue));
            store.add_work(scope.len());
            store.runs += 1;
            let accepts = || state == State::RUNNING && outcome.is_ok_and(|status| status != Status::Replace);
            if cfg!(debug_assertions) && accepts() && whole.is_none() {
                assert_holds(body.as_ref(), scope, store);
            }
            match outcome {
                Ok(Status::Open | Status::Settled) if state != State::Queued => return Ok(()),
                Ok(Status::Settled) if !*has_repeats => {
                    if store.fixed.len() == fixed_before || scope.iter().rev().any(|&(var, _)| !store.is_fixed(var)) {
                        return if cfg!(debug_assertions) {
                            assert_settled(body.as_mut(), store, monitor)
                        } else {
                            Ok(())
                        };
                    }
                }
                Ok(Status::Open | Status::Settled) => {
                    store.states[index] = State::Queued;
                    store.queues[usize::from(*queue)].push(id);
                    return Ok(());
                }
                Ok(Status::Entailed) if state == State::RUNNING => {
                    store.states[index] = State::Retired;
                    store.changes.push(Change::Retired(id));
                    return Ok(());
                }
                Ok(Status::Entailed) if state == State::Queued => {}
                Ok(Status::Entailed) => return Ok(()),
                Ok(Status::Replace) => replace(body, store),
                Err(stop) => {
                    if self.counts_conflicts {
                        scope.iter().for_each(|(var, _)| store.variables[var.index()].conflicts += 1);
                    }
                    return Err(stop);
                }
            }
        }
    }
}

#[cold]
fn replace(running: &mut Box<dyn Propagator>, store: &mut Store) {
    let faster = running.replacement(store).expect("it has asked to be replaced");
    store.memories[store.running as usize] = faster.memory();
    store.changes.push(Change::Replaced(store.running, std::mem::replace(running, faster)));
}

/// Checks a full assignment that a propagator has accepted, unless that would take long.
fn assert_holds(body: &dyn Propagator, scope: &[(Var, Event)], store: &Store) {
    const MAX_SIZE: usize = 256;
    if scope.len() <= MAX_SIZE
        && scope.iter().all(|&(var, _)| store.is_fixed(var))
        && let Some(constraint) = body.constraint()
        && !matches!(&constraint, Constraint::Table { rows, .. } if rows.len() > MAX_SIZE)
    {
        assert!(constraint.holds(&|var| store.low(var)), "a propagator accepted what breaks {constraint:?}");
    }
}

/// Runs the running propagator once more.
fn assert_settled(body: &mut dyn Propagator, store: &mut Store, monitor: &mut dyn Monitor) -> Outcome {
    let index = store.running as usize;
    let idle = std::mem::replace(&mut store.states[index], State::RUNNING);
    let outcome = body.propagate(store, monitor).map(drop);
    let state = std::mem::replace(&mut store.states[index], idle);
    assert!(state == State::RUNNING && outcome != Err(Stop::Conflict), "a propagator was not settled");
    outcome
}
