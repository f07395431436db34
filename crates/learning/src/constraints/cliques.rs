//! Finding machines in a schedule that is written as pairs of "this ends before that starts, or the other way round".
//! Tasks that all exclude each other get the check of their total length, which no number of pairs can make up for.

use super::cumulative::Task;
use super::{Builder, Built};
use crate::bound::{Bound, Side, View};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// The search for cliques ends after looking at so many pairs.
const MAX_LOOKS: usize = 10_000_000;

#[derive(Default)]
pub struct Exclusions {
    /// For two starts that may not overlap: how long after the first the second comes, if it comes later.
    distances: BTreeMap<(Side, Side), i64>,
    /// The orders that have been noted, by their conditions.
    orders: FxHashMap<Bound, ((Side, Side), i64)>,
}

impl Exclusions {
    /// `first + distance ≤ second` if the condition is true.
    pub fn note(&mut self, condition: Bound, first: Side, distance: i64, second: Side) {
        let (first, second) = if first.is_negated() { (-second, -first) } else { (first, second) };
        if distance > 0 && first.is_negated() == second.is_negated() {
            self.orders.insert(condition, ((first, second), distance));
            if let Some(&opposite) = self.orders.get(&!condition).filter(|(pair, _)| *pair == (second, first)) {
                self.distances.extend([((first, second), distance), opposite]);
            }
        }
    }

    fn exclude(&self, a: Side, b: Side) -> bool {
        self.distances.contains_key(&(a, b))
    }
}

impl Builder<'_> {
    /// Covers the pairs with cliques, each grown greedily from a pair that no earlier one has.
    pub(super) fn check_cliques(&mut self) -> Built {
        let exclusions = std::mem::take(&mut self.exclusions);
        let (mut covered, mut looks) = (FxHashSet::default(), 0);
        for &(first, second) in exclusions.distances.keys() {
            if covered.contains(&(first, second)) || looks > MAX_LOOKS {
                continue;
            }
            let mut clique = vec![first, second];
            for (&(_, other), _) in
                exclusions.distances.range((first, Side::ZERO)..).take_while(|((from, _), _)| *from == first)
            {
                looks += clique.len();
                if clique.iter().all(|&member| exclusions.exclude(member, other)) {
                    clique.push(other);
                }
            }
            covered.extend(clique.iter().flat_map(|&a| clique.iter().map(move |&b| (a, b))));
            let task = |&start: &Side| {
                let duration = clique.iter().filter_map(|&other| exclusions.distances.get(&(start, other))).min()?;
                Some(Task { start: start.into(), duration: View::constant(*duration), height: View::constant(1) })
            };
            self.check_energy(&clique.iter().filter_map(task).collect::<Vec<_>>(), View::constant(1));
            self.network.trail.work += 16 * clique.len().pow(2) as u64;
            self.poll()?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::{Constraint, Relation, Sum, Value};

    #[test]
    fn pairs_of_orders() {
        check(|m| {
            let starts = [(); 3].map(|()| m.var_within(0, 2));
            for (a, b) in [(0, 1), (1, 2), (2, 0), (1, 0)] {
                let truths = [m.new_truth(), m.new_truth()];
                for ((first, second), truth) in [(a, b), (b, a)].into_iter().zip(truths) {
                    let sum = Sum::from(Value::Word(m.random.i64(0..=2)))
                        .plus(1, &starts[first].into())
                        .plus(-1, &starts[second].into());
                    m.post(Constraint::Linear { sum, relation: Relation::AtMost, control: Some(truth) });
                }
                let sum = Sum::from(!truths[0]).plus(-1, &truths[1].into());
                m.post(Constraint::Linear { sum, relation: Relation::AtMost, control: None });
            }
        });
    }
}
