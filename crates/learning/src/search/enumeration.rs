//! All solutions that differ in some variables, in constant memory. A path of assumptions leads to the latest one, and
//! its steps are turned round from the last to the first, as in depth-first search. What was learned stays true.

use super::Solver;
use crate::bound::Bound;
use crate::constraints::Meaning;
use crate::{Stop, Watch};
use ponens_model::Var;

/// It owns the assumptions of a solver that has no objective.
pub struct Enumeration {
    meanings: Vec<Meaning>,
    /// By variable of the network: whether the values in question decide it.
    is_decided: Vec<bool>,
    /// By step of the path: whether all solutions on its other side have been given.
    is_turned: Vec<bool>,
    is_at_solution: bool,
}

impl Enumeration {
    /// The solver has not searched yet.
    pub fn new(solver: &Solver, variables: &[Var]) -> Enumeration {
        let trail = &solver.network.trail;
        let meanings: Vec<Meaning> = variables.iter().map(|var| solver.views[var.index()]).collect();
        let mut is_decided = vec![false; trail.variable_count()];
        for meaning in &meanings {
            match *meaning {
                Meaning::View(view) => is_decided[view.side.variable()] = true,
                Meaning::Flag { bound, .. } => {
                    is_decided[bound.side().variable()] |= trail.is_open(bound) && trail.root_span(bound.side()) == 1
                }
            }
        }
        Enumeration { meanings, is_decided, is_turned: Vec::new(), is_at_solution: false }
    }

    /// Brings the solver to another solution, if there is one.
    pub fn advance(&mut self, solver: &mut Solver, watch: Watch) -> Result<bool, Stop> {
        let mut is_exhausted = std::mem::take(&mut self.is_at_solution);
        if is_exhausted {
            self.extend_path(solver);
        }
        while !solver.network.is_refuted && (!is_exhausted || self.turn(solver)) {
            self.is_at_solution = solver.search(u64::MAX, watch)?;
            if self.is_at_solution {
                return Ok(true);
            }
            is_exhausted = true;
        }
        Ok(false)
    }

    /// The decisions are steps, up to the first about another variable. From there on, the values themselves are.
    fn extend_path(&mut self, solver: &mut Solver) {
        let Solver { network, assumptions, solution, .. } = solver;
        let trail = &network.trail;
        let decisions = (assumptions.len()..trail.level()).map(|level| trail.events_above(level)[0].new);
        assumptions.extend(decisions.take_while(|bound| self.is_decided.get(bound.side().variable()) == Some(&true)));
        let level = assumptions.len();
        let bounds = self.meanings.iter().flat_map(|meaning| {
            let value = meaning.value(solution);
            [meaning.at_least(value), !meaning.at_least(value + 1)]
        });
        let mut later: Vec<(u32, Bound)> = bounds.map(|bound| (trail.cause(bound), bound)).collect();
        later.retain(|&(cause, _)| trail.events.get(cause as usize).is_some_and(|event| event.level as usize > level));
        later.sort_unstable();
        assumptions.extend(later.into_iter().map(|(_, bound)| bound));
        self.is_turned.resize(assumptions.len(), false);
        solver.undo(level);
    }

    /// Leaves what is below the path, for the nearest part that is still to search. False if there is none.
    fn turn(&mut self, solver: &mut Solver) -> bool {
        let Some(mut length) = self.is_turned.iter().rposition(|&is_turned| !is_turned) else { return false };
        let turned = !solver.assumptions[length];
        // A bound replaces a weaker one just before it, so that a path does not grow with the size of a domain.
        let is_weaker = |bound: Bound| bound.side() == turned.side() && bound <= turned;
        if length > 0 && self.is_turned[length - 1] && is_weaker(solver.assumptions[length - 1]) {
            length -= 1;
        }
        solver.undo(length);
        solver.assumptions.splice(length.., [turned]);
        self.is_turned.splice(length.., [true]);
        true
    }
}

#[cfg(test)]
mod tests {
    use crate::{Enumeration, Settings, Solver};
    use ponens_model::{Problem, Set, Value};

    #[test]
    fn the_work_for_a_solution_does_not_grow() {
        let work_for = |most: i64| {
            let mut problem = Problem::default();
            let variables = [(); 2].map(|()| problem.new_var(Set::range(Value::ONE, most.into())));
            let settings = Settings { phases: Vec::new(), is_free: true, seed: 0 };
            let mut solver = Solver::new(&problem, settings, &mut |_| false).unwrap();
            let mut all = Enumeration::new(&solver, &variables);
            let count = (0..).take_while(|_| all.advance(&mut solver, &mut |_| false).unwrap()).count();
            assert_eq!(count as i64, most * most);
            solver.work() / count as u64
        };
        assert!(work_for(300) < 2 * work_for(30));
    }
}
