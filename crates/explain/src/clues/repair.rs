//! The sets of clues without which there is a solution, the smallest first.
//!
//! Such a set has a clue of every conflict. So it takes a smallest set that meets all the conflicts that it knows, and
//! if the other clues still conflict, it knows one more.

use super::{Conflict, Division, Oracle, Verdict};
use crate::{Outcome, Patience, Stop};
use ponens_learning::{Settings, Solver};
use ponens_model::{Constraint, Problem, Relation, Set, Sum, Value, Var, WordedProblem};
use std::collections::BTreeMap;

/// What is known between one set and the next. All are sets of clues.
#[derive(Clone, Debug, Default)]
pub struct Repairs {
    pub conflicts: Vec<Vec<usize>>,
    pub found: Vec<Vec<usize>>,
}

impl Repairs {
    /// A smallest set of those that hold none found so far.
    pub fn find_next(&mut self, worded: &WordedProblem, patience: &Patience) -> Outcome<Option<Vec<usize>>> {
        let (oracle, division) = (Oracle::new(worded, patience), Division::of(worded));
        // The sets may have come from a program.
        if self.conflicts.iter().chain(&self.found).flatten().any(|clue| !division.clues.contains(clue)) {
            return Ok(None);
        }
        while let Some(dropped) = self.smallest_candidate(patience)? {
            let (mut kept, known) = (division.clues.clone(), self.conflicts.len());
            kept.retain(|clue| !dropped.contains(clue));
            // Each round finds conflicts until a solution is left, as the smallest candidate is the costly part.
            while let Verdict::Conflict(clues) = oracle.decide(&division.with(&kept), None)? {
                let mut conflict = Conflict::new(&division, clues);
                conflict.shrink(&oracle, &division, None)?;
                let clues = conflict.clues();
                let Some(&most_common) =
                    clues.iter().max_by_key(|clue| self.conflicts.iter().filter(|it| it.contains(clue)).count())
                else {
                    return Ok(None);
                };
                kept.retain(|&clue| clue != most_common);
                self.conflicts.push(clues);
            }
            if self.conflicts.len() == known {
                self.found.push(dropped.clone());
                return Ok(Some(dropped));
            }
        }
        Ok(None)
    }

    fn smallest_candidate(&self, patience: &Patience) -> Outcome<Option<Vec<usize>>> {
        let (mut problem, mut flags) = (Problem::default(), BTreeMap::<usize, Var>::new());
        for &clue in self.conflicts.iter().chain(&self.found).flatten() {
            flags.entry(clue).or_insert_with(|| problem.new_var(Set::truths()));
        }
        let count = |clues: &[usize]| Sum {
            terms: clues.iter().map(|clue| (Value::ONE, flags[clue])).collect(),
            constant: Value::ZERO,
        };
        let some = self.conflicts.iter().map(|clues| Sum::from(Value::ONE).plus(-1, &count(clues)));
        let not_all =
            self.found.iter().map(|clues| Sum::from(Value::of_count(clues.len()).plus(-1)).plus(-1, &count(clues)));
        let sums = some.chain(not_all.map(|spare| Sum::from(Value::ZERO).plus(-1, &spare)));
        problem.constraints.extend(sums.map(|sum| Constraint::linear(sum, Relation::AtMost)));
        let size = problem.new_var(Set::range(Value::ZERO, Value::of_count(flags.len())));
        let all = count(&Vec::from_iter(flags.keys().copied()));
        problem.constraints.push(Constraint::linear(all.plus(-1, &size.into()), Relation::Equal));
        problem.objective = Some(size);
        let watch = &mut |bytes| patience.poll(bytes).is_err();
        let settings = Settings { phases: Vec::new(), is_free: true, seed: 0 };
        let (mut solver, mut best) = (Solver::new(&problem, settings, watch).map_err(|_| Stop::Spent)?, None);
        while solver.solve(&[], u64::MAX, watch).map_err(|_| Stop::Spent)? {
            best = Some(flags.iter().filter(|&(_, &flag)| solver.value(flag) == 1).map(|(&clue, _)| clue).collect());
        }
        Ok(best)
    }
}
