//! The truth value of a clue, so that it can be denied.
//!
//! A clue's own variables, which nothing else has, are only a means to state it. So the constraints that give them
//! their values stay, and hold whatever the other variables are. Each other constraint gets a truth value.

use ponens_model::{
    Claim, Constraint, Function, Origin, Relation, Role, Rows, Set, Sum, Task, Truth, Value, Var, WordedProblem, pairs,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// A table that gives a variable its value is completed for so many combinations of the others at most.
const MAX_COMPLETED_ROWS: usize = 100_000;

/// A start and a length.
type Extent = (Var, Var);

pub struct Reified {
    pub truth: Var,
    /// Each of the clue's own variables has just one value. Otherwise it may be false for some and true for others.
    pub is_exact: bool,
}

struct Reifier<'a> {
    worded: &'a mut WordedProblem,
    /// The clue's own variables that have no definition yet.
    undefined: FxHashSet<Var>,
}

/// Adds constraints that define the truth of some others, whose variables `own` are theirs alone.
pub fn reify(
    worded: &mut WordedProblem,
    mut constraints: Vec<Constraint>,
    own: FxHashSet<Var>,
    name: String,
) -> Reified {
    let (mut reifier, mut truths) = (Reifier { worded, undefined: own }, Vec::new());
    let mut count = usize::MAX;
    while constraints.len() < std::mem::replace(&mut count, constraints.len()) {
        constraints.retain(|constraint| !reifier.take(constraint, &mut truths));
    }
    let is_exact = constraints.is_empty();
    truths.extend(constraints.iter().map(|constraint| reifier.truth_of(constraint)));
    let truth = reifier.worded.new_var(name, Set::truths(), Origin::Truth);
    let missing = missing(truths.len(), &truths);
    reifier.post(Constraint::Linear {
        sum: missing,
        relation: Relation::AtMost,
        control: Some(Truth { var: truth, positive: true }),
    });
    Reified { truth, is_exact }
}

/// Takes the question out of the problem, whose last clue it is, and gives it as a claim. If it is about several
/// variables, the clue then defines a truth value for it. `None` if it has no such definition.
pub fn pose(worded: &mut WordedProblem) -> Option<Claim> {
    let last = worded.clues.last_mut().filter(|clue| clue.role == Role::Question)?;
    let start = last.constraints().next().unwrap_or(worded.problem.constraints.len());
    let (mut stated, name) = (worded.problem.constraints.split_off(start), std::mem::take(&mut last.wording));
    last.statements.clear();
    if let [Constraint::Member { var, set, control: None }] = &stated[..]
        && worded.origin(*var) == Origin::Unknown
    {
        return Some(Claim::new(*var, set.clone()));
    }
    let earlier: FxHashSet<Var> = worded.problem.constraints.iter().flat_map(Constraint::mentions).collect();
    let is_own =
        |var: &Var| !matches!(worded.origin(*var), Origin::Unknown | Origin::Constant) && !earlier.contains(var);
    let own: FxHashSet<Var> = stated.iter().flat_map(Constraint::mentions).filter(is_own).collect();
    let (truth, is_exact) = match &mut stated[..] {
        // A sum keeps its shape, so that its denial is a row.
        [Constraint::Linear { control: control @ None, .. }] if own.is_empty() => {
            let var = worded.new_var(name, Set::truths(), Origin::Truth);
            *control = Some(Truth { var, positive: true });
            worded.problem.constraints.append(&mut stated);
            (var, true)
        }
        _ => {
            let Reified { truth, is_exact } = reify(worded, stated, own, name);
            (truth, is_exact)
        }
    };
    let end = worded.problem.constraints.len();
    let last = worded.clues.last_mut()?;
    last.statements.push(start..end);
    last.wording = format!("the question whether {}", worded.names[truth.index()]);
    is_exact.then(|| Claim::is(truth, Value::ONE))
}

/// It is at most zero where so many of the truths hold.
fn missing(count: usize, truths: &[Truth]) -> Sum {
    truths.iter().fold(Value::of_count(count).into(), |sum: Sum, &truth| sum.plus(-1, &truth.into()))
}

