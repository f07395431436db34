//! Seeded random models against brute force. Every explanation must expand into a proof that the checker accepts.

use ponens_explain::steps::*;
use ponens_proof::v1::*;

fn random_model(random: &mut fastrand::Rng) -> Model {
    let mut model = Model::default();
    for name in ["A", "B", "C", "D", "E"] {
        model.add_variable(name.into(), (0..5).filter(|&value| value == 2 || random.u8(0..8) > 0));
    }
    for source in 0..random.usize(1..7) {
        let mut variables: Vec<usize> = (0..5).collect();
        random.shuffle(&mut variables);
        variables.truncate(random.usize(2..=5));
        let text = format!("rule {source}");
        match random.u8(0..4) {
            0 => model.rules.push(Rule { text, source, kind: Kind::Different(variables) }),
            1 => {
                variables.truncate(2);
                let rows = (0..16).map(|_| vec![random.i64(0..5), random.i64(0..5)]).collect();
                model.rules.push(Rule { text, source, kind: Kind::Table { variables, rows } });
            }
            _ => {
                let terms: Vec<_> = variables
                    .iter()
                    .map(|&variable| (random.choice([1, 1, -1, 2, 10, -10]).unwrap(), variable))
                    .collect();
                let comparison = random
                    .choice([Comparison::Equal, Comparison::Equal, Comparison::AtMost, Comparison::Different])
                    .unwrap();
                add_sum(&mut model, text, source, &terms, comparison, random.i64(-3..14));
            }
        }
    }
    model
}

fn solutions(model: &Model) -> Vec<Vec<i64>> {
    let extend = |rows: Vec<Vec<i64>>, variable: &Variable| {
        rows.iter().flat_map(|row| variable.values.iter().map(move |&value| [&row[..], &[value]].concat())).collect()
    };
    let holds = |row: &[i64], rule: &Rule| match &rule.kind {
        Kind::Different(all) => all.iter().all(|&a| all.iter().all(|&b| a == b || row[a] != row[b])),
        Kind::Table { variables, rows } => rows.contains(&variables.iter().map(|&variable| row[variable]).collect()),
        Kind::Either(claims) => claims.iter().any(|&(variable, value, holds)| (row[variable] == value) == holds),
        Kind::Sum { terms, comparison, total } => {
            let sum: i64 = terms.iter().map(|&(coefficient, variable)| coefficient * row[variable]).sum();
            [
                (Comparison::Equal, sum == *total),
                (Comparison::AtMost, sum <= *total),
                (Comparison::Different, sum != *total),
            ]
            .contains(&(*comparison, true))
        }
    };
    let mut all: Vec<Vec<i64>> = model.variables.iter().fold(vec![vec![]], extend);
    all.retain(|row| model.rules.iter().all(|rule| holds(row, rule)));
    all
}

fn prove(model: &Model, is_bold: bool) -> Proof {
    let (network, all) = (Network::new(model.clone()), solutions(model));
    let is_possible = |candidate| all.iter().any(|row| row[network.owner(candidate)] == network.value(candidate));
    let possible: Vec<bool> = (0..network.candidate_count() as Candidate).map(is_possible).collect();
    let explainer = Explainer::new(&network, &possible);
    let steps = if is_bold { explainer.bold(1.0) } else { explainer }.explain(Goal::Everything, &mut || false).unwrap();
    let proof = certify(&network, &steps, Goal::Everything).unwrap_or_else(|| panic!("{model:?}\n{steps:?}"));
    let Ok(ponens_proof::Proof::V1(read)) = ponens_proof::Proof::from_json(&ponens_proof::Proof::V1(proof).to_json())
    else {
        panic!("it is not read back")
    };
    read
}

/// What the conclusions leave for a variable, or `None` after a contradiction.
fn values_left(proof: &Proof, variable: usize) -> Option<Vec<i64>> {
    let claims: Vec<Claim> = proof
        .conclusions
        .iter()
        .map(|&number| proof.statements[number].claims.first().copied())
        .collect::<Option<_>>()?;
    let fits = |value: &i64| claims.iter().all(|claim| claim.0 != variable || (claim.1 == *value) == claim.2);
    Some(proof.model.variables[variable].values.iter().copied().filter(fits).collect())
}

#[test]
fn explanations_prove_exactly_what_is_forced() {
    for seed in 0..400 {
        let model = random_model(&mut fastrand::Rng::with_seed(seed));
        let (proof, all) = (prove(&model, seed % 2 == 0), solutions(&model));
        assert_eq!(check(&proof), Ok(()), "seed {seed}");
        for variable in 0..model.variables.len() {
            let used = model.variables[variable]
                .values
                .iter()
                .copied()
                .filter(|&value| all.iter().any(|row| row[variable] == value));
            assert_eq!(values_left(&proof, variable), (!all.is_empty()).then(|| used.collect()), "seed {seed}");
        }
    }
}

#[test]
fn a_changed_literal_or_a_dropped_premise_is_rejected() {
    let mut tried = 0;
    for seed in 0..40 {
        let proof = prove(&random_model(&mut fastrand::Rng::with_seed(seed)), false);
        for (number, statement) in proof.statements.iter().enumerate().take(40) {
            let mut forged = proof.clone();
            match statement.origin {
                Origin::From(..) if !statement.claims.is_empty() => forged.statements[number].claims[0].2 ^= true,
                Origin::From(..) => continue,
                Origin::Rule(_) => forged.model.rules.clear(),
                Origin::Domain(_) => forged.statements[number].claims.clear(),
            }
            assert!(check(&forged).is_err(), "seed {seed}, statement {number}");
            tried += 1;
        }
    }
    assert!(tried > 500);
}

#[test]
fn saturation_agrees_with_brute_force() {
    for seed in 0..200 {
        let (mut random, mut model) = (fastrand::Rng::with_seed(seed), Model::default());
        (0..4).for_each(|number| _ = model.add_variable(format!("X{number}"), 0..3));
        for source in 0..random.usize(4..22) {
            let claims =
                (0..random.usize(2..4)).map(|_| (random.usize(0..4), random.i64(0..3), random.bool())).collect();
            model.rules.push(Rule { text: String::new(), source, kind: Kind::Either(claims) });
        }
        let (ending, proof) = saturate(&Network::new(model.clone()), 100_000, &mut || false);
        assert_eq!(check(&proof), Ok(()), "seed {seed}");
        assert_eq!(
            ending,
            [Ending::Contradiction, Ending::Solved, Ending::Saturated][solutions(&model).len().min(2)],
            "seed {seed}"
        );
    }
}
