//! The linear constraints that hold of every solution, as the constraints of a problem give them.

use crate::bound::{Bound, Side, View};
use crate::network::Trail;
use std::collections::btree_map::{BTreeMap, Entry};

/// A problem with more terms than this gets no relaxation.
const MAX_TERMS: usize = 500_000;

/// By node: the other end of each arc, in ascending order, and its truth value.
pub type Arcs = Vec<Vec<(usize, Bound)>>;

/// `low ≤ Σ weight · variable ≤ high`. The variables differ.
#[derive(Clone)]
pub struct Row {
    pub terms: Vec<(i64, usize)>,
    pub low: i64,
    pub high: i64,
    /// It is a constraint of the problem as its author wrote it.
    pub is_stated: bool,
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
        let low = if is_exact { limit } else { least.min(limit) };
        Some(Row { terms: Row::terms_of(&all), low, high: limit, is_stated: false })
    }

    pub fn terms_of(terms: &[(i64, Side)]) -> Vec<(i64, usize)> {
        terms
            .iter()
            .map(|&(weight, side)| (if side.is_negated() { -weight } else { weight }, side.variable()))
            .collect()
    }

    /// No sum of its terms and bounds is beyond this.
    pub fn reach(&self, trail: &Trail) -> i128 {
        let terms = self
            .terms
            .iter()
            .map(|&(weight, variable)| i128::from(weight).abs() * i128::from(trail.root_magnitude(Side::of(variable))));
        terms.sum::<i128>() + i128::from(self.low.abs().max(self.high.abs()))
    }

    pub fn negated(&self) -> Row {
        Row {
            terms: self.terms.iter().map(|&(weight, variable)| (-weight, variable)).collect(),
            low: -self.high,
            high: -self.low,
            ..*self
        }
    }
}

#[derive(Default)]
pub struct Rows {
    pub rows: Vec<Row>,
    /// By variable: a row that gives its value by the truth values of another's.
    pub links: BTreeMap<usize, Row>,
    /// For a variable: that it has at most one of its values, and a row that gives it by their truth values.
    pub encodings: Vec<(usize, Row, Option<Row>)>,
    pub circuits: Vec<Arcs>,
    term_count: usize,
}

impl Rows {
    pub fn is_too_large(&self) -> bool {
        self.term_count > MAX_TERMS
    }

    fn row(
        &mut self,
        trail: &Trail,
        terms: &[(i64, Side)],
        flags: &[(i64, Bound)],
        limit: i64,
        is_exact: bool,
    ) -> Option<Row> {
        self.term_count += terms.len() + flags.len();
        (!self.is_too_large())
            .then(|| Row::new(trail, terms, flags, limit, is_exact))?
            .filter(|row| row.terms.len() > 1)
    }

    fn choice(&mut self, trail: &Trail, flags: impl Iterator<Item = Bound>, is_exact: bool) -> Option<Row> {
        self.row(trail, &[], &flags.map(|flag| (1, flag)).collect::<Vec<_>>(), 1, is_exact)
    }

    /// Just one of the flags is true, and the view has the value that comes with that one.
    fn link(&mut self, trail: &Trail, view: View, choices: &[(i64, Bound)]) -> Option<Row> {
        let least = trail.min(view);
        let flags: Vec<_> =
            choices.iter().filter(|&&(value, _)| value > least).map(|&(value, flag)| (value - least, flag)).collect();
        self.row(trail, &[(1, -view.side)], &flags, view.offset - least, true)
    }

    /// See [`Row::new`].
    pub fn add_stated(
        &mut self,
        trail: &Trail,
        terms: &[(i64, Side)],
        flags: &[(i64, Bound)],
        limit: i64,
        is_exact: bool,
    ) {
        let row = self.row(trail, terms, flags, limit, is_exact);
        self.rows.extend(row.map(|row| Row { is_stated: true, ..row }));
    }

    /// At most one of the flags is true, or just one.
    pub fn add_choice(&mut self, trail: &Trail, flags: impl Iterator<Item = Bound>, is_exact: bool) {
        let row = self.choice(trail, flags, is_exact);
        self.rows.extend(row);
    }

    /// Just one of the flags is true, and the view has the value that comes with that one.
    pub fn add_link(&mut self, trail: &Trail, view: View, choices: &[(i64, Bound)]) {
        match (self.link(trail, view, choices), self.links.entry(view.side.variable())) {
            (Some(row), Entry::Vacant(place)) => _ = place.insert(row),
            (row, _) => self.rows.extend(row),
        }
    }

    /// The values of a variable that have truth values, which may be all.
    pub fn add_encoding(&mut self, trail: &Trail, side: Side, choices: &[(i64, Bound)], is_whole: bool) {
        let link = is_whole.then(|| self.link(trail, side.into(), choices)).flatten();
        let choice = self.choice(trail, choices.iter().map(|&(_, flag)| flag), is_whole);
        self.encodings.extend(choice.map(|choice| (side.variable(), choice, link)));
    }
}
