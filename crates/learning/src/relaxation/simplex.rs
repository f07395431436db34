//! The dual simplex method, for a few hundred rows, with an explicit inverse. It starts from its last basis after
//! bounds change and rows come or go, which the crates for linear programs do not offer.
//!
//! Each row has a variable that equals its sum, and every variable has both bounds. So any basis can be made dual
//! feasible. Rounding errors cost only strength, as the caller uses the multipliers in exact arithmetic.

/// A variable may be beyond its bound by this much.
const TOLERANCE: f64 = 1e-7;

const MIN_PIVOT: f64 = 1e-7;

/// Smaller entries are zero.
const NOISE: f64 = 1e-12;

/// The inverse is computed afresh after so many pivots.
const PIVOTS_PER_INVERSION: usize = 1000;

/// In place of a position in the basis.
const NOT_BASIC: usize = usize::MAX;

#[derive(Clone, Copy)]
pub struct Variable {
    pub low: f64,
    pub high: f64,
    pub value: f64,
    cost: f64,
    reduced_cost: f64,
    position: usize,
}

impl Variable {
    pub fn new(low: f64, high: f64, cost: f64) -> Variable {
        Variable { low, high, value: low, cost, reduced_cost: cost, position: NOT_BASIC }
    }

    pub fn is_basic(&self) -> bool {
        self.position != NOT_BASIC
    }
}

pub enum Ending {
    Optimal,
    /// The cost has passed its limit, or the pivots are used up.
    Stopped,
    Infeasible,
}

pub struct Simplex {
    /// Those of the columns, and then those of the rows.
    pub variables: Vec<Variable>,
    column_count: usize,
    rows: Vec<Vec<(usize, f64)>>,
    /// By column: its rows.
    columns: Vec<Vec<(usize, f64)>>,
    /// By position: the variable, its row of the inverse, and that row's squared length.
    basis: Vec<usize>,
    inverse: Vec<Vec<f64>>,
    lengths: Vec<f64>,
    /// After a solve, by row: what to multiply it with, to get the inequality that is the tightest now.
    pub multipliers: Vec<f64>,
    pivot_row: Vec<f64>,
    pivots: usize,
    pub work: u64,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    // Separate sums let the processor add several at once.
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let sums =
        a_fours.iter().zip(b_fours).fold([0.0; 4], |sums, (a, b)| std::array::from_fn(|i| sums[i] + a[i] * b[i]));
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

fn add_multiple(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target += factor * source);
}

impl Simplex {
    pub fn new(variables: Vec<Variable>) -> Simplex {
        let (rows, basis, inverse, lengths, multipliers, pivot_row) = Default::default();
        let (column_count, columns) = (variables.len(), vec![Vec::new(); variables.len()]);
        Simplex {
            variables,
            column_count,
            rows,
            columns,
            basis,
            inverse,
            lengths,
            multipliers,
            pivot_row,
            pivots: 0,
            work: 0,
        }
    }

    pub fn row_variables(&self) -> &[Variable] {
        &self.variables[self.column_count..]
    }

    pub fn add_row(&mut self, terms: Vec<(usize, f64)>, low: f64, high: f64) {
        let row = self.rows.len();
        self.inverse.iter_mut().for_each(|line| line.push(0.0));
        let mut line = vec![0.0; row + 1];
        for &(column, weight) in &terms {
            self.columns[column].push((row, weight));
            if let Some(source) = self.inverse.get(self.variables[column].position) {
                add_multiple(&mut line, weight, source);
                self.work += row as u64 / 4;
            }
        }
        line[row] = -1.0;
        self.work += (row + 2 * terms.len()) as u64;
        self.basis.push(self.variables.len());
        self.variables.push(Variable { position: row, ..Variable::new(low, high, 0.0) });
        self.lengths.push(dot(&line, &line));
        self.inverse.push(line);
        self.rows.push(terms);
    }

    /// The variable of each row that goes is basic.
    pub fn retain_rows(&mut self, is_kept: &[bool]) {
        fn retain<T>(items: &mut Vec<T>, mut is_kept: impl Iterator<Item = bool>) {
            items.retain(|_| is_kept.next().unwrap_or(true));
        }
        let by_variable = |variable: usize| variable.checked_sub(self.column_count).is_none_or(|row| is_kept[row]);
        retain(&mut self.inverse, self.basis.iter().map(|&variable| by_variable(variable)));
        self.inverse.iter_mut().for_each(|line| retain(line, is_kept.iter().copied()));
        retain(&mut self.variables, (0..).map(by_variable));
        retain(&mut self.rows, is_kept.iter().copied());
        self.basis = (0..self.variables.len()).filter(|&variable| self.variables[variable].is_basic()).collect();
        self.basis.sort_by_key(|&variable| self.variables[variable].position);
        self.basis.iter().enumerate().for_each(|(position, &variable)| self.variables[variable].position = position);
        self.lengths = self.inverse.iter().map(|line| dot(line, line)).collect();
        self.columns.iter_mut().for_each(Vec::clear);
        for (row, terms) in self.rows.iter().enumerate() {
            terms.iter().for_each(|&(column, weight)| self.columns[column].push((row, weight)));
            self.work += (terms.len() + is_kept.len()) as u64;
        }
    }

