//! `z = f(x, y)`: by bounds, and value by value once the domains are small.

use super::{intervals, watching};
use crate::domain::narrow;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Function, Model, Outcome, Relation, Store, Truth, Value, Var};

/// Values are tried one by one if a single open argument has at most so many, or two have a tenth as many pairs.
const MAX_TRIALS: u64 = 1024;

struct Application {
    function: Function,
    x: Var,
    y: Var,
    z: Var,
    /// True just where the function is defined. Elsewhere `z` is 0.
    defined: Option<Truth>,
}

impl Model {
    pub(crate) fn post_function(
        &mut self,
        function: Function,
        x: Var,
        y: Var,
        z: Var,
        defined: Option<Truth>,
    ) -> Outcome {
        if function == Function::Times && x == y {
            let two = self.store.constant(2.into());
            return self.post_function(Function::Power, x, two, z, defined);
        }
        let event = if matches!(function, Function::Times | Function::Min | Function::Max) {
            Event::Bounds
        } else {
            Event::Domain
        };
        let scope = watching([x, y, z], event).chain(defined.map(|literal| (literal.var, Event::Fixed)));
        let whole = self.add(Application { function, x, y, z, defined }, scope);
        match defined {
            // What is built on the result is then posted on its true range.
            None => intervals::narrow(&mut self.store, function, x, y, z),
            Some(_) if function.divides() && function != Function::ExactDiv => {
                self.post_parts_of(whole, |model| model.post_linear(y.into(), Relation::Different, defined))
            }
            Some(_) => Ok(()),
        }
    }
}

impl Application {
    fn can_try_values(&self, store: &Store) -> bool {
        let (xs, ys) = (store.size(self.x), store.size(self.y));
        let limit = match self.function {
            Function::Min | Function::Max => 0,
            Function::Times if xs.min(ys) == 1 => MAX_TRIALS / 32,
            Function::Times => 0,
            _ if xs.min(ys) == 1 => MAX_TRIALS,
            _ => MAX_TRIALS / 10,
        };
        let has_large_results = matches!(self.function, Function::Power | Function::ShiftLeft | Function::ShiftRight)
            && store.min(self.y).abs().max(store.max(self.y)) > 256;
        xs.saturating_mul(ys) <= limit && store.is_narrow(self.x) && store.is_narrow(self.y) && !has_large_results
    }

    fn try_values(&self, store: &mut Store) -> Outcome<Status> {
        store.add_work((store.size(self.x) * store.size(self.y)) as usize);
        let (mut xs, mut ys, mut zs) = (Vec::new(), Vec::new(), Some(Vec::new()));
        for x in store.values(self.x) {
            for y in store.values(self.y).filter(|&y| self.x != self.y || x == y) {
                if let Some(z) = self.function.evaluate(&x.into(), &y.into())?.filter(|z| store.has(self.z, z)) {
                    xs.push(x);
                    ys.push(y);
                    zs = zs.zip(narrow(&z)).map(|(mut zs, z)| {
                        zs.push(z);
                        zs
                    });
                }
            }
        }
        let status = if zs.is_some() { Status::Settled } else { Status::Open };
        for (var, values) in [(self.x, Some(xs)), (self.y, Some(ys)), (self.z, zs)] {
            if let Some(mut values) = values {
                values.sort_unstable();
                values.dedup();
                if values.len() as u64 != store.size(var) {
                    store.keep_only(var, &values)?;
                }
            }
        }
        Ok(status)
    }
}

impl Propagator for Application {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let Application { function, x, y, z, defined } = *self;
        store.add_work(store.weight(x) + store.weight(y) + store.weight(z));
        if let (Some(x), Some(y)) = (store.value(x), store.value(y)) {
            let result = function.evaluate(&x, &y)?;
            defined.map_or(crate::require(result.is_some()), |literal| store.set_truth(literal, result.is_some()))?;
            return store.fix(z, &result.unwrap_or(Value::ZERO)).map(|()| Status::Entailed);
        }
        match defined.map_or(Some(true), |literal| store.truth(literal)) {
            None => {}
            Some(false) => store.assign(z, 0)?,
            Some(true) => {
                intervals::narrow(store, function, x, y, z)?;
                if self.can_try_values(store) {
                    return self.try_values(store);
                }
            }
        }
        Ok(Status::Open)
    }

    fn constraint(&self) -> Option<Constraint> {
        let Application { function, x, y, z, defined } = *self;
        Some(Constraint::Function { function, x, y, result: z, defined })
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}
