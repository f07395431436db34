//! The linear constraints that hold of every solution, as the constraints of a problem give them.

use crate::bound::{Bound, Side};
use crate::network::Trail;

/// A problem with more terms than this gets no relaxation.
const MAX_TERMS: usize = 300_000;

/// By node: the other end of each arc, in ascending order, and its truth value.
pub type Arcs = Vec<Vec<(usize, Bound)>>;

/// `low ≤ Σ weight · variable ≤ high`. The variables differ.
#[derive(Clone)]
pub struct Row {
    pub terms: Vec<(i64, usize)>,
    pub low: i64,
    pub high: i64,
}

impl Row {
    /// That the terms and the flags that are true add up to at most `limit`, or to just that. `None` if a flag is not
    /// a variable of its own. Nothing can overflow.
    pub fn new(
        trail: &Trail,
        terms: &[(i64, Side)],
        flags: &[(i64, Bound)],
        mut limit: i64,
        is_exact: bool,
    ) -> Option<Row> {
        let mut all = terms.to_vec();
        for &(weight, flag) in flags.iter().filter(|&&(_, flag)| !trail.is_false(flag)) {
            if trail.is_true(flag) {
                limit -= weight;
            } else if trail.max(flag.side()) - trail.min(flag.side()) == 1 {
                limit = limit.checked_add(weight.checked_mul(flag.value() - 1)?)?;
                all.push((weight, flag.side()));
            } else {
                return None;
            }
        }
        let all = crate::constraints::merged(all);
        let least =
            all.iter().try_fold(0_i64, |sum, &(weight, side)| sum.checked_add(weight.checked_mul(trail.min(side))?))?;
        let terms =
            all.iter().map(|&(weight, side)| (if side.is_negated() { -weight } else { weight }, side.variable()));
        Some(Row { terms: terms.collect(), low: if is_exact { limit } else { least.min(limit) }, high: limit })
    }

    pub fn negated(&self) -> Row {
        Row {
            terms: self.terms.iter().map(|&(weight, variable)| (-weight, variable)).collect(),
            low: -self.high,
            high: -self.low,
        }
    }
}

#[derive(Default)]
pub struct Rows {
    pub rows: Vec<Row>,
    pub circuits: Vec<Arcs>,
    term_count: usize,
}

impl Rows {
    pub fn is_too_large(&self) -> bool {
        self.term_count > MAX_TERMS
    }

    /// See [`Row::new`].
    pub fn add(&mut self, trail: &Trail, terms: &[(i64, Side)], flags: &[(i64, Bound)], limit: i64, is_exact: bool) {
        self.term_count += terms.len() + flags.len();
        if !self.is_too_large() {
            self.rows.extend(Row::new(trail, terms, flags, limit, is_exact).filter(|row| row.terms.len() > 1));
        }
    }

    /// At most one of the flags is true, or just one.
    pub fn add_choice(&mut self, trail: &Trail, flags: impl Iterator<Item = Bound>, is_exact: bool) {
        self.add(trail, &[], &flags.map(|flag| (1, flag)).collect::<Vec<_>>(), 1, is_exact);
    }
}
