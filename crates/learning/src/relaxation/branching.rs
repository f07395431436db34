//! Which truth value to round: the one whose two roundings have raised the minimum most (pseudo-costs).

use super::simplex::Variable;

/// A rounding is expected to gain at least this, so that the other one still counts in their product.
const LEAST_GAIN: f64 = 1e-6;

#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, sample: f64) {
        (self.total, self.count) = (self.total + sample, self.count + 1.0);
    }

    /// `usual` counts as one more sample.
    fn value(self, usual: f64) -> f64 {
        (self.total + usual) / (self.count + 1.0)
    }
}

/// A column that was between 0 and 1 at a minimum, and was rounded.
#[derive(Clone, Copy)]
pub struct Branch {
    pub column: usize,
    pub share: f64,
    /// Those before the rounding.
    pub cost: f64,
    pub level: usize,
}

pub struct Branching {
    /// By column, and of all: the gain for a whole step down, and up.
    gains: Vec<[Mean; 2]>,
    overall: [Mean; 2],
    /// Those whose other rounding may be still to come.
    branches: Vec<Branch>,
    /// There has been no minimum since the latest of them.
    is_fresh: bool,
}

impl Branching {
    pub fn new(column_count: usize) -> Branching {
        let gains = vec![Default::default(); column_count];
        Branching { gains, overall: Default::default(), branches: Vec::new(), is_fresh: false }
    }

    /// What the two roundings of a column promise together.
    pub fn score(&self, column: usize, share: f64) -> f64 {
        let gain = |way: usize| self.gains[column][way].value(self.overall[way].value(1.0));
        (share * gain(0)).max(LEAST_GAIN) * ((1.0 - share) * gain(1)).max(LEAST_GAIN)
    }

    pub fn note_branch(&mut self, branch: Branch) {
        self.branches.push(branch);
        self.is_fresh = true;
    }

    /// A minimum shows what a rounding gains if it comes just after that, or after a jump back to its level.
    pub fn note_minimum(&mut self, level: usize, variables: &[Variable], cost: f64) {
        self.branches.truncate(self.branches.partition_point(|branch| branch.level <= level));
        let fresh = self.branches.last().copied().filter(|_| self.is_fresh);
        self.is_fresh = false;
        let Some(branch) = self.branches.pop_if(|branch| branch.level == level).or(fresh) else { return };
        let Variable { low, high, .. } = variables[branch.column];
        if low == high {
            let (way, gain) = (usize::from(low > 0.0), (cost - branch.cost).max(0.0) / (low - branch.share).abs());
            self.gains[branch.column][way].add(gain);
            self.overall[way].add(gain);
        }
    }
}
