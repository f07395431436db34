//! When depth-first search starts over: after a number of failures times each of Luby's 1, 1, 2, 1, 1, 2, 4, …

/// The last two are values of [`Model::failures`](crate::Model::failures).
#[derive(Clone, Copy)]
pub struct Restarts {
    /// Not zero.
    pub unit: u64,
    /// At the start of the labeling, and at its latest restart.
    pub first: u64,
    pub latest: u64,
}

impl Restarts {
    pub(super) fn failure_limit(self) -> u64 {
        let units = next_partial_sum(self.latest.saturating_sub(self.first) / self.unit);
        self.first.saturating_add(units.saturating_mul(self.unit))
    }
}

/// The least sum of a start of Luby's sequence that exceeds `passed`. The sequence up to the first 2^k is twice that
/// up to the first 2^(k-1), and then 2^k. It adds up to (k + 1) · 2^k.
fn next_partial_sum(passed: u64) -> u64 {
    let total = |k: u64| (k + 1).saturating_mul(1 << k);
    let (mut before, mut k) = (0, (0..u64::from(u64::BITS) - 1).take_while(|&k| total(k) <= passed).count() as u64);
    while k > 0 && (passed - before) / 2 < total(k - 1) {
        k -= 1;
        before += if passed - before >= total(k) { total(k) } else { 0 };
    }
    before.saturating_add(total(k))
}

#[cfg(test)]
mod tests {
    #[test]
    fn partial_sums() {
        let sums = std::iter::successors(Some(0), |&passed| Some(super::next_partial_sum(passed)));
        assert_eq!(sums.skip(1).take(15).collect::<Vec<_>>(), [1, 2, 4, 5, 6, 8, 12, 13, 14, 16, 17, 18, 20, 24, 32]);
        assert_eq!(super::next_partial_sum(25), 32);
    }
}
