//! Successors, counted from 1, that make one tour through all nodes.

use super::{again_if, watching};
use crate::graph::components;
use crate::model::{Propagator, Status};
use crate::store::Event;
use crate::{Model, Outcome, Store, Var, require};

/// No path of fixed successors may close early. It relies on the successors being different.
struct NoSubtour {
    successors: Vec<Var>,
    has_predecessor: Vec<bool>,
}

/// Every node can still be reached from every other.
struct Connected {
    successors: Vec<Var>,
    edges: Vec<Vec<usize>>,
}

impl Model {
    pub fn post_circuit(&mut self, successors: &[Var]) -> Outcome {
        let count = successors.len();
        successors.iter().try_for_each(|&var| self.store.set_bounds(var, 1, count as i64))?;
        let scope = |event| watching(successors.iter().copied(), event);
        self.post(
            NoSubtour { successors: successors.to_vec(), has_predecessor: vec![false; count] },
            scope(Event::Fixed),
        );
        self.post(Connected { successors: successors.to_vec(), edges: vec![Vec::new(); count] }, scope(Event::Fixed));
        self.post_all_distinct(successors)
    }
}

impl Propagator for NoSubtour {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let (count, known) = (self.successors.len(), store.fixed.len());
        self.has_predecessor.fill(false);
        for next in self.successors.iter().filter_map(|&var| store.word(var)) {
            require(!std::mem::replace(&mut self.has_predecessor[next as usize - 1], true))?;
        }
        for start in (0..count).filter(|&node| !self.has_predecessor[node]) {
            let (mut end, mut length) = (start, 1);
            while let Some(next) = store.word(self.successors[end]) {
                (end, length) = (next as usize - 1, length + 1);
            }
            if length < count {
                store.remove(self.successors[end], start as i64 + 1)?;
            }
            if store.fixed.len() > known {
                break;
            }
        }
        Ok(again_if(store.fixed.len() > known))
    }
}

impl Propagator for Connected {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        for (edges, &var) in self.edges.iter_mut().zip(&self.successors) {
            edges.clear();
            edges.extend(store.values(var).map(|next| next as usize - 1));
        }
        require(components(&self.edges).iter().all(|&component| component == 0)).map(|()| Status::Stable)
    }

    fn is_costly(&self) -> bool {
        true
    }
}
