//! The operations that instructions perform in line, on tagged small integers.

use crate::term::{Atom, Cell, atoms};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SmallOp {
    Add,
    Subtract,
    Multiply,
    IntDivide,
    Modulo,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    Remainder,
    FloorDivide,
    /// From here on they take one operand, and are given it twice.
    Negate,
    Abs,
    Complement,
    CountOnes,
    HighestBit,
    LowestBit,
    /// The function has no short cut.
    None,
}

impl SmallOp {
    pub const ALL: [SmallOp; 21] = {
        use SmallOp::*;
        [
            Add,
            Subtract,
            Multiply,
            IntDivide,
            Modulo,
            And,
            Or,
            Xor,
            ShiftLeft,
            ShiftRight,
            Min,
            Max,
            Remainder,
            FloorDivide,
            Negate,
            Abs,
            Complement,
            CountOnes,
            HighestBit,
            LowestBit,
            None,
        ]
    };

    pub fn is_unary(self) -> bool {
        self as usize >= SmallOp::Negate as usize
    }

    /// The result, if both operands and the result are small integers and the case is an easy one.
    #[inline(always)]
    pub fn apply(self, left: Cell, right: Cell) -> Option<Cell> {
        let (a, b) = (left.bits() as i64, right.bits() as i64);
        if (a | b) & 7 != 0 {
            return None;
        }
        let bits = match self {
            SmallOp::Add => a.checked_add(b)?,
            SmallOp::Subtract => a.checked_sub(b)?,
            SmallOp::Multiply => a.checked_mul(b >> 3)?,
            SmallOp::IntDivide if b > 0 => (a / b) << 3,
            SmallOp::Modulo if b > 0 => a.rem_euclid(b),
            SmallOp::And => a & b,
            SmallOp::Or => a | b,
            SmallOp::Xor => a ^ b,
            SmallOp::ShiftLeft if (0..63 << 3).contains(&b) => a.checked_mul(1 << (b >> 3))?,
            SmallOp::ShiftRight if (0..63 << 3).contains(&b) => (a >> (b >> 3)) & !7,
            SmallOp::Min => a.min(b),
            SmallOp::Max => a.max(b),
            SmallOp::Remainder if b > 0 => a % b,
            SmallOp::FloorDivide if b > 0 => a.div_euclid(b) << 3,
            SmallOp::Negate => a.checked_neg()?,
            SmallOp::Abs => a.checked_abs()?,
            SmallOp::Complement => a ^ !7,
            SmallOp::CountOnes if a >= 0 => i64::from(a.count_ones()) << 3,
            SmallOp::HighestBit if a > 0 => i64::from(a.ilog2() - 3) << 3,
            SmallOp::LowestBit if a > 0 => i64::from(a.trailing_zeros() - 3) << 3,
            _ => return None,
        };
        Some(Cell::from_bits(bits as u64))
    }
}

/// An arithmetic comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    LessEqual,
    Equal,
    NotEqual,
    GreaterEqual,
    Greater,
}

impl Comparison {
    pub const ALL: [Comparison; 6] = {
        use Comparison::*;
        [Less, LessEqual, Equal, NotEqual, GreaterEqual, Greater]
    };

    pub fn name(self) -> Atom {
        use atoms::*;
        [LESS, LESS_EQUAL, EQUAL, NOT_EQUAL, GREATER_EQUAL, GREATER][self as usize]
    }

    /// Whether it holds for operands in this order; `None` is for a NaN.
    #[inline(always)]
    pub fn holds(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self == Comparison::NotEqual };
        match self {
            Comparison::Less => order.is_lt(),
            Comparison::LessEqual => order.is_le(),
            Comparison::Equal => order.is_eq(),
            Comparison::NotEqual => order.is_ne(),
            Comparison::GreaterEqual => order.is_ge(),
            Comparison::Greater => order.is_gt(),
        }
    }

    /// The same comparison, for swapped operands.
    pub fn mirrored(self) -> Comparison {
        if matches!(self, Comparison::Equal | Comparison::NotEqual) { self } else { Comparison::ALL[5 - self as usize] }
    }

    /// Whether no two numbers satisfy both.
    pub fn excludes(self, other: Comparison) -> bool {
        let orders = [None, Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater)];
        !orders.into_iter().any(|order| self.holds(order) && other.holds(order))
    }
}
