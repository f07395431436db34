//! Domains that have a bit for each value that they started with. Those values are consecutive, or are in a list.
//!
//! Moving a bound leaves the bits alone, so beyond the bounds they are stale.

use crate::domain::{Domain, Form, low_bits, ones, shifted_left};
use crate::ledger::Charge;
use crate::store::{Change, Variable};
use crate::{Outcome, Store, Var, require};
use smallvec::SmallVec;

/// A listed domain keeps its size and the positions of its bounds in one word, each in so many bits.
const FIELD_BITS: u32 = 21;
pub(crate) const MAX_LISTED: u64 = (1 << FIELD_BITS) - 1;

#[derive(Default)]
pub(crate) struct Bitmap {
    pub words: Vec<u64>,
    /// The value of each bit, in ascending order. If this is empty, they count up from `base`.
    listed: Box<[i64]>,
    base: i64,
    _charge: Option<Charge>,
}

/// The positions of a domain's bounds in its bitmap, and its number of values.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    last: usize,
    size: u64,
}

/// The number of positions below `end` that pass a test, where those come first. The cost grows with that number.
#[inline]
pub(crate) fn gallop(end: usize, passes: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, 0);
    while high < end && passes(high) {
        (low, high) = (high + 1, 2 * high + 1);
    }
    high = high.min(end);
    while low < high {
        let middle = low.midpoint(high);
        if passes(middle) { low = middle + 1 } else { high = middle }
    }
    low
}

impl Bitmap {
    #[inline]
    fn span(&self, domain: &Domain) -> Span {
        if domain.form == Form::Listed {
            let field = |number: u32| domain.bits >> (number * FIELD_BITS) & MAX_LISTED;
            Span { size: field(0), first: field(1) as usize, last: field(2) as usize }
        } else {
            Span {
                size: domain.bits,
                first: (domain.min - self.base) as usize,
                last: (domain.max - self.base) as usize,
            }
        }
    }

    /// The domain in the best form.
    #[inline]
    fn domain(&self, Span { first, last, size }: Span) -> Domain {
        let (min, max) = (self.value(first), self.value(last));
        if max - min < 64 {
            Domain::small(min, self.window(first, last, min))
        } else if self.listed.is_empty() {
            Domain::new(min, max, size, Form::Bitmap)
        } else {
            Domain::new(min, max, size | (first as u64) << FIELD_BITS | (last as u64) << (2 * FIELD_BITS), Form::Listed)
        }
    }

    #[inline]
    fn value(&self, position: usize) -> i64 {
        self.listed.get(position).copied().unwrap_or(self.base + position as i64)
    }

    /// The first position whose value is not below one that is within the span.
    #[inline]
    fn position(&self, span: Span, value: i64) -> usize {
        if self.listed.is_empty() {
            (value - self.base) as usize
        } else {
            span.first + self.listed[span.first..span.last].partition_point(|&listed| listed < value)
        }
    }

    #[inline]
    fn is_set(&self, position: usize) -> bool {
        self.words[position / 64] >> (position % 64) & 1 == 1
    }

    /// The first set bit from a position on. There is one.
    #[inline]
    fn next_set(&self, mut position: usize) -> usize {
        loop {
            match self.words[position / 64] >> (position % 64) {
                0 => position = (position | 63) + 1,
                bits => return position + bits.trailing_zeros() as usize,
            }
        }
    }

    /// The last set bit up to a position. There is one.
    #[inline]
    fn previous_set(&self, mut position: usize) -> usize {
        loop {
            match self.words[position / 64] << (63 - position % 64) {
                0 => position = (position & !63) - 1,
                bits => return position - bits.leading_zeros() as usize,
            }
        }
    }

    /// The words with the bits from `from` up to before `end`, and no others, each with its index.
    #[inline]
    fn words_within(&self, from: usize, end: usize) -> impl Iterator<Item = (usize, u64)> {
        let below = |position: usize, index: usize| low_bits(position as i64 - 64 * index as i64);
        (from / 64..end.div_ceil(64))
            .map(move |index| (index, self.words[index] & below(end, index) & !below(from, index)))
    }

