//! Successors, counted from 1, that make one tour through all nodes.

use super::watching;
use crate::graph::components;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Store, Var, require};

/// Connectivity is checked only in a graph with at most so many edges for each node.
const MAX_MEAN_DEGREE: u64 = 32;

/// No path of fixed successors may close early.
struct NoSubtour {
    successors: Vec<Var>,
    has_predecessor: Vec<bool>,
}

/// Every node can still be reached from every other.
struct Connected(Vec<Var>);

impl Model {
    pub(crate) fn post_circuit(&mut self, successors: &[Var]) -> Outcome {
        let count = successors.len();
        successors.iter().try_for_each(|&var| self.store.set_bounds(var, 1, count as i64))?;
        let scope = |event| watching(successors.iter().copied(), event);
        let whole = self.add(
            NoSubtour { successors: successors.to_vec(), has_predecessor: vec![false; count] },
            scope(Event::Fixed),
        );
        self.add(Connected(successors.to_vec()), scope(Event::Fixed));
        self.post_parts_of(whole, |model| model.post_all_distinct(successors))
    }
}

impl Propagator for NoSubtour {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let (count, known) = (self.successors.len(), store.fixed.len());
        self.has_predecessor.fill(false);
        for next in self.successors.iter().filter_map(|&var| store.word(var)) {
            require(!std::mem::replace(&mut self.has_predecessor[next as usize - 1], true))?;
        }
        let mut on_paths = 0;
        for start in (0..count).filter(|&node| !self.has_predecessor[node]) {
            let (mut end, mut length) = (start, 1);
            while let Some(next) = store.word(self.successors[end]) {
                (end, length) = (next as usize - 1, length + 1);
            }
            if length < count {
                store.remove(self.successors[end], start as i64 + 1)?;
            }
            // The paths have changed.
            if store.fixed.len() > known {
                return Ok(Status::Open);
            }
            on_paths += length;
        }
        // The other nodes are on cycles.
        require(on_paths == count || (on_paths == 0 && self.tour_length(store) == count)).map(|()| Status::Open)
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::Circuit { successors: self.successors.clone() })
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.successors[..]) + size_of_val(&self.has_predecessor[..])
    }
}

impl NoSubtour {
    /// All successors are fixed, and differ.
    fn tour_length(&self, store: &Store) -> usize {
        let next = |&node: &usize| Some(store.min(self.successors[node]) as usize - 1).filter(|&next| next != 0);
        std::iter::successors(Some(0), next).count()
    }
}

impl Propagator for Connected {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let edge_count: u64 = self.0.iter().map(|&var| store.size(var)).sum();
        if edge_count <= MAX_MEAN_DEGREE * self.0.len() as u64 {
            store.add_work(edge_count as usize);
            let successors = |node: usize| Ok(store.values(self.0[node]).map(|next| next as usize - 1));
            require(components(self.0.len(), successors)?.iter().all(|&component| component == 0))?;
        }
        Ok(Status::Open)
    }

    fn constraint(&self) -> Option<Constraint> {
        None
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn is_costly(&self) -> bool {
        true
    }
}
