//! Sets of integers of any size.

use crate::Value;
use serde::{Deserialize, Deserializer, Serialize};
use smallvec::SmallVec;

/// Inclusive ranges, in ascending order, with a gap between any two.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Set(SmallVec<[(Value, Value); 2]>);

#[inline]
fn has_members((low, high): &(Value, Value)) -> bool {
    low <= high && !matches!(low, Value::Sup) && !matches!(high, Value::Inf)
}

/// The union of ranges in any order.
impl FromIterator<(Value, Value)> for Set {
    fn from_iter<I: IntoIterator<Item = (Value, Value)>>(ranges: I) -> Set {
        let mut ranges: SmallVec<[(Value, Value); 2]> = ranges.into_iter().filter(has_members).collect();
        ranges.sort_by(|a, b| a.0.cmp(&b.0));
        ranges.dedup_by(|(low, high), (_, reached): &mut (Value, Value)| {
            let touches = *low <= reached.plus(1);
            if touches && high > reached {
                std::mem::swap(high, reached);
            }
            touches
        });
        Set(ranges)
    }
}

impl<'de> Deserialize<'de> for Set {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Set, D::Error> {
        Vec::<(Value, Value)>::deserialize(deserializer).map(Set::from_iter)
    }
}

impl Set {
    pub fn only(value: Value) -> Set {
        Set::range(value.clone(), value)
    }

    pub fn at_least(low: Value) -> Set {
        Set::range(low, Value::Sup)
    }

    pub fn at_most(high: Value) -> Set {
        Set::range(Value::Inf, high)
    }

    /// The values of a truth.
    pub fn truths() -> Set {
        Set::range(Value::ZERO, Value::ONE)
    }

    pub fn range(low: Value, high: Value) -> Set {
        let (mut set, range) = (Set::default(), (low, high));
        if has_members(&range) {
            set.0.push(range);
        }
        set
    }

    pub fn all() -> Set {
        Set::range(Value::Inf, Value::Sup)
    }

    pub fn of(values: impl IntoIterator<Item = Value>) -> Set {
        values.into_iter().map(|value| (value.clone(), value)).collect()
    }

    /// The same for words that ascend.
    pub fn of_ascending(words: impl Iterator<Item = i64>) -> Set {
        let mut ranges = Vec::new();
        words.for_each(|word| match ranges.last_mut() {
            Some((_, Value::Word(last))) if *last + 1 == word => *last = word,
            _ => ranges.push((Value::Word(word), Value::Word(word))),
        });
        Set(ranges.into())
    }

    pub fn ranges(&self) -> &[(Value, Value)] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `Sup` for the empty set.
    pub fn low(&self) -> &Value {
        self.0.first().map_or(&Value::Sup, |(low, _)| low)
    }

    /// `Inf` for the empty set.
    pub fn high(&self) -> &Value {
        self.0.last().map_or(&Value::Inf, |(_, high)| high)
    }

    pub fn size(&self) -> Value {
        self.0.iter().fold(Value::ZERO, |size, (low, high)| &size + &(high - low).plus(1))
    }

    /// Its member, if it has just one.
    #[inline]
    pub fn single(&self) -> Option<&Value> {
        if let [(low, high)] = &self.0[..] { (low == high).then_some(low) } else { None }
    }

    pub fn is_finite(&self) -> bool {
        self.is_empty() || (self.low().is_finite() && self.high().is_finite())
    }

    /// The members of a set that has a least one, in ascending order.
    pub fn values(&self) -> impl Iterator<Item = Value> + Clone {
        self.0.iter().flat_map(|(low, high)| {
            std::iter::successors(Some(low.clone()), move |value| (value < high).then(|| value.plus(1)))
        })
    }

    /// The greatest number that divides the distance between any two members; 0 if there is only one.
    pub fn stride(&self) -> Value {
        if self.0.iter().any(|(low, high)| low != high) {
            return Value::ONE;
        }
        self.0.iter().fold(Value::ZERO, |stride, (value, _)| stride.common_divisor(&(value - self.low())))
    }

    /// Whether they have a member in common.
    #[inline]
    pub fn meets(&self, other: &Set) -> bool {
        self.0.iter().any(|(low, high)| other.ranges_from(low).first().is_some_and(|(next, _)| next <= high))
    }

    #[inline]
    pub fn is_within(&self, other: &Set) -> bool {
        self.0
            .iter()
            .all(|(low, high)| other.ranges_from(low).first().is_some_and(|(from, to)| from <= low && high <= to))
    }

    pub fn without(&self, other: &Set) -> Set {
        self.intersection(&other.complement())
    }

    /// The least member that is not below `value`.
    pub fn first_from<'a>(&'a self, value: &'a Value) -> Option<&'a Value> {
        self.ranges_from(value).first().map(|(low, _)| low.max(value))
    }

    pub fn contains(&self, value: &Value) -> bool {
        self.first_from(value) == Some(value)
    }

    /// The ranges that do not end before `value`.
    pub fn ranges_from(&self, value: &Value) -> &[(Value, Value)] {
        &self.0[self.0.partition_point(|(_, high)| high < value)..]
    }

    /// The ranges that are missing between members, from the one that has or follows `value` on.
    pub fn gaps_from<'a>(&'a self, value: &Value) -> impl Iterator<Item = (Value, Value)> + use<'a> {
        let skipped = self.0.partition_point(|(low, _)| low <= value).saturating_sub(1);
        self.0[skipped..].windows(2).map(|pair| (pair[0].1.plus(1), pair[1].0.plus(-1)))
    }

    /// What it has allocated.
    pub fn heap_bytes(&self) -> usize {
        self.0.iter().map(|range| size_of_val(range) + range.0.heap_bytes() + range.1.heap_bytes()).sum()
    }

    pub fn intersection(&self, other: &Set) -> Set {
        let (mut left, mut right, mut common) = (&self.0[..], &other.0[..], Set::default());
        while let ([a, ..], [b, ..]) = (left, right) {
            let (low, high) = ((&a.0).max(&b.0), (&a.1).min(&b.1));
            if low <= high {
                common.0.push((low.clone(), high.clone()));
            }
            if a.1 < b.1 { left = &left[1..] } else { right = &right[1..] }
        }
        common
    }

    pub fn union(&self, other: &Set) -> Set {
        self.0.iter().chain(&other.0).cloned().collect()
    }

    pub fn complement(&self) -> Set {
        let starts = [Value::Inf].into_iter().chain(self.0.iter().map(|(_, high)| high.plus(1)));
        starts.zip(self.0.iter().map(|(low, _)| low.plus(-1)).chain([Value::Sup])).collect()
    }

    /// The multiples of the members, unless the factor is not 1 or -1 and there are more than `most`.
    pub fn scaled(&self, factor: &Value, most: usize) -> Option<Set> {
        match factor.word() {
            Some(1) => Some(self.clone()),
            Some(-1) => Some(self.negated()),
            _ => (self.size().count() <= most).then(|| Set::of(self.values().map(|value| &value * factor))),
        }
    }

    pub fn negated(&self) -> Set {
        Set(self.0.iter().rev().map(|(low, high)| (-high, -low)).collect())
    }

    pub fn shifted(&self, offset: &Value) -> Set {
        Set(self.0.iter().map(|(low, high)| (low + offset, high + offset)).collect())
    }
}
