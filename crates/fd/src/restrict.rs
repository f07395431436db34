//! Narrowing a domain to a set of values, and choosing its form.

use crate::bitmap::{MAX_LISTED, gallop};
use crate::domain::{Domain, Form, MAX_BITMAP_SPAN, clamp, low_bits, ones};
use crate::{Outcome, Set, Store, Value, Var, WIDE, require};

/// A list of the values takes less room than a tree of the holes while the ranges are on average this short.
const MAX_LISTED_PER_RANGE: u64 = 16;

/// To cut a gap out of a tree costs as much as to walk past so many of its holes.
const HOLES_PER_CUT: usize = 8;

/// Whether a set that is not empty is narrow, and is best kept as a list of its values.
fn suits_a_list(set: &Set) -> bool {
    let size = || set.ranges().iter().map(|(low, high)| (clamp(high) - clamp(low)) as u64 + 1).sum::<u64>();
    clamp(set.low()) > -WIDE
        && clamp(set.high()) < WIDE
        && size() <= MAX_LISTED.min(MAX_LISTED_PER_RANGE * set.ranges().len() as u64)
}

impl Store {
    /// Keeps the values of a narrow variable that pass a test, which gets each in ascending order.
    #[inline]
    pub fn retain(&mut self, var: Var, mut keep: impl FnMut(&Store, i64) -> bool) -> Outcome {
        self.add_work(self.size(var) as usize);
        match self.domains[var.index()].form {
            Form::Small => {
                let base = self.min(var);
                let kept = ones(self.bits(var)).filter(|&position| keep(self, base + position as i64));
                self.keep_bits(var, kept.fold(0, |bits, position| bits | 1 << position))
            }
            Form::Bitmap | Form::Listed => self.retain_in_bitmap(var, keep),
            Form::Interval | Form::Sparse => {
                let kept: Vec<i64> = self.values(var).filter(|&value| keep(self, value)).collect();
                self.keep_only(var, &kept)
            }
        }
    }

    /// Keeps only the given narrow values, which ascend.
    pub fn keep_only(&mut self, var: Var, values: &[i64]) -> Outcome {
        let (min, max) = (self.min(var), self.max(var));
        let values = &values[values.partition_point(|&value| value < min)..];
        let mut values = &values[..values.partition_point(|&value| value <= max)];
        require(!values.is_empty())?;
        self.add_work(values.len());
        let (first, last) = (values[0], values[values.len() - 1]);
        if last - first < 64 {
            return self.keep_window(var, first, values.iter().fold(0, |bits, value| bits | 1 << (value - first)));
        }
        match self.domains[var.index()].form {
            Form::Interval if last - first + 1 == values.len() as i64 => self.set_bounds(var, first, last),
            Form::Interval if last - first < MAX_BITMAP_SPAN => {
                self.start_bitmap(var, first, last, values.iter().map(|&value| (value, value)));
                Ok(())
            }
            Form::Interval | Form::Sparse => self.restrict(var, &Set::of(values.iter().copied().map(Value::Word))),
            _ => {
                self.set_bounds(var, first, last)?;
                self.add_work(self.size(var) as usize);
                self.retain(var, |_, value| {
                    values = &values[gallop(values.len(), |index| values[index] < value)..];
                    values.first() == Some(&value)
                })
            }
        }
    }

    pub fn restrict(&mut self, var: Var, allowed: &Set) -> Outcome {
        self.confine(var, allowed.low(), allowed.high())?;
        if allowed.ranges().len() == 1 {
            return Ok(());
        }
        let (low, high) = (self.low(var), self.high(var));
        let mut ranges = allowed.ranges_from(&low);
        if ranges[0].0 <= low && high <= ranges[0].1 {
            return Ok(());
        }
        match self.domains[var.index()].form {
            Form::Small | Form::Bitmap | Form::Listed => self.retain(var, |_, value| {
                ranges = &ranges[gallop(ranges.len(), |index| clamp(&ranges[index].1) < value)..];
                ranges.first().is_some_and(|(first, _)| clamp(first) <= value)
            }),
            Form::Interval if (&low, &high) == (allowed.low(), allowed.high()) => {
                self.install(var, allowed);
                Ok(())
            }
            Form::Interval => {
                let common = self.set(var).intersection(allowed);
                require(!common.is_empty()).map(|()| self.install(var, &common))
            }
            Form::Sparse => {
                let gap_count = ranges.partition_point(|(first, _)| *first <= high);
                if gap_count * HOLES_PER_CUT < self.sparse(var).hole_count() {
                    return self.cut_gaps(
                        var,
                        allowed,
                        allowed.gaps_from(&low).take_while(|(first, _)| *first <= high),
                    );
                }
                let own = self.set(var);
                let common = own.intersection(allowed);
                require(!common.is_empty())?;
                self.add_work(allowed.ranges().len());
                if common == own {
                    Ok(())
                } else if suits_a_list(&common) || own.ranges().len() == 1 {
                    self.install(var, &common);
                    Ok(())
                } else {
                    self.cut_gaps(var, allowed, own.intersection(&common.complement()).ranges().iter().cloned())
                }
            }
        }
    }

    /// Removes a range of narrow values that is not empty.
    pub(crate) fn remove_range(&mut self, var: Var, first: i64, last: i64) -> Outcome {
        match self.domains[var.index()].form {
            Form::Sparse => self.cut_sparse(var, &first.into(), &last.into()),
            _ => self.restrict(var, &Set::range(first.into(), last.into()).complement()),
        }
    }

