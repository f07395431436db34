//! The integers, with an infinity at each end.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

/// The variants are in ascending order, and an integer that fits a word is always a `Word`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Inf,
    Below(Arc<IBig>),
    Word(i64),
    Above(Arc<IBig>),
    Sup,
}

use Value::{Above, Below, Inf, Sup, Word};

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Value) -> Ordering {
        if let (Word(a), Word(b)) = (self, other) { a.cmp(b) } else { self.compare_beyond_words(other) }
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Inf => formatter.write_str("inf"),
            Word(n) => n.fmt(formatter),
            Below(n) | Above(n) => n.fmt(formatter),
            Sup => formatter.write_str("sup"),
        }
    }
}

/// A word is a number, and all else its text.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Word(n) = self { serializer.serialize_i64(*n) } else { serializer.collect_str(self) }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected an integer")]
        enum Written {
            Word(i64),
            Text(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Word(n) => Ok(Word(n)),
            Written::Text(text) if text == "inf" => Ok(Inf),
            Written::Text(text) if text == "sup" => Ok(Sup),
            Written::Text(text) => text.parse::<IBig>().map(Value::from).map_err(de::Error::custom),
        }
    }
}

impl std::iter::Sum for Value {
    fn sum<I: Iterator<Item = Value>>(values: I) -> Value {
        values.fold(Value::ZERO, |total, value| &total + &value)
    }
}

impl From<i64> for Value {
    fn from(n: i64) -> Value {
        Word(n)
    }
}

impl From<IBig> for Value {
    fn from(n: IBig) -> Value {
        i64::try_from(&n).map_or_else(|_| if n < IBig::ZERO { Below(n.into()) } else { Above(n.into()) }, Word)
    }
}

impl Value {
    pub const ZERO: Value = Word(0);
    pub const ONE: Value = Word(1);

    /// `None` for an infinity.
    pub fn to_big(&self) -> Option<IBig> {
        match self {
            Word(n) => Some((*n).into()),
            Below(n) | Above(n) => Some((**n).clone()),
            Inf | Sup => None,
        }
    }

    #[inline]
    pub fn word(&self) -> Option<i64> {
        if let Word(n) = self { Some(*n) } else { None }
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        !matches!(self, Inf | Sup)
    }

    #[inline]
    pub fn sign(&self) -> i64 {
        match self {
            Word(n) => n.signum(),
            Inf | Below(_) => -1,
            Above(_) | Sup => 1,
        }
    }

    pub fn abs(&self) -> Value {
        if self.sign() < 0 { -self } else { self.clone() }
    }

    /// The length of the magnitude; the largest count for an infinity.
    pub fn bits(&self) -> usize {
        match self {
            Word(n) => (i64::BITS - n.unsigned_abs().leading_zeros()) as usize,
            Below(n) => (&**n).unsigned_abs().bit_len(),
            Above(n) => n.bit_len(),
            Inf | Sup => usize::MAX,
        }
    }

    /// What it has allocated.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        const HEADERS: usize = 64;
        if let Below(n) | Above(n) = self { HEADERS + n.bit_len() / 8 } else { 0 }
    }

    /// The magnitude as a count, or the largest count if it is beyond that.
    pub fn count(&self) -> usize {
        self.word().and_then(|word| usize::try_from(word.unsigned_abs()).ok()).unwrap_or(usize::MAX)
    }

    fn compare_beyond_words(&self, other: &Value) -> Ordering {
        let rank = |value: &Value| match value {
            Inf => 0,
            Below(_) => 1,
            Word(_) => 2,
            Above(_) => 3,
            Sup => 4,
        };
        match (self, other) {
            (Below(a), Below(b)) | (Above(a), Above(b)) => a.cmp(b),
            _ => rank(self).cmp(&rank(other)),
        }
    }

    fn infinity(sign: i64) -> Value {
        [Inf, Word(0), Sup][(sign + 1) as usize].clone()
    }

    /// Rounds down. The divisor is not zero, and anything divided by an infinity is zero.
    #[inline]
    pub fn div_floor(&self, divisor: &Value) -> Value {
        if let (&Word(a), &Word(b)) = (self, divisor)
            && let Some(quotient) = a.checked_div(b)
        {
            return Word(quotient - i64::from(a % b != 0 && (a ^ b) < 0));
        }
        match (self.to_big(), divisor.to_big()) {
            (Some(a), Some(b)) => (&a / &b - IBig::from(self.sign() != divisor.sign() && !(a % b).is_zero())).into(),
            (_, None) => Word(0),
            (None, _) => Value::infinity(self.sign() * divisor.sign()),
        }
    }

    #[inline]
    pub fn div_ceil(&self, divisor: &Value) -> Value {
        -&(-self).div_floor(divisor)
    }

    /// The quotient, if nothing remains.
    pub fn div_exact(&self, divisor: &Value) -> Option<Value> {
        (divisor.sign() != 0).then(|| self.div_floor(divisor)).filter(|quotient| quotient * divisor == *self)
    }

    /// From 0 to below the modulus, which is positive. Both are finite.
    pub fn modulo(&self, modulus: &Value) -> Value {
        self - &(&self.div_floor(modulus) * modulus)
    }

    /// The greatest common divisor of two finite values.
    pub fn common_divisor(&self, other: &Value) -> Value {
        let (mut a, mut b) = (self.abs(), other.abs());
        while b.sign() != 0 {
            (b, a) = (a.modulo(&b), b);
        }
        a
    }

    pub fn of_count(count: usize) -> Value {
        Word(count as i64)
    }

    #[inline]
    pub fn plus(&self, n: i64) -> Value {
        self + &Word(n)
    }

    #[cold]
    fn combine(&self, other: &Value, finite: fn(IBig, IBig) -> IBig, sign_if_infinite: i64) -> Value {
        self.to_big()
            .zip(other.to_big())
            .map_or_else(|| Value::infinity(sign_if_infinite), |(a, b)| finite(a, b).into())
    }
}

/// Of two infinities, the left one wins.
impl Add for &Value {
    type Output = Value;

    #[inline]
    fn add(self, other: &Value) -> Value {
        let word = self.word().zip(other.word()).and_then(|(a, b)| a.checked_add(b));
        word.map_or_else(|| self.combine(other, IBig::add, if self.is_finite() { other } else { self }.sign()), Word)
    }
}

/// Zero times an infinity is zero.
impl Mul for &Value {
    type Output = Value;

    #[inline]
    fn mul(self, other: &Value) -> Value {
        let word = self.word().zip(other.word()).and_then(|(a, b)| a.checked_mul(b));
        word.map_or_else(|| self.combine(other, IBig::mul, self.sign() * other.sign()), Word)
    }
}

impl Neg for &Value {
    type Output = Value;

    #[inline]
    fn neg(self) -> Value {
        self * &Word(-1)
    }
}

impl Sub for &Value {
    type Output = Value;

    #[inline]
    fn sub(self, other: &Value) -> Value {
        self + &-other
    }
}
