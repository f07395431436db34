//! Difference constraints, `to ≥ from + distance`, each under a condition. Schedules consist of little else.

use super::trail::{Outcome, ROOT, Reason, Trail};
use super::{Inequality, Network, Reaction};
use crate::bound::{Bound, Side, View};

#[derive(Clone, Copy)]
struct Edge {
    id: u32,
    to: Side,
    distance: i64,
    condition: Bound,
}

#[derive(Default)]
pub struct Edges {
    /// Each with the side that it leaves. A constraint is two edges, as it also bounds `from` from above.
    all: Vec<(Side, Edge)>,
    /// By side.
    leaving: Vec<Vec<Edge>>,
}

impl Edges {
    pub fn new_variable(&mut self) {
        self.leaving.extend([Vec::new(), Vec::new()]);
    }

    pub fn has_conditions(&self, side: Side) -> bool {
        self.leaving[side.index()].iter().any(|edge| edge.condition != Bound::TRUE)
    }

    /// The latest bound of a side is new.
    #[inline]
    pub fn follow(&self, trail: &mut Trail, from: Side) -> Outcome {
        let edges = &self.leaving[from.index()];
        trail.work += edges.len() as u64;
        let (min, parent) = (trail.min(from), trail.latest(from));
        edges.iter().try_for_each(|edge| self.relax(trail, edge, min, parent))
    }

    /// The condition of a constraint has come true.
    #[inline]
    pub fn enable(&self, trail: &mut Trail, first_edge: u32) -> Outcome {
        self.all[first_edge as usize..][..2]
            .iter()
            .try_for_each(|(from, edge)| self.relax(trail, edge, trail.min(*from), trail.latest(*from)))
    }

    #[inline(always)]
    fn relax(&self, trail: &mut Trail, edge: &Edge, min: i64, parent: u32) -> Outcome {
        let reached = min + edge.distance;
        if reached <= trail.min(edge.to) {
            Ok(())
        } else if trail.is_true(edge.condition) {
            self.refuse_cycle(trail, edge, parent)?;
            trail.tighten(edge.to.at_least(reached), Reason::Edge { edge: edge.id, parent })
        } else if reached > trail.max(edge.to) {
            trail.set(!edge.condition, Reason::Blocked { edge: edge.id })
        } else {
            Ok(())
        }
    }

    /// A bound that raises itself would creep round its cycle until the domain is used up.
    #[inline]
    fn refuse_cycle(&self, trail: &mut Trail, closing: &Edge, parent: u32) -> Outcome {
        let origin = trail.latest(closing.to);
        if origin == ROOT || (origin as usize) < trail.level_start() {
            return Ok(());
        }
        let step = |&(_, event): &(u32, u32)| match trail.events.get(event as usize)?.reason {
            Reason::Edge { edge, parent } if event > origin => Some((edge, parent)),
            _ => None,
        };
        let path = || std::iter::successors(Some((closing.id, parent)), step);
        if path().last().is_none_or(|(_, event)| event != origin) {
            return Ok(());
        }
        let conditions: Vec<Bound> = path().map(|(edge, _)| self.all[edge as usize].1.condition).collect();
        trail.fail_because(conditions)
    }

    pub fn inequality(&self, edge: u32) -> Inequality {
        let (from, Edge { to, distance, condition, .. }) = self.all[edge as usize];
        Inequality { terms: vec![(1, from), (1, -to)], limit: -distance, conditions: vec![condition] }
    }

    #[inline]
    pub fn explain(&self, edge: u32, needed: Bound, reason: &mut Vec<Bound>) {
        let (from, edge) = self.all[edge as usize];
        reason.extend([from.at_least(needed.value() - edge.distance), edge.condition]);
    }

    #[inline]
    pub fn explain_blocked(&self, trail: &Trail, edge: u32, position: u32, reason: &mut Vec<Bound>) {
        let (from, edge) = self.all[edge as usize];
        let max = -trail.min_before(-edge.to, position);
        let min = (max + 1 - edge.distance).max(trail.root_min(from));
        reason.extend([from.at_least(min), edge.to.at_most(min + edge.distance - 1)]);
    }
}

impl Network {
    /// The condition and the variables of each difference constraint that is open, and says that one comes after the other.
    pub fn orders(&self) -> Vec<(Bound, [usize; 2])> {
        let is_order = |(from, edge): &&(Side, Edge)| {
            !from.is_negated() && !edge.to.is_negated() && edge.distance > 1 && self.trail.is_open(edge.condition)
        };
        let orders = self.edges.all.iter().filter(is_order);
        orders.map(|(from, edge)| (edge.condition, [from.variable(), edge.to.variable()])).collect()
    }

    /// If the condition is true, `earlier ≤ later`. They are views of different variables.
    pub fn add_edge(&mut self, condition: Bound, earlier: View, later: View) {
        let (first_edge, distance) = (self.edges.all.len() as u32, earlier.offset - later.offset);
        for (id, (from, to)) in (first_edge..).zip([(earlier.side, later.side), (-later.side, -earlier.side)]) {
            let edge = Edge { id, to, distance, condition };
            self.edges.all.push((from, edge));
            self.edges.leaving[from.index()].push(edge);
        }
        if !self.trail.is_true(condition) {
            self.react(condition.side(), Reaction::Enable { condition, first_edge });
        }
        self.built_bytes += 6 * size_of::<Edge>();
        self.is_refuted |= self.edges.enable(&mut self.trail, first_edge).is_err();
    }
}
