//! Questions about clues on seeded random problems, against brute force.

use ponens_explain::*;
use ponens_model::random::{Random, VARIABLES, solutions};
use ponens_model::{Constraint, Origin, Problem, Role, Set, Value, Var, WordedProblem};
use ponens_proof::render::FORMATS;

fn add_clue(worded: &mut WordedProblem, role: Role, constraint: Constraint) {
    let at = worded.problem.constraints.len();
    worded.problem.constraints.push(constraint);
    worded.add_clue(format!("clue {at}"), role, at);
}

/// Each clue alone has a solution, so that conflicts have several.
fn random_problem(random: &mut Random) -> WordedProblem {
    let mut worded = WordedProblem::default();
    for number in 0..VARIABLES {
        let domain = random.set().union(&Set::range(Value::ONE, 2.into()));
        worded.new_var(format!("X{number}"), domain, Origin::Unknown);
    }
    let count = random.0.usize(1..6);
    while worded.clues.len() < count {
        let constraint = random.constraint();
        if !solutions(&Problem { constraints: vec![constraint.clone()], ..worded.problem.clone() }).is_empty() {
            add_clue(&mut worded, Role::Worded, constraint);
        }
    }
    worded
}

fn solutions_with(worded: &WordedProblem, is_kept: impl Fn(usize) -> bool) -> Vec<Vec<Value>> {
    let kept = (0..worded.clues.len()).filter(|&at| is_kept(at)).map(|at| worded.problem.constraints[at].clone());
    solutions(&Problem { constraints: kept.collect(), ..worded.problem.clone() })
}

fn each_problem(count: u64, mut test: impl FnMut(WordedProblem, &mut Random, &Patience, u64)) {
    for seed in 0..count {
        let mut random = Random::seeded(seed);
        test(random_problem(&mut random), &mut random, &Patience::new(&mut |_| 0.0), seed);
    }
}

#[test]
fn a_conflict_has_no_solution_and_is_minimal() {
    let mut sizes = std::collections::BTreeSet::new();
    each_problem(1500, |worded, _, patience, seed| {
        let conflict = conflicting_clues(&worded, patience).unwrap();
        assert_eq!(conflict.is_some(), solutions(&worded.problem).is_empty(), "seed {seed}");
        let Some(clues) = conflict else { return };
        assert!(solutions_with(&worded, |at| clues.contains(&at)).is_empty(), "seed {seed}");
        assert!(
            clues.iter().all(|&spared| !solutions_with(&worded, |at| at != spared && clues.contains(&at)).is_empty()),
            "seed {seed}"
        );
        sizes.insert(clues.len());
    });
    assert!(sizes.contains(&2) && sizes.contains(&3), "{sizes:?}");
}

#[test]
fn the_repairs_are_all_minimal_ones_by_size() {
    each_problem(300, |worded, _, patience, seed| {
        let repairs_it = |dropped: usize| !solutions_with(&worded, |at| dropped >> at & 1 == 0).is_empty();
        let all: Vec<usize> = (0..1 << worded.clues.len()).filter(|&dropped| repairs_it(dropped)).collect();
        let minimal = all.iter().copied().filter(|&set| !all.iter().any(|&other| other != set && other & set == other));
        let mut repairs = Repairs::default();
        while repairs.find_next(&worded, patience).unwrap().is_some() {}
        assert!(repairs.found.is_sorted_by_key(Vec::len), "seed {seed}");
        let mut found: Vec<usize> =
            repairs.found.iter().map(|clues| clues.iter().map(|clue| 1 << clue).sum()).collect();
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(minimal), "seed {seed}");
    });
}

#[test]
fn a_clue_is_redundant_if_the_solutions_stay() {
    each_problem(800, |worded, _, patience, seed| {
        let all = solutions(&worded.problem);
        let expected = (0..worded.clues.len()).filter(|&clue| solutions_with(&worded, |at| at != clue) == all);
        assert_eq!(redundant_clues(&worded, patience).unwrap(), Vec::from_iter(expected), "seed {seed}");
    });
}