    #[inline]
    fn count(&self, from: usize, end: usize) -> u64 {
        self.words_within(from, end).map(|(_, word)| u64::from(word.count_ones())).sum()
    }

    /// The values of the set bits from `first` to `last` that are among the 64 from `base` on. None is below `base`.
    fn window(&self, first: usize, last: usize, base: i64) -> u64 {
        if self.listed.is_empty() {
            let next = self.words.get(first / 64 + 1).map_or(0, |&word| shifted_left(word, 64 - first as i64 % 64));
            let bits = (self.words[first / 64] >> (first % 64) | next) & low_bits((last + 1 - first) as i64);
            return shifted_left(bits, self.value(first) - base);
        }
        let inside = (first..=last).take_while(|&position| self.listed[position] - base < 64);
        inside.fold(0, |bits, position| bits | u64::from(self.is_set(position)) << (self.listed[position] - base))
    }
}

impl Variable {
    #[inline]
    pub fn bitmap_mut(&mut self) -> &mut Bitmap {
        self.bitmap.as_deref_mut().expect("the domain has a bitmap")
    }
}

/// The variable's domain has a bitmap, except where that is started.
impl Store {
    #[inline]
    fn bitmap(&self, var: Var) -> (&Bitmap, Span) {
        let bitmap = self.variables[var.index()].bitmap.as_deref().expect("the domain has a bitmap");
        (bitmap, bitmap.span(&self.domains[var.index()]))
    }

    /// Gives a variable the values of some ranges, which lie from `min` to `max`, and have both.
    pub(crate) fn start_bitmap(&mut self, var: Var, min: i64, max: i64, ranges: impl Iterator<Item = (i64, i64)>) {
        let (last, mut size) = ((max - min) as usize, 0);
        let mut words = vec![0; last / 64 + 1];
        for (low, high) in ranges.map(|(low, high)| (low - min, high - min)) {
            size += (high - low + 1) as u64;
            for index in low / 64..=high / 64 {
                words[index as usize] |= low_bits(high + 1 - 64 * index) & !low_bits(low - 64 * index);
            }
        }
        self.adopt(var, Bitmap { words, base: min, ..Bitmap::default() }, Span { first: 0, last, size });
    }

    /// Gives a variable these values, which ascend. There are from one to [`MAX_LISTED`].
    pub(crate) fn start_listed(&mut self, var: Var, listed: Box<[i64]>) {
        let span = Span { first: 0, last: listed.len() - 1, size: listed.len() as u64 };
        self.adopt(var, Bitmap { words: vec![!0; listed.len().div_ceil(64)], listed, ..Bitmap::default() }, span);
    }

    /// A variable does this once on any path, so its earlier bitmap is of no use to anyone.
    fn adopt(&mut self, var: Var, mut bitmap: Bitmap, span: Span) {
        bitmap._charge = Some(
            self.ledger.charge(size_of::<Bitmap>() + size_of_val(&bitmap.words[..]) + size_of_val(&bitmap.listed[..])),
        );
        let (domain, variable) = (bitmap.domain(span), &mut self.variables[var.index()]);
        variable.bitmap = Some(Box::new(bitmap));
        variable.holes_made += 1;
        self.commit(var, domain);
    }

    pub(crate) fn bitmap_window(&self, var: Var, base: i64) -> u64 {
        if base > self.max(var) {
            return 0;
        }
        let (bitmap, span) = self.bitmap(var);
        bitmap.window(bitmap.position(span, base.max(self.min(var))), span.last, base)
    }

    /// The value is within the bounds.
    #[inline]
    pub(crate) fn bitmap_contains(&self, var: Var, value: i64) -> bool {
        let (bitmap, span) = self.bitmap(var);
        let position = bitmap.position(span, value);
        bitmap.is_set(position) && bitmap.value(position) == value
    }

