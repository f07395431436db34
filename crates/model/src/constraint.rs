//! Every kind of constraint, and its meaning.

use crate::{Function, Relation, Set, Sum, Truth, Value, Var};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::sync::Arc;

/// One variable may stand in several places. A constraint with a `control` holds just when that is true.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Constraint {
    /// The sum is in this relation to zero. A formula is a sum of truth values.
    Linear {
        sum: Sum,
        relation: Relation,
        control: Option<Truth>,
    },
    Member {
        var: Var,
        set: Set,
        control: Option<Truth>,
    },
    /// `result = function(x, y)`. Where that has no value, `defined` is false and the result is 0.
    Function {
        function: Function,
        x: Var,
        y: Var,
        result: Var,
        defined: Option<Truth>,
    },
    /// `by_matching` asks for the strongest pruning, and does not change the meaning.
    AllDifferent {
        variables: Vec<Var>,
        by_matching: bool,
    },
    /// The successors, counted from 1, make one tour through all nodes.
    Circuit {
        successors: Vec<Var>,
    },
    /// `result = items[index]`, where the index counts from 1.
    Element {
        index: Var,
        items: Vec<Var>,
        result: Var,
    },
    /// The variables are one of the rows.
    Table {
        variables: Vec<Var>,
        rows: Arc<Rows>,
    },
    /// So many of the variables have the value.
    Count {
        variables: Vec<Var>,
        value: Value,
        count: Var,
    },
    /// At no time do the running tasks need more than the capacity. With any task, only starts may be negative.
    Cumulative {
        tasks: Vec<Task>,
        capacity: Var,
    },
    /// Of any two tasks, each a start and a duration that is not negative, one ends by the start of the other.
    Serialized {
        tasks: Vec<(Var, Var)>,
    },
    /// Of any two rectangles, one ends by the start of the other, across or upwards.
    Disjoint2 {
        rectangles: Vec<Rectangle>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    pub start: Var,
    pub duration: Var,
    pub height: Var,
}

