//! `y ≠ x + c`. The store applies it by itself when one of the variables is fixed.

use crate::propagation::{Monitor, Propagator, Status};
use crate::{Constraint, Model, Outcome, Relation, Store, Sum, Value, Var};

struct Different {
    x: Var,
    offset: i32,
    y: Var,
}

impl Model {
    /// Neither variable is fixed.
    pub(super) fn post_different(&mut self, x: Var, offset: i32, y: Var) {
        self.add_difference(Different { x, offset, y }, x, y, offset);
    }
}

impl Propagator for Different {
    fn propagate(&mut self, _: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        Ok(Status::Open)
    }

    fn constraint(&self) -> Option<Constraint> {
        let sum = Sum::from(Value::Word(self.offset.into())).plus(1, &self.x.into()).plus(-1, &self.y.into());
        Some(Constraint::Linear { sum, relation: Relation::Different, control: None })
    }

    fn heap_bytes(&self) -> usize {
        0
    }

    fn is_entailed(&self, store: &Store) -> bool {
        let Different { x, offset, y } = *self;
        let (low, high) = (store.low(x).plus(offset.into()), store.high(x).plus(offset.into()));
        store.is_fixed(x) || store.is_fixed(y) || high < store.low(y) || store.high(y) < low
    }
}
