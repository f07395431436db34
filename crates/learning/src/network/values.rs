//! Holes in domains, and truth values for `x = v`. Both are kept in step with the bounds of `x`.

use super::trail::{Event, Outcome, Reason, Trail};
use super::{Network, Reaction};
use crate::Stop;
use crate::bound::{Bound, Side, View};

/// Values that a variable can take only if `chosen` is true: one value, or a hole.
#[derive(Clone, Copy)]
struct Stretch {
    first: i64,
    last: i64,
    chosen: Bound,
}

#[derive(Default)]
pub struct Values {
    /// By variable, in ascending order.
    stretches: Vec<Vec<Stretch>>,
}

impl Values {
    pub fn new_variable(&mut self) {
        self.stretches.push(Vec::new());
    }

    /// The stretches of a side that do not end before a value, in ascending order.
    #[inline]
    fn starting_at(&self, side: Side, value: i64) -> impl Iterator<Item = Stretch> {
        let all = &self.stretches[side.variable()][..];
        let mut rest = if side.is_negated() {
            all[..all.partition_point(|stretch| stretch.first <= -value)].iter()
        } else {
            all[all.partition_point(|stretch| stretch.last < value)..].iter()
        };
        std::iter::from_fn(move || match side.is_negated() {
            true => {
                rest.next_back().map(|&Stretch { first, last, chosen }| Stretch { first: -last, last: -first, chosen })
            }
            false => rest.next().copied(),
        })
    }

    /// How many holes and values with a truth value the variable has.
    pub fn stretch_count(&self, side: Side) -> usize {
        self.stretches[side.variable()].len()
    }

    /// The truth value of `view = value`, if there is one. It is false in a hole.
    pub fn find(&self, view: View, value: i64) -> Option<Bound> {
        let value = value - view.offset;
        self.starting_at(view.side, value).next().filter(|stretch| stretch.first <= value).map(|found| found.chosen)
    }

    /// The ranges that are missing between the bounds of a view.
    fn gaps(&self, trail: &Trail, View { side, offset }: View) -> impl Iterator<Item = (i64, i64)> {
        let (min, max) = (trail.min(side), trail.max(side));
        let inside = self.starting_at(side, min).take_while(move |stretch| stretch.first <= max);
        let missing = inside.filter(|stretch| trail.is_false(stretch.chosen));
        missing.map(move |gap| (gap.first.max(min) + offset, gap.last.min(max) + offset))
    }

    /// The values that are left and have a truth value, with that.
    pub fn choices(&self, trail: &Trail, side: Side) -> impl Iterator<Item = (i64, Bound)> {
        let left = self.starting_at(side, trail.min(side)).filter(|stretch| !trail.is_false(stretch.chosen));
        left.map(|stretch| (stretch.first, stretch.chosen))
    }

    pub fn size(&self, trail: &Trail, view: View) -> i64 {
        let missing: i64 = self.gaps(trail, view).map(|(first, last)| last - first + 1).sum();
        trail.max(view) - trail.min(view) + 1 - missing
    }

    /// The ranges of values that are left, in ascending order. Some may be empty.
    pub fn ranges(&self, trail: &Trail, view: View) -> impl Iterator<Item = std::ops::Range<i64>> {
        let (mut from, end) = (trail.min(view), trail.max(view) + 1);
        self.gaps(trail, view)
            .chain([(end, end)])
            .map(move |(first, last)| std::mem::replace(&mut from, last + 1)..first)
    }

    /// A bound of a variable has moved.
    #[inline]
    pub fn follow(&self, trail: &mut Trail, Event { new, old, .. }: Event) -> Outcome {
        let side = new.side();
        for passed in self.starting_at(side, old.value()).take_while(|stretch| stretch.last < new.value()) {
            trail.work += 1;
            trail.set(!passed.chosen, Reason::Bound(side.at_least(passed.last + 1)))?;
        }
        if trail.bound(side) == new { self.skip_gaps(trail, side) } else { Ok(()) }
    }

    /// Moves a bound to the next value that is left, and notices if that is the only one.
    #[inline]
    pub fn skip_gaps(&self, trail: &mut Trail, side: Side) -> Outcome {
        let from = trail.bound(side);
        let mut value = from.value();
        for stretch in self.starting_at(side, value) {
            trail.work += 1;
            if stretch.first > value {
                break;
            } else if trail.is_false(stretch.chosen) {
                value = stretch.last + 1;
            } else if trail.value(side) == Some(value) {
                return trail.set(stretch.chosen, Reason::Fixed(side));
            } else {
                break;
            }
        }
        trail.set(side.at_least(value), Reason::Gap(from))
    }

