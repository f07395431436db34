//! How many variables have a value.

use super::watching;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Store, Value, Var};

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
        let (mut certain, mut possible) = (0, 0);
        for &var in self.variables.iter().filter(|&&var| store.has(var, &self.value)) {
            (certain, possible) = (certain + i64::from(store.is_fixed(var)), possible + 1);
        }
        store.set_bounds(self.count, certain, possible)?;
        if certain == possible {
            return Ok(Status::Entailed);
        }
        let (has_enough, needs_all) = (store.max(self.count) == certain, store.min(self.count) == possible);
        for &var in self.variables.iter().filter(|_| has_enough || needs_all) {
            if !store.is_fixed(var) && store.has(var, &self.value) {
                if has_enough { store.exclude(var, &self.value)? } else { store.fix(var, &self.value)? }
            }
        }
        Ok(Status::Open)
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::Count { variables: self.variables.clone(), value: self.value.clone(), count: self.count })
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.variables[..]) + self.value.heap_bytes()
    }
}
