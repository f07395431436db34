//! Reasoning on the bounds of `z = f(x, y)`.

use crate::Value::{self, Inf, Sup, Word};
use crate::{Function, Outcome, Set, Store, Var};
use dashu_base::UnsignedAbs;
use ponens_model::quotient;

/// A bound that would be longer than this is taken to be infinite.
const MAX_BOUND_BITS: usize = 1 << 14;

/// The same for a product, and for the argument of a root.
const MAX_OPERAND_BITS: usize = 1 << 16;

/// Empty if the first is greater.
type Range = (Value, Value);

fn range(store: &Store, var: Var) -> Range {
    (store.low(var), store.high(var))
}

fn confine(store: &mut Store, var: Var, (low, high): Range) -> Outcome {
    store.confine(var, &low, &high)
}

fn hull(ranges: impl IntoIterator<Item = Range>) -> Range {
    ranges.into_iter().fold((Sup, Inf), |(low, high), (least, most)| (low.min(least), high.max(most)))
}

/// The hull of a function that is monotonic in each argument.
#[inline]
fn corners(x: &Range, y: &Range, function: impl Fn(&Value, &Value) -> Range) -> Range {
    hull([(&x.0, &y.0), (&x.0, &y.1), (&x.1, &y.0), (&x.1, &y.1)].map(|(a, b)| function(a, b)))
}

fn point(value: Value) -> Range {
    (value.clone(), value)
}

fn product(x: &Range, y: &Range) -> Range {
    corners(x, y, |a, b| match (a, b) {
        (Value::Below(_) | Value::Above(_), Value::Below(_) | Value::Above(_))
            if a.bits() + b.bits() > MAX_OPERAND_BITS =>
        {
            if a.sign() == b.sign() {
                (a.abs(), Sup)
            } else {
                (Inf, -&a.abs())
            }
        }
        _ => point(a * b),
    })
}

/// The negative and the positive part, where there is one.
fn signed_parts((low, high): Range) -> impl Iterator<Item = Range> {
    [(low.clone(), high.clone().min(Word(-1))), (low.max(Word(1)), high)].into_iter().filter(|(low, high)| low <= high)
}

fn magnitude(store: &Store, var: Var) -> Range {
    let (low, high) = range(store, var);
    ((&low).max(&-&high).max(&Value::ZERO).clone(), low.abs().max(high.abs()))
}

fn confine_magnitude(store: &mut Store, var: Var, (low, high): Range) -> Outcome {
    match () {
        () if store.min(var) >= 0 => store.confine(var, &low, &high),
        () if low.sign() <= 0 => store.confine(var, &-&high, &high),
        () => store.restrict(var, &Set::from_iter([(-&high, -&low), (low, high)])),
    }
}

/// Narrows `factor`, where `factor · other` is in `total`.
fn divide(store: &mut Store, total: &Range, other: Var, factor: Var) -> Outcome {
    if store.contains(other, 0) && total.0.sign() <= 0 && total.1.sign() >= 0 {
        return Ok(());
    }
    let parts = signed_parts(range(store, other));
    confine(store, factor, hull(parts.map(|part| corners(total, &part, |a, b| (a.div_ceil(b), a.div_floor(b))))))
}

fn times(store: &mut Store, x: Var, y: Var, z: Var) -> Outcome {
    confine(store, z, product(&range(store, x), &range(store, y)))?;
    if !store.contains(z, 0) {
        store.remove(x, 0)?;
        store.remove(y, 0)?;
    }
    let total = range(store, z);
    divide(store, &total, y, x)?;
    divide(store, &total, x, y)
}

/// `z` is `x / y` rounded, so `x` is `z · y` and a remainder.
fn division(store: &mut Store, function: Function, x: Var, y: Var, z: Var) -> Outcome {
    let rounded = |a: &Value, b: &Value| match function {
        Function::Div if !b.is_finite() => (Word(-i64::from(a.sign() == -b.sign())), Value::ZERO),
        Function::Div => point(a.div_floor(b)),
        _ => point(quotient(a, b)),
    };
    let dividend = range(store, x);
    confine(store, z, hull(signed_parts(range(store, y)).map(|part| corners(&dividend, &part, rounded))))?;
    let result = range(store, z);
    let dividends = signed_parts(range(store, y)).map(|part| {
        let ((low, high), room) = (product(&result, &part), part.0.abs().max(part.1.abs()).plus(-1));
        let (falls, rises) = if function == Function::Div {
            (part.0.sign() < 0, part.0.sign() > 0)
        } else {
            (low.sign() <= 0, high.sign() >= 0)
        };
        (if falls { &low - &room } else { low }, if rises { &high + &room } else { high })
    });
    confine(store, x, hull(dividends))?;
    if store.min(x) >= 0 && store.min(y) > 0 {
        let most = if result.0.sign() > 0 { store.high(x).div_floor(&result.0) } else { Sup };
        store.confine(y, &store.low(x).div_floor(&result.1.plus(1)).plus(1), &most)?;
    }
    Ok(())
}

