//! The truth value of a clue, so that it can be denied.
//!
//! A clue's own variables, which nothing else has, are only a means to state it. So the constraints that give them
//! their values stay, and hold whatever the other variables are. Each other constraint gets a truth value.

use super::truths::{Truths, missing};
use ponens_model::{Claim, Constraint, Function, Origin, Relation, Role, Rows, Set, Truth, Value, Var, WordedProblem};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// A table that gives a variable its value is completed for so many combinations of the others at most.
const MAX_COMPLETED_ROWS: usize = 100_000;

pub struct Reified {
    pub truth: Var,
    /// Each of the clue's own variables has just one value. Otherwise it may be false for some and true for others.
    pub is_exact: bool,
}

struct Reifier<'a> {
    truths: Truths<'a>,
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
    let (mut reifier, mut conditions) = (Reifier { truths: Truths { worded }, undefined: own }, Vec::new());
    let mut count = usize::MAX;
    while constraints.len() < std::mem::replace(&mut count, constraints.len()) {
        constraints.retain(|constraint| !reifier.take(constraint, &mut conditions));
    }
    let is_exact = constraints.is_empty();
    conditions.extend(constraints.iter().map(|constraint| reifier.truths.truth_of(constraint)));
    let truth = reifier.truths.worded.new_var(name, Set::truths(), Origin::Truth);
    let missing = missing(conditions.len(), &conditions);
    reifier.truths.post(Constraint::Linear {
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

impl Reifier<'_> {
    /// Takes a constraint as a definition or as a condition, unless it has variables that are to be defined first.
    fn take(&mut self, constraint: &Constraint, conditions: &mut Vec<Truth>) -> bool {
        let open: Vec<Var> = constraint.mentions().into_iter().filter(|var| self.undefined.contains(var)).collect();
        let is_free = |var: &Var, values: Set| values.is_within(self.truths.worded.domain(*var));
        let is_truth = |truth: &Truth| open == [truth.var] && is_free(&truth.var, Set::truths());
        let is_value = |var: &Var| open == [*var] && is_free(var, Set::all());
        match constraint {
            _ if open.is_empty() => conditions.push(self.truths.truth_of(constraint)),
            Constraint::Linear { control: Some(truth), .. } | Constraint::Member { control: Some(truth), .. }
                if is_truth(truth) =>
            {
                self.truths.post(constraint.clone())
            }
            Constraint::Linear { sum, relation: Relation::Equal, control: None }
                if sum.terms.iter().any(|(weight, var)| weight.abs() == Value::ONE && is_value(var)) =>
            {
                self.truths.post(constraint.clone())
            }
            Constraint::Member { var, set, control: None } if is_value(var) && set.single().is_some() => {
                self.truths.post(constraint.clone())
            }
            Constraint::Count { count, .. } if is_value(count) => self.truths.post(constraint.clone()),
            Constraint::Function { result, defined: Some(truth), .. } if open == [*result, truth.var] => {
                self.truths.post(constraint.clone())
            }
            &Constraint::Function { function, x, y, result, defined: None } if is_value(&result) => {
                let defined = function.is_partial().then(|| self.truths.new_truth());
                conditions.extend(defined);
                self.truths.post(Constraint::Function { function, x, y, result, defined });
            }
            Constraint::Element { index, items, result } if is_value(result) && !items.is_empty() => {
                conditions.push(self.truths.within(*index, Set::range(Value::ONE, Value::of_count(items.len()))));
                self.truths.item_at(*index, items, *result);
            }
            Constraint::Table { variables, rows } => match self.completed(variables, rows) {
                Some(truth) => conditions.push(truth),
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
        let is_free = |&at: &usize| *self.truths.worded.domain(variables[at]) == Set::all();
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
            let [low, high] = [low, high].map(|end| self.truths.worded.constant(end));
            let raised = self.truths.value_of(Function::Max, variables[at], low);
            columns.push(self.truths.value_of(Function::Min, raised, high));
        }
        let complete = |key: Vec<Value>| {
            let found = results.get(&key);
            [&key[..], found.unwrap_or(&fallback), &[Value::Word(found.is_some().into())]].concat()
        };
        let (rows, truth) = (Arc::new(keys.into_iter().map(complete).collect()), self.truths.new_truth());
        columns.extend(outputs.iter().map(|&at| variables[at]).chain([truth.var]));
        self.truths.post(Constraint::Table { variables: columns, rows });
        Some(truth)
    }
}
