//! How many variables have a value.

use super::watching;
use crate::domain::narrow;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Store, Value, Var};

/// The variables that may or may not have the value come first. The memory counts those, and the ones that have it.
struct Count {
    variables: Vec<Var>,
    value: Value,
    count: Var,
}

impl Model {
    pub(crate) fn post_count(&mut self, variables: Vec<Var>, value: Value, count: Var) -> Outcome {
        self.store.set_bounds(count, 0, variables.len() as i64)?;
        let scope = watching(variables.iter().copied(), Event::Domain).chain([(count, Event::Bounds)]).collect();
        self.add_boxed(Box::new(Count { variables, value, count }), scope);
        Ok(())
    }
}

impl Propagator for Count {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let (mut undecided, mut certain) = (store.memory()[0] as usize, store.memory()[1] as i64);
        let word = narrow(&self.value);
        for index in (0..undecided).rev() {
            let var = self.variables[index];
            let is_possible = word.map_or_else(|| store.has(var, &self.value), |word| store.contains(var, word));
            if !is_possible || store.is_fixed(var) {
                (undecided, certain) = (undecided - 1, certain + i64::from(is_possible));
                self.variables.swap(index, undecided);
            }
        }
        store.remember(0, undecided as u64);
        store.remember(1, certain as u64);
        let possible = certain + undecided as i64;
        store.set_bounds(self.count, certain, possible)?;
        if certain == possible {
            return Ok(Status::Entailed);
        }
        let (has_enough, needs_all) = (store.max(self.count) == certain, store.min(self.count) == possible);
        if !has_enough && !needs_all {
            return Ok(Status::Settled);
        }
        for &var in &self.variables[..undecided] {
            if !store.is_fixed(var) && store.has(var, &self.value) {
                if has_enough { store.exclude(var, &self.value)? } else { store.fix(var, &self.value)? }
            }
        }
        Ok(Status::Open)
    }

    fn memory(&self) -> Vec<u64> {
        vec![self.variables.len() as u64, 0]
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::Count { variables: self.variables.clone(), value: self.value.clone(), count: self.count })
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.variables[..]) + self.value.heap_bytes()
    }
}
