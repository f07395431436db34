//! Which values are in some solution.

use super::oracle::Session;
use super::{Oracle, Solution};
use crate::{Outcome, Patience};
use ponens_model::{Claim, Literal, Origin, Problem, Role, Set, Test, Var, WordedProblem};

/// Each value of a variable is tried if it has so few. Of any other, only whether it has two.
const FEW_VALUES: usize = 100;

/// What is known so far, which stays so if the survey is stopped.
#[derive(Default)]
pub struct Survey {
    /// The first, and one that differs from it.
    pub solutions: Vec<Solution>,
    /// What all solutions have, beyond the declared domains.
    pub forced: Vec<Claim>,
    /// Whether a second solution has been found, or that there is none.
    pub is_counted: bool,
}

impl Survey {
    pub fn run(&mut self, oracle: &Oracle, clues: &[usize], first: Solution, variables: &[Var]) -> Outcome {
        self.solutions = vec![first];
        self.run_up_to(&mut oracle.session(clues, None, None)?, variables, FEW_VALUES)?;
        self.forced.retain(|claim| !oracle.worded.domain(claim.var).is_within(&claim.set));
        Ok(())
    }

    fn run_up_to(&mut self, session: &mut Session, variables: &[Var], few_values: usize) -> Outcome {
        let first = self.solutions[0].clone();
        let mut seen: Vec<Set> = variables.iter().map(|var| Set::only(first[var.index()].clone())).collect();
        let note = |seen: &mut [Set], solution: &Solution| {
            seen.iter_mut()
                .zip(variables)
                .for_each(|(seen, var)| *seen = seen.union(&Set::only(solution[var.index()].clone())));
        };
        for (at, &var) in variables.iter().enumerate() {
            let Some(value) = seen[at].single().cloned() else { continue };
            match session.solve_with(Literal { var, test: Test::IsNot, value: value.clone() })? {
                Some(solution) => {
                    note(&mut seen, &solution);
                    self.solutions.extend((!std::mem::replace(&mut self.is_counted, true)).then_some(solution));
                }
                None => self.forced.push(Claim::is(var, value)),
            }
        }
        self.is_counted = true;
        for (at, &var) in variables.iter().enumerate() {
            if seen[at].single().is_some() {
                continue;
            }
            let mut possible = session.domain(var).clone();
            if possible.size().count() <= few_values {
                while let Some(value) = possible.without(&seen[at]).ranges().first().map(|(low, _)| low.clone()) {
                    match session.solve_with(Literal { var, test: Test::Is, value: value.clone() })? {
                        Some(solution) => note(&mut seen, &solution),
                        None => possible = possible.without(&Set::only(value)),
                    }
                }
            }
            self.forced.push(Claim::new(var, possible));
        }
        Ok(())
    }
}

/// By variable of a problem with finite domains, the values that are in some solution.
pub fn possible_values(problem: Problem, patience: &Patience) -> Outcome<Vec<Set>> {
    let mut worded = WordedProblem::default();
    let variables: Vec<Var> =
        problem.domains.into_iter().map(|domain| worded.new_var(String::new(), domain, Origin::Unknown)).collect();
    worded.problem.constraints = problem.constraints;
    let clue = worded.add_clue(String::new(), Role::Background, 0);
    let (oracle, mut survey) = (Oracle::new(&worded, patience), Survey::default());
    let (mut session, mut possible) = (oracle.session(&[clue], None, None)?, vec![Set::default(); variables.len()]);
    survey.solutions.extend(session.solve(&[])?);
    if !survey.solutions.is_empty() {
        survey.run_up_to(&mut session, &variables, usize::MAX)?;
    }
    survey.forced.into_iter().for_each(|claim| possible[claim.var.index()] = claim.set);
    Ok(possible)
}
