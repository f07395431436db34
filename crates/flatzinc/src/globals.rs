//! The global constraints that `library/ponens.mzn` declares and describes.

use crate::builder::{Builder, range};
use crate::expression::{Annotation, Checked, Expression};
use ponens_model::{Constraint, Rectangle, Relation, Set, Sum, Task, Value, Var};

pub fn post(builder: &mut Builder, name: &str, arguments: &[Expression], annotations: &[Annotation]) -> Checked<()> {
    let constraint = match (name, arguments) {
        ("ponens_all_different", [items]) => {
            Constraint::AllDifferent { variables: builder.variables(items)?, by_matching: asks_for_domain(annotations) }
        }
        ("ponens_cumulative", [starts, durations, heights, capacity]) => {
            let tasks = side_by_side(builder, [starts, durations, heights])?;
            let tasks = tasks.map(|[start, duration, height]| Task { start, duration, height }).collect();
            Constraint::Cumulative { tasks, capacity: builder.variable(capacity)? }
        }
        ("ponens_disjunctive", [starts, durations]) => {
            Constraint::Serialized { tasks: side_by_side(builder, [starts, durations])?.map(Into::into).collect() }
        }
        ("ponens_diffn", [xs, ys, widths, heights]) => {
            let sides = side_by_side(builder, [xs, ys, widths, heights])?;
            Constraint::Disjoint2 {
                rectangles: sides.map(|[x, y, width, height]| Rectangle { x, width, y, height }).collect(),
            }
        }
        ("ponens_table", [items, cells]) => table(builder, items, cells)?,
        ("ponens_circuit", [successors, first]) => circuit(builder, successors, first.integer()?)?,
        ("ponens_count", [items, value, total]) => count(builder, items, value, total)?,
        ("ponens_regular", [word, labels, transitions, start, accepting]) => {
            return post_regular(builder, word, labels.set()?, &transitions.integers()?, start, accepting.set()?);
        }
        ("ponens_inverse", [forward, first_forward, backward, first_backward]) => {
            let forward = Numbered { variables: builder.variables(forward)?, first: first_forward.integer()?.into() };
            let backward =
                Numbered { variables: builder.variables(backward)?, first: first_backward.integer()?.into() };
            post_inverse(builder, forward, backward, asks_for_domain(annotations));
            return Ok(());
        }
        _ => {
            let count = arguments.len();
            let noun = if count == 1 { "argument" } else { "arguments" };
            return Err(format!("Ponens has no constraint of this name with {count} {noun}"));
        }
    };
    builder.post(constraint);
    Ok(())
}

fn asks_for_domain(annotations: &[Annotation]) -> bool {
    annotations.iter().any(|annotation| matches!(annotation.name, "domain" | "domain_propagation"))
}

/// The first item of each array, then the second of each, and so on.
fn side_by_side<const N: usize>(
    builder: &mut Builder,
    arrays: [&Expression; N],
) -> Checked<impl Iterator<Item = [Var; N]> + use<N>> {
    let columns = arrays.iter().map(|array| builder.variables(array)).collect::<Checked<Vec<_>>>()?;
    if columns.iter().any(|column| column.len() != columns[0].len()) {
        return Err("the arrays differ in length".into());
    }
    Ok((0..columns[0].len()).map(move |row| std::array::from_fn(|column| columns[column][row])))
}

fn table(builder: &mut Builder, items: &Expression, cells: &Expression) -> Checked<Constraint> {
    let (variables, cells) = (builder.variables(items)?, cells.integers()?);
    if variables.is_empty() || !cells.len().is_multiple_of(variables.len()) {
        return Err(format!("{} cells do not make rows of {}", cells.len(), variables.len()));
    }
    for (column, &var) in variables.iter().enumerate() {
        if !crate::bounds::fits(builder.domain(var)) {
            let values = cells.iter().skip(column).step_by(variables.len());
            builder.restrict(var, &Set::of(values.map(|&cell| cell.into())));
        }
    }
    Ok(Constraint::Table { rows: builder.rows(variables.len(), cells), variables })
}

