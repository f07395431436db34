//! The area that tasks must cover within a window of time cannot exceed the window's. A task that would add too much
//! by starting early is moved on. This is a quadratic part of time-table edge finding (Schutt, Feydy and Stuckey, 2013).

use super::Builder;
use super::cumulative::{Task, Window, sides};
use crate::bound::{Bound, View};
use crate::network::{Outcome, Priority, Propagator, Trail};

/// It is for so many tasks.
const TASK_COUNTS: std::ops::RangeInclusive<usize> = 3..=500;

/// No area may be beyond this.
const MAX_AREA: i128 = 1 << 60;

/// A task's part that is certain, seen forwards or backwards in time.
#[derive(Clone, Copy)]
struct Seen {
    start: View,
    window: Window,
    size: [Bound; 2],
}

impl Seen {
    /// How long it runs before `end`, if it starts at this time.
    fn overlap(&self, start: i64, end: i64) -> i64 {
        (end - start).clamp(0, self.window.duration)
    }
}

struct Energy {
    tasks: Vec<Task>,
    capacity: View,
    /// Those that can start latest come first.
    seen: Vec<Seen>,
    ends: Vec<i64>,
}

impl Builder<'_> {
    pub(super) fn check_energy(&mut self, tasks: &[Task], capacity: View) {
        let time = |task: &Task| self.max(task.start).abs().max(self.min(task.start).abs()) + self.max(task.duration);
        let height = self.max(capacity) + tasks.iter().map(|task| self.max(task.height)).sum::<i64>();
        let area = 2 * i128::from(tasks.iter().map(time).max().unwrap_or(0)) * i128::from(height);
        if TASK_COUNTS.contains(&tasks.len()) && area < MAX_AREA {
            let body = Energy { tasks: tasks.to_vec(), capacity, seen: Vec::new(), ends: Vec::new() };
            self.network.add_propagator(body, Priority::Optional, sides(tasks, capacity));
        }
    }
}

impl Energy {
    fn look(&mut self, trail: &Trail, is_backwards: bool) {
        let see = |task: &Task| {
            let window = task.window(trail);
            let start = if is_backwards { -(task.start + window.duration) } else { task.start };
            Seen { start, size: task.size(window), window: Task { start, ..*task }.window(trail) }
        };
        self.seen.clear();
        self.seen.extend(self.tasks.iter().map(see).filter(|task| task.window.duration > 0 && task.window.height > 0));
        self.seen.sort_unstable_by_key(|task| -task.window.earliest);
        self.ends.clear();
        self.ends.extend(self.seen.iter().map(|task| task.window.latest + task.window.duration));
        self.ends.sort_unstable();
        self.ends.dedup();
    }

    /// Why the first `count` tasks, apart from `skipped`, cover their areas from `from` up to `end`.
    fn explain(&self, count: usize, skipped: Option<usize>, from: i64, end: i64) -> impl Iterator<Item = Bound> {
        let others = self.seen[..count].iter().enumerate().filter(move |&(index, _)| Some(index) != skipped);
        others.filter(move |(_, task)| task.window.latest < end).flat_map(move |(_, task)| {
            let latest = end - task.overlap(task.window.latest, end);
            [task.start.at_least(from), task.start.at_most(latest), task.size[0], task.size[1]]
        })
    }

    /// Checks the windows that end at one time.
    fn check(&self, trail: &mut Trail, end: i64) -> Outcome {
        let capacity = trail.max(self.capacity);
        // The task that would add the most area by starting early, with that area.
        let (mut area, mut keenest) = (0, (0, 0));
        let first = self.seen.partition_point(|task| task.window.earliest >= end);
        trail.work += 2 * (self.seen.len() - first) as u64;
        for (index, task) in self.seen.iter().enumerate().skip(first) {
            let Window { earliest: from, latest, height, .. } = task.window;
            let least = task.overlap(latest, end) * height;
            area += least;
            keenest = keenest.max((task.overlap(from, end) * height - least, index));
            let room = capacity * (end - from) - area;
            if room < 0 {
                let widened = from - (-room - 1) / capacity.max(1);
                return trail.fail_because(
                    self.explain(index + 1, None, widened, end).chain([self.capacity.at_most(capacity)]),
                );
            } else if keenest.0 > room {
                let moved = &self.seen[keenest.1];
                let allowed = room / moved.window.height + moved.overlap(moved.window.latest, end);
                let own = [moved.start.at_least(from), moved.size[0], moved.size[1], self.capacity.at_most(capacity)];
                trail.set_because(
                    moved.start.at_least(end - allowed),
                    self.explain(index + 1, Some(keenest.1), from, end).chain(own),
                )?;
            }
            if trail.level() == 0 && area > trail.min(self.capacity) * (end - from) {
                trail.set_because(
                    self.capacity.at_least((area - 1) / (end - from) + 1),
                    self.explain(index + 1, None, from, end),
                )?;
            }
        }
        Ok(())
    }
}

impl Propagator for Energy {
    fn propagate(&mut self, trail: &mut Trail) -> Outcome {
        for is_backwards in [false, true] {
            self.look(trail, is_backwards);
            trail.work += 24 * self.tasks.len() as u64;
            self.ends.iter().try_for_each(|&end| self.check(trail, end))?;
        }
        Ok(())
    }
}
