//! Comparisons of a sum with zero, by bounds, for numbers of any size and infinite domains.

use super::linear;
use super::sum::term_bounds;
use crate::propagation::{Monitor, Propagator, Status};
use crate::{Constraint, Outcome, Relation, Store, Sum, Truth, Value, Var, require};

pub(super) struct WideLinear {
    pub sum: Sum,
    pub relation: Relation,
    pub control: Option<Truth>,
}

impl Propagator for WideLinear {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        if linear::fits_words(store, &self.sum) {
            return Ok(Status::Replace);
        }
        let (mut sum, mut relation) = (self.sum.clone(), self.relation);
        store.add_work(sum.terms.iter().map(|(coefficient, var)| coefficient.heap_bytes() + store.weight(*var)).sum());
        store.simplify(&mut sum);
        let (low, high) = store.bounds(&sum);
        let (can_be_zero, is_zero) = match &sum.terms[..] {
            [(coefficient, var)] => {
                ((-&sum.constant).div_exact(coefficient).is_some_and(|root| store.has(*var, &root)), false)
            }
            _ => (low.sign() <= 0 && high.sign() >= 0, low == high && low.sign() == 0),
        };
        let decided = match relation {
            Relation::AtMost => (high.sign() <= 0 || low.sign() > 0).then(|| high.sign() <= 0),
            _ => (is_zero || !can_be_zero).then_some(is_zero == (relation == Relation::Equal)),
        };
        match (decided, self.control) {
            (Some(truth), Some(control)) => return store.conclude(control, truth),
            (Some(truth), None) => return require(truth).map(|()| Status::Entailed),
            (None, Some(control)) => match store.truth(control) {
                None => return Ok(Status::Settled),
                Some(false) => (sum, relation) = sum.negation(relation),
                Some(true) => {}
            },
            (None, None) => {}
        }
        match (relation, &sum.terms[..]) {
            (Relation::Different, [(coefficient, var)]) => {
                store.exclude(*var, &(-&sum.constant).div_floor(coefficient))?
            }
            (Relation::Different, _) => {}
            _ => at_most_zero(store, &sum)?,
        }
        if relation == Relation::Equal {
            at_most_zero(store, &Sum::from(Value::ZERO).plus(-1, &sum))?;
        }
        Ok(Status::Open)
    }

    fn replacement(&self, store: &Store) -> Option<Box<dyn Propagator>> {
        linear::in_words(store, &self.sum, self.relation, self.control)
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::Linear { sum: self.sum.clone(), relation: self.relation, control: self.control })
    }

    fn heap_bytes(&self) -> usize {
        // The terms count twice, for the propagator that may replace it.
        let term_bytes = |term: &(Value, Var)| 2 * size_of_val(term) + term.0.heap_bytes();
        self.sum.terms.iter().map(term_bytes).sum::<usize>() + self.sum.constant.heap_bytes()
    }

    fn is_entailed(&self, store: &Store) -> bool {
        let (low, high) = store.bounds(&self.sum);
        let sides = match self.control.map_or(Some(true), |literal| store.truth(literal)) {
            Some(true) => high.sign() <= 0,
            Some(false) => low.sign() > 0,
            None => false,
        };
        self.relation == Relation::AtMost && sides
    }
}

fn at_most_zero(store: &mut Store, sum: &Sum) -> Outcome {
    let lows: Vec<Value> = sum.terms.iter().map(|(coefficient, var)| term_bounds(store, coefficient, *var).0).collect();
    let unbounded = lows.iter().filter(|low| !low.is_finite()).count();
    let least = lows.iter().filter(|low| low.is_finite()).fold(sum.constant.clone(), |total, low| &total + low);
    for ((coefficient, var), low) in sum.terms.iter().zip(&lows) {
        let room = match unbounded {
            0 => low - &least,
            1 if !low.is_finite() => -&least,
            _ => continue,
        };
        if coefficient.sign() > 0 {
            store.confine(*var, &Value::Inf, &room.div_floor(coefficient))?;
        } else {
            store.confine(*var, &room.div_ceil(coefficient), &Value::Sup)?;
        }
    }
    Ok(())
}