fn difference(left: impl Into<Sum>, right: impl Into<Sum>) -> Sum {
    left.into().plus(-1, &right.into())
}

impl Reifier<'_> {
    fn post(&mut self, constraint: Constraint) {
        self.worded.problem.constraints.push(constraint);
    }

    fn helper(&mut self, domain: Set) -> Var {
        self.worded.new_var("a part of the question".to_owned(), domain, Origin::Unwritten)
    }

    fn new_truth(&mut self) -> Truth {
        Truth { var: self.helper(Set::truths()), positive: true }
    }

    fn compared(&mut self, sum: Sum, relation: Relation) -> Truth {
        let truth = self.new_truth();
        self.post(Constraint::Linear { sum, relation, control: Some(truth) });
        truth
    }

    /// It has a name, so that an argument can take each pair in turn.
    fn differ(&mut self, a: Var, b: Var) -> Truth {
        let name = format!("{} = {}", self.worded.name(a), self.worded.name(b));
        let are_equal = Truth { var: self.worded.new_var(name, Set::truths(), Origin::Truth), positive: true };
        self.post(Constraint::Linear { sum: difference(a, b), relation: Relation::Equal, control: Some(are_equal) });
        !are_equal
    }

    fn within(&mut self, var: Var, set: Set) -> Truth {
        let truth = self.new_truth();
        self.post(Constraint::Member { var, set, control: Some(truth) });
        truth
    }

    fn all(&mut self, truths: Vec<Truth>) -> Truth {
        self.compared(missing(truths.len(), &truths), Relation::AtMost)
    }

    fn any(&mut self, truths: Vec<Truth>) -> Truth {
        self.compared(missing(1, &truths), Relation::AtMost)
    }

    fn value_of(&mut self, function: Function, x: Var, y: Var) -> Var {
        let result = self.helper(Set::all());
        self.post(Constraint::Function { function, x, y, result, defined: None });
        result
    }

    /// The item at an index, or at the nearest one that there is.
    fn item_at(&mut self, index: Var, items: &[Var], result: Var) {
        let [first, last] = [1, items.len()].map(|end| self.worded.constant(Value::of_count(end)));
        let index = self.value_of(Function::Max, index, first);
        let index = self.value_of(Function::Min, index, last);
        self.post(Constraint::Element { index, items: items.to_vec(), result });
    }

    /// Takes a constraint as a definition or as a condition, unless it has variables that are to be defined first.
    fn take(&mut self, constraint: &Constraint, truths: &mut Vec<Truth>) -> bool {
        let open: Vec<Var> = constraint.mentions().into_iter().filter(|var| self.undefined.contains(var)).collect();
        let is_free = |var: &Var, values: Set| values.is_within(self.worded.domain(*var));
        let is_truth = |truth: &Truth| open == [truth.var] && is_free(&truth.var, Set::truths());
        let is_value = |var: &Var| open == [*var] && is_free(var, Set::all());
        match constraint {
            _ if open.is_empty() => truths.push(self.truth_of(constraint)),
            Constraint::Linear { control: Some(truth), .. } | Constraint::Member { control: Some(truth), .. }
                if is_truth(truth) =>
            {
                self.post(constraint.clone())
            }
            Constraint::Linear { sum, relation: Relation::Equal, control: None }
                if sum.terms.iter().any(|(weight, var)| weight.abs() == Value::ONE && is_value(var)) =>
            {
                self.post(constraint.clone())
            }
            Constraint::Member { var, set, control: None } if is_value(var) && set.single().is_some() => {
                self.post(constraint.clone())
            }
            Constraint::Count { count, .. } if is_value(count) => self.post(constraint.clone()),
            Constraint::Function { result, defined: Some(truth), .. } if open == [*result, truth.var] => {
                self.post(constraint.clone())
            }
            &Constraint::Function { function, x, y, result, defined: None } if is_value(&result) => {
                let defined = function.is_partial().then(|| self.new_truth());
                truths.extend(defined);
                self.post(Constraint::Function { function, x, y, result, defined });
            }
            Constraint::Element { index, items, result } if is_value(result) && !items.is_empty() => {
                truths.push(self.within(*index, Set::range(Value::ONE, Value::of_count(items.len()))));
                self.item_at(*index, items, *result);
            }
            Constraint::Table { variables, rows } => match self.completed(variables, rows) {
                Some(truth) => truths.push(truth),
                None => return false,
            },
            _ => return false,
        }
        open.iter().for_each(|var| _ = self.undefined.remove(var));
        true
    }

    /// Where a table gives its undefined variables one value for any values of the others, as a step of an automaton does:
    /// the truth that the others are in some row. Where they are not, it gives the values of its first row.
    fn completed(&mut self, variables: &[Var], rows: &Rows) -> Option<Truth> {
        let (outputs, inputs): (Vec<usize>, Vec<usize>) =
            (0..variables.len()).partition(|&at| self.undefined.contains(&variables[at]));
        let pick = |columns: &[usize], row: &[Value]| columns.iter().map(|&at| row[at].clone()).collect::<Vec<_>>();
        let is_free = |&at: &usize| *self.worded.domain(variables[at]) == Set::all();
        let are_distinct = FxHashSet::from_iter(outputs.iter().map(|&at| variables[at])).len() == outputs.len();
        let mut results = FxHashMap::default();
        let mut is_new_or_same = |row: &Vec<Value>| {
            *results.entry(pick(&inputs, row)).or_insert_with(|| pick(&outputs, row)) == pick(&outputs, row)
        };
        (outputs.iter().all(is_free) && are_distinct && rows.iter().all(&mut is_new_or_same)).then_some(())?;
        let fallback = pick(&outputs, rows.first()?);
        // A value that no row has is taken as the nearest of those around the rows.
        let ends = |&at: &usize| {
            let column = Set::of(rows.iter().map(|row| row[at].clone()));
            (column.low().plus(-1), column.high().plus(1))
        };
        let ranges: Vec<(Value, Value)> = inputs.iter().map(ends).collect();
        let count =
            ranges.iter().fold(1, |count: usize, (low, high)| count.saturating_mul((high - low).plus(1).count()));
        (count <= MAX_COMPLETED_ROWS).then_some(())?;
        let (mut keys, mut columns): (Rows, Vec<Var>) = (vec![Vec::new()], Vec::new());
        for (&at, (low, high)) in inputs.iter().zip(ranges) {
            let range = Set::range(low.clone(), high.clone());
            keys = keys.iter().flat_map(|key| range.values().map(|value| [&key[..], &[value]].concat())).collect();
            let [low, high] = [low, high].map(|end| self.worded.constant(end));
            let raised = self.value_of(Function::Max, variables[at], low);
            columns.push(self.value_of(Function::Min, raised, high));
        }
        let complete = |key: Vec<Value>| {
            let found = results.get(&key);
            [&key[..], found.unwrap_or(&fallback), &[Value::Word(found.is_some().into())]].concat()
        };
        let (rows, truth) = (Arc::new(keys.into_iter().map(complete).collect()), self.new_truth());
        columns.extend(outputs.iter().map(|&at| variables[at]).chain([truth.var]));
        self.post(Constraint::Table { variables: columns, rows });
        Some(truth)
    }

    fn ends_by(&mut self, start: Var, length: Var, other: Var) -> Truth {
        self.compared(difference(start, other).plus(1, &length.into()), Relation::AtMost)
    }

    fn agrees(&mut self, truth: Truth, control: Option<Truth>) -> Truth {
        control.map_or(truth, |control| self.compared(difference(truth, control), Relation::Equal))
    }

    fn truth_of(&mut self, constraint: &Constraint) -> Truth {
        let natural = || Set::at_least(Value::ZERO);
        let parts: Vec<Truth> = match constraint {
            Constraint::Linear { sum, relation, control } => {
                let truth = self.compared(sum.clone(), *relation);
                return self.agrees(truth, *control);
            }
            Constraint::Member { var, set, control } => {
                let truth = self.within(*var, set.clone());
                return self.agrees(truth, *control);
            }
            &Constraint::Function { function, x, y, result, defined } => {
                let (value, is_defined) = (self.helper(Set::all()), self.new_truth());
                self.post(Constraint::Function { function, x, y, result: value, defined: Some(is_defined) });
                vec![self.compared(difference(value, result), Relation::Equal), self.agrees(is_defined, defined)]
            }
            Constraint::AllDifferent { variables, .. } => pairs(variables).map(|(a, b)| self.differ(a, b)).collect(),
            Constraint::Circuit { successors } => self.tour_parts(successors),
            Constraint::Element { index, items, result } => {
                let mut fits = |(at, &item): (i64, &Var)| {
                    let both = vec![
                        self.within(*index, Set::only(at.into())),
                        self.compared(difference(item, *result), Relation::Equal),
                    ];
                    self.all(both)
                };
                let choices = (1..).zip(items).map(&mut fits).collect();
                return self.any(choices);
            }
            Constraint::Table { variables, rows } => {
                let mut fits = |row: &Vec<Value>| {
                    let cells = variables
                        .iter()
                        .zip(row)
                        .map(|(&var, value)| self.within(var, Set::only(value.clone())))
                        .collect();
                    self.all(cells)
                };
                let choices = rows.iter().map(&mut fits).collect();
                return self.any(choices);
            }
            Constraint::Count { variables, value, count } => {
                let found = self.helper(Set::range(Value::ZERO, Value::of_count(variables.len())));
                self.post(Constraint::Count { variables: variables.clone(), value: value.clone(), count: found });
                return self.compared(difference(found, *count), Relation::Equal);
            }
            Constraint::Cumulative { tasks, capacity } => {
                let each = |task: &Task| {
                    [
                        self.within(task.duration, natural()),
                        self.within(task.height, natural()),
                        self.load_fits(tasks, task.start, *capacity),
                    ]
                };
                tasks.iter().flat_map(each).collect()
            }
            Constraint::Serialized { tasks } => {
                let mut parts: Vec<Truth> =
                    tasks.iter().map(|&(_, duration)| self.within(duration, natural())).collect();
                parts.extend(pairs(tasks).map(|pair| self.apart(&[pair])));
                parts
            }
            Constraint::Disjoint2 { rectangles } => pairs(rectangles)
                .map(|(a, b)| self.apart(&[((a.x, a.width), (b.x, b.width)), ((a.y, a.height), (b.y, b.height))]))
                .collect(),
        };
        self.all(parts)
    }

    /// In one of these dimensions, one extent ends by the start of the other.
    fn apart(&mut self, dimensions: &[(Extent, Extent)]) -> Truth {
        let orders = dimensions.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let truths = orders.map(|((start, length), (other, _))| self.ends_by(start, length, other)).collect();
        self.any(truths)
    }

    /// The tasks that run at a time need no more than the capacity.
    fn load_fits(&mut self, tasks: &[Task], time: Var, capacity: Var) -> Truth {
        let mut excess = difference(Value::ZERO, capacity);
        for task in tasks {
            let both = vec![
                self.compared(difference(task.start, time), Relation::AtMost),
                !self.ends_by(task.start, task.duration, time),
            ];
            let running = self.all(both).var;
            let load = self.worded.number(task.height).map(|height| (height, running));
            excess
                .terms
                .push(load.unwrap_or_else(|| (Value::ONE, self.value_of(Function::Times, task.height, running))));
        }
        self.compared(excess, Relation::AtMost)
    }

    /// The walk from the first node comes back to it after as many steps as there are nodes, and not before.
    fn tour_parts(&mut self, successors: &[Var]) -> Vec<Truth> {
        let nodes = Set::range(Value::ONE, Value::of_count(successors.len()));
        let mut parts: Vec<Truth> = successors.iter().map(|&next| self.within(next, nodes.clone())).collect();
        let mut node = self.worded.constant(Value::ONE);
        for steps in 1..=successors.len() {
            let next = self.helper(Set::all());
            self.item_at(node, successors, next);
            let is_home = self.within(next, Set::only(Value::ONE));
            parts.push(if steps == successors.len() { is_home } else { !is_home });
            node = next;
        }
        parts
    }
}
