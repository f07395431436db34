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

    fn cost(&self, model: &Model) -> Outcome<Value> {
        self.optimum.as_ref().and_then(|optimum| model.store.value(optimum.objective)).ok_or(Stop::Undecided)
    }

    /// Records the solution that depth-first search is at, and leaves it.
    pub(super) fn improve(&mut self, model: &mut Model) -> Outcome {
        let values = self.search.variables.iter().map(|&var| model.store.low(var)).collect();
        model.store.add_work(self.search.variables.len());
        self.record(self.cost(model)?, values);
        self.search.backtrack(model)
    }

    /// Records a solution from elsewhere, after finding out that its values decide the objective.
    pub(super) fn adopt(&mut self, model: &mut Model, values: Vec<Value>, monitor: &mut dyn Monitor) -> Outcome {
        self.search.rewind(model, monitor)?;
        let (mark, fixed) = (model.mark(), model.store.fixed.len());
        self.search.variables.iter().zip(&values).try_for_each(|(&var, value)| model.store.fix(var, value))?;
        model.propagate(monitor)?;
        self.record(self.cost(model)?, values);
        model.undo_search(mark, fixed);
        Ok(())
    }
}