fn circuit(builder: &mut Builder, successors: &Expression, first: i64) -> Checked<Constraint> {
    let nodes = Numbered { variables: builder.variables(successors)?, first: first.into() };
    let (numbers, offset) = (nodes.numbers(), &Value::ONE - &nodes.first);
    let mut successors = Vec::new();
    for (node, var) in nodes.iter() {
        builder.restrict(var, &numbers.intersection(&Set::of([node]).complement()));
        successors.push(builder.shifted(var, &offset));
    }
    Ok(Constraint::Circuit { successors })
}

fn count(builder: &mut Builder, items: &Expression, value: &Expression, total: &Expression) -> Checked<Constraint> {
    let (variables, count) = (builder.variables(items)?, builder.variable(total)?);
    builder.restrict(count, &range(0, variables.len() as i64));
    let Some(value) = value.variable() else {
        return Ok(Constraint::Count { variables, value: value.integer()?.into(), count });
    };
    let mut sum = Sum::from(count);
    for var in variables {
        let is_equal = builder.test(Sum::from(var).plus(-1, &value.into()), Relation::Equal);
        sum.terms.push(((-1).into(), is_equal));
    }
    Ok(Constraint::Linear { sum, relation: Relation::Equal, control: None })
}

/// A chain of tables, each on a state, a label and the next state.
fn post_regular(
    builder: &mut Builder,
    word: &Expression,
    labels: &Set,
    transitions: &[i64],
    start: &Expression,
    accepting: &Set,
) -> Checked<()> {
    let (first_label, width) = match labels.ranges() {
        [(Value::Word(first), _)] => (*first, labels.size().count()),
        _ => return Err("the labels are not a range".into()),
    };
    if !transitions.len().is_multiple_of(width) {
        return Err(format!("{} transitions do not make rows of {width}", transitions.len()));
    }
    let states = range(1, (transitions.len() / width) as i64);
    let allowed = transitions.iter().enumerate().filter(|(_, next)| **next != 0);
    let cells = allowed.flat_map(|(at, &next)| [(at / width) as i64 + 1, first_label + (at % width) as i64, next]);
    let rows = builder.rows(3, cells.collect());
    let mut state = builder.variable(start)?;
    for label in builder.variables(word)? {
        builder.restrict(label, labels);
        let next = builder.new_variable(states.clone());
        builder.post(Constraint::Table { variables: vec![state, label, next], rows: rows.clone() });
        state = next;
    }
    builder.restrict(state, accepting);
    Ok(())
}

/// An array whose index set starts anywhere.
struct Numbered {
    variables: Vec<Var>,
    first: Value,
}

impl Numbered {
    fn numbers(&self) -> Set {
        Set::range(self.first.clone(), self.first.plus(self.variables.len() as i64 - 1))
    }

    fn iter(&self) -> impl Iterator<Item = (Value, Var)> {
        (0..).map(|position| self.first.plus(position)).zip(self.variables.iter().copied())
    }
}

/// `forward[i] = j` and `backward[j] = i` share one Boolean.
fn post_inverse(builder: &mut Builder, forward: Numbered, backward: Numbered, by_matching: bool) {
    if forward.variables.len() != backward.variables.len() {
        return builder.fail();
    }
    for (from, to) in [(&forward, &backward), (&backward, &forward)] {
        for (i, x) in from.iter() {
            if builder.must_stop() {
                return;
            }
            let partners = Set::of(to.iter().filter(|(_, y)| builder.domain(*y).contains(&i)).map(|(j, _)| j));
            builder.restrict(x, &partners);
        }
    }
    for (i, x) in forward.iter() {
        if builder.must_stop() {
            return;
        }
        for (j, y) in backward.iter() {
            if builder.domain(x).contains(&j) {
                let is_pair = builder.test(Sum::from(x).plus(-1, &j.into()), Relation::Equal);
                builder.reify(Sum::from(y).plus(-1, &i.clone().into()), Relation::Equal, is_pair);
            }
        }
    }
    for side in [forward, backward] {
        builder.post(Constraint::AllDifferent { variables: side.variables, by_matching });
    }
}
