//! A linear relaxation, which bounds a sum by all constraints at once, where each alone says little.
//!
//! It minimises one sum, the goal: that of the objective, or else the widest. Rows join it only when they are violated.
//! Its multipliers are rounded to integers, and add the rows up to one exact inequality. That prunes and gives reasons
//! like any other sum.

mod branching;
mod covers;
mod cuts;
mod goal;
mod rows;
pub mod simplex;
mod subtours;

pub use rows::{Arcs, Rows};

use crate::bound::{Bound, Side, View};
use crate::network::{Inequality, Outcome, Trail};
use branching::{Branch, Branching};
use goal::Goal;
use rows::Row;
use simplex::{Ending, Simplex, Variable};

const MAX_ACTIVE_ROWS: usize = 600;

/// So many violated rows join at once.
const ROWS_PER_ROUND: usize = 100;

/// Rows that have become slack leave when so many have joined since the last time.
const ROWS_PER_DROP: usize = 20;

/// The pivots of one round, and the rounds of one call.
const MAX_PIVOTS: usize = 100;
const MAX_ROUNDS: usize = 4;

/// A row, scaled to a greatest weight of one, is violated by at least this.
const MIN_VIOLATION: f64 = 1e-5;

/// A value this close to an integer is that integer.
const INTEGRALITY: f64 = 1e-3;

/// Random costs that add up to at most this keep the simplex method from stalling.
const PERTURBATION: f64 = 0.02;

/// No sum of an exact inequality is beyond this.
const MAX_REACH: f64 = (1_u64 << 58) as f64;

/// A variable of the network is `origin + span · x`, where the simplex method has `x`.
#[derive(Clone, Copy)]
struct Column {
    variable: usize,
    origin: i64,
    span: f64,
}

pub struct Relaxation {
    /// Their terms have columns in place of variables, as has the goal.
    pool: Vec<Row>,
    circuits: Vec<Arcs>,
    columns: Vec<Column>,
    /// By variable of the network.
    column_of: Vec<Option<usize>>,
    /// Its terms are at most `high` plus the objective's term.
    goal: Row,
    objective: Option<(i64, Side)>,
    /// The least value of the goal's terms by the first bounds alone, and what the relaxation has added to that.
    floor: f64,
    lift: f64,
    simplex: Simplex,
    /// For each row of the simplex method: its place in the pool, and what it was multiplied by.
    active: Vec<(usize, f64)>,
    is_active: Vec<bool>,
    /// How many rows stayed when the slack ones last left.
    tight_count: usize,
    cut_terms: usize,
    branching: Branching,
    /// The latest call has found a minimum that no row of the pool refuses.
    pub is_solved: bool,
}

impl Relaxation {
    /// `None` if it could be of no use.
    pub fn new(trail: &Trail, mut found: Rows, objective: Option<View>) -> Option<Relaxation> {
        let (Goal { row: mut goal, objective, floor }, mut pool) = Goal::with_rows(trail, &mut found, objective)?;
        let (floor, circuits) = (floor as f64, found.circuits);
        let (mut columns, mut column_of) = (Vec::new(), vec![None; trail.variable_count()]);
        for (_, place) in pool.iter_mut().chain([&mut goal]).flat_map(|row| &mut row.terms) {
            *place = *column_of[*place].get_or_insert_with(|| {
                let side = Side::of(*place);
                columns.push(Column {
                    variable: *place,
                    origin: trail.min(side),
                    span: trail.root_span(side).max(1) as f64,
                });
                columns.len() - 1
            });
        }
        let mut random = fastrand::Rng::with_seed(0);
        let mut costs: Vec<f64> = columns.iter().map(|_| random.f64() * PERTURBATION / columns.len() as f64).collect();
        goal.terms.iter().for_each(|&(weight, column)| costs[column] += weight as f64 * columns[column].span);
        let simplex = Simplex::new(costs.into_iter().map(|cost| Variable::new(0.0, 1.0, cost)).collect());
        let (active, is_active) = (Vec::new(), vec![false; pool.len()]);
        let (lift, cut_terms, is_solved) = (0.0, 0, false);
        Some(Relaxation {
            branching: Branching::new(columns.len()),
            tight_count: 0,
            pool,
            circuits,
            columns,
            column_of,
            goal,
            objective,
            floor,
            lift,
            simplex,
            active,
            is_active,
            cut_terms,
            is_solved,
        })
    }

    /// The most that the goal's terms may add up to.
    fn limit(&self, trail: &Trail) -> f64 {
        self.goal.high as f64 + self.objective.map_or(0.0, |(weight, side)| weight as f64 * trail.max(side) as f64)
    }

