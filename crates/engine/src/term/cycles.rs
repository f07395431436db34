//! Notices when a traversal meets the same place again, at almost no cost to traversals of plain trees.

use rustc_hash::FxHashSet;
use std::hash::Hash;

const SAMPLE_EVERY: u32 = 256;

/// Remembers only a sample of the places visited, until one of them repeats; from then on it remembers all.
/// A term has finitely many places, so a traversal that would not end, or would take exponential time on shared
/// subterms, is bound to repeat a sampled one.
pub struct CycleGuard<Place> {
    until_sample: u32,
    exact: bool,
    visited: Option<FxHashSet<Place>>,
}

impl<Place: Hash + Eq> CycleGuard<Place> {
    pub fn new() -> Self {
        CycleGuard { until_sample: SAMPLE_EVERY, exact: false, visited: None }
    }

    /// Counts a visit. True means that the place was visited before; false promises nothing.
    #[inline]
    pub fn repeats(&mut self, place: Place) -> bool {
        self.until_sample -= 1;
        self.until_sample == 0 && self.sample(place)
    }

    #[cold]
    fn sample(&mut self, place: Place) -> bool {
        let repeated = !self.visited.get_or_insert_default().insert(place);
        self.exact |= repeated;
        self.until_sample = if self.exact { 1 } else { SAMPLE_EVERY };
        repeated
    }
}
