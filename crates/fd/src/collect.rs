//! Freeing the variables and propagators that nobody can reach, and the log entries that nobody can return to.

use crate::Var;
use crate::model::{Model, PropagatorId, Slot};
use crate::store::{Change, Event, State, Variable};

/// What a collection has reached so far.
#[derive(Default)]
pub struct Reached {
    pub variables: Vec<bool>,
    pub propagators: Vec<bool>,
    /// Entailed, and posted since the latest mark, so that no undo can revive them. None has a pending part.
    finished: Vec<bool>,
}

impl Model {
    /// Starts a collection. Only the marks in `needed`, which is sorted, will ever be undone.
    pub fn start_collection(&mut self, needed: &[usize]) -> Reached {
        self.marks.retain(|mark| needed.binary_search(&mark.id).is_ok());
        self.learner.take_if(|learner| needed.last().is_none_or(|&latest| latest < learner.mark));
        let recent = &self.store.changes[self.marks.last().map_or(0, |mark| mark.changes as usize)..];
        let posted = recent.iter().filter_map(|change| if let Change::Posted(id) = change { Some(*id) } else { None });
        let mut finished = vec![false; self.slots.len()];
        // A part is posted after its whole.
        for id in posted {
            if !self.is_pending(id) {
                finished[id as usize] = true;
            } else if let Some(whole) = self.slots[id as usize].whole {
                finished[whole as usize] = false;
            }
        }
        Reached {
            variables: vec![false; self.store.variables.len()],
            propagators: vec![false; self.slots.len()],
            finished,
        }
    }

    /// Reaches all that is connected to `pending`, and reports each thing once.
    pub fn reach(
        &self,
        reached: &mut Reached,
        mut pending: Vec<Var>,
        mut report: impl FnMut(Result<Var, PropagatorId>),
    ) {
        while let Some(var) = pending.pop() {
            if !self.store.is_in_use(var) || std::mem::replace(&mut reached.variables[var.index()], true) {
                continue;
            }
            report(Ok(var));
            for id in self.store.propagators_of(var).filter(|&id| !reached.finished[id as usize]) {
                if !std::mem::replace(&mut reached.propagators[id as usize], true) {
                    report(Err(id));
                    pending.extend(self.scope(id).filter(|var| !reached.variables[var.index()]));
                }
            }
        }
    }

    pub fn finish_collection(&mut self, reached: &Reached) {
        let store = &mut self.store;
        for (index, variable) in store.variables.iter_mut().enumerate().filter(|(_, variable)| variable.in_use) {
            if reached.variables[index] {
                let mut owners = variable.watchers[Event::Differs as usize].iter();
                variable.differences.retain(|_| owners.next().is_some_and(|&id| reached.propagators[id as usize]));
                variable
                    .watchers
                    .iter_mut()
                    .for_each(|watchers| watchers.retain(|&id| reached.propagators[id as usize]));
            } else {
                *variable = Variable::default();
                store.free_variables.push(Var(index as u32));
            }
        }
        for (id, slot) in
            self.slots.iter_mut().enumerate().filter(|(id, slot)| slot.body.is_some() && !reached.propagators[*id])
        {
            store.propagator_bytes -= slot.bytes;
            (*slot, store.states[id], store.memories[id]) = (Slot::default(), State::Retired, Vec::new());
            self.free_slots.push(id as PropagatorId);
        }
        self.compact_logs(reached);
    }

    /// Between two marks, only the first entry for each domain, and for its ends, is needed.
    fn compact_logs(&mut self, reached: &Reached) {
        let store = &mut self.store;
        let (mut saved, mut changes) =
            (std::mem::take(&mut store.saved).into_iter(), std::mem::take(&mut store.changes).into_iter());
        let ends = self.marks.iter().skip(1).map(|mark| (mark.saved as usize, mark.changes as usize));
        let ends: Vec<_> = ends.chain([(saved.len(), changes.len())]).collect();
        let mut read = (0, 0);
        // By variable, the latest marks after which its domain and its ends have an entry.
        let mut seen = vec![[0; 2]; store.variables.len()];
        for (mark, end) in self.marks.iter_mut().zip(ends) {
            let skipped = (mark.saved as usize - read.0, mark.changes as usize - read.1);
            (mark.saved, mark.changes) = (store.saved.len() as u32, store.changes.len() as u32);
            let mut is_first = |var: Var, is_ends: bool| {
                reached.variables[var.index()]
                    && std::mem::replace(&mut seen[var.index()][usize::from(is_ends)], mark.id) != mark.id
            };
            store
                .saved
                .extend(saved.by_ref().take(end.0 - read.0).skip(skipped.0).filter(|&(var, _)| is_first(var, false)));
            store.changes.extend(changes.by_ref().take(end.1 - read.1).skip(skipped.1).filter(
                |change| match *change {
                    Change::Ends(var, _) => is_first(var, true),
                    Change::Created(var) | Change::Bitmap(var, ..) | Change::Sparse(var, _) | Change::Hole(var, _) => {
                        reached.variables[var.index()]
                    }
                    Change::Posted(id)
                    | Change::CaughtUp(id)
                    | Change::Retired(id)
                    | Change::Replaced(id, _)
                    | Change::Memory(id, ..) => reached.propagators[id as usize],
                },
            ));
            read = end;
        }
        store
            .domains
            .iter_mut()
            .chain(store.saved.iter_mut().map(|(_, old)| old))
            .for_each(|domain| domain.saved_at = 0);
        store.saved_at_mark = self.marks.last().map_or(0, |mark| mark.saved);
    }
}
