//! `z = x + y + c`, by bounds, where no step can overflow a word. It is the most common equation.

use super::linear::MAX_STEPS;
use crate::propagation::{Monitor, Propagator, Status};
use crate::{Constraint, Outcome, Relation, Store, Sum, Value, Var};

pub(super) struct Addition {
    x: Var,
    y: Var,
    constant: i64,
    z: Var,
}

impl Addition {
    /// For a sum that is zero, if it has this shape.
    pub fn of(mut terms: [(i64, Var); 3], constant: i64) -> Option<Addition> {
        terms.sort_unstable_by_key(|&(coefficient, _)| coefficient);
        match terms {
            [(-1, z), (1, x), (1, y)] => Some(Addition { x, y, constant, z }),
            [(-1, x), (-1, y), (1, z)] => Some(Addition { x, y, constant: -constant, z }),
            _ => None,
        }
    }
}

impl Propagator for Addition {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let Addition { x, y, constant, z } = *self;
        for _ in 0..MAX_STEPS {
            let (x_min, x_max, y_min, y_max) = (store.min(x), store.max(x), store.min(y), store.max(y));
            store.set_bounds(z, x_min + y_min + constant, x_max + y_max + constant)?;
            let (low, high) = (store.min(z) - constant, store.max(z) - constant);
            if low <= (x_min + y_max).min(x_max + y_min) && high >= (x_min + y_max).max(x_max + y_min) {
                return Ok(Status::Settled);
            }
            store.set_bounds(x, low - y_max, high - y_min)?;
            store.set_bounds(y, low - store.max(x), high - store.min(x))?;
            store.add_work(1);
        }
        Ok(Status::Open)
    }

    fn constraint(&self) -> Option<Constraint> {
        let sum = Sum::from(Value::Word(self.constant)).plus(1, &self.x.into()).plus(1, &self.y.into());
        Some(Constraint::Linear { sum: sum.plus(-1, &self.z.into()), relation: Relation::Equal, control: None })
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}
