//! Tasks of which no two can run at once, by edge finding: a task that cannot end within a set of tasks follows them all.
//! It adds to a propagator that decides whether they overlap.

use super::cumulative::windows;
use super::watching;
use crate::propagation::{Monitor, Propagator, Status};
use crate::store::Event;
use crate::{Constraint, Model, Outcome, Store, WIDE, require};
use ponens_model::Task;

/// A run takes quadratic time, which does not pay on more tasks than this.
const MAX_TASKS: usize = 256;

struct EdgeFinding(Vec<Task>);

impl Model {
    pub(crate) fn post_disjunctive(&mut self, tasks: Vec<Task>) {
        if (3..=MAX_TASKS).contains(&tasks.len()) {
            let scope: Vec<_> = watching(tasks.iter().flat_map(Task::variables), Event::Bounds).collect();
            self.add(EdgeFinding(tasks), scope);
        }
    }
}

/// The earliest start, the latest end and the duration.
type Span = (i64, i64, i64);

/// A new earliest start for each task, in quadratic time. The tasks are sorted.
fn earliest_starts(tasks: &[Span]) -> Outcome<Vec<i64>> {
    let mut starts: Vec<i64> = tasks.iter().map(|task| task.0).collect();
    let mut completions = vec![0; tasks.len()];
    for &(_, deadline, _) in tasks {
        // The set has the tasks that end by the deadline. Each task notes when those of them from it on can be done.
        let (mut work, mut completion) = (0, -4 * WIDE);
        for (index, &(release, end, duration)) in tasks.iter().enumerate().rev() {
            if end <= deadline {
                work += duration;
                completion = completion.max(release + work);
                require(completion <= deadline)?;
            }
            completions[index] = completion;
        }
        let mut earlier = -4 * WIDE;
        for (index, &(release, end, duration)) in tasks.iter().enumerate() {
            if end <= deadline {
                earlier = earlier.max(release + work);
                work -= duration;
            } else if earlier + duration > deadline {
                starts[index] = starts[index].max(completion);
            } else if release + work + duration > deadline {
                starts[index] = starts[index].max(completions[index]);
            }
        }
    }
    Ok(starts)
}

impl Propagator for EdgeFinding {
    fn propagate(&mut self, store: &mut Store, _: &mut dyn Monitor) -> Outcome<Status> {
        store.add_work(self.0.len() * self.0.len());
        let mut tasks = windows(store, &self.0);
        tasks.sort_unstable_by_key(|task| task.earliest);
        let spans: Vec<Span> =
            tasks.iter().map(|task| (task.earliest, task.latest + task.duration, task.duration)).collect();
        tasks.iter().zip(earliest_starts(&spans)?).try_for_each(|(task, start)| store.set_min(task.start, start))?;
        // The same with time running backwards.
        tasks.sort_unstable_by_key(|task| -task.latest - task.duration);
        let spans: Vec<Span> =
            tasks.iter().map(|task| (-task.latest - task.duration, -task.earliest, task.duration)).collect();
        tasks
            .iter()
            .zip(earliest_starts(&spans)?)
            .try_for_each(|(task, end)| store.set_max(task.start, -end - task.duration))?;
        Ok(Status::Open)
    }

    fn constraint(&self) -> Option<Constraint> {
        None
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn is_costly(&self) -> bool {
        true
    }
}
