//! The table of evaluable functions.

use super::numbers::nearest_float;
use super::{Evaluable, Function, SmallOp, exact, integers};
use crate::{Machine, Res};
use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::Relaxed;
use ponens_syntax::{Fraction, Number};
use std::cmp::Ordering;
use std::f64::consts;

const fn constant(name: &'static str, function: fn(&mut Machine) -> Res<Number>) -> Evaluable {
    Evaluable { name, function: Function::Constant(function), small: SmallOp::None, float: None }
}

const fn unary(name: &'static str, function: fn(&mut Machine, Number) -> Res<Number>) -> Evaluable {
    Evaluable { name, function: Function::Unary(function), small: SmallOp::None, float: None }
}

const fn binary(name: &'static str, function: fn(&mut Machine, Number, Number) -> Res<Number>) -> Evaluable {
    Evaluable { name, function: Function::Binary(function), small: SmallOp::None, float: None }
}

/// A function that the machine has an instruction for, where both operands are small integers.
const fn inline(
    name: &'static str,
    small: SmallOp,
    function: fn(&mut Machine, Number, Number) -> Res<Number>,
) -> Evaluable {
    Evaluable { small, ..binary(name, function) }
}

impl Evaluable {
    /// A unary function is given its operand twice.
    const fn on_floats(self, float: fn(f64, f64) -> f64) -> Evaluable {
        Evaluable { float: Some(float), ..self }
    }
}

