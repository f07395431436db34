//! Whatever the checker calls impossible has no solution by [`Constraint::holds`], on seeded random constraints.

use super::*;
use ponens_model::random::{Random, solutions};

fn positions(random: &mut Random) -> Vec<usize> {
    (0..3).filter(|_| random.0.u8(0..4) > 0).collect()
}

fn form(random: &mut Random) -> Form {
    match random.0.u8(0..6) {
        0 => Form::Value(random.value()),
        1 => Form::Operand(random.0.usize(0..2)),
        2 => Form::Weights(random.many(|it| (it.0.usize(0..2), it.value(), it.value()))),
        _ => Form::Own,
    }
}

#[test]
fn a_broken_constraint_has_no_solution() {
    let mut accepted = [0; 6];
    for seed in 0..60_000 {
        let mut random = Random::seeded(seed);
        let problem = random.problem(1);
        let witnesses = [
            Witness::Plain,
            Witness::Crowd(positions(&mut random)),
            Witness::Closed(positions(&mut random)),
            Witness::Load(random.value(), random.value().plus(2)),
            Witness::Peak(random.value(), random.value().plus(2)),
            Witness::Area(positions(&mut random)),
        ];
        for (kind, witness) in witnesses.iter().enumerate() {
            if is_broken(&problem.constraints[0], witness, &|var| &problem.domains[var.index()]) {
                assert_eq!(solutions(&problem).len(), 0, "{problem:?} {witness:?}");
                accepted[kind] += 1;
            } else if *witness == Witness::Plain && problem.domains.iter().all(|domain| domain.single().is_some()) {
                assert_eq!(solutions(&problem).len(), 1, "{problem:?}");
            }
        }
    }
    assert!(accepted.iter().all(|&count| count > 0), "{accepted:?}");
}

#[test]
fn the_range_of_a_function_has_its_values_where_operands_are_unbounded_too() {
    for seed in 0..60_000 {
        let mut random = Random::seeded(seed);
        let Constraint::Function { function, .. } = random.constraint() else { continue };
        let [x, y] = [random.value(), random.value()];
        let [xs, ys] = [&x, &y].map(|value| {
            let more = [Set::default(), random.set(), Set::at_least(random.value()), Set::at_most(random.value())];
            random.0.choice(more).unwrap().union(&Set::only(value.clone()))
        });
        if let Ok(Some(value)) = function.evaluate(&x, &y) {
            assert!(function_range(function, &xs, &ys).contains(&value), "{function:?} {x} {y} {xs:?} {ys:?}");
        }
    }
}

#[test]
fn rows_that_add_up_to_something_false_have_no_solution() {
    let mut accepted = [0; 2];
    for seed in 0..200_000 {
        let mut random = Random::seeded(seed);
        let problem = random.problem(2);
        let rows = random.many(|it| Multiple { times: it.value(), constraint: it.0.usize(0..2), form: form(it) });
        let combination = Combination { rows, modulus: random.0.bool().then(|| random.value()) };
        if combination.is_false(&problem.constraints, &|var| &problem.domains[var.index()]) {
            assert_eq!(solutions(&problem).len(), 0, "{problem:?} {combination:?}");
            accepted[usize::from(combination.modulus.is_some())] += 1;
        }
    }
    assert!(accepted.iter().all(|&count| count > 100), "{accepted:?}");
}

#[test]
fn a_derived_constraint_keeps_a_solution() {
    let mut accepted = [0; 2];
    for seed in 0..20_000 {
        let mut random = Random::seeded(seed);
        let problem = random.problem(2);
        let candidates = [
            Derived::Apart { constraint: 0, members: (random.0.usize(0..2), random.0.usize(0..3)) },
            Derived::Different { variables: random.many(Random::var), constraints: vec![0, 1] },
        ];
        for (kind, derived) in candidates.iter().enumerate() {
            let mut extended = problem.clone();
            if derived.add_to(&mut extended).is_some() {
                assert_eq!(solutions(&extended).len(), solutions(&problem).len(), "{problem:?} {derived:?}");
                accepted[kind] += 1;
            }
        }
    }
    assert!(accepted.iter().all(|&count| count > 20), "{accepted:?}");
}
