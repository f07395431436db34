//! A truth value for membership in a set.

use super::Literal;
use crate::domain::narrow;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Model, Outcome, Set, Store, Var};

struct Member {
    var: Var,
    set: Set,
    control: Literal,
}

/// The same for a set of one narrow value.
struct Is {
    var: Var,
    value: i64,
    control: Literal,
}

impl Model {
    pub fn post_member(&mut self, var: Var, set: Set, control: Option<Literal>) -> Outcome {
        let Some(control) = control else { return self.store.restrict(var, &set) };
        let scope = [(var, Event::Domain), (control.var, Event::Fixed)];
        match narrow(set.low()).filter(|_| set.low() == set.high()) {
            Some(value) => self.post(Is { var, value, control }, scope),
            None => self.post(Member { var, set, control }, scope),
        }
        Ok(())
    }
}

impl Propagator for Is {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let Is { var, value, control } = *self;
        match store.truth(control) {
            Some(true) => store.assign(var, value).map(|()| Status::Entailed),
            Some(false) => store.remove(var, value).map(|()| Status::Entailed),
            None if !store.contains(var, value) => store.conclude(control, false),
            None if store.min(var) == store.max(var) => store.conclude(control, true),
            None => Ok(Status::Settled),
        }
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Propagator for Member {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        match store.truth(self.control) {
            Some(true) => store.restrict(self.var, &self.set).map(|()| Status::Entailed),
            Some(false) => store.restrict(self.var, &self.set.complement()).map(|()| Status::Entailed),
            None => {
                let domain = store.set(self.var);
                let common = domain.intersection(&self.set);
                if common.is_empty() || common == domain {
                    store.conclude(self.control, common == domain)
                } else {
                    Ok(Status::Settled)
                }
            }
        }
    }

    fn heap_bytes(&self) -> usize {
        self.set.heap_bytes()
    }
}
