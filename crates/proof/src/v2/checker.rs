//! The checker. For each statement it takes all claims to be false, and finds the contradiction that the origin names.

use super::{Origin, Proof, Statement, is_broken};
use ponens_model::{Claim, Constraint, Problem, Set, Value, Var};
use rustc_hash::FxHashMap;

/// Says which part is wrong, if one is.
pub fn check(proof: &Proof) -> Result<(), String> {
    let problem = proof.problem()?;
    for (number, statement) in proof.statements.iter().enumerate() {
        verify(&problem, statement, &proof.statements[..number])
            .map_err(|fault| format!("statement {number} {fault}"))?;
    }
    let is_simple = |number: usize| proof.statements.get(number).is_some_and(|statement| statement.claims.len() <= 1);
    if let Some(number) = proof.conclusions.iter().find(|&&number| !is_simple(number)) {
        return Err(format!("the conclusion {number} is not a statement with at most one claim"));
    }
    proof.solution.as_ref().map_or(Ok(()), |solution| check_solution(proof, solution))
}

fn check_solution(proof: &Proof, solution: &[Value]) -> Result<(), String> {
    let is_allowed =
        |(variable, value): (&super::Variable, &Value)| value.is_finite() && variable.domain.contains(value);
    if solution.len() != proof.variables.len() || !proof.variables.iter().zip(solution).all(is_allowed) {
        return Err("the solution does not give each variable one of its values".into());
    }
    match proof.constraints.iter().position(|posted| !posted.constraint.holds(&|var| solution[var.index()].clone())) {
        Some(number) => Err(format!("the solution breaks constraint {number}")),
        None => Ok(()),
    }
}

impl Proof {
    /// Its variables and constraints, with the derived ones. A sum has one term for each variable.
    pub(super) fn problem(&self) -> Result<Problem, String> {
        let domains: Vec<Set> = self.variables.iter().map(|variable| variable.domain.clone()).collect();
        if let Some(number) = domains.iter().position(Set::is_empty) {
            return Err(format!("variable {number} has no value"));
        }
        let mut problem = Problem { domains, ..Problem::default() };
        for (number, posted) in self.constraints.iter().enumerate() {
            if posted.clue >= self.clues.len() || !is_well_formed(&posted.constraint, self.variables.len()) {
                return Err(format!("constraint {number} is malformed"));
            }
            let mut constraint = posted.constraint.clone();
            if let Constraint::Linear { sum, .. } = &mut constraint {
                sum.simplify(|_| None);
            }
            problem.constraints.push(constraint);
        }
        for (number, derived) in self.derived.iter().enumerate() {
            derived.add_to(&mut problem).ok_or_else(|| format!("derived constraint {number} does not follow"))?;
        }
        Ok(problem)
    }
}

fn is_well_formed(constraint: &Constraint, variable_count: usize) -> bool {
    let has_integers = match constraint {
        Constraint::Linear { sum, .. } => sum.constant.is_finite() && sum.terms.iter().all(|term| term.0.is_finite()),
        Constraint::Table { variables, rows } => {
            rows.iter().all(|row| row.len() == variables.len() && row.iter().all(Value::is_finite))
        }
        Constraint::Count { value, .. } => value.is_finite(),
        _ => true,
    };
    has_integers && constraint.mentions().iter().all(|var| var.index() < variable_count)
}

/// What is left of the domains under some claims.
pub(super) struct Case<'a> {
    declared: &'a [Set],
    narrowed: FxHashMap<Var, Set>,
    pub is_impossible: bool,
}

impl<'a> Case<'a> {
    pub fn denying(declared: &'a [Set], claims: &[Claim]) -> Case<'a> {
        let mut case = Case { declared, narrowed: FxHashMap::default(), is_impossible: false };
        claims.iter().for_each(|claim| case.assume(&claim.denial()));
        case
    }

    fn domain(&self, var: Var) -> &Set {
        self.narrowed.get(&var).unwrap_or(&self.declared[var.index()])
    }

    pub fn allows(&self, claim: &Claim) -> bool {
        self.domain(claim.var).meets(&claim.set)
    }

    pub fn assume(&mut self, claim: &Claim) {
        let left = self.domain(claim.var).intersection(&claim.set);
        self.is_impossible |= left.is_empty();
        self.narrowed.insert(claim.var, left);
    }
}

fn verify(problem: &Problem, statement: &Statement, earlier: &[Statement]) -> Result<(), &'static str> {
    if statement.claims.iter().any(|claim| claim.var.index() >= problem.domains.len()) {
        return Err("has a variable that does not exist");
    }
    let mut case = Case::denying(&problem.domains, &statement.claims);
    let (follows, fault) = match &statement.by {
        Origin::Constraint(number, witness) => {
            let constraint = problem.constraints.get(*number).ok_or("cites a constraint that does not exist")?;
            let follows = case.is_impossible || is_broken(constraint, witness, &|var| case.domain(var));
            (follows, "does not follow from its constraint")
        }
        Origin::Combination(combination) => {
            if combination.rows.iter().any(|row| row.constraint >= problem.constraints.len()) {
                return Err("cites a constraint that does not exist");
            }
            let follows = case.is_impossible || combination.is_false(&problem.constraints, &|var| case.domain(var));
            (follows, "does not follow from the sum of its rows")
        }
        Origin::Chain(numbers) => {
            for &number in numbers {
                let link = earlier.get(number).ok_or("cites a statement that is not before it")?;
                match link.claims.iter().filter(|claim| case.allows(claim)).collect::<Vec<_>>()[..] {
                    [] => case.is_impossible = true,
                    [last] => case.assume(last),
                    _ => {}
                }
            }
            (case.is_impossible, "does not follow from the statements that it cites")
        }
    };
    if follows { Ok(()) } else { Err(fault) }
}
