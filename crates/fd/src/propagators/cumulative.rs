//! Tasks that share a resource, by time-tabling: no task may overlap what the others are sure to use.
//! That is done in words. Larger numbers are checked once everything is fixed.

use super::watching;
use crate::domain::narrow;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Store, Value, Var, require};
use ponens_model::Task;

/// What is certain about a task.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub start: Var,
    pub earliest: i64,
    pub latest: i64,
    pub duration: i64,
    pub height: i64,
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

/// For sorting it and finding its place in the profile.
const WORK_PER_TASK: usize = 12;

struct TimeTable {
    tasks: Vec<Task>,
    capacity: Var,
}

impl Model {
    pub(crate) fn post_cumulative(&mut self, tasks: Vec<Task>, capacity: Var) -> Outcome {
        for task in &tasks {
            self.store.set_min(capacity, 0)?;
            self.store.set_min(task.duration, 0)?;
            self.store.set_min(task.height, 0)?;
        }
        let half = self.store.high(capacity).div_floor(&2.into());
        self.post_disjunctive(tasks.iter().copied().filter(|task| self.store.low(task.height) > half).collect());
        let scope: Vec<_> = watching(tasks.iter().flat_map(Task::variables).chain([capacity]), Event::Bounds).collect();
        self.add(TimeTable { tasks, capacity }, scope);
        Ok(())
    }
}

impl TimeTable {
    /// The greatest load, once all tasks are fixed.
    fn peak(&self, store: &Store) -> Option<Value> {
        let mut steps = Vec::new();
        for [start, duration, height] in self.tasks.iter().map(|task| task.variables().map(|var| store.low(var))) {
            steps.extend([(&start + &duration, -&height), (start, height)]);
        }
        steps.sort_unstable();
        let mut load = Value::ZERO;
        let load_after = |(_, change): &(Value, Value)| {
            load = &load + change;
            load.clone()
        };
        steps.iter().map(load_after).max()
    }
}

impl Propagator for TimeTable {
    fn propagate(&mut self, store: &mut Store, monitor: &mut dyn Monitor) -> Outcome<Status> {
        if self.tasks.iter().rev().flat_map(Task::variables).all(|var| store.is_fixed(var)) {
            let peak = self.peak(store).unwrap_or(Value::Inf);
            return store.confine(self.capacity, &peak, &Value::Sup).map(|()| Status::Entailed);
        }
        let Some(capacity) = narrow(&store.high(self.capacity)) else { return Ok(Status::Open) };
        let tasks = windows(store, &self.tasks);
        store.add_work(WORK_PER_TASK * tasks.len());
        let mut peak = tasks.iter().map(|task| task.height).max().unwrap_or(0);
        let sure = tasks.iter().filter(|task| task.latest < task.earliest + task.duration);
        let mut steps: Vec<(i64, i64)> =
            sure.flat_map(|task| [(task.latest, task.height), (task.earliest + task.duration, -task.height)]).collect();
        steps.sort_unstable();
        // Spans of time, each with its load.
        let (mut profile, mut load) = (Vec::new(), 0);
        for pair in steps.windows(2) {
            load += pair[0].1;
            require(load <= capacity)?;
            peak = peak.max(load);
            profile.extend((load > 0 && pair[0].0 < pair[1].0).then_some((pair[0].0, pair[1].0, load)));
        }
        store.set_min(self.capacity, peak)?;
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

    fn constraint(&self) -> Option<Constraint> {
        Some(Constraint::Cumulative { tasks: self.tasks.clone(), capacity: self.capacity })
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.tasks[..])
    }

    fn is_costly(&self) -> bool {
        true
    }
}
