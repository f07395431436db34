//! What is still to be solved, as a [`Problem`] for another solver.

use crate::model::PropagatorId;
use crate::{Constraint, Model, Var};
use ponens_model::Problem;
use rustc_hash::{FxHashMap, FxHashSet};

/// Numbers variables in the order in which they are met.
#[derive(Default)]
struct Numbering {
    originals: Vec<Var>,
    numbers: FxHashMap<Var, Var>,
}

impl Numbering {
    fn number(&mut self, var: Var) -> Var {
        *self.numbers.entry(var).or_insert_with(|| {
            self.originals.push(var);
            Var(self.originals.len() as u32 - 1)
        })
    }
}

impl Model {
    /// At a fixed point: the pending constraints that open variables connect to `variables`, on the present domains.
    /// With them comes this model's variable for each of the problem's. Those start with `variables`, without repeats.
    pub fn problem(&self, variables: &[Var]) -> (Problem, Vec<Var>) {
        let (mut problem, mut numbering) = (Problem::default(), Numbering::default());
        for &var in variables {
            numbering.number(var);
        }
        let (mut visited, mut stated) = (FxHashSet::default(), FxHashSet::default());
        while let Some(&var) = numbering.originals.get(problem.domains.len()) {
            problem.domains.push(self.domain(var));
            if self.store.is_fixed(var) {
                continue;
            }
            for id in self.store.propagators_of(var).filter(|&id| visited.insert(id) && self.is_pending(id)) {
                let whole = self.slots[id as usize].whole.unwrap_or(id);
                if !stated.insert(whole) {
                    continue;
                }
                for mut constraint in self.constraints_of(whole) {
                    constraint.visit_variables(&mut |var| *var = numbering.number(*var));
                    problem.constraints.push(constraint);
                }
            }
        }
        (problem, numbering.originals)
    }

    fn constraints_of(&self, id: PropagatorId) -> impl Iterator<Item = Constraint> {
        let stated = self.slots[id as usize].body.iter().flat_map(|body| [body.definition(), body.constraint()]);
        stated.flatten().map(|mut constraint| {
            if let Constraint::Linear { sum, .. } = &mut constraint {
                self.store.simplify(sum);
            }
            constraint
        })
    }
}
