//! Random elements of a group that has no chain yet.

use crate::Permutation;

/// Nearly uniform elements of a group, by product replacement. The seed is fixed, so a chain is always the same.
pub struct Shuffler {
    pool: Vec<Permutation>,
    latest: Option<Permutation>,
    random: fastrand::Rng,
}

impl Shuffler {
    pub fn new(generators: Vec<Permutation>) -> Shuffler {
        let pool = generators.iter().cycle().take(generators.len().max(10)).cloned().collect();
        Shuffler { pool, latest: None, random: fastrand::Rng::with_seed(1) }
    }

    pub fn next(&mut self, degree: usize) -> Permutation {
        let rounds = if self.latest.is_none() { 8 * self.pool.len() } else { 2 };
        let latest = self.latest.get_or_insert_with(|| Permutation::identity(degree));
        for _ in 0..if self.pool.is_empty() { 0 } else { rounds } {
            let changed = self.random.usize(..self.pool.len());
            let other = (changed + self.random.usize(1..self.pool.len())) % self.pool.len();
            self.pool[changed] = self.pool[changed].then(&self.pool[other]);
            latest.append(&self.pool[changed]);
        }
        latest.clone()
    }
}
