//! One tour through all nodes (Francis and Stuckey, 2014). A path may not close early, because of its arcs; and a set
//! of nodes may not be cut off, because of the arcs that would leave it.

use super::{Builder, Built};
use crate::bound::{Bound, View};
use crate::network::{Outcome, Priority, Propagator, Trail};
use crate::relaxation::Arcs;

struct NoSubtour {
    successors: Vec<View>,
    arcs: Arcs,
}

/// Every node can be reached from the first.
struct Reachable(Arcs);

impl Builder<'_> {
    /// The successors count from 1.
    pub(super) fn post_circuit(&mut self, successors: &[View]) -> Built {
        let count = successors.len();
        let (mut leaving, mut entering) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for (node, &view) in successors.iter().enumerate() {
            self.restrict(view, &[(1, count as i64)]);
            if count > 1 {
                self.network.exclude(view, [(node as i64 + 1, node as i64 + 1)]);
            }
            if self.network.is_refuted {
                return Ok(());
            }
            for (next, chosen) in self.network.encode(view)? {
                leaving[node].push((next as usize - 1, chosen));
                entering[next as usize - 1].push((node, chosen));
            }
            self.poll()?;
        }
        let successors: Vec<View> = successors.iter().map(|&view| view + -1).collect();
        self.post_all_different(&successors)?;
        let all: Vec<Bound> = leaving.iter().flatten().map(|&(_, chosen)| chosen).collect();
        let sides = all.iter().map(|chosen| chosen.side());
        self.network.add_propagator(NoSubtour { successors, arcs: leaving.clone() }, Priority::Costly, sides);
        self.rows.circuits.push(leaving.clone());
        for arcs in [leaving, entering].into_iter().filter(|_| count > 0) {
            self.network.add_propagator(Reachable(arcs), Priority::Optional, all.iter().map(|chosen| -chosen.side()));
        }
        Ok(())
    }
}

impl NoSubtour {
    fn arc(&self, from: usize, to: usize) -> Bound {
        let arcs = &self.arcs[from];
        arcs.binary_search_by_key(&to, |&(next, _)| next).map_or(Bound::FALSE, |position| arcs[position].1)
    }
}

impl Propagator for NoSubtour {
    fn propagate(&mut self, trail: &mut Trail) -> Outcome {
        let count = self.successors.len();
        trail.work += 8 * count as u64;
        let next: Vec<_> = self.successors.iter().map(|&view| trail.value(view).map(|node| node as usize)).collect();
        let (mut has_predecessor, mut is_visited) = (vec![false; count], vec![false; count]);
        next.iter().flatten().for_each(|&node| has_predecessor[node] = true);
        let mut path = Vec::new();
        // The nodes that no path has visited are on cycles.
        for start in (0..count).filter(|&node| !has_predecessor[node]).chain(0..count) {
            if std::mem::replace(&mut is_visited[start], true) {
                continue;
            }
            let mut end = start;
            path.clear();
            while let Some(node) = next[end].filter(|&node| !std::mem::replace(&mut is_visited[node], true)) {
                path.push(self.arc(end, node));
                end = node;
            }
            if path.len() + 1 < count {
                trail.set_because(!self.arc(end, start), path.iter().copied())?;
            }
        }
        Ok(())
    }
}

impl Propagator for Reachable {
    fn propagate(&mut self, trail: &mut Trail) -> Outcome {
        let (mut is_reached, mut reached, mut next) = (vec![false; self.0.len()], vec![0], 0);
        is_reached[0] = true;
        while let Some(&node) = reached.get(next) {
            if reached.len() == self.0.len() {
                return Ok(());
            }
            next += 1;
            trail.work += 4 + self.0[node].len() as u64;
            for &(other, chosen) in &self.0[node] {
                if !trail.is_false(chosen) && !std::mem::replace(&mut is_reached[other], true) {
                    reached.push(other);
                }
            }
        }
        let arcs = reached.iter().flat_map(|&node| &self.0[node]);
        trail.fail_because(arcs.filter(|&&(other, _)| !is_reached[other]).map(|&(_, chosen)| !chosen))
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::Constraint;

    #[test]
    fn circuits() {
        check(|m| {
            let successors = (0..m.random.usize(..=6)).map(|_| m.var_within(1, 6)).collect();
            m.post(Constraint::Circuit { successors });
        });
    }

    #[test]
    fn any_variables() {
        check(|m| {
            let successors = m.list(|m| m.var());
            m.post(Constraint::Circuit { successors });
        });
    }
}
