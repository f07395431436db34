//! The most common functions on bounds that fit words. `intervals.rs` has all functions, for all numbers.

use crate::domain::ones;
use crate::propagation::Status;
use crate::{Function, Outcome, Store, Var, WIDE};

/// The product of two numbers below this is narrow.
const FACTOR_LIMIT: i64 = WIDE.isqrt();

/// Whether [`narrow`] can do all that `intervals::narrow` would.
#[inline]
pub(super) fn suits(store: &Store, function: Function, x: Var, y: Var) -> bool {
    match function {
        Function::Times => (store.min(x) | store.min(y)) >= 0 && (store.max(x) | store.max(y)) < FACTOR_LIMIT,
        Function::Min | Function::Max | Function::Abs => store.is_narrow(x) && store.is_narrow(y),
        _ => false,
    }
}

/// Narrows bounds. The status says nothing of holes.
#[inline]
pub(super) fn narrow(store: &mut Store, function: Function, x: Var, y: Var, z: Var) -> Outcome<Status> {
    let operands = |store: &Store| [store.min(x), store.max(x), store.min(y), store.max(y)];
    let before @ [x_min, x_max, y_min, y_max] = operands(store);
    match function {
        Function::Times => {
            store.set_bounds(z, x_min * y_min, x_max * y_max)?;
            if x_max == 0 || y_max == 0 {
                return Ok(Status::Entailed);
            }
            divide(store, z, y, x)?;
            divide(store, z, x, y)?;
        }
        Function::Max => {
            store.set_bounds(z, x_min.max(y_min), x_max.max(y_max))?;
            let (low, high) = (store.min(z), store.max(z));
            store.set_bounds(x, if y_max < low { low } else { x_min }, high)?;
            store.set_bounds(y, if x_max < low { low } else { y_min }, high)?;
        }
        Function::Min => {
            store.set_bounds(z, x_min.min(y_min), x_max.min(y_max))?;
            let (low, high) = (store.min(z), store.max(z));
            store.set_bounds(x, low, if y_min > high { high } else { x_max })?;
            store.set_bounds(y, low, if x_min > high { high } else { y_max })?;
        }
        _ => {
            store.set_bounds(z, x_min.max(-x_max).max(0), x_max.max(-x_min))?;
            let (low, high) = (store.min(z), store.max(z));
            store.set_bounds(x, if x_min > -low { low } else { -high }, if x_max < low { -low } else { high })?;
            if low > 0 && store.min(x) < 0 && store.first_from(x, 1 - low).is_some_and(|value| value < low) {
                store.remove_range(x, 1 - low, low - 1)?;
            }
        }
    }
    Ok(match () {
        () if x_min == x_max && y_min == y_max => Status::Entailed,
        () if operands(store) == before => Status::Settled,
        () => Status::Open,
    })
}

/// Narrows `factor`, where `factor · other = total`. None is negative, and `other` can be positive.
#[inline]
fn divide(store: &mut Store, total: Var, other: Var, factor: Var) -> Outcome {
    let (low, high, least, most) = (store.min(total), store.max(total), store.min(other), store.max(other));
    if store.min(factor) * most < low {
        crate::require(most > 0)?;
        store.set_min(factor, (low + most - 1) / most)?;
    }
    if store.max(factor) * least > high { store.set_max(factor, high / least) } else { Ok(()) }
}

/// Keeps only values that are in a solution of `z = factor · x`. Both variables are small, and the products narrow.
#[inline]
pub(super) fn scale(store: &mut Store, factor: i64, x: Var, z: Var) -> Outcome {
    let (x_base, z_base) = (store.min(x), store.min(z));
    let (mut xs, mut zs) = (0, 0);
    for position in ones(store.bits(x)) {
        let product = factor * (x_base + position as i64);
        if store.contains(z, product) {
            (xs, zs) = (xs | 1 << position, zs | 1 << (product - z_base));
        }
    }
    store.keep_bits(x, xs)?;
    store.keep_window(z, z_base, zs)
}
