//! Raising the lower bound by cores (Gange, Berg, Demirović and Stuckey, 2020).
//!
//! The objective is a sum, and each term is wished to be at its least. A set of such wishes that cannot all hold is a
//! core. Its terms are replaced by a new variable for their sum, whose least value is then one more than theirs.

use crate::Stop;
use crate::bound::{Bound, Side};
use crate::constraints::merged;
use crate::network::{Network, ROOT, Reason, Trail};
use crate::relaxation::Rows;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// No sum of weighted terms is beyond this.
const MAX_REACH: i128 = 1 << 56;

pub struct Cores {
    objective: Side,
    /// These and the constant add up to the objective. The waiting ones are wished for only once the others can hold.
    terms: Vec<(i64, Side)>,
    waiting: Vec<(i64, Side)>,
    constant: i64,
    /// Lighter terms are not wished for yet.
    least_weight: i64,
    /// How far above its least value a single term is wished to be.
    stride: i64,
    /// The size of the core that is being tried again in another order, to make it smaller.
    trimmed: Option<usize>,
    /// How many cores there have been, and how many there were when the sum was last added to the network.
    count: usize,
    posted: usize,
}

/// The terms and the constant of a side, with each sum that defines a variable in place of that.
fn flatten(trail: &Trail, rows: &Rows, objective: Side) -> (Vec<(i64, Side)>, i64) {
    let mut definitions = FxHashMap::default();
    for row in rows.rows[..].iter().filter(|row| row.is_stated && row.low == row.high) {
        let span = |variable: usize| (variable == objective.variable(), trail.root_span(Side::of(variable)));
        if let Some(&(sign @ (1 | -1), variable)) = row.terms.iter().max_by_key(|&&(_, variable)| span(variable)) {
            definitions.entry(variable).or_insert((sign, row));
        }
    }
    let (mut pending, mut terms, mut constant, mut reach) = (vec![(1, objective)], Vec::new(), 0, 0);
    while let Some((weight, side)) = pending.pop() {
        let found = definitions.remove(&side.variable()).filter(|_| trail.root_span(side) > 1);
        reach += found.map_or(0, |(_, row)| i128::from(weight).abs().saturating_mul(row.reach(trail)).min(MAX_REACH));
        let Some((sign, row)) = found.filter(|_| reach < MAX_REACH) else {
            terms.push((weight, side));
            continue;
        };
        let factor = if side.is_negated() { -weight } else { weight } * sign;
        constant += factor * row.high;
        let others = row.terms.iter().filter(|&&(_, variable)| variable != side.variable());
        pending.extend(others.map(|&(weight, variable)| (-factor * weight, Side::of(variable))));
    }
    (merged(terms), constant)
}

/// The decisions that a true bound rests on, the latest first.
fn decisions_behind(network: &mut Network, bound: Bound) -> Vec<Bound> {
    let (mut needed, mut reason, mut decisions) = (BTreeMap::new(), vec![bound], Vec::new());
    loop {
        network.trail.work += 8 * reason.len() as u64;
        for (event, bound) in
            reason.drain(..).map(|bound| (network.trail.cause(bound), bound)).filter(|&(event, _)| event != ROOT)
        {
            needed.entry(event).and_modify(|known: &mut Bound| *known = bound.max(*known)).or_insert(bound);
        }
        let Some((at, bound)) = needed.pop_last() else { return decisions };
        match network.trail.events[at as usize] {
            event if matches!(event.reason, Reason::Decision) => decisions.push(event.new),
            event => network.explain(event.reason, at, bound, &mut reason),
        }
    }
}

impl Cores {
    pub fn new(trail: &Trail, rows: &Rows, objective: Side) -> Cores {
        let (terms, constant) = flatten(trail, rows, objective);
        let least_weight = terms.iter().map(|&(weight, _)| weight).max().unwrap_or(1);
        Cores {
            objective,
            terms,
            waiting: Vec::new(),
            constant,
            least_weight,
            stride: 0,
            trimmed: None,
            count: 0,
            posted: 0,
        }
    }

