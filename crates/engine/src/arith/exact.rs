//! Functions on all kinds of number, which stay exact where they can.

use super::functions::real2;
use super::numbers::{compare_numbers, nearest_float, to_ratio};
use crate::{Machine, Res};
use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;
use dashu_ratio::RBig;
use ponens_syntax::Number::{self, Big, Float, Int, Rational};
use std::cmp::Ordering;

/// The largest result of one operation. Such an operation cannot be interrupted, and takes seconds at this size.
const MAX_BITS: usize = 1 << 27;

pub(super) fn check_bits(m: &mut Machine, bits: usize) -> Res<()> {
    if bits > MAX_BITS {
        let ball = m.resource_error("memory");
        return Err(m.with_message(ball, "a number may have at most 40 million digits"));
    }
    m.check_size(bits / 8)
}

fn bits(number: &Number) -> usize {
    match number {
        Int(n) => n.unsigned_abs().bit_len(),
        Big(n) => n.bit_len(),
        Rational(ratio) => ratio.numerator().bit_len().max(ratio.denominator().bit_len()),
        Float(_) => 0,
    }
}

/// Applies the version of an operation for the more general of the operands' kinds.
#[inline(always)]
pub(super) fn ring(
    m: &mut Machine,
    left: Number,
    right: Number,
    on_words: fn(i64, i64) -> Option<i64>,
    on_integers: fn(IBig, IBig) -> IBig,
    on_ratios: fn(RBig, RBig) -> RBig,
    on_floats: fn(f64, f64) -> f64,
) -> Res<Number> {
    match (&left, &right) {
        (&Int(a), &Int(b)) => Ok(on_words(a, b).map_or_else(|| on_integers(a.into(), b.into()).into(), Int)),
        (Float(_), _) | (_, Float(_)) => real2(m, left, right, on_floats),
        (Rational(_), _) | (_, Rational(_)) => Ok(on_ratios(ratio(m, &left)?, ratio(m, &right)?).into()),
        _ => Ok(on_integers(m.integer_operand(left)?, m.integer_operand(right)?).into()),
    }
}

pub(super) fn multiply(m: &mut Machine, left: Number, right: Number) -> Res<Number> {
    if matches!(left, Big(_) | Rational(_)) {
        check_bits(m, bits(&left) + bits(&right))?;
    }
    ring(m, left, right, i64::checked_mul, |a, b| a * b, |a, b| a * b, |a, b| a * b)
}

pub(super) fn ratio(m: &mut Machine, number: &Number) -> Res<RBig> {
    to_ratio(number).ok_or_else(|| m.evaluation_error("undefined"))
}

pub(super) fn rational_operand(m: &mut Machine, number: Number) -> Res<RBig> {
    let Float(x) = number else { return ratio(m, &number) };
    let culprit = m.heap.float(x);
    Err(m.type_error("rational", culprit))
}

pub(super) fn divide_exactly(m: &mut Machine, left: Number, right: Number) -> Res<Number> {
    let (dividend, divisor) = (rational_operand(m, left)?, rational_operand(m, right)?);
    if divisor.is_zero() { Err(m.evaluation_error("zero_divisor")) } else { Ok((dividend / divisor).into()) }
}

pub(super) fn divide(m: &mut Machine, left: Number, right: Number) -> Res<Number> {
    match (&left, &right) {
        (Float(_), _) | (_, Float(_)) => match (nearest_float(&left), nearest_float(&right)) {
            (x, 0.0) if x != 0.0 && !x.is_nan() => Err(m.evaluation_error("zero_divisor")),
            _ => real2(m, left, right, |x, y| x / y),
        },
        (&Int(a), &Int(b)) if b != 0 && bits(&left).max(bits(&right)) <= 53 && !m.flags.prefer_rationals => {
            Ok(if a % b == 0 && !m.flags.iso { Int(a / b) } else { Float(a as f64 / b as f64) })
        }
        (Rational(_), _) | (_, Rational(_)) => divide_exactly(m, left, right),
        _ => match divide_exactly(m, left, right)? {
            whole @ (Int(_) | Big(_)) if !m.flags.iso => Ok(whole),
            fraction if m.flags.prefer_rationals => Ok(fraction),
            fraction => m.float_operand(&fraction).map(Float),
        },
    }
}