    /// The part of the room under the goal's limit that it has ruled out before any decision.
    pub fn strength(&self, trail: &Trail) -> f64 {
        (self.lift / (self.limit(trail) - self.floor).max(1.0)).clamp(0.0, 1.0)
    }

    pub fn bytes(&self) -> usize {
        const BYTES_PER_COLUMN: usize = 256;
        self.active.len().pow(2) * size_of::<f64>()
            + self.columns.len() * BYTES_PER_COLUMN
            + self.cut_terms * size_of::<(i64, usize)>()
    }

    /// `depth` counts the decisions beyond any assumptions.
    pub fn propagate(&mut self, trail: &mut Trail, depth: usize) -> Outcome {
        let objective = self.objective.map(|(_, side)| side.variable());
        for (column, variable) in self
            .columns
            .iter()
            .zip(&mut self.simplex.variables)
            .filter(|(column, _)| Some(column.variable) != objective)
        {
            let scaled = |value: i64| (value - column.origin) as f64 / column.span;
            (variable.low, variable.high) =
                (scaled(trail.min(Side::of(column.variable))), scaled(trail.max(Side::of(column.variable))));
        }
        let offset: f64 =
            self.goal.terms.iter().map(|&(weight, column)| weight as f64 * self.columns[column].origin as f64).sum();
        let cost_limit = self.limit(trail) - offset + 2.0 * PERTURBATION;
        let mut ending = self.simplex.solve(cost_limit, MAX_PIVOTS);
        self.is_solved = false;
        for _ in 0..MAX_ROUNDS {
            if !matches!(ending, Ending::Optimal) || self.simplex.cost() > cost_limit {
                break;
            }
            let has_grown = self.activate_violated(trail) || (self.cut(trail, depth) && self.activate_violated(trail));
            if !has_grown {
                self.is_solved = true;
                break;
            }
            ending = self.simplex.solve(cost_limit, MAX_PIVOTS);
        }
        let is_infeasible = matches!(ending, Ending::Infeasible);
        let cost = if is_infeasible { cost_limit } else { self.simplex.cost().min(cost_limit) };
        self.branching.note_minimum(trail.level(), &self.simplex.variables, cost);
        if depth == 0 {
            self.lift = self.lift.max(self.simplex.cost() + offset - self.floor);
        }
        trail.work += std::mem::take(&mut self.simplex.work) + 4 * self.columns.len() as u64;
        let (terms, limit) = self.combination(trail, if is_infeasible { 0.0 } else { 1.0 });
        trail.enforce(Inequality { terms, limit, conditions: Vec::new() })
    }

    /// The rows times their multipliers, and the goal times its own.
    fn combination(&self, trail: &mut Trail, goal_multiplier: f64) -> (Vec<(i64, Side)>, i64) {
        let used = self.active.iter().zip(&self.simplex.multipliers).filter(|(_, multiplier)| multiplier.abs() > 1e-10);
        let rows: Vec<(&Row, f64)> =
            used.map(|(&(index, scale), multiplier)| (&self.pool[index], multiplier * scale)).collect();
        let magnitude = |side: Side| (trail.root_magnitude(side) + 1) as f64;
        let reach = |row: &Row| {
            let terms = row
                .terms
                .iter()
                .map(|&(weight, column)| weight.abs() as f64 * magnitude(Side::of(self.columns[column].variable)));
            terms.sum::<f64>() + row.low.abs().max(row.high.abs()) as f64
        };
        let goal_reach =
            reach(&self.goal) + self.objective.map_or(0.0, |(weight, side)| weight as f64 * magnitude(side));
        let scale = MAX_REACH
            / (1.0
                + goal_multiplier * goal_reach
                + rows.iter().map(|(row, factor)| factor.abs() * reach(row)).sum::<f64>());
        let (mut weights, mut limit) = (vec![0; self.columns.len()], 0);
        for (row, factor) in rows.into_iter().chain([(&self.goal, goal_multiplier)]) {
            let factor = (factor * scale) as i64;
            row.terms.iter().for_each(|&(weight, column)| weights[column] += factor * weight);
            limit += factor * if factor > 0 { row.high } else { row.low };
            trail.work += 2 * row.terms.len() as u64;
        }
        let terms = weights.into_iter().zip(&self.columns).filter(|&(weight, _)| weight != 0);
        let objective = self.objective.map(|(weight, side)| (weight * (goal_multiplier * scale) as i64, -side));
        let terms = terms.map(|(weight, column)| (weight, Side::of(column.variable))).chain(objective);
        (crate::constraints::merged(terms.collect()), limit)
    }

