//! What a term or a function can come to, by the bounds of its variables.

use ponens_model::{Function, Set, Value};

/// The least and the greatest multiple of a member.
#[inline]
pub fn term_range(weight: &Value, set: &Set) -> (Value, Value) {
    let (first, last) = (weight * set.low(), weight * set.high());
    if weight.sign() < 0 { (last, first) } else { (first, last) }
}

/// A set that has every value that the function takes on these operands.
pub fn function_range(function: Function, x: &Set, y: &Set) -> Set {
    let magnitudes = |set: &Set| set.union(&set.negated()).intersection(&Set::at_least(Value::ZERO));
    let signed = |set: Set| set.union(&set.negated());
    let is_natural = |set: &Set| set.low().sign() >= 0;
    // These functions are monotone in each operand, while the other keeps its sign.
    let by_corners = |apply: &dyn Fn(&Value, &Value) -> Option<Value>, y: &Set| {
        let corners = [x.low(), x.high()].into_iter().flat_map(|x| [y.low(), y.high()].map(|y| apply(x, y)));
        let corners = corners.collect::<Option<Vec<Value>>>()?;
        Some(Set::range(corners.iter().min()?.clone(), corners.iter().max()?.clone()))
    };
    let exactly = |x: &Value, y: &Value| match (x.is_finite(), y.is_finite()) {
        (true, true) => function.evaluate(x, y).ok().flatten(),
        (false, true) if function.divides() => Some(x * &y.sign().into()),
        _ => None,
    };
    let by_divisors = || {
        let halves = [Set::at_most((-1).into()), Set::at_least(Value::ONE)].map(|half| y.intersection(&half));
        let quotient =
            |x: &Value, y: &Value| if x.is_finite() && y.is_finite() { Some(x.div_floor(y)) } else { exactly(x, y) };
        let apply: &dyn Fn(&Value, &Value) -> Option<Value> =
            if function == Function::ExactDiv { &quotient } else { &exactly };
        let range = |half: &Set| by_corners(apply, half).unwrap_or_else(Set::all);
        halves.iter().filter(|half| !half.is_empty()).fold(Set::default(), |all, half| all.union(&range(half)))
    };
    let below_divisor = || Set::range(Value::ZERO, magnitudes(y).high().plus(-1));
    let known = match function {
        Function::Times => by_corners(&|x, y| Some(x * y), y),
        Function::Min => Some(x.union(y).intersection(&Set::at_most(x.high().min(y.high()).clone()))),
        Function::Max => Some(x.union(y).intersection(&Set::at_least(x.low().max(y.low()).clone()))),
        Function::Abs => Some(magnitudes(x)),
        Function::Sign => Some(Set::range(x.low().sign().into(), x.high().sign().into())),
        Function::Quotient | Function::Div | Function::ExactDiv => Some(by_divisors()),
        Function::Mod if is_natural(y) => Some(below_divisor()),
        Function::Rem if is_natural(x) => Some(below_divisor()),
        Function::Mod | Function::Rem => Some(signed(below_divisor())),
        Function::Power if y.single() == Some(&2.into()) => {
            let sizes = magnitudes(x);
            Some(Set::range(sizes.low() * sizes.low(), sizes.high() * sizes.high()))
        }
        Function::Power if x.low().sign() > 0 && is_natural(y) => by_corners(&exactly, y),
        Function::Power if is_natural(x) && y.low().sign() > 0 => by_corners(&exactly, y),
        Function::ShiftLeft | Function::ShiftRight => by_corners(&exactly, y),
        Function::And if is_natural(x) && is_natural(y) => {
            Some(Set::range(Value::ZERO, x.high().min(y.high()).clone()))
        }
        Function::Or | Function::Xor if is_natural(x) && is_natural(y) => {
            Some(Set::range(Value::ZERO, x.high() + y.high()))
        }
        Function::Msb | Function::Lsb | Function::Popcount if x.high().is_finite() => {
            Some(Set::range(Value::ZERO, Value::of_count(x.high().bits())))
        }
        _ => None,
    };
    known.unwrap_or_else(Set::all)
}
