//! Tasks and rectangles: what they need in all, against the room that they have. Their orders are rules of their own.

use super::{Case, Look, is_broken_now};
use ponens_model::{Claim, Constraint, Rectangle, Set, Value, Var};
use ponens_proof::v2::{Domains, Witness};

/// A task that surely takes time and room, at its least size.
pub struct Task {
    pub start: Var,
    sizes: (Var, Option<Var>),
    pub earliest: Value,
    pub latest: Value,
    pub duration: Value,
    pub height: Value,
}

impl Task {
    pub fn latest_end(&self) -> Value {
        &self.latest + &self.duration
    }

    fn earliest_end(&self) -> Value {
        &self.earliest + &self.duration
    }

    pub fn lies_within(&self, from: &Value, to: &Value) -> bool {
        self.earliest >= *from && self.latest_end() <= *to
    }

    fn covers(&self, from: &Value, to: &Value) -> bool {
        self.latest <= *from && self.earliest_end() >= *to
    }

    fn touches(&self, from: &Value, to: &Value) -> bool {
        self.latest < *to && self.earliest_end() > *from
    }
}

/// The tasks of a constraint, and its greatest capacity.
pub fn tasks_of(constraint: &Constraint, domain: Domains) -> (Vec<Task>, Value) {
    let task = |start: Var, duration: Var, height: Option<Var>| Task {
        start,
        sizes: (duration, height),
        earliest: domain(start).low().clone(),
        latest: domain(start).high().clone(),
        duration: domain(duration).low().clone(),
        height: height.map_or(Value::ONE, |height| domain(height).low().clone()),
    };
    let (mut tasks, capacity): (Vec<Task>, _) = match constraint {
        Constraint::Serialized { tasks } => {
            (tasks.iter().map(|&(start, length)| task(start, length, None)).collect(), Value::ONE)
        }
        Constraint::Cumulative { tasks, capacity } => (
            tasks.iter().map(|it| task(it.start, it.duration, Some(it.height))).collect(),
            domain(*capacity).high().clone(),
        ),
        _ => (Vec::new(), Value::ZERO),
    };
    tasks.retain(|task| task.duration.sign() > 0 && task.height.sign() > 0);
    (tasks, capacity)
}

pub fn narrow_tasks(look: &mut Look, constraint: &Constraint) {
    let sizes: Vec<Var> = match constraint {
        Constraint::Cumulative { tasks, .. } => tasks.iter().flat_map(|task| [task.duration, task.height]).collect(),
        Constraint::Serialized { tasks } => tasks.iter().map(|&(_, duration)| duration).collect(),
        _ => unreachable!("it has tasks"),
    };
    sizes.into_iter().for_each(|var| look.keep(var, Set::at_least(Value::ZERO)));
    if is_broken_now(look, constraint, &Witness::Plain) {
        return look.fail(Witness::Plain);
    }
    let (mut tasks, capacity) = tasks_of(constraint, &|var| look.domain(var));
    tasks.retain(|task| task.earliest.is_finite() && task.latest.is_finite());
    look.work += tasks.len().pow(2);
    tasks.sort_by_cached_key(Task::latest_end);
    if let Some(witness) = overload(&tasks, &capacity) {
        return look.fail(witness);
    }
    avoid_peaks(look, &tasks, &capacity);
}

/// A time in which the tasks that lie within it need more than there is. They come by their latest ends.
fn overload(tasks: &[Task], capacity: &Value) -> Option<Witness> {
    tasks.iter().map(|task| &task.earliest).find_map(|from| {
        let mut load = Value::ZERO;
        tasks.iter().filter(|task| task.earliest >= *from).find_map(|task| {
            load = &load + &(&task.duration * &task.height);
            (load > capacity * &(&task.latest_end() - from)).then(|| Witness::Load(from.clone(), task.latest_end()))
        })
    })
}

/// No task runs where those that surely do leave too little room.
fn avoid_peaks(look: &mut Look, tasks: &[Task], capacity: &Value) {
    let sure = || tasks.iter().filter(|task| task.latest < task.earliest_end());
    let mut times: Vec<Value> = sure().flat_map(|task| [task.latest.clone(), task.earliest_end()]).collect();
    times.sort();
    times.dedup();
    for [from, to] in times.array_windows() {
        let load: Value = sure().filter(|task| task.covers(from, to)).map(|task| task.height.clone()).sum();
        let witness = || Witness::Peak(from.clone(), to.clone());
        if load.sign() > 0 && load > *capacity {
            return look.fail(witness());
        }
        for task in tasks.iter().filter(|task| !task.covers(from, to) && &load + &task.height > *capacity) {
            let starts = Set::range((from - &task.duration).plus(1), to.plus(-1));
            look.keep_by(task.start, starts.complement(), witness);
        }
    }
}

pub fn narrow_rectangles(look: &mut Look, constraint: &Constraint, rectangles: &[Rectangle]) {
    look.work += 8 * rectangles.len();
    let is_solid = |&at: &usize| {
        [rectangles[at].width, rectangles[at].height].iter().all(|&var| look.domain(var).low().sign() > 0)
    };
    let witnesses = [Witness::Area((0..rectangles.len()).filter(is_solid).collect()), Witness::Plain];
    if let Some(witness) = witnesses.into_iter().find(|witness| is_broken_now(look, constraint, witness)) {
        look.fail(witness);
    }
}

/// The tasks that run throughout a time, and unless those are too much already, the highest other that runs in it.
pub fn at_peak<'a>(tasks: &'a [Task], capacity: &Value, from: &Value, to: &Value) -> (Vec<&'a Task>, Option<&'a Task>) {
    let (whole, others): (Vec<&Task>, Vec<&Task>) = tasks.iter().partition(|task| task.covers(from, to));
    let is_enough = whole.iter().map(|task| task.height.clone()).sum::<Value>() > *capacity && !whole.is_empty();
    (whole, others.into_iter().filter(|task| !is_enough && task.touches(from, to)).max_by_key(|task| &task.height))
}

/// The tasks that count in a witness start so that they do, and are as large as they are.
pub fn reason(case: &Case, constraint: &Constraint, witness: &Witness, from: &Value, to: &Value) -> Vec<Claim> {
    let (tasks, capacity) = tasks_of(constraint, case.domain);
    let overlapping = |task: &Task, overlap: &Value| {
        let starts = Set::range(&(from + overlap) - &task.duration, to - overlap);
        let height = task.sizes.1.map(|var| Claim::at_least(var, task.height.clone()));
        [Claim::new(task.start, starts), Claim::at_least(task.sizes.0, task.duration.clone())].into_iter().chain(height)
    };
    let mut claims: Vec<Claim> = if let Witness::Load(..) = witness {
        tasks
            .iter()
            .filter(|task| task.lies_within(from, to))
            .flat_map(|task| overlapping(task, &task.duration))
            .collect()
    } else {
        let (whole, highest) = at_peak(&tasks, &capacity, from, to);
        let touching = highest.into_iter().flat_map(|task| overlapping(task, &Value::ONE));
        whole.into_iter().flat_map(|task| overlapping(task, &(to - from))).chain(touching).collect()
    };
    if let Constraint::Cumulative { capacity: var, .. } = constraint {
        claims.push(Claim::at_most(*var, capacity));
    }
    claims
}
