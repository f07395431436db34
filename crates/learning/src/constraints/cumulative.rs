//! Tasks that share a resource, by time-tabling: none may overlap what the others are sure to use. A reason speaks of
//! single points in time, which makes it hold widely (Schutt, Feydy, Stuckey and Wallace, 2011).

use super::{Builder, Built};
use crate::bound::{Bound, Side, View};
use crate::network::{Outcome, Priority, Propagator, Trail};
use ponens_model::{Relation, Var};

/// A task crosses a busy span in steps of its own length, if that takes at most so many.
const MAX_STEPS: i64 = 4;

#[derive(Clone, Copy)]
pub struct Task {
    pub start: View,
    pub duration: View,
    pub height: View,
}

/// What is certain about a task: it is at least so long and so high.
#[derive(Clone, Copy)]
pub struct Window {
    pub earliest: i64,
    pub latest: i64,
    pub duration: i64,
    pub height: i64,
}

impl Task {
    #[inline]
    pub fn window(&self, trail: &Trail) -> Window {
        let (duration, height) = (trail.min(self.duration), trail.min(self.height));
        Window { earliest: trail.min(self.start), latest: trail.max(self.start), duration, height }
    }

    #[inline]
    pub fn size(&self, window: Window) -> [Bound; 2] {
        [self.duration.at_least(window.duration), self.height.at_least(window.height)]
    }

    /// That it runs all the time from `from` up to `to`.
    #[inline]
    fn covers(&self, window: Window, from: i64, to: i64) -> [Bound; 2] {
        [self.start.at_most(from), self.start.at_least(to - window.duration)]
    }
}

/// What a propagator on tasks listens to.
pub fn sides(tasks: &[Task], capacity: View) -> Vec<Side> {
    let of_task = |task: &Task| [task.start.side, -task.start.side, task.duration.side, task.height.side];
    tasks.iter().flat_map(of_task).chain([-capacity.side]).collect()
}

/// From one time up to another, the tasks are sure to use so much.
#[derive(Clone, Copy)]
struct Span {
    from: i64,
    to: i64,
    load: i64,
}

struct TimeTable {
    /// The highest come first, which keeps reasons short.
    tasks: Vec<Task>,
    capacity: View,
    windows: Vec<Window>,
    /// The tasks that are sure to run at some time.
    certain: Vec<usize>,
    steps: Vec<(i64, i64)>,
    profile: Vec<Span>,
    reason: Vec<Bound>,
}

impl Builder<'_> {
    pub(super) fn post_cumulative(&mut self, stated: &[ponens_model::Task], capacity: Var) -> Built {
        let (capacity, mut tasks) = (self.view(capacity)?, Vec::new());
        for task in stated {
            let task = Task {
                start: self.view(task.start)?,
                duration: self.view(task.duration)?,
                height: self.view(task.height)?,
            };
            [task.duration, task.height, capacity].iter().for_each(|view| self.network.add_clause([view.at_least(0)]));
            self.relate(task.duration.at_least(1), &[(1, task.height), (-1, capacity)], Relation::AtMost)?;
            tasks.extend((self.max(task.duration) > 0 && self.max(task.height) > 0).then_some(task));
        }
        if !self.order_exclusive_pairs(&tasks, capacity)? {
            self.share(tasks, capacity);
        }
        Ok(())
    }

    /// No duration or height is negative, and no task alone is too high.
    pub(super) fn share(&mut self, mut tasks: Vec<Task>, capacity: View) {
        tasks.sort_by_key(|task| -self.max(task.height));
        self.check_energy(&tasks, capacity);
        let sides = sides(&tasks, capacity);
        let (windows, certain, steps, profile, reason) = Default::default();
        let body = TimeTable { tasks, capacity, windows, certain, steps, profile, reason };
        self.network.add_propagator(body, Priority::Costly, sides);
    }
}

impl TimeTable {
    fn draw_profile(&mut self, trail: &Trail) {
        self.windows.clear();
        self.windows.extend(self.tasks.iter().map(|task| task.window(trail)));
        self.certain.clear();
        self.steps.clear();
        for (index, task) in self.windows.iter().enumerate() {
            if task.latest < task.earliest + task.duration && task.height > 0 {
                self.certain.push(index);
                self.steps.extend([(task.latest, task.height), (task.earliest + task.duration, -task.height)]);
            }
        }
        self.steps.sort_unstable_by_key(|&(time, _)| time);
        self.profile.clear();
        let mut load = 0;
        for pair in self.steps.windows(2) {
            load += pair[0].1;
            self.profile.extend((load > 0 && pair[0].0 < pair[1].0).then_some(Span {
                from: pair[0].0,
                to: pair[1].0,
                load,
            }));
        }
    }

    /// Starts a reason: tasks other than `skipped` use at least `load` from `from` up to `to`. Returns how much they use.
    fn explain_load(&mut self, (from, to): (i64, i64), load: i64, skipped: Option<usize>) -> i64 {
        let mut found = 0;
        self.reason.clear();
        for &index in self.certain.iter().filter(|&&index| Some(index) != skipped) {
            let (task, window) = (&self.tasks[index], self.windows[index]);
            if found < load && window.latest <= from && to <= window.earliest + window.duration {
                found += window.height;
                self.reason.extend(task.covers(window, from, to));
                self.reason.extend(task.size(window));
            }
        }
        found
    }

