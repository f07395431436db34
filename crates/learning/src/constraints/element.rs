//! A result that is one of several items: the one at an index, or the greatest.

use super::{Builder, Built};
use crate::bound::{Bound, View};
use crate::network::{Outcome, Priority, Propagator, Trail};
use ponens_model::Relation;

/// The result is at most one of the items whose truth value is not false.
struct AtMostOneOf {
    items: Vec<(Bound, View)>,
    result: View,
}

impl Builder<'_> {
    /// The index counts from 1.
    pub(super) fn post_element(&mut self, index: View, items: &[View], result: View) -> Built {
        self.restrict(index, &[(1, items.len() as i64)]);
        if self.network.is_refuted {
            return Ok(());
        }
        let positions = self.network.encode(index)?;
        let item_at = |position: i64| items[position as usize - 1];
        let row = |&(position, _): &(i64, Bound)| Some(vec![position, self.network.trail.value(item_at(position))?]);
        if let Some(rows) = positions.iter().map(row).collect() {
            return self.post_table(&[index, result], rows);
        }
        let mut choices: Vec<_> = positions.iter().map(|&(position, chosen)| (chosen, item_at(position))).collect();
        for &(chosen, item) in &choices {
            self.relate(chosen, &[(1, item), (-1, result)], Relation::Equal)?;
            self.poll()?;
        }
        self.post_at_most_one_of(choices.clone(), result);
        choices.iter_mut().for_each(|(_, item)| *item = -*item);
        self.post_at_most_one_of(choices, -result);
        Ok(())
    }

    pub(super) fn post_maximum(&mut self, items: &[View], result: View) -> Built {
        items.iter().try_for_each(|&item| self.relate(Bound::TRUE, &[(1, item), (-1, result)], Relation::AtMost))?;
        self.post_at_most_one_of(items.iter().map(|&item| (Bound::TRUE, item)).collect(), result);
        Ok(())
    }

    fn post_at_most_one_of(&mut self, items: Vec<(Bound, View)>, result: View) {
        let sides: Vec<_> = items.iter().flat_map(|(chosen, item)| [-chosen.side(), -item.side]).collect();
        self.network.add_propagator(
            AtMostOneOf { items, result },
            Priority::Cheap,
            sides.into_iter().chain([result.side]),
        );
    }
}

impl AtMostOneOf {
    /// Why the result can be no item above `most`, apart from the one that is skipped.
    fn limits(&self, trail: &Trail, most: i64, skipped: Option<usize>) -> Vec<Bound> {
        let others = self.items.iter().enumerate().filter(|&(index, _)| Some(index) != skipped);
        let limit = |&(chosen, item): &(Bound, View)| {
            let is_never_above = trail.root_min(-item.side) - item.offset >= -most;
            if trail.is_false(chosen) && !is_never_above { !chosen } else { item.at_most(most) }
        };
        others.map(|(_, choice)| limit(choice)).collect()
    }
}

impl Propagator for AtMostOneOf {
    fn propagate(&mut self, trail: &mut Trail) -> Outcome {
        trail.work += 4 + self.items.len() as u64;
        let least = trail.min(self.result);
        let (mut most, mut reaching, mut last) = (least - 1, 0, 0);
        for (index, &(chosen, item)) in self.items.iter().enumerate() {
            if !trail.is_false(chosen) && trail.max(item) >= least {
                (most, reaching, last) = (most.max(trail.max(item)), reaching + 1, index);
            }
        }
        if most < trail.max(self.result) {
            trail.set_because(self.result.at_most(most), self.limits(trail, most, None))?;
        }
        if reaching == 1 && trail.min(self.items[last].1) < least {
            let reason = self.limits(trail, least - 1, Some(last)).into_iter().chain([self.result.at_least(least)]);
            trail.set_because(self.items[last].1.at_least(least), reason)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::Constraint;

    #[test]
    fn elements() {
        check(|m| {
            let are_known = m.sign() > 0;
            let items = m.list(|m| if are_known { m.constant() } else { m.var() });
            let element = Constraint::Element { index: m.var(), items, result: m.var() };
            m.post(element);
        });
    }
}
