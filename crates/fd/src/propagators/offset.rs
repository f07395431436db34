//! `y = x + c` and `y = c - x`, with all holes carried over.

use super::watching;
use crate::domain::narrow;
use crate::model::{Propagator, Status};
use crate::store::Event;
use crate::{Model, Outcome, Store, Value, Var};

struct Offset {
    x: Var,
    negated: bool,
    offset: Value,
    y: Var,
}

impl Model {
    /// Another variable that always has the same domain.
    pub(super) fn copy_of(&mut self, var: Var) -> Outcome<Var> {
        let copy = self.store.new_var(self.store.low(var), self.store.high(var));
        self.post_offset(var, false, Value::ZERO, copy);
        self.store.restrict(copy, &self.store.set(var)).map(|()| copy)
    }

    pub fn post_offset(&mut self, x: Var, negated: bool, offset: Value, y: Var) {
        self.post(Offset { x, negated, offset, y }, watching([x, y], Event::Domain));
    }
}

/// Narrows `to` to the image of `from`.
fn project(store: &mut Store, from: Var, negated: bool, offset: &Value, to: Var) -> Outcome {
    let Some(offset) = narrow(offset).filter(|_| store.is_narrow(from) && store.is_narrow(to)) else {
        let set = store.set(from);
        return store.restrict(to, &if negated { set.negated() } else { set }.shifted(offset));
    };
    let (min, max) = (store.min(from), store.max(from));
    let (low, high) = if negated { (offset - max, offset - min) } else { (offset + min, offset + max) };
    if max - min < 64 {
        let bits = if negated { store.window(from, max - 63).reverse_bits() } else { store.window(from, min) };
        return store.keep_window(to, low, bits);
    }
    store.set_bounds(to, low, high)?;
    match store.size(to) {
        _ if store.is_interval(from) => Ok(()),
        ..=256 => {
            store.retain(to, |store, value| store.contains(from, if negated { offset - value } else { value - offset }))
        }
        _ => {
            let set = store.set(from);
            store.restrict(to, &if negated { set.negated() } else { set }.shifted(&offset.into()))
        }
    }
}

impl Propagator for Offset {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        project(store, self.x, self.negated, &self.offset, self.y)?;
        project(store, self.y, self.negated, &if self.negated { self.offset.clone() } else { -&self.offset }, self.x)?;
        Ok(Status::Stable)
    }
}
