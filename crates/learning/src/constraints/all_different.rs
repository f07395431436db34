//! Different values. Each value has at most one taker, and a matching finds sets of variables with too few values
//! between them (Downing, Feydy and Stuckey, 2012). Variables with very many values are tasks of length one.

use super::cumulative::Task;
use super::{Builder, Built};
use crate::bound::{Bound, View};
use crate::network::{Outcome, Priority, Propagator, Trail};

/// Values get truth values if the variables have at most so many each, on average; or twice as many as there are variables.
const MAX_MEAN_SIZE: i64 = if cfg!(test) { 6 } else { 200 };

/// A value's truth value takes as much room as so many clauses.
const CLAUSES_PER_VALUE: i64 = 5;

/// Fewer variables need no matching.
const MIN_MATCHED: usize = 3;

struct Matching {
    /// By variable: the number of each value, and its truth value.
    options: Vec<Vec<(usize, Bound)>>,
    /// The option that each variable has, and the variable that has each value. They outlive backtracking.
    taken: Vec<Option<(usize, Bound)>>,
    owners: Vec<Option<usize>>,
    /// By value: the variable that a search has reached it from, with the truth value.
    reached: Vec<Option<(usize, Bound)>>,
}

impl Builder<'_> {
    pub(super) fn post_all_different(&mut self, views: &[View]) -> Built {
        let (count, total) = (views.len() as i64, views.iter().map(|&view| self.size(view)).sum::<i64>());
        if total > count * MAX_MEAN_SIZE.max(2 * count) || !self.can_afford(CLAUSES_PER_VALUE * total) {
            let one = View::constant(1);
            self.share(views.iter().map(|&start| Task { start, duration: one, height: one }).collect(), one);
            return Ok(());
        }
        let mut choices = Vec::new();
        for (variable, &view) in views.iter().enumerate() {
            choices.extend(self.network.encode(view)?.into_iter().map(|(value, chosen)| (value, variable, chosen)));
            self.poll()?;
        }
        choices.sort_unstable();
        let by_value: Vec<_> = choices.chunk_by(|a, b| a.0 == b.0).collect();
        let mut options = vec![Vec::new(); views.len()];
        for (number, takers) in by_value.iter().enumerate() {
            let members: Vec<Bound> = takers.iter().map(|&(.., chosen)| chosen).collect();
            if by_value.len() <= views.len() {
                self.network.add_clause(members.iter().copied());
            }
            self.rows.add_choice(&self.network.trail, members.iter().copied(), by_value.len() <= views.len());
            self.network.add_group(members);
            takers.iter().for_each(|&(_, variable, chosen)| options[variable].push((number, chosen)));
        }
        if views.len() >= MIN_MATCHED {
            let (taken, owners, reached) =
                (vec![None; views.len()], vec![None; by_value.len()], vec![None; by_value.len()]);
            let sides = choices.iter().map(|&(.., chosen)| -chosen.side());
            self.network.add_propagator(Matching { options, taken, owners, reached }, Priority::Optional, sides);
        }
        Ok(())
    }
}

impl Matching {
    /// Finds a value for a variable, by moving others. If there is none, those that it tried have too few.
    fn augment(&mut self, trail: &mut Trail, start: usize) -> Outcome {
        self.reached.fill(None);
        trail.work += self.reached.len() as u64 / 2;
        let (mut tried, mut next) = (vec![start], 0);
        while let Some(&variable) = tried.get(next) {
            next += 1;
            trail.work += self.options[variable].len() as u64;
            for &(value, chosen) in &self.options[variable] {
                if self.reached[value].is_none() && !trail.is_false(chosen) {
                    self.reached[value] = Some((variable, chosen));
                    let Some(owner) = self.owners[value] else {
                        self.shift(value);
                        return Ok(());
                    };
                    tried.push(owner);
                }
            }
        }
        let options = tried.iter().flat_map(|&variable| &self.options[variable]);
        trail.fail_because(options.filter(|&&(value, _)| self.reached[value].is_none()).map(|&(_, chosen)| !chosen))
    }

    /// Gives a free value to the variable that reached it, and that one's old value to the one before.
    fn shift(&mut self, mut value: usize) {
        while let Some((variable, chosen)) = self.reached[value] {
            self.owners[value] = Some(variable);
            let Some((freed, _)) = self.taken[variable].replace((value, chosen)) else { return };
            value = freed;
        }
    }
}

impl Propagator for Matching {
    fn propagate(&mut self, trail: &mut Trail) -> Outcome {
        trail.work += 2 * self.taken.len() as u64;
        for taken in &mut self.taken {
            if let Some((value, _)) = taken.take_if(|(_, chosen)| trail.is_false(*chosen)) {
                self.owners[value] = None;
            }
        }
        (0..self.taken.len())
            .try_for_each(|start| if self.taken[start].is_none() { self.augment(trail, start) } else { Ok(()) })
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::Constraint;

    #[test]
    fn any_variables() {
        check(|m| {
            let variables = m.list(|m| m.var());
            m.post(Constraint::AllDifferent { variables, by_matching: false });
        });
    }

    #[test]
    fn few_values() {
        check(|m| {
            let variables = (0..5).map(|_| m.var_within(0, 5)).collect();
            m.post(Constraint::AllDifferent { variables, by_matching: true });
        });
    }
}
