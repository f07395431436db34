//! The solver needs bounds on every variable. A `var int` gets them from a constraint that defines it, or by default.

use crate::builder::range;
use crate::expression::Checked;
use ponens_learning::LIMIT;
use ponens_model::{Constraint, Function, Problem, Relation, Set, Sum, Value, Var};
use rustc_hash::FxHashMap;

/// Far below [`LIMIT`], to leave room for sums with large coefficients.
const DEFAULT_BOUND: i64 = i32::MAX as i64;

/// Whether the solver can hold these values.
pub fn fits(domain: &Set) -> bool {
    *domain.low() >= Value::Word(-LIMIT) && *domain.high() <= Value::Word(LIMIT)
}

pub fn check(domain: &Set) -> Checked<()> {
    if fits(domain) { Ok(()) } else { Err(format!("Ponens needs every value to be within -{LIMIT}..{LIMIT}")) }
}

/// The range that is searched, of a domain that does not fit.
pub fn assumed(domain: &Set) -> Set {
    let bound = |end: &Value| if end.is_finite() { LIMIT } else { DEFAULT_BOUND };
    range(-bound(domain.low()), bound(domain.high()))
}

/// Cuts every domain down until it fits. Solutions may be lost.
pub fn assume(problem: &mut Problem) {
    for domain in problem.domains.iter_mut().filter(|domain| !fits(domain)) {
        *domain = domain.intersection(&assumed(domain));
    }
}

/// Bounds each variable that a constraint defines from bounded ones. No solution is lost.
pub fn derive(problem: &mut Problem) {
    let Problem { domains, constraints, .. } = problem;
    if domains.iter().all(fits) {
        return;
    }
    // By constraint, how many of its places have a variable without bounds; and by variable, where it stands.
    let mut open_places = vec![0; constraints.len()];
    let mut uses: FxHashMap<Var, Vec<usize>> = FxHashMap::default();
    for (at, constraint) in constraints.iter_mut().enumerate() {
        constraint.visit_variables(&mut |var| {
            if !fits(&domains[var.index()]) {
                open_places[at] += 1;
                uses.entry(*var).or_default().push(at);
            }
        });
    }
    let mut ready: Vec<usize> = (0..constraints.len()).filter(|&at| open_places[at] == 1).collect();
    while let Some(at) = ready.pop() {
        let Some((var, reach)) = definition(&constraints[at], domains) else { continue };
        let narrowed = domains[var.index()].intersection(&reach);
        // Where nothing is left, the constraint fails on any value.
        domains[var.index()] = if narrowed.is_empty() { nearest_to_zero(&domains[var.index()]) } else { narrowed };
        if fits(&domains[var.index()]) {
            for user in uses.remove(&var).unwrap_or_default() {
                open_places[user] -= 1;
                if open_places[user] == 1 {
                    ready.push(user);
                }
            }
        }
    }
}

fn nearest_to_zero(domain: &Set) -> Set {
    Set::of([domain.first_from(&Value::ZERO).unwrap_or(domain.high()).clone()])
}

/// The one variable of a constraint that has no bounds, with those that the others give it.
fn definition(constraint: &Constraint, domains: &[Set]) -> Option<(Var, Set)> {
    let is_open = |var: &Var| !fits(&domains[var.index()]);
    let ends = |var: &Var| [domains[var.index()].low().clone(), domains[var.index()].high().clone()];
    match constraint {
        Constraint::Linear { sum, relation: Relation::Equal, control: None } => {
            let (factor, var) = sum.terms.iter().find(|(factor, var)| is_open(var) && factor.sign() != 0)?;
            let rest = extremes_without(sum, *var, domains);
            Some((*var, hull(rest.iter().map(|rest| (-rest).div_floor(factor)))?))
        }
        Constraint::Element { items, result, .. } if is_open(result) => {
            Some((*result, hull(items.iter().flat_map(ends))?))
        }
        Constraint::Function { function, x, y, result, .. } if is_open(result) => {
            let (xs, ys) = (ends(x), ends(y));
            let magnitude = |ends: &[Value; 2]| ends[0].abs().max(ends[1].abs());
            let reach = match function {
                Function::Times => hull(xs.iter().flat_map(|x| ys.iter().map(move |y| x * y))),
                Function::Min | Function::Max => hull(xs.into_iter().chain(ys)),
                Function::Abs | Function::Quotient | Function::Rem => hull([-&magnitude(&xs), magnitude(&xs)]),
                _ => None,
            };
            Some((*result, reach?))
        }
        _ => None,
    }
}

/// The least and the greatest value of the other terms and the constant.
fn extremes_without(sum: &Sum, left_out: Var, domains: &[Set]) -> [Value; 2] {
    let (mut least, mut greatest) = (sum.constant.clone(), sum.constant.clone());
    for (factor, var) in sum.terms.iter().filter(|(_, var)| *var != left_out) {
        let (a, b) = (factor * domains[var.index()].low(), factor * domains[var.index()].high());
        least = &least + (&a).min(&b);
        greatest = &greatest + (&a).max(&b);
    }
    [least, greatest]
}

/// The smallest range that has the values.
fn hull(values: impl IntoIterator<Item = Value>) -> Option<Set> {
    let values: Vec<Value> = values.into_iter().collect();
    Some(Set::range(values.iter().min()?.clone(), values.iter().max()?.clone()))
}