    pub fn explain_gap(&self, from: Bound, needed: Bound, reason: &mut Vec<Bound>) {
        let skipped = self.starting_at(from.side(), from.value()).take_while(|stretch| stretch.first < needed.value());
        let mut skipped = skipped.peekable();
        reason.push(skipped.peek().map_or(from, |stretch| from.side().at_least(stretch.first)));
        reason.extend(skipped.map(|stretch| !stretch.chosen));
    }
}

/// These change the network, so no decision may be open.
impl Network {
    /// The truth value of `view = value`.
    pub fn is(&mut self, view: View, value: i64) -> Result<Bound, Stop> {
        let mut new = Vec::new();
        let chosen = self.find_or_make(view, value, &mut new)?;
        self.insert(view.side, new);
        Ok(chosen)
    }

    /// The same for different values, each with its truth value.
    pub fn is_each(&mut self, view: View, values: impl IntoIterator<Item = i64>) -> Result<Vec<(i64, Bound)>, Stop> {
        let mut new = Vec::new();
        let choices = values.into_iter().map(|value| Ok((value, self.find_or_make(view, value, &mut new)?))).collect();
        self.insert(view.side, new);
        choices
    }

    /// Each value of a view, in ascending order, with its truth value.
    pub fn encode(&mut self, view: View) -> Result<Vec<(i64, Bound)>, Stop> {
        self.is_each(view, self.values.ranges(&self.trail, view).flatten().collect::<Vec<_>>())
    }

    fn find_or_make(&mut self, view: View, value: i64, new: &mut Vec<Stretch>) -> Result<Bound, Stop> {
        let (min, max) = (self.trail.min(view), self.trail.max(view));
        match self.values.find(view, value) {
            _ if value < min || value > max => return Ok(Bound::FALSE),
            Some(chosen) => return Ok(chosen),
            None if max - min <= 1 => return Ok(if value == min { view.at_most(min) } else { view.at_least(max) }),
            None => {}
        }
        let ((side, value), chosen) = (plain(view, value), self.new_flag()?);
        new.push(Stretch { first: value, last: value, chosen });
        self.react(chosen.side(), Reaction::Chosen { side, value });
        self.react(-chosen.side(), Reaction::Dropped { side, value });
        Ok(chosen)
    }

    /// Rules out ranges of values, which do not overlap.
    pub fn exclude(&mut self, view: View, ranges: impl IntoIterator<Item = (i64, i64)>) {
        let mut holes = Vec::new();
        for (first, last) in ranges {
            if first <= self.trail.min(view) || last >= self.trail.max(view) {
                self.add_clause([view.at_most(first - 1), view.at_least(last + 1)]);
                continue;
            }
            let ((side, a), (_, b)) = (plain(view, first), plain(view, last));
            let (mut first, last) = (a.min(b), a.max(b));
            let present: Vec<_> =
                self.values.starting_at(side, first).take_while(|found| found.first <= last).collect();
            for stretch in present.into_iter().chain([Stretch { first: last + 1, last, chosen: Bound::FALSE }]) {
                holes.extend((first < stretch.first).then_some(Stretch {
                    first,
                    last: stretch.first - 1,
                    chosen: Bound::FALSE,
                }));
                self.add_clause([!stretch.chosen]);
                first = stretch.last + 1;
            }
        }
        self.insert(view.side, holes);
    }

    fn insert(&mut self, side: Side, mut new: Vec<Stretch>) {
        let Some(least) = new.iter().map(|stretch| stretch.first).min() else { return };
        if self.values.stretch_count(side) == 0 {
            self.react(side, Reaction::Values);
            self.react(-side, Reaction::Values);
        }
        self.built_bytes += 2 * size_of_val(&new[..]);
        let stretches = &mut self.values.stretches[side.variable()];
        let position = stretches.partition_point(|stretch| stretch.last < least);
        stretches.append(&mut new);
        stretches[position..].sort_by_key(|stretch| stretch.first);
        self.trail.work += (stretches.len() - position) as u64;
    }
}

/// The variable behind a view, and its value when the view has this one.
fn plain(view: View, value: i64) -> (Side, i64) {
    if view.side.is_negated() { (-view.side, view.offset - value) } else { (view.side, value - view.offset) }
}
