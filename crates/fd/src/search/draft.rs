//! What a search has left to do, as a problem for the solver that learns.

use super::Labeling;
use crate::{Model, Monitor, Set, Value, Var};
use ponens_learning::LIMIT;
use ponens_model::Problem;
use rustc_hash::FxHashMap;

/// For each variable of a search: the problem's variable, and its domain.
pub(super) type Origins = FxHashMap<Var, (Var, Set)>;

pub(super) struct Draft {
    pub problem: Problem,
    pub origins: Origins,
    /// Some constraints are left out, so a solution needs checking.
    pub is_relaxed: bool,
    /// All decisions within this state have later marks.
    pub mark: usize,
}

impl Draft {
    /// The search has no open decision. `None` if a coroutine waits for a variable.
    pub fn new(labeling: &Labeling, model: &mut Model, monitor: &mut dyn Monitor) -> Option<Draft> {
        let objective = labeling.optimum.as_ref().map(|optimum| optimum.objective);
        let named: Vec<Var> = labeling.search.variables.iter().copied().chain(objective).collect();
        let (mut problem, originals) = model.problem(&named);
        let open: Vec<Var> = originals.iter().copied().filter(|&var| !model.store.is_fixed(var)).collect();
        if monitor.should_pause(&open) {
            return None;
        }
        let origin = |(&var, number): (&Var, u32)| (var, (Var(number), problem.domains[number as usize].clone()));
        let origins: Origins = originals.iter().zip(0..named.len() as u32).map(origin).collect();
        problem.objective = objective.map(|var| origins[&var].0);
        let named_count = named.iter().map(|var| origins[var].0.index() + 1).max().unwrap_or(0);
        let is_relaxed = leave_out_wide(&mut problem, named_count);
        Some(Draft { problem, origins, is_relaxed, mark: model.mark() })
    }
}

/// Drops the constraints on variables, after the first `kept`, whose values are beyond the learner. True if there are any.
fn leave_out_wide(problem: &mut Problem, kept: usize) -> bool {
    let (mut is_wide, count) = (vec![false; problem.domains.len()], problem.constraints.len());
    for (domain, is_wide) in problem.domains.iter_mut().zip(&mut is_wide).skip(kept) {
        if domain.low().abs().max(domain.high().abs()) > LIMIT.into() {
            (*domain, *is_wide) = (Set::of([Value::ZERO]), true);
        }
    }
    problem.constraints.retain_mut(|constraint| {
        let mut is_narrow = true;
        constraint.visit_variables(&mut |var| is_narrow &= !is_wide[var.index()]);
        is_narrow
    });
    problem.constraints.len() < count
}
