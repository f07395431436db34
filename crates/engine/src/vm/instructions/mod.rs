//! The instruction set. Each instruction is the struct of its operands, with a fast path, a slow path or both.
//!
//! A const parameter `N` is the length of the tail. [`ANY`] stands for the length in the operands.

mod arithmetic;
mod calls;
mod checks;
mod choices;
mod moves;
mod switches;
mod terms;

pub(super) use {arithmetic::*, calls::*, checks::*, choices::*, moves::*, switches::*, terms::*};

use super::Register;

pub(super) const ANY: usize = usize::MAX;

/// A destination and a source: registers, slots or argument positions.
pub(super) type Pair = [Register; 2];

#[inline(always)]
fn length<const N: usize>(given: u16) -> usize {
    if N == ANY { given.into() } else { N }
}
