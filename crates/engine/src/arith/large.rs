//! Work on big numbers that time limits and Ctrl-C can reach.
//!
//! A call into the big-number library cannot be interrupted. So each is kept to about a second: long divisions, powers
//! and roots go in steps, with a poll before each, and what cannot be split is refused.

use crate::{Machine, Res};
use dashu_base::{BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};

/// The longest product, power or shift.
const MAX_BITS: usize = 1 << 27;
/// A greatest common divisor takes time by the product of the two lengths in bits, and every fraction needs one.
const MAX_GCD_WORK: u64 = 1 << 42;
/// So many of Euclid's steps are tried on numbers that are too long for that.
const MAX_EUCLID_STEPS: usize = 64;
/// A round of calls on numbers below this length ends quickly, so they need no poll.
const POLLED_BITS: usize = 1 << 13;
/// One step makes so many bits of a quotient, and a shorter power or square root is one step.
const STEP_BITS: usize = 1 << 22;
/// A modular power is one step up to this product of the exponent's length and the square of the modulus's.
const MAX_MODULAR_WORK: u64 = 1 << 41;
/// A shorter modulus is no faster to work with.
const LEAST_MODULUS_BITS: u64 = 512;

/// Comes before work on a number of this length.
#[inline]
pub(super) fn poll_if_long(m: &mut Machine, bits: usize) -> Res<()> {
    if bits > POLLED_BITS { m.poll() } else { Ok(()) }
}

pub(super) fn check_bits(m: &mut Machine, bits: usize) -> Res<()> {
    if bits > MAX_BITS {
        let ball = m.resource_error("memory");
        return Err(m.with_message(ball, "a number may have at most 40 million digits"));
    }
    m.check_size(bits / 8)?;
    poll_if_long(m, bits)
}

pub(super) fn gcd_is_quick(first_bits: usize, second_bits: usize) -> bool {
    (first_bits as u64).saturating_mul(second_bits as u64) <= MAX_GCD_WORK
}

/// Refuses a fraction, or a greatest common divisor, whose two numbers have these lengths.
pub(super) fn check_fraction(m: &mut Machine, first_bits: usize, second_bits: usize) -> Res<()> {
    if !gcd_is_quick(first_bits, second_bits) {
        let ball = m.resource_error("memory");
        return Err(m.with_message(ball, "a fraction or a gcd is limited to two numbers of 630,000 digits"));
    }
    check_bits(m, first_bits.max(second_bits))
}

pub(super) fn multiply(m: &mut Machine, left: &UBig, right: &UBig) -> Res<UBig> {
    check_bits(m, (left.bit_len() + right.bit_len()).saturating_sub(1))?;
    Ok(left * right)
}

/// The quotient and the remainder, for a divisor that is not zero.
pub(super) fn divide(m: &mut Machine, dividend: UBig, divisor: &UBig) -> Res<(UBig, UBig)> {
    let quotient_bits = dividend.bit_len().saturating_sub(divisor.bit_len());
    if quotient_bits <= STEP_BITS || divisor.bit_len() <= POLLED_BITS {
        poll_if_long(m, dividend.bit_len())?;
        return Ok(dividend.div_rem(divisor));
    }
    let (low, high) = dividend.split_bits(quotient_bits / 2);
    let (high_quotient, carried) = divide(m, high, divisor)?;
    let (low_quotient, remainder) = divide(m, carried << (quotient_bits / 2) | low, divisor)?;
    Ok((high_quotient << (quotient_bits / 2) | low_quotient, remainder))
}

/// Rounds toward zero, so the remainder has the sign of the dividend.
pub(super) fn divide_signed(m: &mut Machine, dividend: IBig, divisor: &IBig) -> Res<(IBig, IBig)> {
    if dividend.bit_len() <= STEP_BITS {
        return Ok(dividend.div_rem(divisor));
    }
    let (sign, magnitude) = dividend.into_parts();
    let (quotient, remainder) = divide(m, magnitude, &divisor.unsigned_abs())?;
    Ok((IBig::from_parts(sign * divisor.sign(), quotient), IBig::from_parts(sign, remainder)))
}

