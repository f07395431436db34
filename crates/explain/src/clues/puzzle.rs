//! Puzzles from any model: givens that leave its variables just one solution.
//!
//! It draws a solution, and takes givens away in random order while no other solution comes up. Where too many are
//! left, it puts a few back and tries again, and now and then draws another solution.

use super::oracle::Session;
use super::{Division, Oracle, Solution};
use crate::{Outcome, Patience, Stop};
use ponens_model::{Literal, Test, Value, Var, WordedProblem};
use std::ops::RangeInclusive;

const TRIES_PER_SOLUTION: usize = 20;
const PUT_BACK: usize = 3;

pub struct Recipe {
    /// How many givens there may be.
    pub givens: RangeInclusive<usize>,
    /// None can be spared.
    pub is_minimal: bool,
    pub seed: u64,
}

struct Setter<'s, 'a, 'b> {
    session: Session<'s, 'a, 'b>,
    variables: &'s [Var],
    random: fastrand::Rng,
}

/// For each of the variables, which differ, its given value or nothing. `None` if the problem has no solution.
pub fn make_puzzle(
    worded: &WordedProblem,
    variables: &[Var],
    recipe: &Recipe,
    patience: &Patience,
) -> Outcome<Option<Vec<Option<Value>>>> {
    let oracle = Oracle::new(worded, patience);
    let session = oracle.session(&Division::of(worded).all(), None, None)?;
    let mut setter = Setter { session, variables, random: fastrand::Rng::with_seed(recipe.seed) };
    let Some(any) = setter.session.solve(&[])? else { return Ok(None) };
    if let Some(&var) = variables.iter().find(|&&var| !setter.session.domain(var).is_finite()) {
        return Err(oracle.no_finite_domain(var));
    } else if recipe.givens.is_empty() || *recipe.givens.start() > variables.len() {
        return Err(Stop::Refused(format!("a puzzle on {} variables cannot have that many givens", variables.len())));
    }
    let least = if recipe.is_minimal { 0 } else { *recipe.givens.start() };
    loop {
        let solution = setter.random_solution(any.clone())?;
        let mut givens = variables.to_vec();
        for _ in 0..TRIES_PER_SOLUTION {
            let mut others: Vec<Var> = variables.iter().copied().filter(|var| !givens.contains(var)).collect();
            setter.random.shuffle(&mut others);
            let more = givens.iter().copied().chain(others.into_iter().take(PUT_BACK)).collect();
            let fewer = setter.thinned(&solution, more, least)?;
            if recipe.givens.contains(&fewer.len()) {
                return Ok(Some(
                    variables.iter().map(|var| fewer.contains(var).then(|| solution[var.index()].clone())).collect(),
                ));
            } else if fewer.len() <= givens.len() || fewer.len() < *recipe.givens.start() {
                givens = fewer;
            }
            patience.poll(0)?;
        }
    }
}

impl Setter<'_, '_, '_> {
    /// Wishes a random value for each variable in turn. Where that cannot be, it keeps that of the latest solution.
    fn random_solution(&mut self, mut solution: Solution) -> Outcome<Solution> {
        let (mut order, mut chosen) = (self.variables.to_vec(), Vec::new());
        self.random.shuffle(&mut order);
        for var in order {
            let domain = self.session.domain(var);
            let offset = self.random.usize(..=(domain.high() - domain.low()).count().min(i64::MAX as usize));
            let value = domain
                .first_from(&(domain.low() + &Value::of_count(offset)))
                .expect("it is at most the greatest")
                .clone();
            chosen.push(Literal { var, test: Test::Is, value });
            solution = self.session.solve(&chosen)?.unwrap_or(solution);
            chosen.pop();
            chosen.push(Literal { var, test: Test::Is, value: solution[var.index()].clone() });
        }
        Ok(solution)
    }

    /// The givens leave one solution. Without one of them, any other solution differs just there.
    fn thinned(&mut self, solution: &Solution, mut givens: Vec<Var>, least: usize) -> Outcome<Vec<Var>> {
        let literal = |var: Var, test| Literal { var, test, value: solution[var.index()].clone() };
        self.random.shuffle(&mut givens);
        for at in (0..givens.len()).rev() {
            if givens.len() <= least {
                break;
            }
            let doubtful = givens.remove(at);
            let assumptions = givens.iter().map(|&var| literal(var, Test::Is)).chain([literal(doubtful, Test::IsNot)]);
            if self.session.solve(&assumptions.collect::<Vec<_>>())?.is_some() {
                givens.push(doubtful);
            }
        }
        Ok(givens)
    }
}