    /// Removes from a sparse domain the ranges in which it goes beyond `allowed`.
    fn cut_gaps(&mut self, var: Var, allowed: &Set, gaps: impl Iterator<Item = (Value, Value)>) -> Outcome {
        for (first, last) in gaps {
            if self.domains[var.index()].form != Form::Sparse {
                return self.restrict(var, allowed);
            }
            self.cut_sparse(var, &first, &last)?;
            self.add_work(1);
        }
        Ok(())
    }

    /// Gives a variable that has no bitmap a domain that is not empty, in the best form.
    pub(crate) fn install(&mut self, var: Var, set: &Set) {
        self.add_work(set.ranges().len());
        let (min, max) = (clamp(set.low()), clamp(set.high()));
        let ranges = set.ranges().iter().map(|(low, high)| (clamp(low), clamp(high)));
        match max - min {
            _ if min == -WIDE || max == WIDE => self.start_sparse(var, set),
            _ if ranges.len() == 1 => self.commit(var, Domain::between(min, max)),
            ..64 => {
                let bits = ranges.fold(0, |bits, (low, high)| bits | low_bits(high - low + 1) << (low - min));
                self.commit(var, Domain::small(min, bits));
            }
            64..MAX_BITMAP_SPAN => self.start_bitmap(var, min, max, ranges),
            _ if suits_a_list(set) => self.start_listed(var, ranges.flat_map(|(low, high)| low..high + 1).collect()),
            _ => self.start_sparse(var, set),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Model, Outcome, Set, Store, Value, Var};
    use fastrand::Rng;

    /// Ranges of about `length`, about `gap` apart.
    fn random_values(random: &mut Rng, length: i64, gap: i64) -> Vec<i64> {
        let (mut values, mut next) = (Vec::new(), random.i64(-70..0));
        for _ in 0..random.usize(1..150) {
            let end = next + random.i64(1..=length);
            values.extend(next..end);
            next = end + random.i64(1..=gap);
        }
        values
    }

    fn set_of(values: &[i64]) -> Set {
        Set::of(values.iter().copied().map(Value::Word))
    }

    fn narrow_both(random: &mut Rng, store: &mut Store, var: Var, values: &mut Vec<i64>) -> Outcome {
        let [low, high] = [0, values.len() - 1].map(|end| values[end.midpoint(random.usize(..values.len()))]);
        let (low, high, modulus) = (low + random.i64(-1..2), high + random.i64(-1..2), random.i64(2..40));
        let others: Vec<i64> =
            values.iter().copied().filter(|value| value / 3 % modulus != 1).chain([1 << 40]).collect();
        let (outcome, is_kept): (_, &dyn Fn(&i64) -> bool) = match random.u32(0..8) {
            0 => (store.set_bounds(var, low, high), &|value| (low..=high).contains(value)),
            1 => (store.set_min(var, low), &|&value| value >= low),
            2 => (store.retain(var, |_, value| value % modulus != 0), &|value| value % modulus != 0),
            3 => (store.keep_only(var, &others), &|value| others.binary_search(value).is_ok()),
            4 => (store.restrict(var, &set_of(&others)), &|value| others.binary_search(value).is_ok()),
            5 => (store.restrict(var, &Set::range(low.into(), (low + 9).into()).complement()), &|value| {
                !(low..=low + 9).contains(value)
            }),
            _ => (store.remove(var, high), &|&value| value != high),
        };
        values.retain(is_kept);
        outcome
    }

    fn assert_same(random: &mut Rng, store: &Store, var: Var, values: &[i64]) {
        assert_eq!(store.values(var).collect::<Vec<_>>(), values);
        assert_eq!((store.set(var), store.size(var)), (set_of(values), values.len() as u64));
        assert_eq!(store.runs(var).count(), set_of(values).ranges().len());
        assert_eq!(store.is_fixed(var), values.len() == 1);
        let base = values[random.usize(..values.len())] + random.i64(-66..3);
        assert_eq!(store.first_from(var, base), values.iter().copied().find(|&value| value >= base));
        for offset in 0..64 {
            let is_member = values.binary_search(&(base + offset)).is_ok();
            assert_eq!(store.contains(var, base + offset), is_member);
            assert_eq!(store.window(var, base) >> offset & 1 == 1, is_member);
        }
    }

    #[test]
    fn every_form_of_domain_behaves_like_a_list_of_its_values() {
        for seed in 0..400 {
            let (mut random, mut model) = (Rng::with_seed(seed), Model::default());
            let (length, gap) = (random.choice([1, 3, 60]).unwrap(), random.choice([2, 50, 3000]).unwrap());
            let mut values = random_values(&mut random, length, gap);
            let var = model.store.new_var(Value::Inf, Value::Sup);
            model.store.remove(var, -1000).unwrap();
            model.store.restrict(var, &set_of(&values)).unwrap();
            let mut earlier = Vec::new();
            for _ in 0..30 {
                earlier.push((model.mark(), values.clone()));
                let outcome = narrow_both(&mut random, &mut model.store, var, &mut values);
                assert_eq!(outcome.is_err(), values.is_empty(), "seed {seed}");
                if outcome.is_err() || random.u32(0..5) == 0 {
                    let mark;
                    (mark, values) = earlier.drain(random.usize(..earlier.len())..).next().unwrap();
                    model.undo(mark);
                }
                assert_same(&mut random, &model.store, var, &values);
            }
        }
    }
}
