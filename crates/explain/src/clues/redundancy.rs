//! The clues that the others imply.

use super::negation::{Reified, reify};
use super::{Division, Oracle, Verdict};
use crate::{Outcome, Patience};
use ponens_model::{
    Claim, Constraint, Literal, Origin, Relation, Role, Set, Sum, Test, Truth, Value, Var, WordedProblem,
};
use rustc_hash::FxHashSet;

/// The numbers of the clues that could go, each alone, and leave the solutions as they are.
pub fn redundant_clues(worded: &WordedProblem, patience: &Patience) -> Outcome<Vec<usize>> {
    let (oracle, division) = (Oracle::new(worded, patience), Division::of(worded));
    let mut redundant = Vec::new();
    for &clue in &division.clues {
        if is_implied(&oracle, &division, clue)? {
            redundant.push(clue);
        }
    }
    Ok(redundant)
}

fn is_implied(oracle: &Oracle, division: &Division, clue: usize) -> Outcome<bool> {
    let (worded, theory) = (oracle.worded, &oracle.theory);
    let stated: Vec<Constraint> =
        worded.clues[clue].constraints().map(|at| worded.problem.constraints[at].clone()).collect();
    let mentioned: FxHashSet<Var> = stated.iter().flat_map(Constraint::mentions).collect();
    let is_own = |var: &Var| {
        !matches!(worded.origin(*var), Origin::Unknown | Origin::Constant)
            && theory.rules_of[var.index()].iter().all(|&rule| theory.rules[rule].clues[..] == [clue])
    };
    let (own, mut shared): (Vec<Var>, Vec<Var>) = mentioned.into_iter().partition(is_own);
    shared.sort_unstable();
    let (mut denied, start) = (worded.clone(), worded.problem.constraints.len());
    let Reified { truth, is_exact } = reify(&mut denied, stated, FxHashSet::from_iter(own), String::new());
    let mut others = division.all();
    others.retain(|&other| other != clue);
    others.push(worded.clues.len());
    loop {
        denied.clues.truncate(worded.clues.len());
        denied.add_clue(String::new(), Role::Question, start);
        let denial = Claim::is(truth, Value::ZERO);
        let Verdict::Solution(solution) = Oracle::new(&denied, oracle.patience).decide(&others, Some(&denial))? else {
            return Ok(true);
        };
        // Other values of its own variables may still meet the clue.
        let same: Vec<Literal> =
            shared.iter().map(|&var| Literal { var, test: Test::Is, value: solution[var.index()].clone() }).collect();
        if is_exact || oracle.session(&[clue], None, None)?.solve(&same)?.is_none() {
            return Ok(false);
        }
        exclude(&mut denied, same);
    }
}

/// Adds that some values are not all taken.
fn exclude(worded: &mut WordedProblem, values: Vec<Literal>) {
    let mut missing = Sum::from(Value::ONE);
    for Literal { var, value, .. } in values {
        let differs = Truth { var: worded.new_var(String::new(), Set::truths(), Origin::Unwritten), positive: true };
        worded.problem.constraints.push(Constraint::Member { var, set: Set::only(value), control: Some(!differs) });
        missing = missing.plus(-1, &differs.into());
    }
    worded.problem.constraints.push(Constraint::linear(missing, Relation::AtMost));
}