#[test]
fn a_puzzle_has_one_solution_and_no_given_to_spare() {
    each_problem(500, |worded, _, patience, seed| {
        let (all, variables) = (solutions(&worded.problem), Vec::from_iter(worded.unknowns()));
        let recipe = Recipe { givens: 0..=variables.len(), is_minimal: true, seed };
        let Some(givens) = make_puzzle(&worded, &variables, &recipe, patience).unwrap() else {
            return assert!(all.is_empty());
        };
        let count_without = |spared: usize| {
            let fits = |values: &&Vec<Value>| {
                (0..givens.len()).all(|at| at == spared || givens[at].as_ref().is_none_or(|it| *it == values[at]))
            };
            all.iter().filter(fits).count()
        };
        assert_eq!(count_without(usize::MAX), 1, "seed {seed}");
        assert!((0..givens.len()).all(|at| givens[at].is_none() || count_without(at) > 1), "seed {seed}");
    });
}

fn explained(worded: WordedProblem, question: Question, patience: &Patience, seed: u64) -> Explanation {
    let request = Request { question, scope: String::new(), limits: Vec::new(), wants_proof: true, grid: Vec::new() };
    let explanation = explain(worded, &request, patience).unwrap_or_else(|stop| panic!("seed {seed}: {stop:?}"));
    let proof = ponens_proof::Proof::from_json(&explanation.proof.as_ref().unwrap().to_json()).unwrap();
    assert_eq!(proof.check(), Ok(()), "seed {seed}");
    assert!(!proof.to_dimacs_and_drat().1.is_empty() && !proof.summary().is_empty());
    assert!(
        FORMATS.iter().all(|&(_, format)| !explanation.render(format).is_empty() && !proof.render(format).is_empty())
    );
    explanation
}

#[test]
fn each_question_gets_the_true_verdict_and_a_proof() {
    each_problem(1000, |worded, random, patience, seed| {
        let (all, question, var, is_greatest) =
            (solutions(&worded.problem), random.constraint(), random.var(), random.0.bool());
        let holds = all.iter().all(|values| question.holds(&|var: Var| values[var.index()].clone()));
        let values = all.iter().map(|values| &values[var.index()]);
        let best = if is_greatest { values.max() } else { values.min() }.map(|best| format!(" X{} is {best}.", var.0));
        let mut asked = worded.clone();
        add_clue(&mut asked, Role::Question, question);
        for (worded, question, expected) in [
            (worded.clone(), Question::Everything, if all.len() == 1 { "exactly one" } else { "several" }),
            (asked, Question::Constraint, if holds { "Why " } else { "It does not follow" }),
            (worded, Question::Optimum { var, is_greatest }, best.as_deref().unwrap_or_default()),
        ] {
            let Explanation { title, unfinished, .. } = explained(worded, question, patience, seed);
            assert!(
                title.contains(if all.is_empty() { "no solution" } else { expected }) && unfinished.is_empty(),
                "seed {seed}: {title}"
            );
        }
    });
}

#[test]
fn whenever_the_time_runs_out_something_true_is_told() {
    for seed in 0..1500 {
        let (mut random, mut polls) = (Random::seeded(seed), 0.0);
        let (worded, limit) = (random_problem(&mut random), random.0.f64() * 12.0);
        let question = if random.0.bool() {
            Question::Everything
        } else {
            Question::Optimum { var: random.var(), is_greatest: true }
        };
        let mut clock = |_| {
            polls += 1.0;
            (polls - 1.0) / limit
        };
        let has_solution = !solutions(&worded.problem).is_empty();
        let Explanation { title, .. } = explained(worded, question, &Patience::new(&mut clock), seed);
        assert!(title.contains("not known") || title.contains("no solution") != has_solution, "seed {seed}: {title}");
    }
}
