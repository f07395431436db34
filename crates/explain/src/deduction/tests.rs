//! Each way to deduce, on seeded random problems: it agrees with brute force, and the checker accepts its proof.

use super::*;
use crate::narrator::joined;
use ponens_model::random::{Random, VARIABLES, solutions};
use ponens_model::{Origin, Role, Value, WordedProblem};
use ponens_proof::v2::{self, Proof, check};

/// Each constraint is a clue. Domains are wider than those of the generator, so that some problems have solutions.
fn random_problem(seed: u64) -> WordedProblem {
    let (mut random, mut worded) = (Random::seeded(seed), WordedProblem::default());
    for number in 0..VARIABLES {
        let domain = random.set().union(&random.set());
        worded.new_var(format!("X{number}"), domain, Origin::Unknown);
    }
    for number in 0..random.0.usize(1..4) {
        worded.problem.constraints.push(random.constraint());
        worded.add_clue(format!("clue {number}"), Role::Worded, number);
    }
    worded
}

fn with_theory(seed: u64, test: impl for<'a, 'b> FnOnce(&WordedProblem, &'a Theory, &[usize], &'a Patience<'b>)) {
    let (worded, mut clock) = (random_problem(seed), |_| 0.0);
    let (patience, clues) = (Patience::new(&mut clock), worded.clues_with(&[Role::Worded]));
    test(&worded, &Theory::new(&worded).enriched(&clues, &patience).unwrap(), &clues, &patience);
}

/// It is also put into words, which must not fail.
fn proof_of(
    worded: &WordedProblem,
    writer: &mut Writer,
    theory: &Theory,
    deductions: &[Lemma],
    goals: &[Claim],
) -> Proof {
    let deductions = sharpened(theory, deductions);
    let conclusions = writer.conclude(&deductions, goals);
    let words = vocabulary(worded, theory);
    assert!(joined(moves(worded, theory, &deductions, writer)).iter().all(|it| !words.node(it).text.is_empty()));
    writer.proof(worded, &conclusions, None)
}

#[test]
fn the_search_decides_as_brute_force_does() {
    let mut verdicts = [0; 2];
    for seed in 0..6000 {
        with_theory(seed, |worded, theory, clues, patience| {
            let (all, mut writer) = (solutions(&worded.problem), Writer::new(theory, patience));
            match search(&mut Deducer::with_clues(theory, clues, patience), &mut writer, None).unwrap() {
                Searched::Solution(values) => {
                    assert!(all.contains(&values[..VARIABLES as usize].to_vec()), "seed {seed}")
                }
                Searched::Refuted(statement) => {
                    assert!(all.is_empty(), "seed {seed}");
                    assert_eq!(check(&writer.proof(worded, &[statement], None)), Ok(()), "seed {seed}");
                }
            }
            verdicts[usize::from(all.is_empty())] += 1;
        });
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn all_that_is_forced_is_established() {
    for seed in 0..6000 {
        with_theory(seed, |worded, theory, clues, patience| {
            let all = solutions(&worded.problem);
            let (mut arguer, mut writer) =
                (Arguer::new(worded, theory, clues, patience, seed as usize % 3 * 20), Writer::new(theory, patience));
            let possible = |var: Var| Claim::new(var, Set::of(all.iter().map(|values| values[var.index()].clone())));
            let goals: Vec<Claim> = worded.unknowns().map(possible).filter(|_| !all.is_empty()).collect();
            let deductions = if all.is_empty() {
                let Some(deductions) = arguer.argue(None, true).unwrap() else { return };
                deductions
            } else {
                arguer.establish(&goals, &mut writer).unwrap();
                arguer.deducer.trace(0, &goals).0
            };
            assert_eq!(check(&proof_of(worded, &mut writer, theory, &deductions, &goals)), Ok(()), "seed {seed}");
        });
    }
}

#[test]
fn sums_of_rows_are_accepted() {
    let mut found = [0; 3];
    for seed in 0..6000 {
        with_theory(seed, |worded, theory, clues, patience| {
            let deducer = Deducer::with_clues(theory, clues, patience);
            let conflicts =
                [deducer.linear_conflict(false), deducer.linear_conflict(true), deducer.remainder_conflict()];
            for (kind, conflict) in
                conflicts.into_iter().enumerate().filter_map(|(kind, it)| Some((kind, it.unwrap()?)))
            {
                assert!(solutions(&worded.problem).is_empty(), "seed {seed}");
                assert_eq!(
                    check(&proof_of(worded, &mut Writer::new(theory, patience), theory, &[conflict], &[])),
                    Ok(()),
                    "seed {seed}"
                );
                found[kind] += 1;
            }
        });
    }
    assert!(found.iter().all(|&count| count > 50), "{found:?}");
}

/// A forgery may happen to be true. One that makes a false claim of the problem in the file must be refused.
#[test]
fn a_proof_that_was_tampered_with_is_refused() {
    let mut refused = 0;
    for seed in 0..3000 {
        with_theory(seed, |worded, theory, clues, patience| {
            let mut writer = Writer::new(theory, patience);
            let Searched::Refuted(statement) =
                search(&mut Deducer::with_clues(theory, clues, patience), &mut writer, None).unwrap()
            else {
                return;
            };
            let whole = Deduction::proved(None, statement);
            let (proof, mut random) = (proof_of(worded, &mut writer, theory, &[whole], &[]), Random::seeded(!seed));
            for _ in 0..8 {
                let (mut forged, mut problem) = (proof.clone(), worded.problem.clone());
                let (at, var) = (random.0.usize(..problem.constraints.len()), random.var().index());
                if random.0.bool() {
                    problem.constraints[at] = random.constraint();
                    forged.constraints[at].constraint = problem.constraints[at].clone();
                } else {
                    problem.domains[var] = Set::range(Value::Word(-2), Value::Word(4));
                    forged.variables[var].domain = problem.domains[var].clone();
                }
                if !solutions(&problem).is_empty() {
                    assert!(check(&forged).is_err(), "seed {seed}");
                    refused += 1;
                }
            }
            let mut circular = proof.clone();
            circular.statements[0].by = v2::Origin::Chain(vec![0]);
            assert!(check(&circular).is_err(), "seed {seed}");
        });
    }
    assert!(refused > 1000, "{refused}");
}
