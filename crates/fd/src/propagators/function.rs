//! `z = f(x, y)`: by bounds, and value by value once the domains are small.

use super::operations::MAX_BITS;
use super::{Function, Literal, Relation, Sum, intervals, watching};
use crate::domain::narrow;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Model, Outcome, Stop, Store, Value, Var};

/// Values are tried one by one if a single open argument has at most so many, or two have a tenth as many pairs.
const MAX_TRIALS: u64 = 1024;

struct Application {
    function: Function,
    x: Var,
    y: Var,
    z: Var,
    /// True just where the function is defined. Elsewhere `z` is 0.
    defined: Option<Literal>,
}

impl Model {
    /// The value of a function. If it may be undefined, then either that is ruled out, or, if `conditions` is given, a
    /// literal that tells whether it is defined is added to them.
    pub fn apply(
        &mut self,
        function: Function,
        mut x: Sum,
        mut y: Sum,
        conditions: Option<&mut Vec<Literal>>,
    ) -> Outcome<Sum> {
        x.simplify(&self.store);
        y.simplify(&self.store);
        match (x.terms.is_empty(), y.terms.is_empty()) {
            (true, true) => match function.evaluate(&x.constant, &y.constant)? {
                Some(value) => return Ok(value.into()),
                None if conditions.is_none() => return Err(Stop::Conflict),
                None => {}
            },
            (x_is_known, y_is_known) if function == Function::Times && (x_is_known || y_is_known) => {
                let (mut product, (factor, other)) = (Sum::from(Value::ZERO), if x_is_known { (x, y) } else { (y, x) });
                let numbers = other.terms.iter().map(|(coefficient, _)| coefficient).chain([&other.constant]);
                if numbers.map(Value::bits).any(|bits| bits + factor.constant.bits() > MAX_BITS) {
                    return Err(Stop::TooLarge);
                }
                product.add(&factor.constant, &other);
                return Ok(product);
            }
            _ => {}
        }
        let (x, y) = (self.variable_for(x)?, self.variable_for(y)?);
        if function == Function::Times && x == y {
            return self.apply(Function::Power, x.into(), Value::Word(2).into(), None);
        }
        let is_total = function == Function::Power && self.store.min(y) >= 0;
        let defined = conditions.filter(|_| function.is_partial() && !is_total).map(|conditions| {
            conditions.push(self.store.new_literal());
            conditions[conditions.len() - 1]
        });
        if defined.is_some() && function.divides() && function != Function::ExactDiv {
            self.post_linear(y.into(), Relation::Different, defined)?;
        }
        let z = self.store.new_var(Value::Inf, Value::Sup);
        let event = if matches!(function, Function::Times | Function::Min | Function::Max) {
            Event::Bounds
        } else {
            Event::Domain
        };
        let scope = watching([x, y, z], event).chain(defined.map(|literal| (literal.var, Event::Fixed)));
        self.post(Application { function, x, y, z, defined }, scope);
        if defined.is_none() {
            // What is built on the result is then posted on its true range.
            intervals::narrow(&mut self.store, function, x, y, z)?;
        }
        Ok(z.into())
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

    fn heap_bytes(&self) -> usize {
        0
    }
}