/// An integer to a negative power is a float if `may_be_float`, and otherwise an error.
pub(super) fn power(m: &mut Machine, base: Number, exponent: Number, may_be_float: bool) -> Res<Number> {
    if exponent.is_negative() && nearest_float(&base) == 0.0 {
        return Err(m.evaluation_error("zero_divisor"));
    }
    if let (&Int(a), &Int(b @ 0..64)) = (&base, &exponent)
        && let Some(result) = a.checked_pow(b as u32)
    {
        return Ok(Int(result));
    }
    if matches!((&base, &exponent), (Float(_), _) | (_, Float(_) | Rational(_))) {
        return real2(m, base, exponent, f64::powf);
    }
    let (negative, count) = (exponent.is_negative(), m.integer_operand(exponent.clone())?.unsigned_abs());
    match base {
        Int(unit @ -1..=1) => Ok(Int(if count.bit(0) { unit } else { unit * unit })),
        Int(_) | Big(_) if negative && !m.flags.prefer_rationals && may_be_float => real2(m, base, exponent, f64::powf),
        Int(_) | Big(_) if negative && !m.flags.prefer_rationals => {
            let culprit = m.heap.number(&base);
            Err(m.type_error("float", culprit))
        }
        _ => {
            let count = usize::try_from(count).unwrap_or(usize::MAX);
            check_bits(m, count.saturating_mul(bits(&base) - 1))?;
            let (above, below) = ratio(m, &base)?.into_parts();
            let (above, below) = (above.pow(count), IBig::from(below.pow(count)));
            Ok(if negative { RBig::from_parts_signed(below, above) } else { RBig::from_parts_signed(above, below) }
                .into())
        }
    }
}

/// The operand that is further in the direction `wanted`. Of two equal ones a float wins, and so does a NaN.
pub(super) fn extreme(left: Number, right: Number, wanted: Ordering) -> Number {
    let take_right = match compare_numbers(&right, &left) {
        Some(Ordering::Equal) => matches!(right, Float(_)),
        Some(order) => order == wanted,
        None => nearest_float(&right).is_nan(),
    };
    if take_right { right } else { left }
}

pub(super) fn sign(number: Number) -> Number {
    match number {
        Float(x) => Float(if x == 0.0 { x } else { x.signum() }),
        Int(n) => Int(n.signum()),
        _ => Int(if number.is_negative() { -1 } else { 1 }),
    }
}

#[inline]
pub(super) fn round(
    m: &mut Machine,
    number: Number,
    on_float: fn(f64) -> f64,
    on_ratio: fn(&RBig) -> IBig,
) -> Res<Number> {
    match number {
        Int(_) | Big(_) => Ok(number),
        Float(x) if x.abs() < 1e18 => Ok(Int(on_float(x) as i64)),
        _ => Ok(on_ratio(&ratio(m, &number)?).into()),
    }
}

pub(super) fn part(
    m: &mut Machine,
    number: Number,
    on_float: fn(f64) -> f64,
    on_ratio: fn(&RBig) -> RBig,
) -> Res<Number> {
    match number {
        Float(x) => m.float_result(on_float(x), &[x]),
        _ => Ok(on_ratio(&ratio(m, &number)?).into()),
    }
}

/// The first convergent of a float's continued fraction that rounds to it.
pub(super) fn rationalize(m: &mut Machine, number: Number) -> Res<Number> {
    let Float(x) = number else { return Ok(number) };
    let mut rest = ratio(m, &number)?;
    let (mut previous, mut current) = ([IBig::ZERO, IBig::ONE], [IBig::ONE, IBig::ZERO]);
    loop {
        let whole = rest.floor();
        let next = [0, 1].map(|part| &whole * &current[part] + &previous[part]);
        previous = std::mem::replace(&mut current, next);
        let convergent = RBig::from_parts_signed(current[0].clone(), current[1].clone());
        if convergent.to_f64().value() == x {
            return Ok(convergent.into());
        }
        rest = RBig::ONE / (rest - RBig::from(whole));
    }
}