    pub fn cost(&self) -> f64 {
        self.variables[..self.column_count].iter().map(|variable| variable.cost * variable.value).sum()
    }

    /// Minimises the cost, until it passes a limit.
    pub fn solve(&mut self, cost_limit: f64, max_pivots: usize) -> Ending {
        if self.pivots > PIVOTS_PER_INVERSION {
            self.invert();
        }
        self.compute_values();
        let mut ending = Ending::Stopped;
        for _ in 0..max_pivots {
            let Some((position, shortfall)) = self.most_infeasible() else {
                ending = Ending::Optimal;
                break;
            };
            if self.cost() > cost_limit {
                break;
            } else if !self.repair(position, shortfall) {
                self.multipliers = self.inverse[position].iter().map(|entry| entry * shortfall.signum()).collect();
                return Ending::Infeasible;
            }
        }
        self.multipliers = self.row_variables().iter().map(|variable| -variable.reduced_cost).collect();
        ending
    }

    /// Puts each variable outside the basis at its cheaper bound, and solves for the others.
    fn compute_values(&mut self) {
        let mut rest = vec![0.0; self.rows.len()];
        for (index, variable) in self.variables.iter_mut().enumerate().filter(|(_, variable)| !variable.is_basic()) {
            let is_high = if variable.reduced_cost.abs() > NOISE {
                variable.reduced_cost < 0.0
            } else {
                variable.value >= variable.high
            };
            variable.value = if is_high { variable.high } else { variable.low };
            match self.columns.get(index) {
                _ if variable.value == 0.0 => {}
                Some(column) => column.iter().for_each(|&(row, weight)| rest[row] -= weight * variable.value),
                None => rest[index - self.column_count] += variable.value,
            }
        }
        for (line, &variable) in self.inverse.iter().zip(&self.basis) {
            self.variables[variable].value = dot(line, &rest);
        }
        self.work += (2 * self.variables.len() + rest.len() * rest.len() / 4) as u64;
    }

    /// By steepest edge: a position, and what its variable must rise by.
    fn most_infeasible(&self) -> Option<(usize, f64)> {
        let shortfall = |&variable: &usize| {
            let Variable { low, high, value, .. } = self.variables[variable];
            (low - value).max(0.0) + (high - value).min(0.0)
        };
        let infeasible = self.basis.iter().map(shortfall).enumerate().filter(|(_, amount)| amount.abs() > TOLERANCE);
        let steepness = |&(position, amount): &(usize, f64)| amount * amount / self.lengths[position];
        infeasible.max_by(|a, b| steepness(a).total_cmp(&steepness(b)))
    }

    /// Sets the pivot row to `factors` times the matrix.
    fn combine_rows(&mut self, factors: &[f64]) {
        self.pivot_row.clear();
        self.pivot_row.resize(self.column_count, 0.0);
        self.pivot_row.extend(factors.iter().map(|factor| -factor));
        for (terms, factor) in self.rows.iter().zip(factors).filter(|(_, factor)| factor.abs() > NOISE) {
            terms.iter().for_each(|&(column, weight)| self.pivot_row[column] += factor * weight);
            self.work += terms.len() as u64 / 2;
        }
        self.work += 2 * self.variables.len() as u64;
    }

    /// Makes the variable at a position leave at its bound. False if nothing can make up for that.
    fn repair(&mut self, position: usize, shortfall: f64) -> bool {
        let factors: Vec<f64> = self.inverse[position].iter().map(|entry| -entry * shortfall.signum()).collect();
        self.combine_rows(&factors);
        let Some((entering, step, has_flips)) = self.choose_entering(shortfall.abs()) else { return false };
        for (variable, slope) in self.variables.iter_mut().zip(&self.pivot_row) {
            variable.reduced_cost -= step * slope;
        }
        self.variables[entering].reduced_cost = 0.0;
        let column = self.solved_column(entering);
        let change = -shortfall / column[position];
        self.variables[entering].value += change;
        self.basis.iter().zip(&column).for_each(|(&variable, entry)| self.variables[variable].value -= change * entry);
        let leaving = &mut self.variables[self.basis[position]];
        leaving.value = if shortfall > 0.0 { leaving.low } else { leaving.high };
        self.exchange(position, entering, &column);
        if has_flips {
            self.compute_values();
        }
        true
    }

