//! `z = x · y` on zeros and ones.

use super::watching;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Function, Model, Outcome, Store, Var};

struct Both {
    x: Var,
    y: Var,
    z: Var,
}

impl Model {
    /// The factors are within 0..1.
    pub(super) fn post_both(&mut self, x: Var, y: Var, z: Var) -> Outcome {
        self.store.set_bounds(z, 0, 1)?;
        self.add(Both { x, y, z }, watching([x, y, z], Event::Fixed));
        Ok(())
    }
}

impl Propagator for Both {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let Both { x, y, z } = *self;
        match (store.word(x), store.word(y), store.word(z)) {
            (Some(0), _, _) | (_, Some(0), _) => store.assign(z, 0)?,
            (Some(_), Some(_), _) => store.assign(z, 1)?,
            (_, _, Some(1)) => store.assign(x, 1).and_then(|()| store.assign(y, 1))?,
            (Some(_), _, Some(_)) => store.assign(y, 0)?,
            (_, Some(_), Some(_)) => store.assign(x, 0)?,
            _ => return Ok(Status::Settled),
        }
        Ok(Status::Entailed)
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::Function { function: Function::Times, x: self.x, y: self.y, result: self.z, defined: None })
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}
