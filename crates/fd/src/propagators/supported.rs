//! `z = a·x + b·y + c`, value by value. It adds to the propagator on bounds, which is the one that decides.

use super::watching;
use crate::domain::{ones, shifted_left};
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

impl Supported {
    /// All variables are small, and the coefficients are 1 or -1.
    fn propagate_in_bits(&self, store: &mut Store) -> Outcome {
        let Supported { terms: [(a, x), (b, y)], constant, z } = *self;
        // The values of `b · y`, from `base` on. Turning those bits again gives the values of `y`.
        let width = store.max(y) - store.min(y);
        let turned = |bits: u64| if b > 0 { bits } else { bits.reverse_bits() >> (63 - width) };
        let (terms, base) = (turned(store.bits(y)), if b > 0 { store.min(y) } else { -store.max(y) });
        let (mut xs, mut kept_terms, mut zs) = (0, 0, 0);
        for position in ones(store.bits(x)) {
            let shift = a * (store.min(x) + position as i64) + base + constant - store.min(z);
            let reached = shifted_left(terms, shift) & store.bits(z);
            xs |= u64::from(reached != 0) << position;
            kept_terms |= shifted_left(reached, -shift);
            zs |= reached;
        }
        store.keep_bits(x, xs)?;
        store.keep_bits(y, turned(kept_terms))?;
        store.keep_bits(z, zs)
    }
}

impl Propagator for Supported {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let Supported { terms: [(a, x), (b, y)], constant, z } = *self;
        if store.size(x).saturating_mul(store.size(y)) > MAX_PAIRS {
            return Ok(Status::Settled);
        }
        if a.abs() == 1 && b.abs() == 1 && [x, y, z].iter().all(|&var| store.is_small(var)) {
            self.propagate_in_bits(store)?;
        } else if [x, y, z].iter().all(|&var| store.is_narrow(var)) {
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