    /// The long-step ratio test: a variable whose whole range is not enough only moves to its other bound. Gives the
    /// first that is enough, the dual step, and whether any has to move so.
    fn choose_entering(&mut self, mut missing: f64) -> Option<(usize, f64, bool)> {
        let mut candidates = Vec::new();
        for (index, (variable, &slope)) in self.variables.iter().zip(&self.pivot_row).enumerate() {
            let can_help = if variable.value > variable.low { slope < -MIN_PIVOT } else { slope > MIN_PIVOT };
            if can_help && !variable.is_basic() && variable.low < variable.high {
                candidates.push(((variable.reduced_cost / slope).max(0.0), slope.abs(), index));
            }
        }
        let mut has_flips = false;
        loop {
            self.work += candidates.len() as u64;
            // Of those with nearly the least ratio, the largest pivot is the safest.
            let reach = candidates.iter().map(|(ratio, size, _)| ratio + TOLERANCE / size).reduce(f64::min)?;
            let (mut best, mut help) = ((0.0, 0.0, 0), 0.0);
            for candidate @ (_, size, index) in candidates.extract_if(.., |(ratio, ..)| *ratio <= reach) {
                help += size * (self.variables[index].high - self.variables[index].low);
                best = if size > best.1 { candidate } else { best };
            }
            if help >= missing - TOLERANCE {
                return Some((best.2, best.0, has_flips));
            }
            (missing, has_flips) = (missing - help, true);
        }
    }

    /// The inverse times a variable's column.
    fn solved_column(&mut self, variable: usize) -> Vec<f64> {
        let own = [(variable.wrapping_sub(self.column_count), -1.0)];
        let entries = self.columns.get(variable).map_or(&own[..], |column| column);
        self.work += (self.rows.len() * (entries.len() + 4)) as u64;
        self.inverse.iter().map(|line| entries.iter().map(|&(row, weight)| line[row] * weight).sum()).collect()
    }

    fn exchange(&mut self, position: usize, entering: usize, column: &[f64]) {
        let mut source = std::mem::take(&mut self.inverse[position]);
        source.iter_mut().for_each(|entry| *entry /= column[position]);
        for (other, &entry) in
            column.iter().enumerate().filter(|&(other, entry)| other != position && entry.abs() > NOISE)
        {
            add_multiple(&mut self.inverse[other], -entry, &source);
            self.lengths[other] = dot(&self.inverse[other], &self.inverse[other]);
            self.work += 4 + source.len() as u64 / 3;
        }
        self.lengths[position] = dot(&source, &source);
        self.inverse[position] = source;
        self.variables[std::mem::replace(&mut self.basis[position], entering)].position = NOT_BASIC;
        self.variables[entering].position = position;
        self.pivots += 1;
    }

    /// Rebuilds the basis from that of the rows' own variables. A column that has become dependent is left out.
    fn invert(&mut self) {
        let (count, was_basic): (usize, Vec<bool>) =
            (self.rows.len(), self.variables.iter().map(Variable::is_basic).collect());
        self.variables.iter_mut().for_each(|variable| variable.position = NOT_BASIC);
        for (row, line) in self.inverse.iter_mut().enumerate() {
            line.fill(0.0);
            (line[row], self.lengths[row], self.basis[row]) = (-1.0, 1.0, self.column_count + row);
            self.variables[self.column_count + row].position = row;
        }
        for entering in (0..self.column_count).filter(|&column| was_basic[column]) {
            let column = self.solved_column(entering);
            let free =
                (0..count).filter(|&position| !was_basic[self.basis[position]] && column[position].abs() > MIN_PIVOT);
            if let Some(position) = free.max_by(|&a, &b| column[a].abs().total_cmp(&column[b].abs())) {
                self.exchange(position, entering, &column);
            }
        }
        let mut duals = vec![0.0; count];
        self.inverse
            .iter()
            .zip(&self.basis)
            .for_each(|(line, &basic)| add_multiple(&mut duals, self.variables[basic].cost, line));
        self.combine_rows(&duals);
        for (variable, paid) in self.variables.iter_mut().zip(&self.pivot_row) {
            variable.reduced_cost = if variable.is_basic() { 0.0 } else { variable.cost - paid };
        }
        self.pivots = 0;
    }
}