    /// A task that has `bound` cannot run during a time, and so gets `new`.
    fn push(&mut self, trail: &mut Trail, index: usize, time: (i64, i64), bound: Bound, new: Bound) -> Outcome {
        let window = self.windows[index];
        let others = self.explain_load(time, trail.max(self.capacity) - window.height + 1, Some(index));
        self.reason.extend(self.tasks[index].size(window));
        self.reason.extend([bound, self.capacity.at_most(others + window.height - 1)]);
        trail.work += self.certain.len() as u64;
        trail.set_because(new, self.reason.iter().copied())
    }

    fn narrow_start(&mut self, trail: &mut Trail, index: usize) -> Outcome {
        let (start, window) = (self.tasks[index].start, self.windows[index]);
        let Window { mut earliest, mut latest, duration, height } = window;
        let room = trail.max(self.capacity) - height;
        let is_full =
            |span: Span| span.load > room && !(window.latest <= span.from && span.to <= window.earliest + duration);
        let mut position = self.profile.partition_point(|span| span.to <= earliest);
        while let Some(&span) = self.profile.get(position).filter(|span| span.from < earliest + duration) {
            while is_full(span) && earliest < span.to {
                let time = span.to.min(earliest + duration) - 1;
                earliest = if span.to - time > MAX_STEPS * duration { span.to } else { time + 1 };
                self.push(
                    trail,
                    index,
                    (time, earliest),
                    start.at_least(time + 1 - duration),
                    start.at_least(earliest),
                )?;
            }
            position += 1;
        }
        position = self.profile.partition_point(|span| span.from < latest + duration);
        while let Some(&span) = self.profile[..position].last().filter(|span| span.to > latest) {
            while is_full(span) && latest + duration > span.from {
                let time = span.from.max(latest);
                latest = if time - span.from > MAX_STEPS * duration { span.from } else { time } - duration;
                self.push(trail, index, (latest + duration, time + 1), start.at_most(time), start.at_most(latest))?;
            }
            position -= 1;
        }
        Ok(())
    }

    /// A task that is sure to run can be only as high as the others leave room for.
    fn narrow_height(&mut self, trail: &mut Trail, index: usize) -> Outcome {
        let (task, window, capacity) = (self.tasks[index], self.windows[index], trail.max(self.capacity));
        let first = self.profile.partition_point(|span| span.to <= window.latest);
        let during = self.profile[first..].iter().take_while(|span| span.from < window.earliest + window.duration);
        let Some(&peak) = during.max_by_key(|span| span.load) else { return Ok(()) };
        let (others, time) = (peak.load - window.height, peak.from.max(window.latest));
        if trail.max(task.height) + others <= capacity {
            return Ok(());
        }
        self.explain_load((time, time + 1), others, Some(index));
        self.reason.extend(task.covers(window, time, time + 1));
        self.reason.extend([task.duration.at_least(window.duration), self.capacity.at_most(capacity)]);
        trail.set_because(task.height.at_most(capacity - others), self.reason.iter().copied())
    }
}

impl Propagator for TimeTable {
    fn propagate(&mut self, trail: &mut Trail) -> Outcome {
        self.draw_profile(trail);
        trail.work += 6 * (self.tasks.len() + self.steps.len()) as u64;
        let Some(&peak) = self.profile.iter().max_by_key(|span| span.load) else { return Ok(()) };
        let capacity = trail.max(self.capacity);
        if peak.load > trail.min(self.capacity) {
            let time = peak.from + (peak.to - peak.from) / 2;
            let load = self.explain_load((time, time + 1), peak.load.min(capacity + 1), None);
            trail.set_because(self.capacity.at_least(load), self.reason.iter().copied())?;
        }
        for index in 0..self.tasks.len() {
            let Window { earliest, latest, duration, height } = self.windows[index];
            if earliest < latest && duration > 0 && peak.load + height > capacity {
                self.narrow_start(trail, index)?;
            }
            if latest < earliest + duration && height < trail.max(self.tasks[index].height) {
                self.narrow_height(trail, index)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::check;
    use ponens_model::{Constraint, Task};

    #[test]
    fn known_sizes() {
        check(|m| {
            let mut task = |_| Task {
                start: m.var_within(0, 7),
                duration: m.constant_within(0, 4),
                height: m.constant_within(0, 3),
            };
            let (tasks, capacity) = ((0..4).map(&mut task).collect(), m.var_within(2, 4));
            m.post(Constraint::Cumulative { tasks, capacity });
        });
    }

    #[test]
    fn open_sizes() {
        check(|m| {
            let mut task = |_| Task { start: m.var_within(0, 3), duration: m.amount(), height: m.amount() };
            let (tasks, capacity) = ((0..3).map(&mut task).collect(), m.amount());
            m.post(Constraint::Cumulative { tasks, capacity });
        });
    }

    #[test]
    fn long_and_short() {
        check(|m| {
            let mut task = |long| Task {
                start: m.var_within(0, 14),
                duration: m.constant_within(1, long),
                height: m.constant_within(1, 2),
            };
            let (tasks, capacity) = ([1, 12, 12].map(&mut task).to_vec(), m.constant_within(2, 3));
            m.post(Constraint::Cumulative { tasks, capacity });
        });
    }
}