    pub fn is_single(&self) -> bool {
        self.terms.len() == 1 && self.count == 0
    }

    fn all_terms(&self) -> impl Iterator<Item = (i64, Side)> {
        self.terms.iter().chain(&self.waiting).copied()
    }

    /// Tells the network what the cores have shown. No decision is open.
    pub fn share(&mut self, network: &mut Network) {
        let least =
            self.constant + self.all_terms().map(|(weight, side)| weight * network.trail.min(side)).sum::<i64>();
        network.add_clause([self.objective.at_least(least)]);
        network.trail.work += self.terms.len() as u64;
        if self.count > self.posted + self.posted / 4 {
            self.posted = self.count;
            network.add_sum(
                Bound::TRUE,
                &merged(self.all_terms().chain([(1, -self.objective)]).collect()),
                -self.constant,
            );
        }
    }

    /// No decision is open.
    pub fn wishes(&mut self, trail: &Trail) -> Vec<Bound> {
        self.trimmed = None;
        if let (&[(_, side)], []) = (&self.terms[..], &self.waiting[..]) {
            self.stride = self.stride.min((trail.max(side) - trail.min(side)) / 2);
            return vec![side.at_most(trail.min(side) + self.stride)];
        }
        let heavy = self.terms.iter().filter(|&&(weight, _)| weight >= self.least_weight);
        heavy.map(|&(_, side)| side.at_most(trail.min(side))).collect()
    }

    /// A run has ended without a verdict on the wishes.
    pub fn note_doubt(&mut self) {
        self.stride /= 2;
    }

    /// All wishes can hold, so more are made.
    pub fn note_solution(&mut self) {
        if self.waiting.is_empty() {
            let lighter = self.terms.iter().map(|&(weight, _)| weight).filter(|&weight| weight < self.least_weight);
            self.least_weight = lighter.max().map_or(1, |weight| weight.min(self.least_weight / 2).max(1));
        }
        self.terms.append(&mut self.waiting);
    }

    /// The core of a wish that is false, in the order in which to try it again.
    pub fn core_of(network: &mut Network, wish: Bound) -> Vec<Bound> {
        [vec![wish], decisions_behind(network, !wish)].concat()
    }

    /// Whether a core may well get smaller by being tried again.
    pub fn should_trim(&mut self, core: &[Bound]) -> bool {
        core.len() > 2 && self.trimmed.replace(core.len()).is_none_or(|size| core.len() < size)
    }

    /// No decision is open.
    pub fn absorb(&mut self, network: &mut Network, core: &[Bound]) -> Result<(), Stop> {
        network.add_clause(core.iter().map(|&wish| !wish));
        if core.len() == 1 {
            self.stride = 2 * self.stride + 1;
            return Ok(());
        }
        let sides: FxHashSet<Side> = core.iter().map(|wish| -wish.side()).collect();
        let parts: Vec<(i64, Side)> = core.iter().map(|wish| (1, -wish.side())).collect();
        let least = core.iter().map(|wish| -wish.value()).sum::<i64>() + 1;
        let sum = network
            .new_variable(least, parts.iter().map(|&(_, side)| network.trail.max(side)).sum::<i64>().max(least))?;
        network.add_sum(Bound::TRUE, &[&parts[..], &[(1, -sum)]].concat(), 0);
        network.add_sum(
            Bound::TRUE,
            &parts.iter().map(|&(_, side)| (1, -side)).chain([(1, sum)]).collect::<Vec<_>>(),
            0,
        );
        let mut weights: Vec<&mut i64> =
            self.terms.iter_mut().filter(|(_, side)| sides.contains(side)).map(|(weight, _)| weight).collect();
        let shared = weights.iter().map(|weight| **weight).min().unwrap_or(0);
        weights.iter_mut().for_each(|weight| **weight -= shared);
        self.terms.retain(|&(weight, _)| weight > 0);
        self.waiting.push((shared, sum));
        self.count += 1;
        Ok(())
    }
}
