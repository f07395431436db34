//! Rows that hold of all solutions in integers, and that the latest minimum violates.

use super::rows::Row;
use super::{Relaxation, covers, subtours};
use crate::bound::{Bound, Side};
use crate::network::Trail;

/// No more cuts are made once they have so many terms in all.
const MAX_CUT_TERMS: usize = 1_000_000;

/// Covers are sought only within so many decisions, and kept only if they are violated by so much.
const MAX_COVER_DEPTH: usize = 5;
const MIN_COVER_VIOLATION: f64 = 0.05;

const WORK_PER_ITEM: u64 = 16;

impl Relaxation {
    /// Adds cuts to the pool. False if it finds none.
    pub(super) fn cut(&mut self, trail: &mut Trail, depth: usize) -> bool {
        let known = self.pool.len();
        if self.cut_terms < MAX_CUT_TERMS {
            self.cut_subtours(trail);
            if depth <= MAX_COVER_DEPTH {
                self.cut_covers(trail);
            }
        }
        self.cut_terms += self.pool[known..].iter().map(|row| row.terms.len()).sum::<usize>();
        self.is_active.resize(self.pool.len(), false);
        self.pool.len() > known
    }

    /// Takes each row of the problem that is at one of its bounds for a knapsack.
    fn cut_covers(&mut self, trail: &mut Trail) {
        for (&(index, _), variable) in self.active.iter().zip(self.simplex.row_variables()) {
            let row = &self.pool[index];
            if row.is_stated && !variable.is_basic() {
                trail.work += WORK_PER_ITEM * row.terms.len() as u64;
                let knapsack = if variable.value > variable.low { row } else { &row.negated() };
                if let Some(cut) = self.cover_cut(trail, knapsack) {
                    self.pool.push(cut);
                }
            }
        }
    }

    /// The items are the row's truth values, or their opposites. Its other terms count with their least values.
    fn cover_cut(&self, trail: &Trail, knapsack: &Row) -> Option<Row> {
        let (mut items, mut flags, mut capacity) = (Vec::new(), Vec::new(), knapsack.high);
        for &(weight, column) in &knapsack.terms {
            let side = Side::of(self.columns[column].variable);
            let (side, value) = if weight > 0 { (side, self.value(column)) } else { (-side, -self.value(column)) };
            let least = trail.root_min(side);
            capacity = capacity.checked_sub(weight.abs() * least)?;
            if trail.root_span(side) == 1 {
                items.push(covers::Item { weight: weight.abs(), share: value - least as f64 });
                flags.push((weight.signum(), column, least));
            }
        }
        let covers::Cut { factors, limit } = covers::cut(&items, capacity)?;
        let taken: f64 = factors.iter().zip(&items).map(|(&factor, item)| factor as f64 * item.share).sum();
        let used = || factors.iter().zip(&flags).filter(|&(&factor, _)| factor > 0);
        let low = used().map(|(factor, (_, _, least))| factor * least).sum();
        let terms = used().map(|(factor, &(sign, column, _))| (factor * sign, column)).collect();
        (taken > limit as f64 + MIN_COVER_VIOLATION).then_some(Row { terms, low, high: low + limit, is_stated: false })
    }

    /// How true a flag is in the relaxation.
    fn degree(&self, trail: &Trail, flag: Bound) -> f64 {
        match self.column_of[flag.side().variable()] {
            Some(column) if trail.is_open(flag) => {
                let value = if flag.side().is_negated() { -self.value(column) } else { self.value(column) };
                value - (flag.value() - 1) as f64
            }
            _ => f64::from(trail.is_true(flag)),
        }
    }

    /// A set of nodes has fewer arcs within it than nodes.
    fn cut_subtours(&mut self, trail: &mut Trail) {
        for arcs in &self.circuits {
            let mut flows = vec![vec![0.0; arcs.len()]; arcs.len()];
            for (from, &(to, chosen)) in
                arcs.iter().enumerate().flat_map(|(from, arcs)| arcs.iter().map(move |arc| (from, arc)))
            {
                flows[from][to] += self.degree(trail, chosen);
                flows[to][from] = flows[from][to];
            }
            for cut in subtours::thin_cuts(flows, &mut trail.work) {
                let mut is_inside = vec![2 * cut.len() > arcs.len(); arcs.len()];
                cut.iter().for_each(|&node| is_inside[node] ^= true);
                let inside = || arcs.iter().zip(&is_inside).filter(|&(_, &is_inside)| is_inside).map(|(arcs, _)| arcs);
                let flags = inside().flatten().filter(|&&(to, _)| is_inside[to]).map(|&(_, chosen)| chosen);
                let row = self.row_of_flags(trail, flags, inside().count() as i64 - 1);
                self.pool.push(row);
            }
        }
    }

    /// At most so many of the flags are true. Those that are no columns are left out.
    fn row_of_flags(&self, trail: &Trail, flags: impl Iterator<Item = Bound>, most: i64) -> Row {
        let mut row = Row { terms: Vec::new(), low: 0, high: most, is_stated: false };
        let mut sides = Vec::new();
        for flag in flags.filter(|&flag| trail.root_min(-flag.side()) <= -flag.value()) {
            if trail.root_min(flag.side()) >= flag.value() {
                row.high -= 1;
            } else if self.column_of[flag.side().variable()].is_some() && trail.root_span(flag.side()) == 1 {
                (row.low, row.high) = (row.low + flag.value() - 1, row.high + flag.value() - 1);
                sides.push((1, flag.side()));
            }
        }
        let term = |(weight, side): (i64, Side)| {
            Some((if side.is_negated() { -weight } else { weight }, self.column_of[side.variable()]?))
        };
        Row {
            terms: crate::constraints::merged(sides).into_iter().filter_map(term).collect(),
            low: row.low.min(row.high),
            ..row
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::{Constraint, Relation, Sum, Value, Var};

    #[test]
    fn knapsacks() {
        check(|m| {
            let mut items: Vec<Var> = (0..7).map(|_| m.new_truth().var).collect();
            items.push(m.var_within(-1, 2));
            for _ in 0..3 {
                let mut sum = Sum::from(Value::from(m.random.i64(-8..=8)));
                for &item in &items {
                    sum = sum.plus(m.sign() * m.random.i64(1..=9), &item.into());
                }
                m.post(Constraint::Linear { sum, relation: Relation::AtMost, control: None });
            }
        });
    }
}
