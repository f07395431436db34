//! Reading and narrowing the domain of one variable.

use crate::bitmap::MAX_LISTED;
use crate::sparse::Sparse;
use crate::store::HUGE;
use crate::{Outcome, Set, Store, Value, Var, require};

/// A variable is *narrow* if its values are strictly within ±`WIDE`. Sums of a few such values fit a word.
pub const WIDE: i64 = 1 << 56;

/// A domain with holes that spans more than this is listed, or [`Sparse`].
pub(crate) const MAX_BITMAP_SPAN: i64 = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// The values are the bits of `bits`, from `min` on. Every narrow domain that spans at most 64 has this form.
    Small,
    Interval,
    /// The variable's bitmap has the values, and `bits` counts them.
    Bitmap,
    /// The same with a bitmap over a list of values. The high parts of `bits` say where in that the bounds are.
    Listed,
    /// The variable's [`Sparse`] has the values, and `bits` counts them as far as it can.
    Sparse,
}

#[derive(Clone, Copy)]
pub(crate) struct Domain {
    /// The bounds, clamped to ±[`WIDE`].
    pub min: i64,
    pub max: i64,
    pub bits: u64,
    pub form: Form,
    /// The length of the log just after this domain's predecessor was saved.
    pub saved_at: u32,
}

impl Domain {
    #[inline]
    pub fn new(min: i64, max: i64, bits: u64, form: Form) -> Domain {
        Domain { min, max, bits, form, saved_at: 0 }
    }

    /// `bits` is not zero.
    #[inline]
    pub fn small(base: i64, bits: u64) -> Domain {
        let skipped = bits.trailing_zeros();
        Domain::new(base + i64::from(skipped), base + i64::from(bits.ilog2()), bits >> skipped, Form::Small)
    }

    pub fn sparse(low: &Value, high: &Value, size: u64) -> Domain {
        Domain::new(clamp(low), clamp(high), size, Form::Sparse)
    }

    #[inline]
    pub fn between(min: i64, max: i64) -> Domain {
        if max - min < 64 {
            Domain::new(min, max, low_bits(max - min + 1), Form::Small)
        } else {
            Domain::new(min, max, 0, Form::Interval)
        }
    }
}

/// A word with so many of its low bits set.
#[inline]
pub(crate) fn low_bits(count: i64) -> u64 {
    if count >= 64 { !0 } else { (1 << count.max(0)) - 1 }
}

#[inline]
pub(crate) fn shifted_left(bits: u64, distance: i64) -> u64 {
    match distance {
        0..64 => bits << distance,
        -63..0 => bits >> -distance,
        _ => 0,
    }
}

#[inline]
pub(crate) fn clamp(value: &Value) -> i64 {
    value.word().map_or(value.sign() * WIDE, |word| word.clamp(-WIDE, WIDE))
}

/// The word, if it is narrow.
#[inline]
pub(crate) fn narrow(value: &Value) -> Option<i64> {
    value.word().filter(|word| word.unsigned_abs() < WIDE as u64)
}

/// The positions of the set bits.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// Methods on words take and give narrow values. Those on [`Value`]s are exact for every variable.
impl Store {
    #[inline]
    pub fn min(&self, var: Var) -> i64 {
        self.domains[var.index()].min
    }

    #[inline]
    pub fn max(&self, var: Var) -> i64 {
        self.domains[var.index()].max
    }

    #[inline]
    pub fn is_narrow(&self, var: Var) -> bool {
        -WIDE < self.min(var) && self.max(var) < WIDE
    }

    #[inline]
    fn exact(&self, var: Var) -> Option<&Sparse> {
        if self.domains[var.index()].form == Form::Sparse {
            self.variables[var.index()].sparse.as_deref()
        } else {
            None
        }
    }

    #[inline]
    pub fn low(&self, var: Var) -> Value {
        self.exact(var).map_or(Value::Word(self.min(var)), |sparse| sparse.ends.low.clone())
    }

