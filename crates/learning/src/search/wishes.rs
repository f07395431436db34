//! Decisions that come before all others in a run. Unlike assumptions, they are passed over where they cannot hold.

use crate::bound::Bound;
use crate::network::Trail;

#[derive(Default)]
pub struct Wishes {
    bounds: Vec<Bound>,
    /// Levels in ascending order, each with how many wishes are decided there.
    decided: Vec<(usize, usize)>,
}

impl Wishes {
    pub fn set(&mut self, bounds: impl IntoIterator<Item = Bound>) {
        self.bounds.clear();
        self.bounds.extend(bounds);
        self.decided.clear();
    }

    /// The first wish that is open; or, with `or_false`, that is not true.
    pub fn next(&mut self, trail: &mut Trail, or_false: bool) -> Option<Bound> {
        let start = self.decided.last().map_or(0, |&(_, count)| count);
        let is_done = |&&bound: &&Bound| trail.is_true(bound) || (!or_false && trail.is_false(bound));
        let passed = self.bounds[start..].iter().take_while(is_done).count();
        if passed > 0 {
            self.decided.push((trail.level(), start + passed));
            trail.work += passed as u64;
        }
        self.bounds.get(start + passed).copied()
    }

    pub fn undo(&mut self, level: usize) {
        self.decided.truncate(self.decided.partition_point(|&(at, _)| at <= level));
    }
}