pub(super) fn gcd(m: &mut Machine, mut first: UBig, mut second: UBig) -> Res<UBig> {
    let (Some(first_twos), Some(second_twos)) = (first.trailing_zeros(), second.trailing_zeros()) else {
        return Ok(first + second);
    };
    if gcd_is_quick(first.bit_len(), second.bit_len()) {
        return Ok(first.gcd(second));
    }
    (first, second) = (first >> first_twos, second >> second_twos);
    for _ in 0..MAX_EUCLID_STEPS {
        if !gcd_is_quick(first.bit_len(), second.bit_len()) {
            let (_, remainder) = divide(m, first, &second)?;
            (first, second) = (second, remainder);
        }
    }
    check_fraction(m, first.bit_len(), second.bit_len())?;
    Ok(first.gcd(second) << first_twos.min(second_twos))
}

pub(super) fn power(m: &mut Machine, base: &UBig, count: usize) -> Res<UBig> {
    let least_bits = count.saturating_mul(base.bit_len().saturating_sub(1));
    check_bits(m, least_bits)?;
    if least_bits <= STEP_BITS || count == 1 {
        return Ok(base.pow(count));
    }
    if let Some(twos @ 1..) = base.trailing_zeros() {
        return Ok(power(m, &(base >> twos), count)? << (twos * count));
    }
    let half = power(m, base, count / 2)?;
    check_bits(m, 2 * half.bit_len() - 1)?;
    let square = half.sqr();
    if count.is_multiple_of(2) { Ok(square) } else { multiply(m, &square, base) }
}

/// For a modulus above one.
pub(super) fn power_modulo(m: &mut Machine, base: UBig, exponent: &UBig, modulus: UBig) -> Res<UBig> {
    let (_, base) = divide(m, base, &modulus)?;
    let length = (modulus.bit_len() as u64).max(LEAST_MODULUS_BITS);
    m.poll()?;
    if length.saturating_mul(length).saturating_mul(exponent.bit_len().max(1) as u64) <= MAX_MODULAR_WORK {
        return Ok(ConstDivisor::new(modulus).reduce(base).pow(exponent).residue());
    }
    let times = |m: &mut Machine, left: &UBig, right: &UBig| {
        let product = multiply(m, left, right)?;
        divide(m, product, &modulus).map(|(_, remainder)| remainder)
    };
    let mut result = UBig::ONE;
    for index in (0..exponent.bit_len()).rev() {
        if index.is_multiple_of(POLLED_BITS) {
            m.poll()?;
        }
        result = times(m, &result, &result)?;
        if exponent.bit(index) {
            result = times(m, &result, &base)?;
        }
    }
    Ok(result)
}

/// The root, rounded down, and what is left. The degree is at least one.
pub(crate) fn root(m: &mut Machine, value: &UBig, degree: usize) -> Res<(UBig, UBig)> {
    let degree = degree.min(value.bit_len() + 1);
    let found = floor_of_root(m, value, degree)?;
    let rest = value - power(m, &found, degree)?;
    Ok((found, rest))
}

fn floor_of_root(m: &mut Machine, value: &UBig, degree: usize) -> Res<UBig> {
    if value.bit_len() <= if degree <= 2 { STEP_BITS } else { POLLED_BITS } {
        return Ok(value.nth_root(degree));
    }
    // Newton's method is slow until an estimate has more right bits than the degree has bits.
    let length = value.bit_len().div_ceil(degree);
    if length <= 2 * (degree.bit_len() + 2) {
        return (0..length).rev().try_fold(UBig::ZERO, |found, index| {
            let larger = &found | UBig::ONE << index;
            Ok(if power(m, &larger, degree)? <= *value { larger } else { found })
        });
    }
    let dropped = length / 2;
    let mut estimate = (floor_of_root(m, &(value >> (dropped * degree)), degree)? + UBig::ONE) << dropped;
    loop {
        let divisor = power(m, &estimate, degree - 1)?;
        let next = (divide(m, value.clone(), &divisor)?.0 + &estimate * (degree - 1)) / degree;
        if next >= estimate {
            return Ok(estimate);
        }
        estimate = next;
    }
}
