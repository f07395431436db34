//! Propagators: posting them, running them to a fixed point, and undoing all that.

use crate::store::{Change, Difference, Event, State};
use crate::{Outcome, Stop, Store, Var};
use smallvec::SmallVec;

pub type PropagatorId = u32;

/// How many propagators run between two looks at the monitor.
const RUNS_PER_POLL: u64 = 1 << 10;

pub(crate) enum Status {
    /// Running it again now would change nothing.
    Stable,
    /// It may not have reached its own fixed point, and runs again.
    Again,
    /// It holds whatever values are chosen.
    Entailed,
    /// This one does the same job faster from here on, on the same events.
    Replace(Box<dyn Propagator>),
}

impl Status {
    #[inline]
    pub fn entailed_if(condition: bool) -> Status {
        if condition { Status::Entailed } else { Status::Stable }
    }
}

pub(crate) trait Propagator {
    /// Removes values that are in no solution. Once all its variables are fixed, it fails unless it holds.
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status>;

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
    /// Asked now and then.
    fn should_stop(&mut self) -> bool;

    /// Whether a search must hand over to its caller now that these variables are fixed.
    fn should_pause(&mut self, _fixed: &[Var]) -> bool {
        false
    }
}

impl Monitor for () {
    fn should_stop(&mut self) -> bool {
        false
    }
}

#[derive(Default)]
pub(crate) struct Slot {
    /// `None` while the slot is free.
    pub body: Option<Box<dyn Propagator>>,
    pub scope: SmallVec<[(Var, Event); 3]>,
    queue: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub id: usize,
    pub saved: u32,
    pub changes: u32,
}

#[derive(Default)]
pub struct Model {
    pub store: Store,
    pub(crate) slots: Vec<Slot>,
    pub(crate) free_slots: Vec<PropagatorId>,
    pub(crate) marks: Vec<Mark>,
    marks_made: usize,
    /// The propagators that were posted since this was last cleared.
    pub posted: Vec<PropagatorId>,
    pub(crate) counts_conflicts: bool,
    runs: u64,
    /// The decisions and the failures of all searches so far.
    pub nodes: u64,
    pub failures: u64,
}

impl Model {
    pub(crate) fn post(&mut self, body: impl Propagator + 'static, scope: impl IntoIterator<Item = (Var, Event)>) {
        self.post_boxed(Box::new(body), scope.into_iter().collect());
    }

