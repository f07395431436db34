//! Conversions between the kinds of number, and their order.

use crate::{Machine, Res};
use dashu_int::IBig;
use dashu_ratio::RBig;
use ponens_syntax::Number;
use std::cmp::Ordering;

/// The exact value; `None` for an infinity or a NaN.
pub fn to_ratio(number: &Number) -> Option<RBig> {
    match number {
        Number::Int(n) => Some(RBig::from(*n)),
        Number::Big(n) => Some(RBig::from(n.clone())),
        Number::Rational(ratio) => Some((**ratio).clone()),
        Number::Float(x) => RBig::try_from(*x).ok(),
    }
}

/// The nearest float, which may be infinite.
pub fn nearest_float(number: &Number) -> f64 {
    match number {
        Number::Int(n) => *n as f64,
        Number::Big(n) => n.to_f64().value(),
        Number::Rational(ratio) => ratio.to_f64().value(),
        Number::Float(x) => *x,
    }
}

/// Compares by exact value; `None` if either is a NaN.
#[inline]
pub fn compare_numbers(left: &Number, right: &Number) -> Option<Ordering> {
    const EXACT_AS_FLOAT: u64 = 1 << f64::MANTISSA_DIGITS;
    match (left, right) {
        (Number::Int(a), Number::Int(b)) => Some(a.cmp(b)),
        (Number::Float(a), Number::Float(b)) => a.partial_cmp(b),
        (Number::Int(a), Number::Float(b)) if a.unsigned_abs() <= EXACT_AS_FLOAT => (*a as f64).partial_cmp(b),
        (Number::Float(a), Number::Int(b)) if b.unsigned_abs() <= EXACT_AS_FLOAT => a.partial_cmp(&(*b as f64)),
        (Number::Big(a), Number::Big(b)) => Some(a.cmp(b)),
        (Number::Float(a), _) if !a.is_finite() => a.partial_cmp(&0.0),
        (_, Number::Float(b)) if !b.is_finite() => 0.0.partial_cmp(b),
        _ => Some(to_ratio(left)?.cmp(&to_ratio(right)?)),
    }
}

impl Machine {
    pub(crate) fn integer_operand(&mut self, number: Number) -> Res<IBig> {
        match number {
            Number::Int(n) => Ok(n.into()),
            Number::Big(n) => Ok(n),
            other => {
                let culprit = self.heap.number(&other);
                Err(self.type_error("integer", culprit))
            }
        }
    }

    pub(super) fn float_operand(&mut self, number: &Number) -> Res<f64> {
        match nearest_float(number) {
            x if x.is_infinite() && !matches!(number, Number::Float(_)) => Err(self.evaluation_error("float_overflow")),
            x => Ok(x),
        }
    }

    /// Checks the result of a float function: only an infinite or NaN operand may give an infinity or a NaN.
    pub(super) fn float_result(&mut self, result: f64, operands: &[f64]) -> Res<Number> {
        if result.is_nan() && !operands.iter().any(|x| x.is_nan()) {
            Err(self.evaluation_error("undefined"))
        } else if result.is_infinite() && operands.iter().all(|x| x.is_finite()) {
            Err(self.evaluation_error("float_overflow"))
        } else {
            Ok(Number::Float(result))
        }
    }
}
