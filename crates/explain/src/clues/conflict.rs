//! A set of clues that has no solution, and from which none can be spared.

use super::{Division, Oracle, Verdict};
use crate::{Outcome, Patience};
use ponens_model::{Claim, WordedProblem};

/// Clues that have no solution with the background.
pub struct Conflict {
    /// Without any one of these there is a solution.
    needed: Vec<usize>,
    doubtful: Vec<usize>,
}

impl Conflict {
    /// From the clues of a verdict, which may have background among them.
    pub fn new(division: &Division, mut clues: Vec<usize>) -> Conflict {
        clues.retain(|clue| division.clues.binary_search(clue).is_ok());
        Conflict { needed: Vec::new(), doubtful: clues }
    }

    pub fn clues(&self) -> Vec<usize> {
        let mut clues = [&self.needed[..], &self.doubtful].concat();
        clues.sort_unstable();
        clues
    }

    pub fn is_minimal(&self) -> bool {
        self.doubtful.is_empty()
    }

    /// Leaves out ever more clues at once while that works, and ever fewer while it does not.
    pub fn shrink(&mut self, oracle: &Oracle, division: &Division, supposed: Option<&Claim>) -> Outcome {
        // The largest clues are tried first. Without them each later trial is cheaper, and the argument simpler.
        self.doubtful.sort_by_cached_key(|&clue| oracle.worded.clues[clue].constraints().count());
        let mut stride = 1;
        while !self.doubtful.is_empty() {
            stride = stride.clamp(1, self.doubtful.len());
            let kept = self.doubtful.len() - stride;
            match oracle.decide(&division.with(&[&self.needed[..], &self.doubtful[..kept]].concat()), supposed)? {
                Verdict::Conflict(mut used) => {
                    used.sort_unstable();
                    self.doubtful.truncate(kept);
                    self.doubtful.retain(|clue| used.binary_search(clue).is_ok());
                    stride *= 2;
                }
                Verdict::Solution(solution) => {
                    let mut unmet = (kept..self.doubtful.len())
                        .filter(|&at| stride == 1 || !oracle.satisfies(&solution, self.doubtful[at]));
                    if let (Some(only), None) = (unmet.next(), unmet.next()) {
                        self.needed.push(self.doubtful.remove(only));
                    }
                    stride /= 2;
                }
            }
        }
        Ok(())
    }
}

/// The numbers of the clues of a minimal conflict. `None` if there is a solution.
pub fn conflicting_clues(worded: &WordedProblem, patience: &Patience) -> Outcome<Option<Vec<usize>>> {
    let (oracle, division) = (Oracle::new(worded, patience), Division::of(worded));
    let Verdict::Conflict(clues) = oracle.decide(&division.all(), None)? else { return Ok(None) };
    let mut conflict = Conflict::new(&division, clues);
    conflict.shrink(&oracle, &division, None)?;
    Ok(Some(conflict.clues()))
}