    pub(crate) fn post_boxed(&mut self, body: Box<dyn Propagator>, scope: SmallVec<[(Var, Event); 3]>) {
        let store = &mut self.store;
        let id = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            store.states.push(State::Retired);
            store.memories.push(Vec::new());
            self.slots.len() as PropagatorId - 1
        });
        scope.iter().for_each(|&(var, event)| store.variables[var.index()].watchers[event as usize].push(id));
        let queue = u8::from(body.is_costly());
        (store.states[id as usize], store.memories[id as usize]) = (State::Queued, body.memory());
        store.queues[usize::from(queue)].push_back(id);
        store.changes.push(Change::Posted(id));
        self.slots[id as usize] = Slot { body: Some(body), scope, queue };
        self.posted.push(id);
    }

    /// Posts a propagator for `y ≠ x + offset` that runs only once. Fixing either variable later applies it directly.
    pub(crate) fn post_difference(&mut self, body: impl Propagator + 'static, x: Var, y: Var, offset: i32) {
        self.store.variables[x.index()].differences.push(Difference { other: y, offset });
        self.store.variables[y.index()].differences.push(Difference { other: x, offset: -offset });
        self.post(body, [(x, Event::Differs), (y, Event::Differs)]);
    }

    pub fn scope(&self, id: PropagatorId) -> impl Iterator<Item = Var> {
        self.slots[id as usize].scope.iter().map(|&(var, _)| var)
    }

    /// Whether a propagator may still rule something out.
    pub fn is_pending(&self, id: PropagatorId) -> bool {
        self.store.states[id as usize] != State::Retired
            && self.scope(id).any(|var| !self.store.is_fixed(var))
            && self.slots[id as usize].body.as_ref().is_some_and(|body| !body.is_entailed(&self.store))
    }

    pub fn degree(&self, var: Var) -> usize {
        self.store.propagators_of(var).filter(|&id| self.is_pending(id)).count()
    }

    /// After an error, only [`Model::undo`] makes the model usable again.
    pub fn propagate(&mut self, monitor: &mut dyn Monitor) -> Outcome {
        self.store.round += 1;
        loop {
            while let Some(&var) = self.store.fixed.get(self.store.differences_applied) {
                self.store.differences_applied += 1;
                self.apply_differences(var)?;
            }
            let [cheap, costly] = &mut self.store.queues;
            let Some(id) = cheap.pop_front().or_else(|| costly.pop_front()) else { return Ok(()) };
            self.run(id)?;
            self.runs += 1;
            if self.runs.is_multiple_of(RUNS_PER_POLL) && monitor.should_stop() {
                return Err(Stop::Interrupted);
            }
        }
    }

    #[inline]
    fn apply_differences(&mut self, var: Var) -> Outcome {
        let store = &mut self.store;
        if store.variables[var.index()].differences.is_empty() {
            return Ok(());
        }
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
    fn run(&mut self, id: PropagatorId) -> Outcome {
        let (store, slot) = (&mut self.store, &mut self.slots[id as usize]);
        let Some(body) = &mut slot.body else { return Ok(()) };
        store.running = id;
        let status = body.propagate(store);
        store.states[id as usize] = State::Idle(slot.queue);
        match status {
            Ok(Status::Stable) => return Ok(()),
            Ok(Status::Entailed) => {
                store.states[id as usize] = State::Retired;
                store.changes.push(Change::Retired(id));
                return Ok(());
            }
            Ok(Status::Again) => {}
            Ok(Status::Replace(faster)) => {
                store.memories[id as usize] = faster.memory();
                store.changes.push(Change::Replaced(id, std::mem::replace(body, faster)));
            }
            Err(stop) => {
                if self.counts_conflicts {
                    slot.scope.iter().for_each(|(var, _)| store.variables[var.index()].conflicts += 1);
                }
                return Err(stop);
            }
        }
        store.states[id as usize] = State::Queued;
        store.queues[usize::from(slot.queue)].push_back(id);
        Ok(())
    }

    /// Names the present state, which is a fixed point. Later marks have greater numbers.
    #[inline]
    pub fn mark(&mut self) -> usize {
        self.marks_made += 1;
        self.store.saved_at_mark = self.store.saved.len() as u32;
        self.marks.push(Mark {
            id: self.marks_made,
            saved: self.store.saved_at_mark,
            changes: self.store.changes.len() as u32,
        });
        self.marks_made
    }

    /// Returns to the state of a mark, and forgets that mark and all later ones.
    pub fn undo(&mut self, id: usize) {
        let Some(mark) = std::iter::from_fn(|| self.marks.pop_if(|mark| mark.id >= id)).last() else { return };
        let store = &mut self.store;
        for (queue, waiting) in (0..).zip(&mut store.queues) {
            waiting.drain(..).for_each(|id| store.states[id as usize] = State::Idle(queue));
        }
        store.saved.drain(mark.saved as usize..).rev().for_each(|(var, old)| store.domains[var.index()] = old);
        store.saved_at_mark = self.marks.last().map_or(0, |mark| mark.saved);
        for change in store.changes.drain(mark.changes as usize..).rev() {
            match change {
                Change::Created(var) => {
                    store.variables[var.index()].in_use = false;
                    store.free_variables.push(var);
                }
                Change::Bitmap(var, index, old) => store.variables[var.index()].bitmap[index as usize] = old,
                Change::Set(var, old) => store.variables[var.index()].set = old,
                Change::Retired(id) => store.states[id as usize] = State::Idle(self.slots[id as usize].queue),
                Change::Replaced(id, old) => self.slots[id as usize].body = Some(old),
                Change::Memory(id, index, old) => store.memories[id as usize][index as usize] = old,
                Change::Posted(id) => {
                    for (var, event) in std::mem::take(&mut self.slots[id as usize]).scope {
                        let variable = &mut store.variables[var.index()];
                        variable.watchers[event as usize].pop();
                        variable.differences.truncate(variable.watchers[Event::Differs as usize].len());
                    }
                    store.states[id as usize] = State::Retired;
                    self.free_slots.push(id);
                }
            }
        }
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        const PER_ITEM: usize = 256;
        let store = &self.store;
        let items = store.variables.len() - store.free_variables.len() + self.slots.len() - self.free_slots.len();
        PER_ITEM * items
            + size_of_val(&store.saved[..])
            + size_of_val(&store.changes[..])
            + size_of_val(&self.marks[..])
    }
}
