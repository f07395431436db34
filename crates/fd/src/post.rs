//! From a constraint to its propagators.

use crate::model::PropagatorId;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Store, Truth};

/// States a constraint that others enforce, and keeps its variables from being collected. It retires at once.
struct Whole {
    constraint: Constraint,
    bytes: usize,
}

impl Model {
    /// Adds a constraint, for the next [`Model::propagate`]. The monitor can stop the posting of a large one.
    #[inline]
    pub fn post(&mut self, constraint: Constraint, monitor: &mut dyn Monitor) -> Outcome {
        match constraint {
            Constraint::Linear { sum, relation, control } => {
                self.confine_truth(control)?;
                self.post_linear(sum, relation, control)
            }
            Constraint::Member { var, set, control } => {
                self.confine_truth(control)?;
                self.post_member(var, set, control)
            }
            Constraint::Function { function, x, y, result, defined } => {
                self.confine_truth(defined)?;
                self.post_function(function, x, y, result, defined)
            }
            Constraint::AllDifferent { variables, by_matching: false } => self.post_all_different(&variables),
            Constraint::AllDifferent { variables, by_matching: true } => self.post_all_distinct(&variables),
            Constraint::Circuit { successors } => self.post_circuit(&successors),
            Constraint::Element { index, items, result } => self.post_element(index, items, result),
            Constraint::Table { variables, rows } => self.post_table(variables, rows, monitor),
            Constraint::Count { variables, value, count } => self.post_count(variables, value, count),
            Constraint::Cumulative { tasks, capacity } => self.post_cumulative(tasks, capacity),
            Constraint::Serialized { tasks } => self.post_serialized(&tasks, monitor),
            Constraint::Disjoint2 { rectangles } => self.post_disjoint2(&rectangles, monitor),
        }
    }

    #[inline]
    fn confine_truth(&mut self, truth: Option<Truth>) -> Outcome {
        truth.map_or(Ok(()), |truth| self.store.set_bounds(truth.var, 0, 1))
    }

    /// What `post` adds is a part of what the propagator `whole` states, or of what that is a part of.
    pub(crate) fn post_parts_of(&mut self, whole: PropagatorId, post: impl FnOnce(&mut Model) -> Outcome) -> Outcome {
        let outer = self.whole;
        self.whole = outer.or(Some(whole));
        let outcome = post(self);
        self.whole = outer;
        outcome
    }

    /// What `post` adds is a decomposition of the constraint.
    pub(crate) fn post_in_parts(
        &mut self,
        mut constraint: Constraint,
        post: impl FnOnce(&mut Model) -> Outcome,
    ) -> Outcome {
        let mut scope = Vec::new();
        constraint.visit_variables(&mut |var| scope.push((*var, Event::Fixed)));
        let whole = self.add(Whole { constraint, bytes: size_of_val(&scope[..]) }, scope);
        self.slots[whole as usize].whole.get_or_insert(whole);
        self.post_parts_of(whole, post)
    }
}

impl Propagator for Whole {
    fn propagate(&mut self, _: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        Ok(Status::Entailed)
    }

    fn constraint(&self) -> Option<Constraint> {
        Some(self.constraint.clone())
    }

    fn heap_bytes(&self) -> usize {
        self.bytes
    }
}
