//! What a relaxation minimises, and which rows have a bearing on that.

use super::rows::{Row, Rows};
use crate::bound::{Side, View};
use crate::constraints::merged;
use crate::network::Trail;

/// No sum of the goal's terms is beyond this.
const MAX_REACH: i128 = 1 << 58;

pub struct Goal {
    /// Its terms are at most `high` plus the objective's term.
    pub row: Row,
    pub objective: Option<(i64, Side)>,
    /// The least value of the terms by their bounds alone.
    pub floor: i64,
}

impl Goal {
    /// The goal with the rows that bear on it, if a relaxation could be of use.
    pub fn with_rows(trail: &Trail, found: &mut Rows, objective: Option<View>) -> Option<(Goal, Vec<Row>)> {
        let mut rows = std::mem::take(&mut found.rows);
        let (mut row, objective) = choose(trail, &mut rows, objective).filter(|_| !found.is_too_large())?;
        let room = row.high - least_value(trail, &row);
        substitute(trail, &mut row, found);
        let floor = row.high - room;
        let mut is_used = vec![false; trail.variable_count()];
        let mark =
            |is_used: &mut [bool], row: &Row| row.terms.iter().for_each(|&(_, variable)| is_used[variable] = true);
        rows.iter().chain([&row]).for_each(|row| mark(&mut is_used, row));
        for (variable, link) in std::mem::take(&mut found.links).into_iter().rev() {
            if is_used[variable] {
                mark(&mut is_used, &link);
                rows.push(link);
            }
        }
        for (variable, choice, link) in std::mem::take(&mut found.encodings) {
            if choice.terms.iter().any(|&(_, flag)| is_used[flag]) {
                rows.extend([choice].into_iter().chain(link.filter(|_| is_used[variable])));
            }
        }
        Some((Goal { row, objective, floor }, rows))
    }
}

/// Puts the truth values that decide a variable in its place.
fn substitute(trail: &Trail, goal: &mut Row, found: &Rows) {
    let (mut terms, mut reach) = (Vec::new(), goal.reach(trail));
    for &(weight, variable) in &goal.terms {
        let link = found.links.get(&variable);
        reach += link.map_or(0, |link| i128::from(weight).abs().saturating_mul(link.reach(trail)).min(MAX_REACH));
        terms.push((weight, Side::of(variable)));
        if let Some(link) = link.filter(|_| reach < MAX_REACH)
            && let Some(&(sign @ (1 | -1), _)) = link.terms.iter().find(|&&(_, other)| other == variable)
        {
            let factor = -weight * sign;
            terms.extend(link.terms.iter().map(|&(weight, variable)| (factor * weight, Side::of(variable))));
            goal.high += factor * link.high;
        }
    }
    (goal.terms, goal.low) = (Row::terms_of(&merged(terms)), goal.high);
}

/// The goal, and the term of the objective that bounds it.
fn choose(trail: &Trail, rows: &mut Vec<Row>, objective: Option<View>) -> Option<(Row, Option<(i64, Side)>)> {
    let Some(View { side, .. }) = objective.filter(|&view| trail.value(view).is_none()) else {
        let width = |&(weight, variable): &(i64, usize)| weight.abs() * trail.root_span(Side::of(variable));
        let widest =
            rows.iter().filter(|row| row.terms.len() > 2).max_by_key(|row| row.terms.iter().map(width).sum::<i64>())?;
        let (least, most) = (least_value(trail, widest), -least_value(trail, &widest.negated()));
        let is_tight_above = widest.high - least <= most - widest.low || widest.low <= least;
        return Some((if is_tight_above { widest.clone() } else { widest.negated() }, None));
    };
    let sign = if side.is_negated() { -1 } else { 1 };
    let lifts = |(index, row): (usize, &Row)| {
        let &(weight, _) = row.terms.iter().find(|&&(_, variable)| variable == side.variable())?;
        (weight * sign < 0 || row.low == row.high).then_some((index, weight * sign))
    };
    let lifting: Vec<_> = rows.iter().enumerate().filter_map(lifts).collect();
    let exact: Vec<_> = lifting.iter().copied().filter(|&(index, _)| rows[index].low == rows[index].high).collect();
    match (&lifting[..], &exact[..]) {
        (&[(index, weight)], _) | (_, &[(index, weight), ..]) => {
            let row = rows.swap_remove(index);
            let mut goal = if weight < 0 { row } else { row.negated() };
            goal.terms.retain(|&(_, variable)| variable != side.variable());
            Some((goal, Some((weight.abs(), side))))
        }
        _ if lifting.iter().all(|&(index, _)| rows[index].terms.len() == 2) => None,
        _ => Some((Row { terms: vec![(sign, side.variable())], low: 0, high: 0, is_stated: false }, Some((1, side)))),
    }
}

fn least_value(trail: &Trail, row: &Row) -> i64 {
    let least = |&(weight, variable): &(i64, usize)| {
        (weight * trail.min(Side::of(variable))).min(weight * trail.max(Side::of(variable)))
    };
    row.terms.iter().map(least).sum()
}