    /// The least value that is not below one that is within the bounds.
    pub(crate) fn bitmap_first_from(&self, var: Var, from: i64) -> i64 {
        let (bitmap, span) = self.bitmap(var);
        bitmap.value(bitmap.next_set(bitmap.position(span, from)))
    }

    pub(crate) fn bitmap_values(&self, var: Var) -> impl Iterator<Item = i64> {
        let (bitmap, span) = self.bitmap(var);
        let words = bitmap.words_within(span.first, span.last + 1);
        words.flat_map(move |(index, word)| ones(word).map(move |bit| bitmap.value(64 * index + bit)))
    }

    /// The new bounds are within the old ones.
    pub(crate) fn clip_bitmap(&mut self, var: Var, min: i64, max: i64) -> Outcome {
        let (bitmap, old) = self.bitmap(var);
        let (from, to) = if bitmap.listed.is_empty() {
            (bitmap.position(old, min), bitmap.position(old, max))
        } else {
            let listed = &bitmap.listed[old.first..=old.last];
            let below = gallop(listed.len(), |count| listed[count] < min);
            let above = gallop(listed.len(), |count| listed[listed.len() - 1 - count] > max);
            (old.first + below, old.last - above)
        };
        let (first, last) = (bitmap.next_set(from), bitmap.previous_set(to));
        require(first <= last)?;
        let lost = |from: usize, end: usize| if from == end { 0 } else { bitmap.count(from, end) };
        let size = old.size - lost(old.first, first) - lost(last + 1, old.last + 1);
        self.commit(var, bitmap.domain(Span { first, last, size }));
        Ok(())
    }

    /// The value is within the bounds.
    pub(crate) fn remove_from_bitmap(&mut self, var: Var, value: i64) -> Outcome {
        let (bitmap, span) = self.bitmap(var);
        let position = bitmap.position(span, value);
        if !bitmap.is_set(position) || bitmap.value(position) != value {
            Ok(())
        } else if position == span.first {
            self.clip_bitmap(var, value + 1, self.max(var))
        } else if position == span.last {
            self.clip_bitmap(var, self.min(var), value - 1)
        } else {
            self.clear_bits(var, position / 64, 1 << (position % 64));
            // In both forms the size is in the lowest bits.
            let old = self.domains[var.index()];
            self.commit(var, Domain { bits: old.bits - 1, ..old });
            Ok(())
        }
    }

    /// Keeps the values that pass a test, which gets them in ascending order.
    pub(crate) fn retain_in_bitmap(&mut self, var: Var, mut keep: impl FnMut(&Store, i64) -> bool) -> Outcome {
        let (bitmap, old) = self.bitmap(var);
        let (mut unwanted, mut size) = (SmallVec::<[(usize, u64); 16]>::new(), old.size);
        for (index, word) in bitmap.words_within(old.first, old.last + 1) {
            let failing = ones(word).filter(|bit| !keep(self, bitmap.value(64 * index + bit)));
            let bits = failing.fold(0_u64, |bits, bit| bits | 1 << bit);
            if bits != 0 {
                size -= u64::from(bits.count_ones());
                unwanted.push((index, bits));
            }
        }
        require(size > 0)?;
        if size < old.size {
            unwanted.into_iter().for_each(|(index, bits)| self.clear_bits(var, index, bits));
            let (bitmap, _) = self.bitmap(var);
            let (first, last) = (bitmap.next_set(old.first), bitmap.previous_set(old.last));
            self.commit(var, bitmap.domain(Span { first, last, size }));
        }
        Ok(())
    }

    #[inline]
    fn clear_bits(&mut self, var: Var, index: usize, bits: u64) {
        let variable = &mut self.variables[var.index()];
        let word = &mut variable.bitmap_mut().words[index];
        self.changes.push(Change::Bitmap(var, index as u32, *word));
        *word &= !bits;
        variable.holes_made += 1;
    }
}