    fn value(&self, column: usize) -> f64 {
        self.columns[column].origin as f64 + self.columns[column].span * self.simplex.variables[column].value
    }

    /// What a row is multiplied by for the simplex method.
    fn scale(&self, row: &Row) -> f64 {
        1.0 / row
            .terms
            .iter()
            .map(|&(weight, column)| weight.abs() as f64 * self.columns[column].span)
            .fold(1.0, f64::max)
    }

    /// Lets the most violated rows join. False if there are none, or there is no room.
    fn activate_violated(&mut self, trail: &mut Trail) -> bool {
        let values: Vec<f64> = (0..self.columns.len()).map(|column| self.value(column)).collect();
        let mut violated = Vec::new();
        for (index, row) in self.pool.iter().enumerate().filter(|&(index, _)| !self.is_active[index]) {
            let sum: f64 = row.terms.iter().map(|&(weight, column)| weight as f64 * values[column]).sum();
            let excess = (sum - row.high as f64).max(row.low as f64 - sum);
            if excess > 0.0 && excess * self.scale(row) > MIN_VIOLATION {
                violated.push((excess * self.scale(row) / (row.terms.len() as f64).sqrt(), index));
            }
            trail.work += 2 + row.terms.len() as u64 / 2;
        }
        violated.sort_by(|a, b| b.0.total_cmp(&a.0));
        violated.truncate(ROWS_PER_ROUND);
        let is_crowded = self.active.len() + violated.len() > MAX_ACTIVE_ROWS.min(self.tight_count + ROWS_PER_DROP);
        if !violated.is_empty() && (trail.level() == 0 || is_crowded) {
            self.drop_slack_rows();
        }
        violated.truncate(MAX_ACTIVE_ROWS - self.active.len());
        for &(_, index) in &violated {
            let (row, scale) = (&self.pool[index], self.scale(&self.pool[index]));
            let offset: f64 =
                row.terms.iter().map(|&(weight, column)| weight as f64 * self.columns[column].origin as f64).sum();
            let terms =
                row.terms.iter().map(|&(weight, column)| (column, weight as f64 * self.columns[column].span * scale));
            self.simplex.add_row(
                terms.collect(),
                (row.low as f64 - offset) * scale,
                (row.high as f64 - offset) * scale,
            );
            self.active.push((index, scale));
            self.is_active[index] = true;
        }
        !violated.is_empty()
    }

    fn drop_slack_rows(&mut self) {
        let is_tight = |row: &Variable| !row.is_basic() || row.value > row.high - MIN_VIOLATION;
        let is_kept: Vec<bool> = self.simplex.row_variables().iter().map(is_tight).collect();
        self.active.iter().zip(&is_kept).for_each(|(&(index, _), &is_kept)| self.is_active[index] = is_kept);
        self.active.retain(|&(index, _)| self.is_active[index]);
        self.simplex.retain_rows(&is_kept);
        self.tight_count = self.active.len();
    }

    /// A decision towards the latest minimum: rounding up a truth value, or else a number, or else fixing what is not
    /// at its lower bound. A dive for a solution takes the nearest, and a proof what promises to raise the minimum.
    pub fn advice(&mut self, trail: &mut Trail, is_dive: bool) -> Option<Bound> {
        trail.work += 2 * self.columns.len() as u64;
        let advise = |(index, column): (usize, &Column)| {
            let (side, value) = (Side::of(column.variable), self.value(index));
            let (rounded, is_flag) = ((value - INTEGRALITY).ceil(), column.span == 1.0);
            let (share, is_fractional) = (1.0 - (rounded - value), rounded - value > INTEGRALITY);
            let bound = Some(side.at_least(rounded as i64)).filter(|&bound| trail.is_open(bound))?;
            let score = match (is_fractional, is_dive) {
                (false, _) => 0.0,
                (true, true) => share,
                (true, false) => self.branching.score(index, share),
            };
            Some(((is_flag && is_fractional, is_flag, is_fractional), score, index, bound))
        };
        let offers = self.columns.iter().enumerate().filter_map(advise);
        let ((is_branch, ..), _, column, bound) = offers.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        if is_branch {
            let (share, cost) = (self.simplex.variables[column].value, self.simplex.cost());
            self.branching.note_branch(Branch { column, share, cost, level: trail.level() });
        }
        Some(bound)
    }
}
