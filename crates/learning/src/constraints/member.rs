//! Membership in a set.

use super::{Builder, Built, clamped};
use crate::bound::{Bound, View};
use ponens_model::{Set, Truth, Var};

/// A range with at most so many values is ruled out value by value, and not only at its ends.
const MAX_LISTED_RANGE: i64 = 16;

impl Builder<'_> {
    pub(super) fn post_member(&mut self, var: Var, set: &Set, control: Option<Truth>) -> Built {
        let view = self.view(var)?;
        let within = Set::range(self.min(view).into(), self.max(view).into());
        let ranges_of = |set: &Set| -> Vec<(i64, i64)> {
            set.intersection(&within).ranges().iter().map(|(low, high)| (clamped(low), clamped(high))).collect()
        };
        let (inside, outside) = (ranges_of(set), ranges_of(&set.complement()));
        let bound = match (&inside[..], &outside[..]) {
            _ if control.is_none() => {
                self.restrict(view, &inside);
                return Ok(());
            }
            ([], _) | (_, []) => Bound::TRUE.when(outside.is_empty()),
            (&[(first, last)], _) if first == last => self.network.is(view, first)?,
            (_, &[(first, last)]) if first == last => !self.network.is(view, first)?,
            (&[(first, _)], &[(other, _)]) => view.at_least(first.max(other)).when(first > other),
            _ => {
                let flag = self.network.new_flag()?;
                self.avoid(flag, view, &outside)?;
                self.avoid(!flag, view, &inside)?;
                flag
            }
        };
        self.define(control, bound)
    }

    /// If the condition is true, the view is in none of the ranges.
    fn avoid(&mut self, condition: Bound, view: View, ranges: &[(i64, i64)]) -> Built {
        for &(first, last) in ranges {
            self.network.add_clause([!condition, view.at_most(first - 1), view.at_least(last + 1)]);
            if last - first < MAX_LISTED_RANGE && self.can_afford(last - first + 1) {
                for value in first..=last {
                    let chosen = self.network.is(view, value)?;
                    self.network.add_clause([!condition, !chosen]);
                }
            }
        }
        Ok(())
    }

    /// The view is in one of the ranges, which ascend.
    pub(super) fn restrict(&mut self, view: View, ranges: &[(i64, i64)]) {
        self.network.add_clause(ranges.first().map(|&(first, _)| view.at_least(first)));
        self.network.add_clause(ranges.last().map(|&(_, last)| view.at_most(last)));
        let gaps = ranges.windows(2).map(|pair| (pair[0].1 + 1, pair[1].0 - 1));
        self.network.exclude(view, gaps.filter(|(first, last)| first <= last));
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::Constraint;

    #[test]
    fn members() {
        check(|m| {
            for _ in 0..2 {
                let set = if m.sign() > 0 { m.set() } else { m.set().complement() };
                let member = Constraint::Member { var: m.var(), set, control: m.control() };
                m.post(member);
            }
        });
    }
}
