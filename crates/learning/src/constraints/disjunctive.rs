//! Things that may not overlap. Each pair gets a truth value for "this one comes first", which is what the search
//! decides and learns about.

use super::cumulative::Task;
use super::{Builder, Built};
use crate::bound::{Bound, View};
use ponens_model::Relation::AtMost;
use ponens_model::{Rectangle, Var};

/// More tasks than this have too many pairs, and get time-tabling alone.
const MAX_ORDERED_TASKS: usize = if cfg!(test) { 3 } else { 300 };

/// The terms of `first.start + first.duration - second.start`.
fn overrun(first: &Task, second: &Task) -> [(i64, View); 3] {
    [(1, first.start), (1, first.duration), (-1, second.start)]
}

impl Builder<'_> {
    pub(super) fn post_serialized(&mut self, stated: &[(Var, Var)]) -> Built {
        let (one, mut tasks) = (View::constant(1), Vec::new());
        for &(start, duration) in stated {
            let task = Task { start: self.view(start)?, duration: self.view(duration)?, height: one };
            self.network.add_clause([task.duration.at_least(0)]);
            tasks.push(task);
        }
        let (lasting, brief): (Vec<Task>, Vec<Task>) = tasks.iter().partition(|task| self.min(task.duration) > 0);
        for (index, task) in brief.iter().enumerate() {
            lasting.iter().chain(&brief[..index]).try_for_each(|other| self.keep_apart(&[(task, other)]))?;
        }
        if !self.order_exclusive_pairs(&lasting, one)? {
            self.share(tasks, one);
        }
        Ok(())
    }

    /// Orders the pairs of tasks that are too high together. True if that is all pairs, so that nothing else is needed.
    pub(super) fn order_exclusive_pairs(&mut self, tasks: &[Task], capacity: View) -> Built<bool> {
        if tasks.len() > MAX_ORDERED_TASKS {
            return Ok(false);
        }
        let mut are_all_ordered = true;
        for (index, a) in tasks.iter().enumerate() {
            for b in &tasks[..index] {
                let are_exclusive = self.min(a.height) + self.min(b.height) > self.max(capacity);
                if are_exclusive && self.min(a.duration) > 0 && self.min(b.duration) > 0 {
                    self.order(a, b)?;
                } else {
                    are_all_ordered = false;
                }
            }
        }
        if are_all_ordered {
            let one = View::constant(1);
            self.check_energy(&tasks.iter().map(|&task| Task { height: one, ..task }).collect::<Vec<_>>(), one);
        }
        Ok(are_all_ordered)
    }

    /// Both tasks take time, so exactly one of them comes first.
    fn order(&mut self, a: &Task, b: &Task) -> Built {
        let (a_first, b_first) = (self.form(overrun(a, b), 0)?.reduced(), self.form(overrun(b, a), 0)?.reduced());
        let known = (self.comparisons.get(&a_first).copied(), self.comparisons.get(&b_first).copied());
        let is_a_first = match known {
            (Some(first), Some(second)) => {
                self.equate(first, !second);
                return Ok(());
            }
            (Some(first), None) => first,
            (None, Some(second)) => !second,
            (None, None) => self.network.new_flag()?,
        };
        for (form, condition, known) in [(a_first, is_a_first, known.0), (b_first, !is_a_first, known.1)] {
            if known.is_none() {
                self.comparisons.insert(form.clone(), condition);
                self.imply(condition, form, AtMost)?;
            }
        }
        self.poll()
    }

    /// In one of the pairs, one task ends by the start of the other.
    fn keep_apart(&mut self, pairs: &[(&Task, &Task)]) -> Built {
        let mut ways = Vec::new();
        for &(a, b) in pairs {
            let both = [self.truth_of(&overrun(a, b), AtMost)?, self.truth_of(&overrun(b, a), AtMost)?];
            if self.min(a.duration) + self.min(b.duration) > 0 {
                self.network.add_clause(both.map(|bound: Bound| !bound));
            }
            ways.extend(both);
        }
        self.network.add_clause(ways);
        self.poll()
    }

    pub(super) fn post_disjoint2(&mut self, rectangles: &[Rectangle]) -> Built {
        let (mut across, mut upwards) = (Vec::new(), Vec::new());
        for rectangle in rectangles {
            let (width, height) = (self.view(rectangle.width)?, self.view(rectangle.height)?);
            across.push(Task { start: self.view(rectangle.x)?, duration: width, height });
            upwards.push(Task { start: self.view(rectangle.y)?, duration: height, height: width });
        }
        for i in 0..rectangles.len() {
            (0..i).try_for_each(|j| self.keep_apart(&[(&across[i], &across[j]), (&upwards[i], &upwards[j])]))?;
        }
        let is_solid = |task: &Task| self.min(task.duration) >= 0 && self.min(task.height) >= 0;
        let (across, upwards): (Vec<_>, Vec<_>) =
            across.into_iter().zip(upwards).filter(|(task, _)| is_solid(task)).unzip();
        self.share_extent(across.clone(), &upwards)?;
        self.share_extent(upwards, &across)
    }

    /// Any cut through rectangles crosses no more than their extent in the other direction.
    fn share_extent(&mut self, tasks: Vec<Task>, crosswise: &[Task]) -> Built {
        let Some(floor) = crosswise.iter().map(|task| self.min(task.start)).min() else { return Ok(()) };
        let ends: Vec<View> = crosswise.iter().map(|task| task.start + (self.max(task.duration) - floor)).collect();
        let most = ends.iter().map(|&end| self.max(end)).max().unwrap_or(0);
        let extent = self.new_view(0, most)?;
        self.post_maximum(&ends, extent)?;
        self.share(tasks, extent);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::{Constraint, Rectangle};

    #[test]
    fn serialized() {
        check(|m| {
            let tasks = (0..m.random.usize(..=4)).map(|_| (m.var_within(0, 6), m.amount())).collect();
            m.post(Constraint::Serialized { tasks });
        });
    }

    #[test]
    fn rectangles() {
        check(|m| {
            let mut rectangle =
                |_| Rectangle { x: m.var_within(0, 3), width: m.amount(), y: m.var_within(0, 3), height: m.amount() };
            let rectangles = (0..3).map(&mut rectangle).collect();
            m.post(Constraint::Disjoint2 { rectangles });
        });
    }
}