pub(super) static FUNCTIONS: &[Evaluable] = &[
    inline("+", SmallOp::Add, |m, a, b| {
        exact::ring(m, a, b, i64::checked_add, |a, b| a + b, |a, b| a + b, |a, b| a + b)
    })
    .on_floats(|a, b| a + b),
    inline("-", SmallOp::Subtract, |m, a, b| {
        exact::ring(m, a, b, i64::checked_sub, |a, b| a - b, |a, b| a - b, |a, b| a - b)
    })
    .on_floats(|a, b| a - b),
    inline("*", SmallOp::Multiply, exact::multiply).on_floats(|a, b| a * b),
    inline("//", SmallOp::IntDivide, |m, a, b| integers::divide(m, a, b, i64::checked_div, |quotient, _, _| quotient)),
    inline("mod", SmallOp::Modulo, integers::modulo),
    inline("min", SmallOp::Min, |_, a, b| Ok(exact::extreme(a, b, Ordering::Less))),
    inline("max", SmallOp::Max, |_, a, b| Ok(exact::extreme(a, b, Ordering::Greater))),
    inline("/\\", SmallOp::And, |m, a, b| integers::combine(m, a, b, |a, b| a & b)),
    inline("\\/", SmallOp::Or, |m, a, b| integers::combine(m, a, b, |a, b| a | b)),
    inline("xor", SmallOp::Xor, |m, a, b| integers::combine(m, a, b, |a, b| a ^ b)),
    inline("<<", SmallOp::ShiftLeft, integers::shift),
    inline(">>", SmallOp::ShiftRight, |m, a, b| integers::shift(m, a, -b)),
    binary("/", exact::divide).on_floats(|a, b| a / b),
    binary("rdiv", exact::divide_exactly),
    inline("rem", SmallOp::Remainder, |m, a, b| integers::divide(m, a, b, i64::checked_rem, |_, rest, _| rest)),
    inline("div", SmallOp::FloorDivide, integers::floor_divide),
    binary("**", |m, a, b| if m.program.flags.iso { float_power(m, a, b) } else { exact::power(m, a, b, true) }),
    binary("^", |m, a, b| exact::power(m, a, b, !m.program.flags.iso)),
    binary("minr", |_, a, b| Ok(exact::reliable_extreme(a, b, Ordering::Less))),
    binary("maxr", |_, a, b| Ok(exact::reliable_extreme(a, b, Ordering::Greater))),
    binary("cmpr", |m, a, b| {
        super::compare_numbers(&a, &b).map_or_else(|| m.undefined(), |order| Ok(Number::Int(order as i64)))
    }),
    binary("gcd", integers::gcd),
    binary("lcm", integers::lcm),
    binary("getbit", |m, a, b| {
        let (bits, index) = (integers::natural(m, a, 0)?, integers::natural(m, b, 0)?);
        Ok(Number::Int(usize::try_from(index).is_ok_and(|index| bits.bit(index)).into()))
    }),
    binary("cmp", |_, a, b| Ok(Number::Int(super::compare_numbers(&a, &b).map_or(0, |order| order as i64)))),
    Evaluable { name: "powm", function: Function::Ternary(integers::power_modulo), small: SmallOp::None, float: None },
    unary("+", |_, a| Ok(a)),
    unary("eval", |_, a| Ok(a)),
    Evaluable { small: SmallOp::Negate, ..unary("-", |_, a| Ok(-a)) }.on_floats(|a, _| -a),
    Evaluable { small: SmallOp::Abs, ..unary("abs", |_, a| Ok(if a.is_negative() { -a } else { a })) },
    unary("sign", |_, a| Ok(exact::sign(a))),
    Evaluable { small: SmallOp::Complement, ..unary("\\", |m, a| Ok((!m.integer_operand(a)?).into())) },
    unary("succ", |m, a| Ok((m.integer_operand(a)? + IBig::ONE).into())),
    Evaluable { small: SmallOp::HighestBit, ..unary("msb", |m, a| bit_count(m, a, 1, |n| n.bit_len() - 1)) },
    Evaluable {
        small: SmallOp::LowestBit,
        ..unary("lsb", |m, a| bit_count(m, a, 1, |n| n.trailing_zeros().unwrap_or(0)))
    },
    Evaluable { small: SmallOp::CountOnes, ..unary("popcount", |m, a| bit_count(m, a, 0, UBig::count_ones)) },
    unary("random", integers::random_below),
    unary("integer", |m, a| exact::round(m, a, f64::round, Relaxed::round)),
    unary("round", round),
    unary("truncate", |m, a| exact::round(m, a, f64::trunc, Relaxed::trunc)),
    unary("trunc", |m, a| exact::round(m, a, f64::trunc, Relaxed::trunc)),
    unary("floor", |m, a| exact::round(m, a, f64::floor, Relaxed::floor)),
    unary("ceiling", |m, a| exact::round(m, a, f64::ceil, Relaxed::ceil)),
    unary("ceil", |m, a| exact::round(m, a, f64::ceil, Relaxed::ceil)),
    unary("rational", |m, a| exact::ratio(m, a).map(Number::from)),
    unary("rationalize", exact::rationalize),
    unary("numerator", |m, a| Ok(exact::rational_operand(m, a)?.into_parts().0.into())),
    unary("denominator", |m, a| Ok(IBig::from(exact::rational_operand(m, a)?.into_parts().1).into())),
    unary("float", |m, a| real(m, a, |x| x)),
    unary("float_integer_part", |m, a| exact::part(m, a, f64::trunc, |ratio| ratio.trunc().into())),
    unary("float_fractional_part", |m, a| exact::part(m, a, f64::fract, Fraction::fract)),
    unary("sqrt", Machine::square_root).on_floats(|a, _| a.sqrt()),
    unary("exp", |m, a| real(m, a, f64::exp)),
    unary("log", |m, a| logarithm(m, a, f64::ln)),
    unary("log2", |m, a| logarithm(m, a, f64::log2)),
    unary("log10", |m, a| logarithm(m, a, f64::log10)),
    binary("log", |m, base, a| {
        let (base, a) = (logarithm(m, base, f64::ln)?, logarithm(m, a, f64::ln)?);
        exact::divide(m, a, base)
    }),
    unary("sin", |m, a| real(m, a, f64::sin)),
    unary("cos", |m, a| real(m, a, f64::cos)),
    unary("tan", |m, a| real(m, a, f64::tan)),
    unary("cot", |m, a| real(m, a, |x| if x == 0.0 { f64::NAN } else { x.tan().recip() })),
    unary("asin", |m, a| real(m, a, f64::asin)),
    unary("acos", |m, a| real(m, a, f64::acos)),
    unary("atan", |m, a| real(m, a, f64::atan)),
    unary("acot", |m, a| real(m, a, |x| x.recip().atan())),
    unary("sinh", |m, a| real(m, a, f64::sinh)),
    unary("cosh", |m, a| real(m, a, f64::cosh)),
    unary("tanh", |m, a| real(m, a, f64::tanh)),
    unary("asinh", |m, a| real(m, a, f64::asinh)),
    unary("acosh", |m, a| real(m, a, f64::acosh)),
    unary("atanh", |m, a| real(m, a, f64::atanh)),
    unary("acoth", |m, a| real(m, a, |x| x.recip().atanh())),
    unary("erf", |m, a| real(m, a, libm::erf)),
    unary("erfc", |m, a| real(m, a, libm::erfc)),
    unary("lgamma", |m, a| real(m, a, libm::lgamma)),
    binary("atan2", angle),
    binary("atan", angle),
    binary("copysign", |m, a, b| real2(m, a, b, f64::copysign)),
    binary("nexttoward", |m, a, b| real2(m, a, b, libm::nextafter)),
    constant("pi", |_| Ok(Number::Float(consts::PI))),
    constant("e", |_| Ok(Number::Float(consts::E))),
    constant("inf", |_| Ok(Number::Float(f64::INFINITY))),
    constant("infinite", |_| Ok(Number::Float(f64::INFINITY))),
    constant("nan", |_| Ok(Number::Float(f64::NAN))),
    constant("epsilon", |_| Ok(Number::Float(f64::EPSILON))),
    constant("max_integer", |_| Ok(Number::Int(i64::MAX))),
    constant("min_integer", |_| Ok(Number::Int(i64::MIN))),
    constant("max_tagged_integer", |_| Ok(Number::Int((1 << 60) - 1))),
    constant("min_tagged_integer", |_| Ok(Number::Int(-(1 << 60)))),
    constant("random_float", |m| Ok(Number::Float(m.random.f64().max(f64::MIN_POSITIVE)))),
    constant("cputime", |m| Ok(Number::Float(m.host.cpu_time().as_secs_f64()))),
    constant("realtime", |m| Ok(Number::Int(m.host.now() as i64))),
];

