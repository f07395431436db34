//! Sums on the present domains, and the choice of a propagator for a comparison of one with zero.

use super::wide_linear::WideLinear;
use super::{linear, watching};
use crate::domain::narrow;
use crate::store::Event;
use crate::{Model, Outcome, Relation, Set, Store, Sum, Truth, Value, Var, require};
use dashu_base::Gcd;
use smallvec::SmallVec;

impl Store {
    /// Leaves one term for each variable that is not fixed and does not cancel out.
    #[inline]
    pub fn simplify(&self, sum: &mut Sum) {
        sum.simplify(|var| self.value(var));
    }

    pub(super) fn bounds(&self, sum: &Sum) -> (Value, Value) {
        let ranges = sum.terms.iter().map(|(coefficient, var)| term_bounds(self, coefficient, *var));
        ranges.fold((sum.constant.clone(), sum.constant.clone()), |(low, high), (least, most)| {
            (&low + &least, &high + &most)
        })
    }
}

/// Divides by the coefficients' common factor. False if the sum can then never be zero.
fn reduce(sum: &mut Sum, relation: Relation) -> bool {
    if sum.terms.iter().any(|(coefficient, _)| matches!(coefficient, Value::Word(1 | -1))) {
        return true;
    }
    let coefficients = sum.terms.iter().filter_map(|(coefficient, _)| coefficient.to_big());
    let Some(factor) = coefficients.reduce(|a, b| a.gcd(b).into()).map(|factor| Value::from(factor).abs()) else {
        return true;
    };
    let divides = sum.constant.div_exact(&factor).is_some();
    sum.terms.iter_mut().for_each(|(coefficient, _)| *coefficient = coefficient.div_floor(&factor));
    sum.constant = sum.constant.div_ceil(&factor);
    divides || relation == Relation::AtMost
}

pub(super) fn term_bounds(store: &Store, coefficient: &Value, var: Var) -> (Value, Value) {
    let (a, b) = (coefficient * &store.low(var), coefficient * &store.high(var));
    if coefficient.sign() > 0 { (a, b) } else { (b, a) }
}

impl Model {
    /// Posts that `sum` is in `relation` to zero, or, with a `control`, that this is so just when that is true.
    pub(crate) fn post_linear(&mut self, mut sum: Sum, relation: Relation, control: Option<Truth>) -> Outcome {
        match control.map(|literal| self.store.truth(literal)) {
            Some(Some(true)) => return self.post_linear(sum, relation, None),
            Some(Some(false)) => {
                let (sum, relation) = sum.negation(relation);
                return self.post_linear(sum, relation, None);
            }
            Some(None) if relation == Relation::Different => {
                return self.post_linear(sum, Relation::Equal, control.map(|literal| !literal));
            }
            _ => {}
        }
        self.store.simplify(&mut sum);
        if !reduce(&mut sum, relation) || sum.terms.is_empty() {
            let truth =
                if sum.terms.is_empty() { relation.holds(&sum.constant) } else { relation == Relation::Different };
            return control.map_or(require(truth), |literal| self.store.set_truth(literal, truth));
        }
        let unit = |coefficient: &Value| coefficient.word().filter(|word| word.unsigned_abs() == 1);
        match (&sum.terms[..], relation, control) {
            ([(sign, x)], _, _) => {
                let value = &-&sum.constant * sign;
                match (relation, control) {
                    (Relation::Different, _) => return self.store.exclude(*x, &value),
                    (Relation::Equal, None) => return self.store.fix(*x, &value),
                    (Relation::Equal, Some(control)) if let Some(word) = narrow(&value) => {
                        return self.post_is(*x, word, control);
                    }
                    (Relation::Equal, Some(_)) => return self.post_member(*x, Set::of([value]), control),
                    (Relation::AtMost, None) if sign.sign() > 0 => return self.store.confine(*x, &Value::Inf, &value),
                    (Relation::AtMost, None) => return self.store.confine(*x, &value, &Value::Sup),
                    (Relation::AtMost, Some(_)) => {}
                }
            }
            ([(a, x), (b, y)], Relation::Equal | Relation::Different, None) => {
                if let (Some(a), Some(b)) = (unit(a), unit(b)) {
                    let offset = &sum.constant * &(-b).into();
                    if relation == Relation::Equal {
                        return self.post_offset(*x, a == b, offset, *y);
                    }
                    if let Some(offset) = offset
                        .word()
                        .and_then(|word| i32::try_from(word).ok())
                        .filter(|&word| a != b && word != i32::MIN)
                    {
                        self.post_different(*x, offset, *y);
                        return Ok(());
                    }
                }
            }
            _ => {}
        }
        let event = match relation {
            Relation::Different => Event::Fixed,
            Relation::Equal if control.is_some() => Event::Domain,
            _ => Event::Bounds,
        };
        let mut scope: SmallVec<_> = watching(sum.terms.iter().map(|&(_, var)| var), event).collect();
        if let Some(literal) = control {
            scope.push((literal.var, Event::Fixed));
        }
        let in_words = linear::in_words(&self.store, &sum, relation, control);
        self.add_boxed(in_words.unwrap_or_else(|| Box::new(WideLinear { sum, relation, control })), scope);
        Ok(())
    }

    /// A variable that equals the sum. Holes carry over while the domains are small.
    pub fn variable_for(&mut self, mut sum: Sum) -> Outcome<Var> {
        self.store.simplify(&mut sum);
        if let ([(Value::Word(1), var)], Value::Word(0)) = (&sum.terms[..], &sum.constant) {
            return Ok(*var);
        }
        let (low, high) = self.store.bounds(&sum);
        let var = self.store.new_var(low, high);
        self.post_supported(&sum, var);
        self.post_linear(sum.plus(-1, &var.into()), Relation::Equal, None).map(|()| var)
    }
}
