//! Asking the solver about a few constraints at a time.

use crate::{Outcome, Refusal, ShouldStop};
use ponens_fd::{Model, Monitor, Stop};
use ponens_model::{Constraint, Rows, Set, Value, Var};
use rustc_hash::FxHashMap;

/// A table has fewer rows.
const MAX_ROWS: usize = 20_000;

pub struct Solver<'a> {
    should_stop: ShouldStop<'a>,
    /// What the caller holds.
    pub bytes: usize,
}

impl Monitor for Solver<'_> {
    fn should_stop(&mut self, bytes: usize) -> bool {
        (self.should_stop)(self.bytes + bytes)
    }
}

/// Constraints that have been posted and propagated.
pub struct Trial {
    model: Model,
    /// The solver's variable for each of theirs.
    variables: FxHashMap<Var, Var>,
}

impl Trial {
    pub fn domain(&self, var: Var) -> Set {
        self.model.domain(self.variables[&var])
    }
}

/// `None` for a conflict.
fn unless_conflict<T>(outcome: ponens_fd::Outcome<T>) -> Outcome<Option<T>> {
    match outcome {
        Ok(result) => Ok(Some(result)),
        Err(Stop::Conflict) => Ok(None),
        Err(Stop::TooLarge) => Err(crate::rules::long_number()),
        Err(_) => Err(Refusal::Stopped),
    }
}

pub fn table_bytes(rows: usize, width: usize) -> usize {
    rows * (size_of::<Vec<Value>>() + width * size_of::<Value>())
}

impl<'a> Solver<'a> {
    pub fn new(should_stop: ShouldStop<'a>) -> Solver<'a> {
        Solver { should_stop, bytes: 0 }
    }

    /// `None` if propagation finds a conflict.
    pub fn propagate(&mut self, domains: &[Set], constraints: &[Constraint]) -> Outcome<Option<Trial>> {
        if self.should_stop(0) {
            return Err(Refusal::Stopped);
        }
        unless_conflict(self.post(domains, constraints))
    }

    fn post(&mut self, domains: &[Set], constraints: &[Constraint]) -> ponens_fd::Outcome<Trial> {
        let (mut model, mut variables) = (Model::default(), FxHashMap::default());
        for mut constraint in constraints.iter().cloned() {
            let mut new = Vec::new();
            constraint.visit_variables(&mut |var| {
                let domain = &domains[var.index()];
                *var = *variables.entry(*var).or_insert_with(|| {
                    let own = model.store.new_var(domain.low().clone(), domain.high().clone());
                    new.push((own, domain));
                    own
                });
            });
            new.into_iter().try_for_each(|(var, domain)| model.store.restrict(var, domain))?;
            model.post(constraint, self)?;
        }
        model.propagate(self).map(|()| Trial { model, variables })
    }

    /// The solutions in lexicographic order, unless there are too many. `variables` are finite, and determine the rest.
    pub fn solutions(
        &mut self,
        domains: &[Set],
        constraints: &[Constraint],
        variables: &[Var],
    ) -> Outcome<Option<Rows>> {
        let Some(Trial { mut model, variables: own }) = self.propagate(domains, constraints)? else {
            return Ok(Some(Rows::new()));
        };
        let variables: Vec<Var> = variables.iter().map(|var| own[var]).collect();
        let (mut rows, mut decisions, mut is_consistent) = (Rows::new(), Vec::new(), true);
        while rows.len() < MAX_ROWS {
            let open = variables.iter().find(|&&var| !model.store.is_fixed(var));
            let step = match open {
                Some(&var) if is_consistent => {
                    let value = model.store.low(var);
                    decisions.push((model.mark(), var, value.clone()));
                    model.store.fix(var, &value)
                }
                _ => {
                    rows.extend(is_consistent.then(|| variables.iter().map(|&var| model.store.low(var)).collect()));
                    let Some((mark, var, value)) = decisions.pop() else { return Ok(Some(rows)) };
                    model.undo(mark);
                    model.store.forget_fixed();
                    model.store.exclude(var, &value)
                }
            };
            let held = table_bytes(rows.len(), variables.len());
            self.bytes += held;
            let outcome =
                step.and_then(|()| model.store.spend(variables.len(), self)).and_then(|()| model.propagate(self));
            self.bytes -= held;
            is_consistent = unless_conflict(outcome)?.is_some();
        }
        Ok(None)
    }
}
