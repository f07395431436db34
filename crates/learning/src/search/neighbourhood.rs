//! Large neighbourhood search: most of the best solution is wished to stay, and the search goes into the rest.
//!
//! In a schedule, what stays is the order of tasks and not their times, so that all can move up.

use crate::bound::{Bound, Side};
use crate::network::Network;

/// The part of the variables that is set free is within this range, and more often small.
const FREE_PARTS: (f64, f64) = (0.03, 0.6);

pub struct Neighbourhoods {
    /// Not negated. The author's variables, or else all.
    sides: Vec<Side>,
    /// The conditions of difference constraints, each with its two variables.
    orders: Vec<(Bound, [usize; 2])>,
    /// By variable: whether it is in one of those.
    is_ordered: Vec<bool>,
}

impl Neighbourhoods {
    pub fn new(network: &Network, named: impl Iterator<Item = Side>, objective: Side) -> Neighbourhoods {
        let (trail, orders) = (&network.trail, network.orders());
        let (mut is_ordered, mut is_listed) =
            (vec![false; trail.variable_count()], vec![false; trail.variable_count()]);
        orders.iter().flat_map(|&(_, ends)| ends).for_each(|variable| is_ordered[variable] = true);
        let mut variables: Vec<usize> = named.map(Side::variable).collect();
        if variables.is_empty() {
            variables.extend(0..trail.variable_count());
        }
        variables
            .retain(|&variable| variable != objective.variable() && !std::mem::replace(&mut is_listed[variable], true));
        let sides = variables.into_iter().map(Side::of).filter(|&side| trail.value(side).is_none()).collect();
        Neighbourhoods { sides, orders, is_ordered }
    }

    /// The free variables are any, or neighbours in the list, or have nearly the same values.
    pub fn wishes(&self, solution: &[i64], random: &mut fastrand::Rng) -> Vec<Bound> {
        let mut sides = self.sides.clone();
        match random.u32(..3) {
            0 => random.shuffle(&mut sides),
            1 => sides.sort_by_key(|side| side.value_in(solution)),
            _ => {}
        }
        let (least, most) = FREE_PARTS;
        let count =
            ((sides.len() as f64 * (least + (most - least) * random.f64().powi(2))) as usize + 2).min(sides.len());
        let first = random.usize(..=sides.len() - count);
        let mut is_free = vec![false; solution.len()];
        sides.drain(first..first + count).for_each(|side| is_free[side.variable()] = true);
        random.shuffle(&mut sides);
        let keeps_order = !self.orders.is_empty() && random.u32(..4) > 0;
        let mut wishes = Vec::new();
        for &(condition, ends) in self.orders.iter().filter(|_| keeps_order) {
            let holds = condition.side().value_in(solution) >= condition.value();
            wishes.extend((holds && !ends.iter().any(|&variable| is_free[variable])).then_some(condition));
        }
        for side in sides.into_iter().filter(|side| !(keeps_order && self.is_ordered[side.variable()])) {
            wishes.extend([side.at_least(side.value_in(solution)), side.at_most(side.value_in(solution))]);
        }
        wishes
    }
}
