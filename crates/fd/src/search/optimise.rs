//! Branch and bound: each solution lowers the ceiling for both searches.

use super::Labeling;
use crate::{Model, Monitor, Outcome, Stop, Value, Var};

/// How far a minimisation has come.
pub struct Optimum {
    pub objective: Var,
    /// The least value so far.
    pub best: Option<Value>,
    /// The values of the search's variables there, if this search has found it.
    pub solution: Option<Vec<Value>>,
    /// No solution is below this.
    pub bound: Value,
    /// The learner has taken part, so the solution may be hard to find again.
    pub was_hard: bool,
}

impl Optimum {
    pub(super) fn ceiling(&self) -> Option<(Var, Value)> {
        Some((self.objective, self.best.as_ref()?.plus(-1)))
    }
}

impl Labeling {
    pub(super) fn record(&mut self, cost: Value, values: Vec<Value>) {
        if let Some(optimum) = &mut self.optimum {
            (optimum.best, optimum.solution) = (Some(cost), Some(values));
            self.search.ceiling = optimum.ceiling();
        }
    }

    fn cost(&self, model: &Model) -> Option<Value> {
        self.optimum.as_ref().and_then(|optimum| model.store.value(optimum.objective))
    }

    /// Records the solution that depth-first search is at, and leaves it.
    pub(super) fn improve(&mut self, model: &mut Model) -> Outcome {
        let values = self.search.variables.iter().map(|&var| model.store.low(var)).collect();
        model.store.add_work(self.search.variables.len());
        self.record(self.cost(model).ok_or(Stop::Undecided)?, values);
        self.search.backtrack(model)
    }

    /// The objective of values from elsewhere, if they decide one. [`Stop::TooLarge`] if they are no solution.
    pub(super) fn try_solution(
        &mut self,
        model: &mut Model,
        values: &[Value],
        monitor: &mut dyn Monitor,
    ) -> Outcome<Option<Value>> {
        self.search.rewind(model, monitor)?;
        let (mark, fixed) = (model.mark(), model.store.fixed.len());
        let fixing = self.search.variables.iter().zip(values).try_for_each(|(&var, value)| model.store.fix(var, value));
        let outcome = fixing.and_then(|()| model.propagate(monitor)).map(|()| self.cost(model));
        model.undo_search(mark, fixed);
        outcome.map_err(|stop| if stop == Stop::Conflict { Stop::TooLarge } else { stop })
    }
}
