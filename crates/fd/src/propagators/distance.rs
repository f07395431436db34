//! `z = |x + c - y|`, where one word of bits covers both sides. It keeps only values that are in a solution.

use super::watching;
use crate::domain::{narrow, ones};
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Function, Model, Outcome, Relation, Store, Sum, Value, Var};

struct Distance {
    x: Var,
    offset: i64,
    y: Var,
    z: Var,
    /// The least value that either side can have.
    base: i64,
    /// Stands for `x + c - y` where the constraint is stated. Nothing here narrows it.
    difference: Var,
    /// The second argument of `abs` there.
    zero: Var,
}

impl Model {
    /// A variable that equals the magnitude of a simplified sum, if this propagator suits that. It is `result`, if that
    /// is given.
    pub fn distance(&mut self, sum: &Sum, result: Option<Var>) -> Outcome<Option<Var>> {
        let store = &mut self.store;
        let ([(Value::Word(1), x), (Value::Word(-1), y)] | [(Value::Word(-1), y), (Value::Word(1), x)]) = sum.terms[..]
        else {
            return Ok(None);
        };
        let Some(offset) = narrow(&sum.constant).filter(|_| store.is_small(x) && store.is_small(y)) else {
            return Ok(None);
        };
        let (base, top) = (store.min(y).min(store.min(x) + offset), store.max(y).max(store.max(x) + offset));
        if top - base >= 64 || result == Some(x) || result == Some(y) {
            return Ok(None);
        }
        let (low, high) = (store.min(x) + offset - store.max(y), store.max(x) + offset - store.min(y));
        let (difference, zero) = (store.new_var(low.into(), high.into()), store.constant(Value::ZERO));
        let z = result.unwrap_or_else(|| store.new_var(Value::ZERO, high.max(-low).into()));
        store.set_bounds(z, 0, high.max(-low))?;
        let scope = watching([x, y, z], Event::Domain).chain(watching([difference, zero], Event::Fixed));
        self.add(Distance { x, offset, y, z, base, difference, zero }, scope);
        Ok(Some(z))
    }
}

/// Those of `points` that are at one of the `distances` from a single point, and the distances that occur.
#[inline]
fn around(point: u64, points: u64, distances: u64) -> (u64, u64) {
    let (below, above) = (point.trailing_zeros(), point.leading_zeros());
    let occurring = distances & (points >> below | (points << above).reverse_bits());
    (points & (occurring << below | occurring.reverse_bits() >> above), occurring)
}

impl Propagator for Distance {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        let Distance { x, offset, y, z, base, .. } = *self;
        let [x_shift, y_shift, z_shift] = [store.min(x) + offset - base, store.min(y) - base, store.min(z)];
        let (xs, ys, zs) = (store.bits(x) << x_shift, store.bits(y) << y_shift, store.bits(z) << z_shift);
        let (mut kept_xs, mut kept_ys, mut kept_zs) = (xs, ys, 0);
        if store.bits(x) == 1 {
            (kept_ys, kept_zs) = around(xs, ys, zs);
        } else if store.bits(y) == 1 {
            (kept_xs, kept_zs) = around(ys, xs, zs);
        } else {
            (kept_xs, kept_ys) = (0, 0);
            for distance in ones(zs) {
                let reached = (xs << distance | xs >> distance) & ys;
                kept_ys |= reached;
                kept_xs |= reached << distance | reached >> distance;
                kept_zs |= u64::from(reached != 0) << distance;
            }
        }
        store.keep_bits(z, kept_zs >> z_shift)?;
        store.keep_bits(x, kept_xs >> x_shift)?;
        store.keep_bits(y, kept_ys >> y_shift)?;
        Ok(Status::Settled)
    }

    fn is_entailed(&self, store: &Store) -> bool {
        [self.x, self.y, self.z].iter().filter(|&&var| !store.is_fixed(var)).count() <= 1
    }

    fn constraint(&self) -> Option<Constraint> {
        let (x, y, result) = (self.difference, self.zero, self.z);
        Some(Constraint::Function { function: Function::Abs, x, y, result, defined: None })
    }

    fn definition(&self) -> Option<Constraint> {
        let sum = Sum::from(Value::Word(self.offset)).plus(1, &self.x.into()).plus(-1, &self.y.into());
        Some(Constraint::Linear {
            sum: sum.plus(-1, &self.difference.into()),
            relation: Relation::Equal,
            control: None,
        })
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}