impl Task {
    pub fn variables(&self) -> [Var; 3] {
        [self.start, self.duration, self.height]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rectangle {
    pub x: Var,
    pub width: Var,
    pub y: Var,
    pub height: Var,
}

/// Each row is as long as the tuples that it is for.
pub type Rows = Vec<Vec<Value>>;

type Assignment<'a> = &'a dyn Fn(Var) -> Value;

impl Constraint {
    /// Whether the constraint is true of these values.
    pub fn holds(&self, value_of: Assignment) -> bool {
        let is = |control: &Option<Truth>, truth: bool| match control {
            Some(control) => value_of(control.var) == Value::Word((truth == control.positive).into()),
            None => truth,
        };
        let ends_by = |start: Var, length: Var, other: Var| &value_of(start) + &value_of(length) <= value_of(other);
        match self {
            Constraint::Linear { sum, relation, control } => is(control, relation.holds(&sum.value(value_of))),
            Constraint::Member { var, set, control } => is(control, set.contains(&value_of(*var))),
            Constraint::Function { function, x, y, result, defined } => function
                .evaluate(&value_of(*x), &value_of(*y))
                .is_ok_and(|found| is(defined, found.is_some()) && found.unwrap_or(Value::ZERO) == value_of(*result)),
            Constraint::AllDifferent { variables, .. } => {
                variables.iter().map(|&var| value_of(var)).collect::<HashSet<_>>().len() == variables.len()
            }
            Constraint::Circuit { successors } => is_tour(successors, value_of),
            Constraint::Element { index, items, result } => {
                position(&value_of(*index), items.len()).is_some_and(|at| value_of(items[at]) == value_of(*result))
            }
            Constraint::Table { variables, rows } => {
                rows.contains(&variables.iter().map(|&var| value_of(var)).collect())
            }
            Constraint::Count { variables, value, count } => {
                value_of(*count) == Value::Word(variables.iter().filter(|&&var| value_of(var) == *value).count() as i64)
            }
            Constraint::Cumulative { tasks, capacity } => fits(tasks, &value_of(*capacity), value_of),
            Constraint::Serialized { tasks } => {
                tasks.iter().all(|&(_, duration)| value_of(duration).sign() >= 0)
                    && all_pairs(tasks, |a, b| ends_by(a.0, a.1, b.0) || ends_by(b.0, b.1, a.0))
            }
            Constraint::Disjoint2 { rectangles } => all_pairs(rectangles, |a, b| {
                [(a, b), (b, a)].iter().any(|(a, b)| ends_by(a.x, a.width, b.x) || ends_by(a.y, a.height, b.y))
            }),
        }
    }

    /// Its variables, in ascending order and each once.
    pub fn variables(&self) -> Vec<Var> {
        let mut variables = self.mentions();
        variables.sort_unstable();
        variables.dedup();
        variables
    }

    /// The variable of each place that has one.
    pub fn mentions(&self) -> Vec<Var> {
        let mut variables = Vec::new();
        self.clone().visit_variables(&mut |var| variables.push(*var));
        variables
    }

    /// That a sum is in this relation to zero.
    pub fn linear(sum: Sum, relation: Relation) -> Constraint {
        Constraint::Linear { sum, relation, control: None }
    }

    /// Visits each place that has a variable.
    pub fn visit_variables(&mut self, visit: &mut dyn FnMut(&mut Var)) {
        match self {
            Constraint::Linear { sum, control, .. } => {
                sum.terms.iter_mut().map(|(_, var)| var).chain(variable_of(control)).for_each(visit)
            }
            Constraint::Member { var, control, .. } => [var].into_iter().chain(variable_of(control)).for_each(visit),
            Constraint::Function { x, y, result, defined, .. } => {
                [x, y, result].into_iter().chain(variable_of(defined)).for_each(visit)
            }
            Constraint::AllDifferent { variables, .. }
            | Constraint::Circuit { successors: variables }
            | Constraint::Table { variables, .. } => variables.iter_mut().for_each(visit),
            Constraint::Element { index, items, result } => items.iter_mut().chain([index, result]).for_each(visit),
            Constraint::Count { variables, count, .. } => variables.iter_mut().chain([count]).for_each(visit),
            Constraint::Cumulative { tasks, capacity } => tasks
                .iter_mut()
                .flat_map(|Task { start, duration, height }| [start, duration, height])
                .chain([capacity])
                .for_each(visit),
            Constraint::Serialized { tasks } => {
                tasks.iter_mut().flat_map(|(start, duration)| [start, duration]).for_each(visit)
            }
            Constraint::Disjoint2 { rectangles } => rectangles
                .iter_mut()
                .flat_map(|Rectangle { x, width, y, height }| [x, width, y, height])
                .for_each(visit),
        }
    }
}

fn variable_of(control: &mut Option<Truth>) -> Option<&mut Var> {
    control.as_mut().map(|truth| &mut truth.var)
}

/// The position, counted from 0, that a number from 1 to `count` stands for.
fn position(number: &Value, count: usize) -> Option<usize> {
    usize::try_from(number.word()?).ok()?.checked_sub(1).filter(|&position| position < count)
}

/// Each item with each later one.
pub fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().enumerate().flat_map(|(index, &first)| items[index + 1..].iter().map(move |&second| (first, second)))
}

fn all_pairs<T>(items: &[T], test: impl Fn(&T, &T) -> bool) -> bool {
    items.iter().enumerate().all(|(index, item)| items[..index].iter().all(|earlier| test(earlier, item)))
}

fn is_tour(successors: &[Var], value_of: Assignment) -> bool {
    let next = |&node: &usize| position(&value_of(successors[node]), successors.len());
    let mut walk = std::iter::successors(Some(0), next).skip(1).take(successors.len());
    successors.is_empty() || walk.position(|node| node == 0) == Some(successors.len() - 1)
}

/// The load is greatest at the start of some task.
fn fits(tasks: &[Task], capacity: &Value, value_of: Assignment) -> bool {
    let tasks: Vec<[Value; 3]> = tasks.iter().map(|task| task.variables().map(value_of)).collect();
    tasks.iter().all(|[time, duration, height]| {
        let running = tasks.iter().filter(|[start, duration, _]| start <= time && *time < start + duration);
        let load = running.fold(Value::ZERO, |load, [_, _, height]| &load + height);
        duration.sign() >= 0 && height.sign() >= 0 && load <= *capacity
    })
}
