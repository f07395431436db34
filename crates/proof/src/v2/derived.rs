//! Constraints that follow from others, in a form that an argument can use.

use ponens_model::{Constraint, Problem, Relation, Set, Sum, Truth, Value, Var, pairs};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Derived {
    /// Two tasks or rectangles of a constraint lie apart. For each way to do so it adds a truth value, with the
    /// constraint that defines it, and then one constraint that some of those is true.
    Apart { constraint: usize, members: (usize, usize) },
    /// These variables all differ, as each pair does by one of these constraints.
    Different { variables: Vec<Var>, constraints: Vec<usize> },
}

/// The variables that a constraint plainly makes all different.
pub fn differing(constraint: &Constraint) -> Vec<Var> {
    match constraint {
        Constraint::AllDifferent { variables, .. } => variables.clone(),
        Constraint::Linear { sum, relation: Relation::Different, control: None } => match &sum.terms[..] {
            [(a, x), (b, y)] if *a == -b && sum.constant.sign() == 0 => vec![*x, *y],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

impl Derived {
    /// The ways in which two members of a constraint can lie apart: a start plus a length is at most another start.
    /// `None` if they may overlap.
    pub fn orders(problem: &Problem, constraint: usize, (first, second): (usize, usize)) -> Option<Vec<[Var; 3]>> {
        let low = |var: Var| problem.domains[var.index()].low();
        let extents = match problem.constraints.get(constraint).filter(|_| first != second)? {
            Constraint::Serialized { tasks } => vec![(*tasks.get(first)?, *tasks.get(second)?)],
            Constraint::Cumulative { tasks, capacity } => {
                let (a, b) = (tasks.get(first)?, tasks.get(second)?);
                let are_solid = [a.duration, a.height, b.duration, b.height].into_iter().all(|var| low(var).sign() > 0);
                let are_too_high = low(a.height) + low(b.height) > *problem.domains[capacity.index()].high();
                (are_solid && are_too_high).then(|| vec![((a.start, a.duration), (b.start, b.duration))])?
            }
            Constraint::Disjoint2 { rectangles } => {
                let (a, b) = (rectangles.get(first)?, rectangles.get(second)?);
                vec![((a.x, a.width), (b.x, b.width)), ((a.y, a.height), (b.y, b.height))]
            }
            _ => return None,
        };
        Some(extents.into_iter().flat_map(|(a, b)| [[a.0, a.1, b.0], [b.0, b.1, a.0]]).collect())
    }

    /// `None` if it does not follow.
    pub fn add_to(&self, problem: &mut Problem) -> Option<()> {
        let derived = match self {
            Derived::Apart { constraint, members } => {
                let mut missing = Sum::from(Value::ONE);
                for [start, length, next] in Derived::orders(problem, *constraint, *members)? {
                    let truth = Truth { var: problem.new_var(Set::truths()), positive: true };
                    let mut sum = Sum::from(start).plus(1, &length.into()).plus(-1, &next.into());
                    sum.simplify(|var| problem.domains[var.index()].single().cloned());
                    problem.constraints.push(Constraint::Linear {
                        sum,
                        relation: Relation::AtMost,
                        control: Some(truth),
                    });
                    missing = missing.plus(-1, &truth.into());
                }
                Constraint::linear(missing, Relation::AtMost)
            }
            Derived::Different { variables, constraints } => {
                let (members, mut known) = (FxHashSet::from_iter(variables), FxHashSet::default());
                for &number in constraints {
                    let mut group = differing(problem.constraints.get(number)?);
                    group.retain(|var| members.contains(var));
                    known.extend(pairs(&group).flat_map(|(a, b)| [(a, b), (b, a)]));
                }
                (variables.len() > 1 && pairs(variables).all(|pair| known.contains(&pair))).then_some(())?;
                Constraint::AllDifferent { variables: variables.clone(), by_matching: true }
            }
        };
        problem.constraints.push(derived);
        Some(())
    }
}