fn remainder(store: &mut Store, function: Function, x: Var, y: Var, z: Var) -> Outcome {
    // The result has the sign of this.
    let leader = if function == Function::Mod { y } else { x };
    let mut room = magnitude(store, y).1.plus(-1);
    let (all_positive, all_negative) = (store.min(x) >= 0 && store.min(y) > 0, store.max(x) <= 0 && store.max(y) < 0);
    if function == Function::Rem || all_positive || all_negative {
        room = room.min(magnitude(store, x).1);
    }
    let low = if store.min(leader) >= 0 { Value::ZERO } else { -&room };
    store.confine(z, &low, if store.max(leader) <= 0 { &Value::ZERO } else { &room })?;
    let step = Word(i64::from(function == Function::Mod));
    if store.min(z) > 0 {
        store.confine(leader, &(&store.low(z) + &step), &Sup)?;
    } else if store.max(z) < 0 {
        store.confine(leader, &Inf, &(&store.high(z) - &step))?;
    }
    if let (Some(modulus), Some(residue)) = (store.value(y).map(|divisor| divisor.abs()), store.value(z)) {
        let (low, high) = range(store, x);
        let nearest = |steps: Value| &(&steps * &modulus) + &residue;
        store.confine(
            x,
            &nearest((&low - &residue).div_ceil(&modulus)),
            &nearest((&high - &residue).div_floor(&modulus)),
        )?;
    }
    Ok(())
}

/// Bounds on a power, for an exponent that is not negative.
fn raised(base: &Value, exponent: &Value) -> Range {
    let is_short = base.bits() <= 1 || base.bits().saturating_mul(exponent.count()) <= MAX_BOUND_BITS;
    match base.sign() {
        _ if is_short && exponent.is_finite() => {
            point(Function::Power.evaluate(base, exponent).ok().flatten().unwrap_or(Value::ZERO))
        }
        0 | 1 if base.bits() <= 1 => point(base.clone()),
        1 => (base.clone(), Sup),
        _ => (Inf, base.clone()),
    }
}

/// The root, rounded down.
fn root(value: &Value, degree: i64) -> Value {
    let Some(big) = value.to_big() else { return value.clone() };
    let degree = usize::try_from(degree).unwrap_or(usize::MAX).min(value.bits() + 1);
    let magnitude = big.unsigned_abs();
    let root = magnitude.nth_root(degree);
    let is_exact = root.pow(degree) == magnitude;
    let root = Value::from(dashu_int::IBig::from(root));
    if value.sign() < 0 { (-&root).plus(-i64::from(!is_exact)) } else { root }
}

fn is_too_long_for_roots(store: &Store, var: Var) -> bool {
    [store.low(var), store.high(var)].iter().any(|end| end.is_finite() && end.bits() > MAX_OPERAND_BITS)
}

fn power(store: &mut Store, x: Var, y: Var, z: Var) -> Outcome {
    if !store.contains(x, 1) && !store.contains(x, -1) {
        store.set_min(y, 0)?;
    }
    let (least, most) = magnitude(store, x);
    match store.word(y) {
        Some(0) => store.assign(z, 1),
        Some(..0) => store.keep_only(x, &[-1, 1]),
        Some(degree) => {
            let is_even = degree % 2 == 0;
            let (low, high) = if is_even { (least, most) } else { range(store, x) };
            store.confine(z, &raised(&low, &degree.into()).0, &raised(&high, &degree.into()).1)?;
            if degree > 2 && is_too_long_for_roots(store, z) {
                return Ok(());
            }
            let roots = (-&root(&-&store.low(z), degree), root(&store.high(z), degree));
            if is_even {
                confine_magnitude(store, x, (root(&store.low(z).plus(-1), degree).plus(1), roots.1))
            } else {
                confine(store, x, roots)
            }
        }
        None => {
            let (first, last) = (store.low(y).max(Value::ZERO), store.high(y).max(Value::ZERO));
            let greatest = raised(&most, &last).1.max(Value::ONE);
            let low = match store.min(x) {
                1.. => raised(&least, &first).0,
                0 => Value::ZERO,
                _ => -&greatest,
            };
            store.confine(z, &low, &greatest)?;
            let largest = magnitude(store, z).1;
            if least > Value::ONE && largest.is_finite() {
                store.set_max(y, (largest.bits() / (least.bits() - 1)) as i64)?;
            }
            if store.min(y) > 0 && !is_too_long_for_roots(store, z) {
                confine_magnitude(store, x, (Value::ZERO, root(&largest, store.min(y))))
            } else {
                Ok(())
            }
        }
    }
}

