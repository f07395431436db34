//! Propagators: posting them, and undoing that and all that they did.

use crate::propagation::Propagator;
use crate::propagators::Tables;
use crate::search::Learner;
use crate::store::{Change, Difference, Event, State};
use crate::{Store, Value, Var};
use smallvec::SmallVec;

pub type PropagatorId = u32;

/// What a variable in a propagator's scope takes: there, and among the variable's watchers, which have room to spare.
const BYTES_PER_WATCH: usize = 32;

/// Says of a propagator that it keeps its second variable at the first, the leader, plus `offset`.
///
/// While the link lags, no other propagator has the second variable, and that hears only of its leader being fixed. So
/// its domain may be too large. `propagators/offset.rs` says what this is for.
pub(crate) struct Link {
    pub offset: Value,
    pub lags: bool,
}

#[derive(Default)]
pub(crate) struct Slot {
    /// `None` while the slot is free.
    pub body: Option<Box<dyn Propagator>>,
    pub scope: SmallVec<[(Var, Event); 3]>,
    pub queue: u8,
    /// Some variable is in the scope twice.
    pub has_repeats: bool,
    pub link: Option<Box<Link>>,
    /// The propagator that states the constraint of which this one enforces a part.
    pub whole: Option<PropagatorId>,
    /// Its share of [`Store::propagator_bytes`].
    pub bytes: usize,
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
    /// The [`Slot::whole`] of those that are being posted.
    pub(crate) whole: Option<PropagatorId>,
    pub(crate) tables: Tables,
    pub(crate) counts_conflicts: bool,
    /// False as long as there has been no [`Link`].
    pub(crate) has_links: bool,
    /// The decisions and the failures of all depth-first searches so far.
    pub nodes: u64,
    pub failures: u64,
    /// What all learning searches so far have done.
    pub learning: ponens_learning::Statistics,
    /// The latest one, while the open decisions of its search may need it.
    pub(crate) learner: Option<Box<Learner>>,
}

impl Model {
    pub(crate) fn add(
        &mut self,
        body: impl Propagator + 'static,
        scope: impl IntoIterator<Item = (Var, Event)>,
    ) -> PropagatorId {
        self.add_boxed(Box::new(body), scope.into_iter().collect())
    }

