//! When one constraint plainly cannot hold. Where that takes an argument, a witness names it, so nothing is searched.

use super::{Domains, function_range, term_range};
use ponens_model::{Constraint, Function, Rectangle, Relation, Set, Sum, Truth, Value, Var};
use serde::{Deserialize, Serialize};

/// So many values of a variable, or pairs of values of a function's operands, are tried one by one.
const MAX_TRIED: usize = 1024;

/// Positions count from 0 among the members of the constraint, and ascend.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Witness {
    #[default]
    Plain,
    /// These members must differ, and have fewer values than they are.
    Crowd(Vec<usize>),
    /// No successor of these nodes of a circuit leads to the others.
    Closed(Vec<usize>),
    /// From one time to another, the tasks need more in all than there is.
    Load(Value, Value),
    /// The tasks that run throughout this time leave no room for one that runs in it.
    Peak(Value, Value),
    /// These rectangles have more area than the box that they lie in.
    Area(Vec<usize>),
}

/// True only if the constraint holds for none of the values, and always so if each variable has just one.
/// A sum has one term for each variable.
pub fn is_broken(constraint: &Constraint, witness: &Witness, domain: Domains) -> bool {
    match (constraint, witness) {
        (
            Constraint::AllDifferent { variables, .. } | Constraint::Circuit { successors: variables },
            Witness::Crowd(at),
        ) => chosen(variables, at).is_some_and(|crowd| {
            let values: Set = crowd.iter().flat_map(|&var| domain(var).ranges()).cloned().collect();
            values.size() < Value::of_count(crowd.len())
        }),
        (Constraint::Circuit { successors }, Witness::Closed(at)) => chosen(successors, at).is_some_and(|inside| {
            let outside = nodes(successors).without(&Set::of(at.iter().map(|&node| Value::of_count(node + 1))));
            !inside.is_empty() && !outside.is_empty() && !inside.iter().any(|&var| domain(var).meets(&outside))
        }),
        (_, Witness::Load(from, to) | Witness::Peak(from, to)) if from < to && from.is_finite() && to.is_finite() => {
            let Some((shares, capacity)) = shares_of(constraint, from, to, domain) else { return false };
            let length = to - from;
            if let Witness::Load(..) = witness {
                return shares.iter().map(|(time, height)| time * height).sum::<Value>() > &capacity * &length;
            }
            let (whole, partial): (Vec<_>, Vec<_>) = shares.into_iter().partition(|(time, _)| *time == length);
            let highest = partial.into_iter().map(|(_, height)| height).max();
            whole.into_iter().map(|(_, height)| height).chain(highest).sum::<Value>() > capacity
        }
        (Constraint::Disjoint2 { rectangles }, Witness::Area(at)) => {
            chosen(rectangles, at).is_some_and(|rectangles| lack_area(&rectangles, domain))
        }
        (_, Witness::Plain) => is_plainly_broken(constraint, domain),
        _ => false,
    }
}

fn chosen<T: Copy>(members: &[T], positions: &[usize]) -> Option<Vec<T>> {
    positions.is_sorted_by(|a, b| a < b).then(|| positions.iter().map(|&at| members.get(at).copied()).collect())?
}

fn nodes(successors: &[Var]) -> Set {
    Set::range(Value::ONE, Value::of_count(successors.len()))
}

fn is_plainly_broken(constraint: &Constraint, domain: Domains) -> bool {
    let is_negative = |var: Var| domain(var).high().sign() < 0;
    let is_evident = match constraint {
        Constraint::Linear { sum, relation, control } => {
            return [true, false].into_iter().all(|truth| {
                let (sum, relation) = if truth { (sum.clone(), *relation) } else { sum.clone().negation(*relation) };
                !may_be(*control, truth, domain) || is_out_of_reach(&sum, relation, domain)
            });
        }
        Constraint::Member { var, set, control } => {
            return !(may_be(*control, true, domain) && domain(*var).meets(set)
                || may_be(*control, false, domain) && !domain(*var).is_within(set));
        }
        Constraint::Function { function, x, y, result, defined } => {
            return !may_give(*function, [domain(*x), domain(*y), domain(*result)], |truth| {
                may_be(*defined, truth, domain)
            });
        }
        Constraint::Element { index, items, result } => {
            let fits = |(at, &item): (usize, &Var)| {
                domain(*index).contains(&Value::of_count(at + 1)) && domain(item).meets(domain(*result))
            };
            return !items.iter().enumerate().any(fits);
        }
        Constraint::Table { variables, rows } => {
            return !rows.iter().any(|row| row.iter().zip(variables).all(|(value, &var)| domain(var).contains(value)));
        }
        Constraint::Count { variables, value, count } => {
            let sure = variables.iter().filter(|&&var| domain(var).single() == Some(value)).count();
            let possible = variables.iter().filter(|&&var| domain(var).contains(value)).count();
            return !domain(*count).meets(&Set::range(Value::of_count(sure), Value::of_count(possible)));
        }
        Constraint::AllDifferent { variables, .. } => constraint.variables().len() < variables.len(),
        Constraint::Circuit { successors } => successors.iter().any(|&var| !domain(var).meets(&nodes(successors))),
        Constraint::Cumulative { tasks, capacity } => tasks.iter().any(|task| {
            let is_too_high =
                domain(task.duration).low().sign() > 0 && domain(task.height).low() > domain(*capacity).high();
            is_negative(task.duration) || is_negative(task.height) || is_too_high
        }),
        Constraint::Serialized { tasks } => tasks.iter().any(|&(_, duration)| is_negative(duration)),
        Constraint::Disjoint2 { .. } => false,
    };
    is_evident
        || constraint.mentions().iter().all(|&var| domain(var).single().is_some())
            && !constraint.holds(&|var| domain(var).low().clone())
}

