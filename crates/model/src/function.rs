//! The functions that are not linear, on known integers.

use crate::{Set, Value};
use dashu_base::UnsignedAbs;
use dashu_int::IBig;
use serde::{Deserialize, Serialize};

/// The longest result.
pub const MAX_BITS: usize = 1 << 24;

/// A result would have more than [`MAX_BITS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// A function of one argument ignores the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Function {
    Times,
    /// Rounds towards zero.
    Quotient,
    /// Rounds down.
    Div,
    /// Defined where nothing remains.
    ExactDiv,
    Rem,
    Mod,
    Power,
    Min,
    Max,
    Abs,
    Sign,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Msb,
    Lsb,
    Popcount,
}

use Function::*;

impl Function {
    pub fn divides(self) -> bool {
        matches!(self, Quotient | Div | ExactDiv | Rem | Mod)
    }

    pub fn is_partial(self) -> bool {
        self.divides() || matches!(self, Power | Msb | Lsb | Popcount)
    }

    /// Whether it may lack a value, with a second operand from this set.
    pub fn is_partial_on(self, y: &Set) -> bool {
        if matches!(self, Quotient | Div | Rem | Mod) { y.contains(&Value::ZERO) } else { self.is_partial() }
    }

    /// `None` where it is not defined.
    #[inline]
    pub fn evaluate(self, x: &Value, y: &Value) -> Result<Option<Value>, TooLarge> {
        let big = |value: &Value| value.to_big().unwrap_or_default();
        let bitwise = |on_words: fn(i64, i64) -> i64, on_big: fn(IBig, IBig) -> IBig| {
            x.word().zip(y.word()).map_or_else(|| on_big(big(x), big(y)).into(), |(a, b)| on_words(a, b).into())
        };
        Ok(Some(match self {
            _ if self.divides() && y.sign() == 0 => return Ok(None),
            Times if x.word().and(y.word()).is_none() && x.bits() + y.bits() > MAX_BITS => return Err(TooLarge),
            Times => x * y,
            Quotient => quotient(x, y),
            Div => x.div_floor(y),
            ExactDiv => return Ok(x.div_exact(y)),
            Rem => x - &(&quotient(x, y) * y),
            Mod => x - &(&x.div_floor(y) * y),
            Power => return power(x, y),
            Min => x.min(y).clone(),
            Max => x.max(y).clone(),
            Abs => x.abs(),
            Sign => x.sign().into(),
            And => bitwise(|a, b| a & b, |a, b| a & b),
            Or => bitwise(|a, b| a | b, |a, b| a | b),
            Xor => bitwise(|a, b| a ^ b, |a, b| a ^ b),
            ShiftLeft => shift(x, y)?,
            ShiftRight => shift(x, &-y)?,
            Msb | Lsb | Popcount if x.sign() < i64::from(self != Popcount) => return Ok(None),
            Msb => (x.bits() as i64 - 1).into(),
            Lsb => (big(x).trailing_zeros().unwrap_or(0) as i64).into(),
            Popcount => (big(x).unsigned_abs().count_ones() as i64).into(),
        }))
    }
}

pub fn quotient(x: &Value, y: &Value) -> Value {
    if x.sign() == y.sign() { x.div_floor(y) } else { x.div_ceil(y) }
}

fn power(base: &Value, exponent: &Value) -> Result<Option<Value>, TooLarge> {
    let is_odd = || exponent.div_exact(&2.into()).is_none();
    Ok(Some(match (base.word(), exponent.sign()) {
        (_, 0) | (Some(1), _) => Value::ONE,
        (Some(-1), _) => (if is_odd() { -1 } else { 1 }).into(),
        (_, -1) => return Ok(None),
        (Some(0), _) => Value::ZERO,
        (word, _) => {
            let count = exponent.word().and_then(|count| u32::try_from(count).ok()).ok_or(TooLarge)?;
            match word.and_then(|word| word.checked_pow(count)) {
                Some(result) => result.into(),
                None if (base.bits() - 1).saturating_mul(count as usize) > MAX_BITS => return Err(TooLarge),
                None => base.to_big().unwrap_or_default().pow(count as usize).into(),
            }
        }
    }))
}

/// Shifts left, or right by a negative distance.
fn shift(x: &Value, distance: &Value) -> Result<Value, TooLarge> {
    let places = distance.count();
    let big = x.to_big().unwrap_or_default();
    match distance.sign() {
        _ if x.sign() == 0 => Ok(Value::ZERO),
        -1 => Ok((big >> places.min(x.bits() + 1)).into()),
        _ if places > MAX_BITS => Err(TooLarge),
        _ => Ok((big << places).into()),
    }
}
