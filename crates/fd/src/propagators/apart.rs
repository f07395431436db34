//! Tasks and rectangles that do not overlap, pair by pair: one ends by the start of the other.

use crate::{Constraint, Model, Monitor, Outcome, Relation, Sum, Value, Var};
use ponens_model::{Rectangle, Task, pairs};

/// Up to so many tasks, every pair has a constraint. Pairs prune more than a cumulative constraint alone.
const MAX_PAIRED_TASKS: usize = 100;

/// A start and a length.
type Extent = (Var, Var);

impl Model {
    pub(crate) fn post_serialized(&mut self, tasks: &[Extent], monitor: &mut dyn Monitor) -> Outcome {
        self.post_in_parts(Constraint::Serialized { tasks: tasks.to_vec() }, |model| {
            if tasks.len() <= MAX_PAIRED_TASKS {
                pairs(tasks).try_for_each(|pair| model.post_apart(&[pair], monitor))?;
            } else {
                model.post_instants_apart(tasks, monitor)?;
            }
            let one = model.store.constant(Value::ONE);
            model.post_cumulative(
                tasks.iter().map(|&(start, duration)| Task { start, duration, height: one }).collect(),
                one,
            )
        })
    }

    /// A cumulative constraint does not see the tasks that take no time.
    fn post_instants_apart(&mut self, tasks: &[Extent], monitor: &mut dyn Monitor) -> Outcome {
        let lasting: Vec<usize> = (0..tasks.len()).filter(|&index| self.store.max(tasks[index].1) > 0).collect();
        for (index, &instant) in tasks.iter().enumerate() {
            if self.store.min(instant.1) <= 0 {
                for &other in lasting.iter().filter(|&&other| other != index) {
                    self.post_apart(&[(instant, tasks[other])], monitor)?;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn post_disjoint2(&mut self, rectangles: &[Rectangle], monitor: &mut dyn Monitor) -> Outcome {
        self.post_in_parts(Constraint::Disjoint2 { rectangles: rectangles.to_vec() }, |model| {
            pairs(rectangles).try_for_each(|(a, b)| {
                model.post_apart(&[((a.x, a.width), (b.x, b.width)), ((a.y, a.height), (b.y, b.height))], monitor)
            })
        })
    }

    /// In one of these dimensions, one extent ends by the start of the other.
    fn post_apart(&mut self, dimensions: &[(Extent, Extent)], monitor: &mut dyn Monitor) -> Outcome {
        let mut missing = Sum::from(Value::ONE);
        for ((start, length), (other, _)) in dimensions.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            let is_before = self.store.new_truth();
            let overlap = Sum::from(start).plus(1, &length.into()).plus(-1, &other.into());
            self.post_linear(overlap, Relation::AtMost, Some(is_before))?;
            missing = missing.plus(-1, &is_before.into());
        }
        self.post_linear(missing, Relation::AtMost, None)?;
        self.store.spend(1, monitor)
    }
}