    pub(crate) fn add_boxed(&mut self, body: Box<dyn Propagator>, scope: SmallVec<[(Var, Event); 3]>) -> PropagatorId {
        scope.iter().for_each(|&(var, _)| self.catch_up(var));
        let store = &mut self.store;
        let id = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            store.states.push(State::Retired);
            store.memories.push(Vec::new());
            self.slots.len() as PropagatorId - 1
        });
        let mut has_repeats = false;
        for &(var, event) in &scope {
            let watchers = &mut store.variables[var.index()].watchers;
            has_repeats |= watchers.iter().any(|watchers| watchers.last() == Some(&id));
            watchers[event as usize].push(id);
        }
        let (queue, memory) = (u8::from(body.is_costly()), body.memory());
        let bytes = size_of::<Slot>()
            + size_of_val(&memory)
            + size_of_val(&memory[..])
            + size_of_val(&*body)
            + body.heap_bytes()
            + scope.len() * BYTES_PER_WATCH;
        store.add_work(bytes / BYTES_PER_WATCH);
        (store.states[id as usize], store.memories[id as usize]) = (State::Queued, memory);
        store.queues[usize::from(queue)].push(id);
        store.changes.push(Change::Posted(id));
        store.propagator_bytes += bytes;
        self.slots[id as usize] =
            Slot { body: Some(body), scope, queue, has_repeats, link: None, whole: self.whole, bytes };
        self.posted.push(id);
        id
    }

    /// Posts a propagator for `y ≠ x + offset` that runs only once. Fixing either variable later applies it directly.
    pub(crate) fn add_difference(&mut self, body: impl Propagator + 'static, x: Var, y: Var, offset: i32) {
        self.store.variables[x.index()].differences.push(Difference { other: y, offset });
        self.store.variables[y.index()].differences.push(Difference { other: x, offset: -offset });
        self.add(body, [(x, Event::Differs), (y, Event::Differs)]);
    }

    /// False for a propagator that was undone or collected.
    pub fn is_posted(&self, id: PropagatorId) -> bool {
        self.slots[id as usize].body.is_some()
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
        // A link that has caught up watches its leader twice.
        let is_repeat = |&&id: &&PropagatorId| self.slots[id as usize].link.as_ref().is_some_and(|link| !link.lags);
        let repeats = self.store.variables[var.index()].watchers[Event::Fixed as usize].iter().filter(is_repeat);
        self.store.propagators_of(var).filter(|&id| self.is_pending(id)).count()
            - repeats.filter(|&&id| self.is_pending(id)).count()
    }

    /// Names the present state, which is a fixed point. Later marks have greater numbers.
    #[inline]
    pub fn mark(&mut self) -> usize {
        self.marks_made += 1;
        self.store.round += 1;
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
        for (number, queue) in (0..).zip(&mut store.queues) {
            queue.waiting().iter().for_each(|&id| store.states[id as usize] = State::Idle(number));
            queue.clear();
        }
        store.equated.clear();
        store.saved.drain(mark.saved as usize..).rev().for_each(|(var, old)| store.domains[var.index()] = old);
        store.saved_at_mark = self.marks.last().map_or(0, |mark| mark.saved);
        for change in store.changes.drain(mark.changes as usize..).rev() {
            match change {
                Change::Created(var) => {
                    let variable = &mut store.variables[var.index()];
                    (variable.in_use, variable.bitmap) = (false, None);
                    store.free_variables.push(var);
                }
                Change::Bitmap(var, index, old) => {
                    store.variables[var.index()].bitmap_mut().words[index as usize] = old
                }
                Change::Sparse(var, old) => store.variables[var.index()].sparse = old,
                Change::Ends(var, old) => {
                    store.variables[var.index()].sparse.as_mut().expect("it has been undone in order").ends = *old
                }
                Change::Hole(var, old) => store.variables[var.index()]
                    .sparse
                    .as_mut()
                    .expect("it has been undone in order")
                    .put_back(old.0, old.1),
                Change::CaughtUp(id) => {
                    let slot = &mut self.slots[id as usize];
                    if let (Some(link), Some((leader, event))) = (&mut slot.link, slot.scope.pop()) {
                        link.lags = true;
                        store.variables[leader.index()].watchers[event as usize].pop();
                    }
                }
                Change::Retired(id) => store.states[id as usize] = State::Idle(self.slots[id as usize].queue),
                Change::Replaced(id, old) => self.slots[id as usize].body = Some(old),
                Change::Memory(id, index, old) => store.memories[id as usize][index as usize] = old,
                Change::Posted(id) => {
                    let slot = std::mem::take(&mut self.slots[id as usize]);
                    store.propagator_bytes -= slot.bytes;
                    for &(var, event) in &slot.scope {
                        let variable = &mut store.variables[var.index()];
                        variable.watchers[event as usize].pop();
                        variable.differences.truncate(variable.watchers[Event::Differs as usize].len());
                    }
                    (store.states[id as usize], store.memories[id as usize]) = (State::Retired, Vec::new());
                    self.free_slots.push(id);
                }
            }
        }
    }

    /// Like [`Model::undo`], within a search: so many variables had been fixed at the mark.
    #[inline]
    pub(crate) fn undo_search(&mut self, mark: usize, fixed: usize) {
        self.undo(mark);
        self.store.fixed.truncate(fixed);
        self.store.differences_applied = fixed;
    }

    /// The memory in use. It takes constant time.
    pub fn bytes(&self) -> usize {
        self.store.bytes() + size_of_val(&self.marks[..]) + self.learner.as_ref().map_or(0, |learner| learner.bytes())
    }
}
