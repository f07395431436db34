//! Bounds as single words. An upper bound is a lower bound on the negated variable, so most code knows only one kind.

use std::ops::{Add, Neg, Not};

const VALUE_BITS: u32 = 40;
const VALUE_MASK: u64 = (1 << VALUE_BITS) - 1;

/// With this added to the value, negating a bound is flipping its bits.
const BIAS: i64 = (1 << (VALUE_BITS - 1)) - 1;

/// Every value is within ±`LIMIT`.
pub const LIMIT: i64 = 1 << (VALUE_BITS - 2);

pub const MAX_VARIABLES: usize = 1 << (u64::BITS - VALUE_BITS - 1);

/// A variable, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side(u32);

impl Side {
    /// The first variable is always zero.
    pub const ZERO: Side = Side(0);

    #[inline]
    pub fn of(variable: usize) -> Side {
        Side(2 * variable as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn variable(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its value, given one for each variable.
    pub fn value_in(self, values: &[i64]) -> i64 {
        if self.is_negated() { -values[self.variable()] } else { values[self.variable()] }
    }

    #[inline]
    pub fn at_least(self, value: i64) -> Bound {
        Bound(u64::from(self.0) << VALUE_BITS | (value.clamp(-LIMIT - 1, LIMIT + 2) + BIAS) as u64)
    }

    #[inline]
    pub fn at_most(self, value: i64) -> Bound {
        (-self).at_least(-value)
    }
}

impl Neg for Side {
    type Output = Side;

    #[inline]
    fn neg(self) -> Side {
        Side(self.0 ^ 1)
    }
}

/// `side ≥ value`. Of two bounds on one side, the greater implies the other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bound(pub u64);

impl Bound {
    pub const TRUE: Bound = Bound(BIAS as u64);
    pub const FALSE: Bound = Bound(Bound::TRUE.0 ^ Bound::FLIP);
    /// Less than any other bound.
    pub const NOTHING: Bound = Bound(0);
    const FLIP: u64 = 2 * VALUE_MASK + 1;

    #[inline]
    pub fn side(self) -> Side {
        Side((self.0 >> VALUE_BITS) as u32)
    }

    #[inline]
    pub fn value(self) -> i64 {
        (self.0 & VALUE_MASK) as i64 - BIAS
    }

    /// This bound if `truth`, and else its negation.
    #[inline]
    pub fn when(self, truth: bool) -> Bound {
        if truth { self } else { !self }
    }
}

impl Not for Bound {
    type Output = Bound;

    #[inline]
    fn not(self) -> Bound {
        Bound(self.0 ^ Bound::FLIP)
    }
}

impl std::fmt::Debug for Bound {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (sign, value) = if self.side().is_negated() { ('≤', -self.value()) } else { ('≥', self.value()) };
        write!(f, "x{} {sign} {value}", self.side().variable())
    }
}

/// `side + offset`. Variables of a problem that differ only so are one variable here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub side: Side,
    pub offset: i64,
}

impl View {
    pub fn constant(value: i64) -> View {
        View { side: Side::ZERO, offset: value }
    }

    #[inline]
    pub fn at_least(self, value: i64) -> Bound {
        self.side.at_least(value - self.offset)
    }

    #[inline]
    pub fn at_most(self, value: i64) -> Bound {
        self.side.at_most(value - self.offset)
    }
}

impl From<Side> for View {
    #[inline]
    fn from(side: Side) -> View {
        View { side, offset: 0 }
    }
}

impl Neg for View {
    type Output = View;

    #[inline]
    fn neg(self) -> View {
        View { side: -self.side, offset: -self.offset }
    }
}

impl Add<i64> for View {
    type Output = View;

    #[inline]
    fn add(self, amount: i64) -> View {
        View { offset: self.offset + amount, ..self }
    }
}
