//! A truth value for membership in a set.

use crate::domain::narrow;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Set, Store, Truth, Var};

struct Member {
    var: Var,
    set: Set,
    complement: Set,
    control: Truth,
}

/// The same for a set of one narrow value.
struct Is {
    var: Var,
    value: i64,
    control: Truth,
}

impl Model {
    pub(crate) fn post_member(&mut self, var: Var, set: Set, control: Option<Truth>) -> Outcome {
        let Some(control) = control else { return self.store.restrict(var, &set) };
        match narrow(set.low()).filter(|_| set.low() == set.high()) {
            Some(value) => self.post_is(var, value, control),
            None => {
                let scope = [(var, Event::Domain), (control.var, Event::Fixed)];
                self.add(Member { var, complement: set.complement(), set, control }, scope);
                Ok(())
            }
        }
    }

    /// The value is narrow.
    pub(super) fn post_is(&mut self, var: Var, value: i64, control: Truth) -> Outcome {
        if !self.store.contains(var, value) {
            return self.store.set_truth(control, false);
        }
        self.add(Is { var, value, control }, [(var, Event::Domain), (control.var, Event::Fixed)]);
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

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::Member { var: self.var, set: Set::of([self.value.into()]), control: Some(self.control) })
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Propagator for Member {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        match store.truth(self.control) {
            Some(true) => store.restrict(self.var, &self.set).map(|()| Status::Entailed),
            Some(false) => store.restrict(self.var, &self.complement).map(|()| Status::Entailed),
            None if !overlaps(store, self.var, &self.set) => store.conclude(self.control, false),
            None if !overlaps(store, self.var, &self.complement) => store.conclude(self.control, true),
            None => Ok(Status::Open),
        }
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::Member { var: self.var, set: self.set.clone(), control: Some(self.control) })
    }

    fn heap_bytes(&self) -> usize {
        self.set.heap_bytes() + self.complement.heap_bytes()
    }
}

fn overlaps(store: &Store, var: Var, set: &Set) -> bool {
    let greatest = store.high(var);
    let ranges = set.ranges_from(&store.low(var)).iter().take_while(|(low, _)| *low <= greatest);
    ranges.inspect(|_| store.add_work(1)).any(|(low, high)| store.meets(var, low, high))
}