/// For the maximum, or with `sign` -1 for the minimum.
fn extreme(store: &mut Store, sign: i64, x: Var, y: Var, z: Var) -> Outcome {
    let turned = |(low, high): Range| if sign > 0 { (low, high) } else { (-&high, -&low) };
    let (a, b) = (turned(range(store, x)), turned(range(store, y)));
    confine(store, z, turned((a.0.max(b.0), (&a.1).max(&b.1).clone())))?;
    let (low, high) = turned(range(store, z));
    for (var, others_best) in [(x, b.1), (y, a.1)] {
        confine(store, var, turned((if others_best < low { low.clone() } else { Inf }, high.clone())))?;
    }
    Ok(())
}

fn bitwise(store: &mut Store, function: Function, x: Var, y: Var, z: Var) -> Outcome {
    let bits = magnitude(store, x).1.bits().max(magnitude(store, y).1.bits());
    let limit = if bits <= MAX_BOUND_BITS { raised(&2.into(), &(bits as i64).into()).1 } else { Sup };
    let naturals = [x, y].map(|var| Some(range(store, var)).filter(|(low, _)| low.sign() >= 0));
    let bounds = match (function, naturals) {
        (Function::And, [Some(a), Some(b)]) => (Value::ZERO, a.1.min(b.1)),
        (Function::And, [Some(mask), _] | [_, Some(mask)]) => (Value::ZERO, mask.1),
        (Function::Or, [Some(a), Some(b)]) => (a.0.max(b.0), limit.plus(-1)),
        (_, [Some(_), Some(_)]) => (Value::ZERO, limit.plus(-1)),
        _ => (-&limit, limit),
    };
    confine(store, z, bounds)?;
    for (known, other) in [(x, y), (y, x)].into_iter().filter(|_| function == Function::Xor) {
        if let (Some(a), Some(result)) = (store.value(known), store.value(z)) {
            store.fix(other, &function.evaluate(&a, &result)?.unwrap_or(Value::ZERO))?;
        }
    }
    Ok(())
}

fn shift(store: &mut Store, function: Function, x: Var, y: Var, z: Var) -> Outcome {
    let is_near = store.min(y).abs().max(store.max(y)) <= MAX_BOUND_BITS as i64;
    let shifted = |a: &Value, b: &Value| {
        point(if a.is_finite() { function.evaluate(a, b).ok().flatten() } else { None }.unwrap_or(a.clone()))
    };
    if is_near { confine(store, z, corners(&range(store, x), &range(store, y), shifted)) } else { Ok(()) }
}

pub(super) fn narrow(store: &mut Store, function: Function, x: Var, y: Var, z: Var) -> Outcome {
    if function.divides() {
        store.remove(y, 0)?;
    }
    match function {
        Function::Times => times(store, x, y, z),
        Function::ExactDiv => times(store, z, y, x),
        Function::Quotient | Function::Div => division(store, function, x, y, z),
        Function::Rem | Function::Mod => remainder(store, function, x, y, z),
        Function::Power => power(store, x, y, z),
        Function::Max => extreme(store, 1, x, y, z),
        Function::Min => extreme(store, -1, x, y, z),
        Function::Abs => {
            confine(store, z, magnitude(store, x))?;
            confine_magnitude(store, x, range(store, z))
        }
        Function::Sign => {
            store.set_bounds(z, store.min(x).signum(), store.max(x).signum())?;
            let [low, high] = [(store.min(z), -1, Inf), (store.max(z), 1, Sup)]
                .map(|(sign, open, end)| if sign == open { end } else { Word(sign) });
            store.confine(x, &low, &high)
        }
        Function::And | Function::Or | Function::Xor => bitwise(store, function, x, y, z),
        Function::ShiftLeft | Function::ShiftRight => shift(store, function, x, y, z),
        Function::Msb | Function::Lsb | Function::Popcount => {
            store.set_min(x, (function != Function::Popcount).into())?;
            store.confine(z, &Value::ZERO, &i64::try_from(store.high(x).bits()).map_or(Sup, Word))
        }
    }
}
