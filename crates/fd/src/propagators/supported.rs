//! `z = a·x + b·y + c`, value by value. It adds to the propagator on bounds, which is the one that decides.

use super::watching;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Store, Sum, Var};

/// It waits until the pairs of values are this few.
const MAX_PAIRS: u64 = 256;

struct Supported {
    terms: [(i64, Var); 2],
    constant: i64,
    z: Var,
}

impl Model {
    pub(super) fn post_supported(&mut self, sum: &Sum, z: Var) {
        let small = |value: &crate::Value| value.word().filter(|word| word.unsigned_abs() < 32);
        if let [(a, x), (b, y)] = &sum.terms[..]
            && let (Some(a), Some(b), Some(constant)) = (small(a), small(b), crate::domain::narrow(&sum.constant))
        {
            self.add(Supported { terms: [(a, *x), (b, *y)], constant, z }, watching([*x, *y, z], Event::Domain));
        }
    }
}

impl Propagator for Supported {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let Supported { terms: [(a, x), (b, y)], constant, z } = *self;
        if [x, y, z].iter().all(|&var| store.is_narrow(var)) && store.size(x).saturating_mul(store.size(y)) <= MAX_PAIRS
        {
            store.retain(x, |store, u| store.values(y).any(|v| store.contains(z, a * u + b * v + constant)))?;
            store.retain(y, |store, v| store.values(x).any(|u| store.contains(z, a * u + b * v + constant)))?;
            if store.size(z) <= MAX_PAIRS {
                let reaches = |store: &Store, rest: i64| rest % b == 0 && store.contains(y, rest / b);
                store.retain(z, |store, w| store.values(x).any(|u| reaches(store, w - constant - a * u)))?;
            }
        }
        Ok(Status::Settled)
    }

    fn constraint(&self) -> Option<Constraint> {
        None
    }

    fn heap_bytes(&self) -> usize {
        0
    }

    fn is_costly(&self) -> bool {
        true
    }
}
