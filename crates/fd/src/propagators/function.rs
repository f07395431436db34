//! `z = f(x, y)`: by bounds, and value by value once the domains are small.

use super::{intervals, watching, word_functions};
use crate::domain::{narrow, ones};
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Function, Model, Outcome, Relation, Store, Truth, Value, Var};
use smallvec::SmallVec;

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
        // A remainder is smaller than its divisor, which bounds would find out only a step at a time.
        crate::require(!(matches!(function, Function::Mod | Function::Rem) && z == y && defined.is_none()))?;
        let is_boolean = |var: Var| self.store.min(var) >= 0 && self.store.max(var) <= 1;
        if function == Function::Times && defined.is_none() && is_boolean(x) && is_boolean(y) {
            return self.post_both(x, y, z);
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
            None if function == Function::Times && word_functions::suits(&self.store, function, x, y) => {
                word_functions::narrow(&mut self.store, function, x, y, z).map(drop)
            }
            None => intervals::narrow(&mut self.store, function, x, y, z),
            Some(_) if function.divides() && function != Function::ExactDiv => {
                self.post_parts_of(whole, |model| model.post_linear(y.into(), Relation::Different, defined))
            }
            Some(_) => Ok(()),
        }
    }
}

fn values_of(store: &Store, var: Var) -> SmallVec<[i64; 16]> {
    if store.is_small(var) {
        ones(store.bits(var)).map(|position| store.min(var) + position as i64).collect()
    } else {
        store.values(var).collect()
    }
}

/// The values of a variable that have been found in solutions.
struct Found {
    var: Var,
    /// Those of a small variable are bits, from `base` on.
    base: Option<i64>,
    bits: u64,
    others: SmallVec<[i64; 16]>,
}

impl Found {
    #[inline]
    fn new(store: &Store, var: Var) -> Found {
        Found { var, base: store.is_small(var).then(|| store.min(var)), bits: 0, others: SmallVec::new() }
    }

    #[inline]
    fn add(&mut self, value: i64) {
        match self.base {
            Some(base) => self.bits |= 1 << (value - base),
            None if self.others.last() == Some(&value) => {}
            None => self.others.push(value),
        }
    }

    #[inline]
    fn keep(&mut self, store: &mut Store) -> Outcome {
        if let Some(base) = self.base {
            return store.keep_window(self.var, base, self.bits);
        }
        self.others.sort_unstable();
        self.others.dedup();
        if self.others.len() as u64 == store.size(self.var) { Ok(()) } else { store.keep_only(self.var, &self.others) }
    }
}

impl Application {
    /// No result of a partial function is further from zero. It keeps the result finite while it may be undefined.
    fn reach(&self, store: &Store) -> Value {
        let [x, y] = [self.x, self.y].map(|var| store.low(var).abs().max(store.high(var).abs()));
        match self.function {
            Function::Mod => y,
            Function::Power if x.bits().saturating_mul(y.count()) > i64::BITS as usize => Value::Sup,
            Function::Power => {
                self.function.evaluate(&x, &y).ok().flatten().map_or(Value::Sup, |power| power.max(Value::ONE))
            }
            function if function.is_partial() => x,
            _ => Value::Sup,
        }
    }

    #[inline]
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
        let (mut xs, mut ys, mut zs) =
            (Found::new(store, self.x), Found::new(store, self.y), Found::new(store, self.z));
        let mut are_results_narrow = true;
        let (firsts, seconds) = (values_of(store, self.x), values_of(store, self.y));
        for &x in &firsts {
            for &y in seconds.iter().filter(|&&y| self.x != self.y || x == y) {
                if let Some(z) = self.function.evaluate(&x.into(), &y.into())?.filter(|z| store.has(self.z, z)) {
                    xs.add(x);
                    ys.add(y);
                    narrow(&z).map_or_else(|| are_results_narrow = false, |z| zs.add(z));
                }
            }
        }
        xs.keep(store)?;
        ys.keep(store)?;
        if are_results_narrow { zs.keep(store).map(|()| Status::Settled) } else { Ok(Status::Open) }
    }

    #[inline]
    fn propagate_in_words(&self, store: &mut Store) -> Outcome<Status> {
        let Application { function, x, y, z, .. } = *self;
        let status = word_functions::narrow(store, function, x, y, z)?;
        let (fixed, other) = if store.min(x) == store.max(x) { (x, y) } else { (y, x) };
        match function {
            _ if status == Status::Entailed => Ok(status),
            Function::Min | Function::Max => Ok(status),
            Function::Times if store.min(fixed) != store.max(fixed) => Ok(status),
            Function::Times if store.is_small(other) && store.is_small(z) => {
                word_functions::scale(store, store.min(fixed), other, z).map(|()| Status::Settled)
            }
            _ if self.can_try_values(store) => self.try_values(store),
            _ => Ok(status),
        }
    }

    #[inline(never)]
    fn propagate_exactly(&self, store: &mut Store) -> Outcome<Status> {
        let Application { function, x, y, z, defined } = *self;
        store.add_work(store.weight(x) + store.weight(y) + store.weight(z));
        if let (Some(x), Some(y)) = (store.value(x), store.value(y)) {
            let result = function.evaluate(&x, &y)?;
            defined.map_or(crate::require(result.is_some()), |literal| store.set_truth(literal, result.is_some()))?;
            return store.fix(z, &result.unwrap_or(Value::ZERO)).map(|()| Status::Entailed);
        }
        match defined.map_or(Some(true), |literal| store.truth(literal)) {
            None => {
                let reach = self.reach(store);
                store.confine(z, &-&reach, &reach)?
            }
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
}

impl Propagator for Application {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        if self.defined.is_none() && word_functions::suits(store, self.function, self.x, self.y) {
            self.propagate_in_words(store)
        } else {
            self.propagate_exactly(store)
        }
    }

    fn constraint(&self) -> Option<Constraint> {
        let Application { function, x, y, z, defined } = *self;
        Some(Constraint::Function { function, x, y, result: z, defined })
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}