fn float_power(m: &mut Machine, base: Number, exponent: Number) -> Res<Number> {
    if nearest_float(&base) == 0.0 && nearest_float(&exponent) < 0.0 {
        return m.undefined();
    }
    real2(m, base, exponent, f64::powf)
}

/// A half goes away from zero, but upward in ISO mode.
fn round(m: &mut Machine, number: Number) -> Res<Number> {
    if m.program.flags.iso && matches!(number, Number::Float(x) if x.fract() == -0.5) {
        return exact::round(m, number, f64::ceil, Relaxed::ceil);
    }
    exact::round(m, number, f64::round, Relaxed::round)
}

fn bit_count(m: &mut Machine, operand: Number, least: u8, count: fn(&UBig) -> usize) -> Res<Number> {
    Ok(Number::Int(count(&integers::natural(m, operand, least)?) as i64))
}

#[inline]
fn real(m: &mut Machine, operand: Number, function: fn(f64) -> f64) -> Res<Number> {
    let x = m.float_operand(&operand)?;
    m.float_result(function(x), &[x])
}

#[inline]
pub(super) fn real2(m: &mut Machine, left: Number, right: Number, function: fn(f64, f64) -> f64) -> Res<Number> {
    let (x, y) = (m.float_operand(&left)?, m.float_operand(&right)?);
    m.float_result(function(x, y), &[x, y])
}

fn logarithm(m: &mut Machine, operand: Number, function: fn(f64) -> f64) -> Res<Number> {
    let flags = m.program.flags.floats;
    match operand {
        Number::Int(0) | Number::Float(0.0) if flags.zero_division_is_infinite || flags.overflow_is_infinite => {
            Ok(Number::Float(f64::NEG_INFINITY))
        }
        _ if nearest_float(&operand) == 0.0 => Err(m.evaluation_error("undefined")),
        _ if operand.is_negative() => m.undefined(),
        Number::Big(n) if n.bit_len() > 1000 => {
            let dropped = n.bit_len() - 64;
            Ok(Number::Float(function((n >> dropped).to_f64().value()) + dropped as f64 * function(2.0)))
        }
        _ => real(m, operand, function),
    }
}

fn angle(m: &mut Machine, y: Number, x: Number) -> Res<Number> {
    if m.program.flags.iso && nearest_float(&y) == 0.0 && nearest_float(&x) == 0.0 {
        return Err(m.evaluation_error("undefined"));
    }
    real2(m, y, x, f64::atan2)
}