    #[inline]
    pub fn high(&self, var: Var) -> Value {
        self.exact(var).map_or(Value::Word(self.max(var)), |sparse| sparse.ends.high.clone())
    }

    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        let domain = &self.domains[var.index()];
        domain.min == domain.max && domain.bits == 1
    }

    /// The value of a variable that is fixed and narrow.
    #[inline]
    pub fn word(&self, var: Var) -> Option<i64> {
        let domain = &self.domains[var.index()];
        (domain.min == domain.max && domain.form == Form::Small).then_some(domain.min)
    }

    #[inline]
    pub fn value(&self, var: Var) -> Option<Value> {
        self.is_fixed(var).then(|| self.low(var))
    }

    /// The number of values, or the largest word if there are more.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        let domain = &self.domains[var.index()];
        match domain.form {
            Form::Small => domain.bits.count_ones().into(),
            Form::Interval => (domain.max - domain.min + 1) as u64,
            Form::Bitmap | Form::Sparse => domain.bits,
            Form::Listed => domain.bits & MAX_LISTED,
        }
    }

    pub fn exact_size(&self, var: Var) -> Value {
        self.exact(var).map_or_else(|| Value::Word(self.size(var) as i64), |sparse| sparse.ends.size())
    }

    /// The work of computing with its bounds, beyond that for words.
    pub(crate) fn weight(&self, var: Var) -> usize {
        self.exact(var).map_or(0, |sparse| sparse.ends.low.heap_bytes() + sparse.ends.high.heap_bytes())
    }

    /// The values of a small variable, from its minimum on.
    #[inline]
    pub(crate) fn bits(&self, var: Var) -> u64 {
        debug_assert!(self.is_small(var));
        self.domains[var.index()].bits
    }

    /// Which of the 64 values from `base` on are in the domain.
    #[inline]
    pub fn window(&self, var: Var, base: i64) -> u64 {
        let domain = &self.domains[var.index()];
        if domain.form == Form::Small {
            shifted_left(domain.bits, domain.min - base)
        } else {
            self.large_window(var, base)
        }
    }

    fn large_window(&self, var: Var, base: i64) -> u64 {
        let between = |min: i64, max: i64| low_bits(max - base + 1) & !low_bits(min - base);
        let domain = &self.domains[var.index()];
        match self.exact(var) {
            Some(sparse) => {
                let Some(first) = sparse.first_from(&base.into()) else { return 0 };
                let inside = sparse.ranges(first, self.high(var)).take_while(|(low, _)| clamp(low) < base + 64);
                inside.fold(0, |bits, (low, high)| bits | between(clamp(&low), clamp(&high)))
            }
            None if domain.form == Form::Interval => between(domain.min, domain.max),
            None => self.bitmap_window(var, base),
        }
    }

    #[inline]
    pub fn contains(&self, var: Var, value: i64) -> bool {
        let domain = &self.domains[var.index()];
        (domain.min..=domain.max).contains(&value)
            && match domain.form {
                Form::Small => domain.bits >> (value - domain.min) & 1 == 1,
                Form::Interval => true,
                _ => self.large_contains(var, value),
            }
    }

    fn large_contains(&self, var: Var, value: i64) -> bool {
        self.exact(var).map_or_else(|| self.bitmap_contains(var, value), |sparse| sparse.contains(&value.into()))
    }

    #[inline]
    pub fn has(&self, var: Var, value: &Value) -> bool {
        narrow(value).map_or_else(
            || self.exact(var).is_some_and(|sparse| sparse.contains(value)),
            |word| self.contains(var, word),
        )
    }

    /// The least value that is not below `from`, for a narrow variable.
    #[inline]
    pub fn first_from(&self, var: Var, from: i64) -> Option<i64> {
        let (domain, from) = (&self.domains[var.index()], from.max(self.min(var)));
        match domain.form {
            _ if from > domain.max => None,
            Form::Small => Some(from + i64::from((domain.bits >> (from - domain.min)).trailing_zeros())),
            Form::Interval => Some(from),
            Form::Bitmap | Form::Listed => Some(self.bitmap_first_from(var, from)),
            Form::Sparse => self.sparse(var).first_from(&from.into()).as_ref().map(clamp),
        }
    }

    /// Whether 64 values from its minimum on cover a domain.
    #[inline]
    pub(crate) fn is_small(&self, var: Var) -> bool {
        self.domains[var.index()].form == Form::Small
    }

    /// The values of a narrow variable, in ascending order.
    #[inline]
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        let starts = std::iter::successors(Some(self.min(var)), move |base| self.first_from(var, base + 64));
        starts.flat_map(move |base| ones(self.window(var, base)).map(move |position| base + position as i64))
    }

    /// The first and last values of each run without holes, for a narrow variable.
    pub(crate) fn runs(&self, var: Var) -> impl Iterator<Item = (i64, i64)> {
        let run_from = move |from: i64| self.first_from(var, from).map(|first| (first, self.end_of_run(var, first)));
        std::iter::successors(run_from(self.min(var)), move |&(_, last)| run_from(last + 1))
    }

    fn end_of_run(&self, var: Var, mut value: i64) -> i64 {
        match self.exact(var) {
            Some(sparse) => sparse.ranges(value.into(), self.high(var)).next().map_or(value, |(_, last)| clamp(&last)),
            None if self.is_interval(var) => self.max(var),
            None => {
                while self.window(var, value) == !0 {
                    value += 64;
                }
                value + i64::from(self.window(var, value).trailing_ones()) - 1
            }
        }
    }

    pub fn set(&self, var: Var) -> Set {
        let set: Set = match self.exact(var) {
            _ if self.is_interval(var) => Set::range(self.low(var), self.high(var)),
            Some(sparse) => sparse.ranges(self.low(var), self.high(var)).collect(),
            None if self.domains[var.index()].form == Form::Listed => Set::of_ascending(self.bitmap_values(var)),
            None => self.runs(var).map(|(first, last)| (first.into(), last.into())).collect(),
        };
        self.add_work(set.ranges().len());
        set
    }

    /// Whether the domain has no holes.
    pub fn is_interval(&self, var: Var) -> bool {
        self.exact(var)
            .map_or_else(|| self.size(var) == (self.max(var) - self.min(var) + 1) as u64, |sparse| !sparse.has_holes())
    }

    /// Whether the domain has a value in a range.
    pub fn meets(&self, var: Var, low: &Value, high: &Value) -> bool {
        match self.exact(var) {
            Some(sparse) => sparse.first_from(low).is_some_and(|first| first <= *high),
            None => self.first_from(var, clamp(low)).is_some_and(|first| first <= clamp(high)),
        }
    }

    pub fn intersects(&self, var: Var, other: Var) -> bool {
        match () {
            () if self.max(var) < self.min(other) || self.max(other) < self.min(var) => false,
            () if self.is_small(var) => self.domains[var.index()].bits & self.window(other, self.min(var)) != 0,
            () if self.is_small(other) => self.intersects(other, var),
            () if self.is_interval(other) => self.meets(var, &self.low(other), &self.high(other)),
            () if self.is_interval(var) => self.intersects(other, var),
            () => !self.set(var).intersection(&self.set(other)).is_empty(),
        }
    }

    #[inline]
    pub fn set_min(&mut self, var: Var, min: i64) -> Outcome {
        if min <= self.min(var) { Ok(()) } else { self.clip(var, min, self.max(var)) }
    }

    #[inline]
    pub fn set_max(&mut self, var: Var, max: i64) -> Outcome {
        if max >= self.max(var) { Ok(()) } else { self.clip(var, self.min(var), max) }
    }

    #[inline]
    pub fn set_bounds(&mut self, var: Var, min: i64, max: i64) -> Outcome {
        let old = &self.domains[var.index()];
        if min <= old.min && max >= old.max { Ok(()) } else { self.clip(var, min.max(old.min), max.min(old.max)) }
    }

    #[inline]
    pub fn assign(&mut self, var: Var, value: i64) -> Outcome {
        require(self.contains(var, value))?;
        if self.min(var) != self.max(var) {
            self.commit(var, Domain::small(value, 1));
        }
        Ok(())
    }

    /// The new bounds are within the old ones, and one of them is tighter.
    fn clip(&mut self, var: Var, min: i64, max: i64) -> Outcome {
        require(min <= max)?;
        let old = self.domains[var.index()];
        match old.form {
            Form::Small => return self.commit_bits(var, min, old.bits >> (min - old.min) & low_bits(max - min + 1)),
            Form::Interval if (max - min) as u64 >= HUGE && !self.is_patient(var, 1) => {
                self.replace(var, Domain::between(min, max));
            }
            Form::Interval => self.commit(var, Domain::between(min, max)),
            Form::Bitmap | Form::Listed => return self.clip_bitmap(var, min, max),
            Form::Sparse => {
                let bound = |new: i64, old: i64, open: Value| if new == old { open } else { new.into() };
                return self.clip_sparse(var, &bound(min, old.min, Value::Inf), &bound(max, old.max, Value::Sup));
            }
        }
        Ok(())
    }

    #[inline]
    fn commit_bits(&mut self, var: Var, base: i64, bits: u64) -> Outcome {
        require(bits != 0)?;
        self.commit(var, Domain::small(base, bits));
        Ok(())
    }

    #[inline]
    pub fn remove(&mut self, var: Var, value: i64) -> Outcome {
        let domain = &self.domains[var.index()];
        match domain.form {
            _ if value < domain.min || value > domain.max => Ok(()),
            Form::Small if domain.bits >> (value - domain.min) & 1 == 0 => Ok(()),
            Form::Small => self.commit_bits(var, domain.min, domain.bits ^ 1 << (value - domain.min)),
            _ => self.remove_from_large(var, value),
        }
    }

    /// On a small domain this is one change, with no branch for each value.
    #[inline]
    pub(crate) fn remove_each(&mut self, var: Var, mut values: impl Iterator<Item = i64>) -> Outcome {
        let Domain { min, form: Form::Small, .. } = self.domains[var.index()] else {
            return values.try_for_each(|value| self.remove(var, value));
        };
        let bit = |value: i64| u64::from((value.wrapping_sub(min) as u64) < 64) << (value.wrapping_sub(min) & 63);
        self.keep_bits(var, !values.fold(0, |unwanted, value| unwanted | bit(value)))
    }

    fn remove_from_large(&mut self, var: Var, value: i64) -> Outcome {
        let Domain { min, max, form, .. } = self.domains[var.index()];
        match form {
            Form::Bitmap | Form::Listed => return self.remove_from_bitmap(var, value),
            Form::Interval if value == min => return self.clip(var, min + 1, max),
            Form::Interval if value == max => return self.clip(var, min, max - 1),
            Form::Interval if max - min < MAX_BITMAP_SPAN => {
                self.start_bitmap(var, min, max, [(min, value - 1), (value + 1, max)].into_iter());
            }
            Form::Sparse if !self.contains(var, value) => {}
            Form::Sparse => return self.cut_sparse(var, &value.into(), &value.into()),
            _ => {
                let (below, above) = ((min.into(), (value - 1).into()), ((value + 1).into(), max.into()));
                self.start_sparse(var, &Set::from_iter([below, above]));
            }
        }
        Ok(())
    }

    /// Keeps only some of the [`Store::bits`] of a small variable.
    #[inline]
    pub(crate) fn keep_bits(&mut self, var: Var, bits: u64) -> Outcome {
        let old = self.bits(var);
        if old & !bits == 0 { Ok(()) } else { self.commit_bits(var, self.min(var), old & bits) }
    }

    /// Keeps only values that are among the bits of a window.
    #[inline]
    pub fn keep_window(&mut self, var: Var, base: i64, bits: u64) -> Outcome {
        let kept = self.window(var, base) & bits;
        let domain = &self.domains[var.index()];
        let is_same = domain.form == Form::Small && kept != 0 && shifted_left(kept, base - domain.min) == domain.bits;
        if is_same { Ok(()) } else { self.commit_bits(var, base, kept) }
    }

    #[inline]
    pub fn confine(&mut self, var: Var, low: &Value, high: &Value) -> Outcome {
        match self.exact(var) {
            None => self.set_bounds(var, clamp(low), clamp(high)),
            Some(_) => self.clip_sparse(var, low, high),
        }
    }

    pub fn fix(&mut self, var: Var, value: &Value) -> Outcome {
        match narrow(value) {
            Some(word) => self.assign(var, word),
            None => self.confine(var, value, value),
        }
    }

    #[inline]
    pub fn exclude(&mut self, var: Var, value: &Value) -> Outcome {
        match narrow(value) {
            Some(word) => self.remove(var, word),
            None if self.has(var, value) => self.cut_sparse(var, value, value),
            None => Ok(()),
        }
    }
}