/// A missing truth value is true.
fn may_be(control: Option<Truth>, truth: bool, domain: Domains) -> bool {
    control.map_or(truth, |control| domain(control.var).contains(&control.value_when(truth)))
}

/// By its bounds, by the remainder that it leaves, or by the values of its only two open terms.
fn is_out_of_reach(sum: &Sum, relation: Relation, domain: Domains) -> bool {
    let ranges = || sum.terms.iter().map(|(weight, var)| term_range(weight, domain(*var)));
    let least = &ranges().map(|(low, _)| low).sum::<Value>() + &sum.constant;
    let most = &ranges().map(|(_, high)| high).sum::<Value>() + &sum.constant;
    match relation {
        Relation::AtMost => least.sign() > 0,
        Relation::Different => least.sign() == 0 && most.sign() == 0,
        Relation::Equal => least.sign() > 0 || most.sign() < 0 || misses_zero(sum, domain),
    }
}

fn misses_zero(sum: &Sum, domain: Domains) -> bool {
    let (mut rest, mut open) = (sum.constant.clone(), Vec::new());
    for (weight, var) in &sum.terms {
        match domain(*var).single() {
            Some(value) => rest = &rest + &(weight * value),
            None => open.push((weight, domain(*var))),
        }
    }
    // Each term moves in steps, from any one of its values.
    let step = open.iter().fold(Value::ZERO, |step, (weight, set)| step.common_divisor(&(*weight * &set.stride())));
    let offsets = open.iter().filter(|(_, set)| set.stride() != Value::ONE).map(|(weight, set)| *weight * set.low());
    if step.sign() > 0 && (&offsets.sum::<Value>() + &rest).modulo(&step).sign() != 0 {
        return true;
    }
    let meets = |amounts: Set, (weight, set): (&Value, &Set)| {
        let wanted = amounts.shifted(&rest).negated();
        match set.scaled(weight, 0) {
            Some(scaled) => Some(scaled.meets(&wanted)),
            None => (wanted.size().count() <= MAX_TRIED).then(|| {
                wanted.values().any(|amount| amount.div_exact(weight).is_some_and(|value| set.contains(&value)))
            }),
        }
    };
    match open[..] {
        [only] => meets(Set::only(Value::ZERO), only) == Some(false),
        [a, b] => [(a, b), (b, a)].into_iter().any(|((weight, set), other)| {
            set.scaled(weight, MAX_TRIED).and_then(|amounts| meets(amounts, other)) == Some(false)
        }),
        _ => false,
    }
}

fn may_give(function: Function, [x, y, result]: [&Set; 3], may_be_defined: impl Fn(bool) -> bool) -> bool {
    let may_be_undefined = function.is_partial_on(y) && may_be_defined(false) && result.contains(&Value::ZERO);
    if !(may_be_undefined || may_be_defined(true) && function_range(function, x, y).meets(result)) {
        return false;
    }
    let gives = |x: &Value, y: &Value| match function.evaluate(x, y) {
        Ok(Some(value)) => may_be_defined(true) && result.contains(&value),
        Ok(None) => may_be_undefined,
        Err(_) => true,
    };
    (&x.size() * &y.size()).count() > MAX_TRIED || x.values().any(|x| y.values().any(|y| gives(&x, &y)))
}

/// For each task that must run between two times: for how long at least, and at what height. Also the capacity.
fn shares_of(
    constraint: &Constraint,
    from: &Value,
    to: &Value,
    domain: Domains,
) -> Option<(Vec<(Value, Value)>, Value)> {
    let share = |start: Var, duration: Var, height: Value| {
        let (start, duration) = (domain(start), domain(duration).low());
        if duration.sign() <= 0 || height.sign() <= 0 || !start.is_finite() {
            return None;
        }
        let overlap = |start: &Value| &(start + duration).min(to.clone()) - start.max(from);
        Some((overlap(start.low()).min(overlap(start.high())), height)).filter(|(time, _)| time.sign() > 0)
    };
    let (shares, capacity): (Vec<_>, _) = match constraint {
        Constraint::Serialized { tasks } => {
            (tasks.iter().filter_map(|&(start, duration)| share(start, duration, Value::ONE)).collect(), Value::ONE)
        }
        Constraint::Cumulative { tasks, capacity } => {
            let shares =
                tasks.iter().filter_map(|task| share(task.start, task.duration, domain(task.height).low().clone()));
            (shares.collect(), domain(*capacity).high().clone())
        }
        _ => return None,
    };
    (!shares.is_empty()).then_some((shares, capacity))
}

/// Each rectangle counts with its least size.
fn lack_area(rectangles: &[Rectangle], domain: Domains) -> bool {
    let extent = |side: fn(&Rectangle) -> (Var, Var)| {
        let sides = || rectangles.iter().map(side).map(|(start, length)| (domain(start), domain(length).low()));
        let end = sides().map(|(start, length)| start.high() + length).max()?;
        let is_solid = sides().all(|(start, length)| start.is_finite() && length.sign() > 0);
        is_solid.then_some(&end - sides().map(|(start, _)| start.low()).min()?)
    };
    let Some((width, height)) = extent(|it| (it.x, it.width)).zip(extent(|it| (it.y, it.height))) else { return false };
    rectangles.iter().map(|it| domain(it.width).low() * domain(it.height).low()).sum::<Value>() > &width * &height
}
