//! Tasks that share a resource, by time-tabling: no task may overlap what the others are sure to use.
//! That is done in words. Larger numbers are checked once everything is fixed.

use super::watching;
use crate::domain::narrow;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Model, Outcome, Store, Value, Var, require};

#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub start: Var,
    pub duration: Var,
    pub height: Var,
}

/// What is certain about a task.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub start: Var,
    pub earliest: i64,
    pub latest: i64,
    pub duration: i64,
    pub height: i64,
}

impl Task {
    pub(super) fn variables(&self) -> [Var; 3] {
        [self.start, self.duration, self.height]
    }
}

/// The tasks that are sure to use something, and whose starts are narrow.
pub(super) fn windows(store: &Store, tasks: &[Task]) -> Vec<Window> {
    let window = |&Task { start, duration, height }: &Task| Window {
        start,
        earliest: store.min(start),
        latest: store.max(start),
        duration: store.min(duration),
        height: store.min(height),
    };
    tasks
        .iter()
        .filter(|task| store.is_narrow(task.start))
        .map(window)
        .filter(|task| task.duration > 0 && task.height > 0)
        .collect()
}

struct TimeTable {
    tasks: Vec<Task>,
    capacity: Value,
}

impl Model {
    /// Durations and heights are not negative.
    pub fn post_cumulative(&mut self, tasks: Vec<Task>, capacity: Value) -> Outcome {
        require(capacity.sign() >= 0 || tasks.is_empty())?;
        for task in &tasks {
            self.store.set_min(task.duration, 0)?;
            self.store.set_min(task.height, 0)?;
        }
        let half = capacity.div_floor(&2.into());
        self.post_disjunctive(tasks.iter().copied().filter(|task| self.store.low(task.height) > half).collect());
        let scope: Vec<_> = watching(tasks.iter().flat_map(Task::variables), Event::Bounds).collect();
        self.post(TimeTable { tasks, capacity }, scope);
        Ok(())
    }
}

impl TimeTable {
    fn holds(&self, store: &Store) -> bool {
        let mut steps = Vec::new();
        for [start, duration, height] in self.tasks.iter().map(|task| task.variables().map(|var| store.low(var))) {
            steps.extend([(&start + &duration, -&height), (start, height)]);
        }
        steps.sort_unstable();
        let mut load = Value::ZERO;
        steps.iter().all(|(_, change)| {
            load = &load + change;
            load <= self.capacity
        })
    }
}

impl Propagator for TimeTable {
    fn propagate(&mut self, store: &mut Store, monitor: &mut dyn Monitor) -> Outcome<Status> {
        if self.tasks.iter().rev().flat_map(Task::variables).all(|var| store.is_fixed(var)) {
            return require(self.holds(store)).map(|()| Status::Entailed);
        }
        let Some(capacity) = narrow(&self.capacity) else { return Ok(Status::Open) };
        let tasks = windows(store, &self.tasks);
        require(tasks.iter().all(|task| task.height <= capacity))?;
        let sure = tasks.iter().filter(|task| task.latest < task.earliest + task.duration);
        let mut steps: Vec<(i64, i64)> =
            sure.flat_map(|task| [(task.latest, task.height), (task.earliest + task.duration, -task.height)]).collect();
        steps.sort_unstable();
        // Spans of time, each with its load.
        let (mut profile, mut load) = (Vec::new(), 0);
        for pair in steps.windows(2) {
            load += pair[0].1;
            require(load <= capacity)?;
            profile.extend((load > 0 && pair[0].0 < pair[1].0).then_some((pair[0].0, pair[1].0, load)));
        }
        for task in tasks.iter().filter(|task| task.earliest < task.latest) {
            let is_own = |from: i64, to: i64| task.latest <= from && to <= task.earliest + task.duration;
            let is_full = |&&(from, to, load): &&(i64, i64, i64)| load + task.height > capacity && !is_own(from, to);
            let (mut earliest, mut latest, mut visited) = (task.earliest, task.latest, 0);
            for span @ &(from, to, _) in &profile[profile.partition_point(|&(_, to, _)| to <= earliest)..] {
                if from >= earliest + task.duration {
                    break;
                }
                (earliest, visited) = (if is_full(&span) { to } else { earliest }, visited + 1);
            }
            let before_end = profile.partition_point(|&(from, ..)| from < latest + task.duration);
            for span @ &(from, to, _) in profile[..before_end].iter().rev() {
                if to <= latest {
                    break;
                }
                (latest, visited) = (if is_full(&span) { from - task.duration } else { latest }, visited + 1);
            }
            store.set_bounds(task.start, earliest, latest)?;
            store.spend(visited, monitor)?;
        }
        Ok(Status::Open)
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.tasks[..]) + self.capacity.heap_bytes()
    }

    fn is_costly(&self) -> bool {
        true
    }
}
