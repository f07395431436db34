//! The table of evaluable functions.

use super::numbers::to_ratio;
use super::{Evaluable, Function, SmallOp, compare_numbers};
use crate::{Machine, Res};
use dashu_int::IBig;
use dashu_ratio::RBig;
use ponens_syntax::Number;

const fn unary(name: &'static str, function: fn(&mut Machine, Number) -> Res<Number>) -> Evaluable {
    Evaluable { name, function: Function::Unary(function), small: SmallOp::None }
}

const fn binary(
    name: &'static str,
    small: SmallOp,
    function: fn(&mut Machine, Number, Number) -> Res<Number>,
) -> Evaluable {
    Evaluable { name, function: Function::Binary(function), small }
}

pub(super) static FUNCTIONS: &[Evaluable] = &[
    unary("+", |_, a| Ok(a)),
    unary("-", |_, a| Ok(-a)),
    unary("abs", |_, a| Ok(if a.is_negative() { -a } else { a })),
    binary("+", SmallOp::Add, |m, a, b| ring(m, a, b, i64::checked_add, |a, b| a + b, |a, b| a + b, |a, b| a + b)),
    binary("-", SmallOp::Subtract, |m, a, b| ring(m, a, b, i64::checked_sub, |a, b| a - b, |a, b| a - b, |a, b| a - b)),
    binary("*", SmallOp::Multiply, |m, a, b| ring(m, a, b, i64::checked_mul, |a, b| a * b, |a, b| a * b, |a, b| a * b)),
    binary("//", SmallOp::IntDivide, |m, a, b| divide(m, a, b, |a, b| a / b)),
    binary("mod", SmallOp::Modulo, |m, a, b| divide(m, a, b, |a, b| (a % &b + &b) % b)),
    binary("min", SmallOp::Min, |_, a, b| {
        Ok(if compare_numbers(&b, &a).is_some_and(|order| order.is_lt()) { b } else { a })
    }),
    binary("max", SmallOp::Max, |_, a, b| {
        Ok(if compare_numbers(&b, &a).is_some_and(|order| order.is_gt()) { b } else { a })
    }),
];

/// Applies the version of an operation for the more general of the operands' kinds.
#[inline]
fn ring(
    machine: &mut Machine,
    left: Number,
    right: Number,
    on_words: fn(i64, i64) -> Option<i64>,
    on_integers: fn(IBig, IBig) -> IBig,
    on_ratios: fn(RBig, RBig) -> RBig,
    on_floats: fn(f64, f64) -> f64,
) -> Res<Number> {
    match (&left, &right) {
        (&Number::Int(a), &Number::Int(b)) => {
            Ok(on_words(a, b).map_or_else(|| on_integers(a.into(), b.into()).into(), Number::Int))
        }
        (Number::Float(_), _) | (_, Number::Float(_)) => {
            let (a, b) = (machine.float_operand(&left)?, machine.float_operand(&right)?);
            machine.float_result(on_floats(a, b), &[a, b])
        }
        (Number::Rational(_), _) | (_, Number::Rational(_)) => {
            Ok(on_ratios(to_ratio(&left).unwrap_or_default(), to_ratio(&right).unwrap_or_default()).into())
        }
        _ => Ok(on_integers(machine.integer_operand(left)?, machine.integer_operand(right)?).into()),
    }
}

fn divide(machine: &mut Machine, left: Number, right: Number, operation: fn(IBig, IBig) -> IBig) -> Res<Number> {
    let (dividend, divisor) = (machine.integer_operand(left)?, machine.integer_operand(right)?);
    if divisor == IBig::ZERO {
        return Err(machine.evaluation_error("zero_divisor"));
    }
    Ok(operation(dividend, divisor).into())
}
