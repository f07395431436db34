//! Arithmetic on domains of every form, up to the edges of a word of bits, beside brute force.

use fastrand::Rng;
use ponens_fd::{Model, Monitor, Outcome};
use ponens_model::{Constraint, Function, Relation, Set, Sum, Value, Var};
use std::collections::BTreeSet;
use std::sync::Arc;

struct Patient;

impl Monitor for Patient {
    fn should_stop(&mut self, _: usize) -> bool {
        false
    }
}

const VARIABLES: [Var; 3] = [Var(0), Var(1), Var(2)];

type Solutions = BTreeSet<[i64; 3]>;

fn random_values(random: &mut Rng, span: i64) -> Vec<i64> {
    let low = random.choice([0, 0, 1, -span / 2]).unwrap();
    let run = random.choice([1, 1, 30]).unwrap();
    let starts: Vec<i64> = (0..random.i64(1..40) / run + 1).map(|_| random.i64(low..=low + span)).collect();
    let inner = starts.into_iter().flat_map(|start| start..start + run).filter(|&value| value < low + span);
    inner.chain([low, low + span]).collect::<BTreeSet<_>>().into_iter().collect()
}

fn model_of(domains: &[Vec<i64>]) -> Model {
    let mut model = Model::default();
    for values in domains {
        let var = model.store.new_var(Value::Inf, Value::Sup);
        model.store.restrict(var, &Set::of_ascending(values.iter().copied())).unwrap();
    }
    model
}

/// Splits domains at random, and shows `visit` each fixed point.
fn explore(model: &mut Model, random: &mut Rng, visit: &mut impl FnMut(&Model)) {
    if model.propagate(&mut Patient).is_err() {
        return;
    }
    visit(model);
    let open: Vec<Var> = VARIABLES.into_iter().filter(|&var| !model.store.is_fixed(var)).collect();
    let Some(var) = random.choice(open) else { return };
    let value = random.choice(model.store.values(var).collect::<Vec<_>>()).unwrap();
    let part = if random.bool() { Set::of([value.into()]) } else { Set::range(Value::Inf, value.into()) };
    for side in [part.complement(), part] {
        let mark = model.mark();
        if model.store.restrict(var, &side).is_ok() {
            explore(model, random, visit);
        }
        model.undo(mark);
        model.store.forget_fixed();
    }
}

/// `post` says that the third variable is `function` of the first two.
fn check(function: impl Fn(i64, i64) -> i64, post: impl Fn(&mut Model, &Solutions) -> Outcome) {
    for seed in 0..64 {
        let random = &mut Rng::with_seed(seed);
        let span = [1, 5, 31, 60, 63, 64, 300, 100_000][seed as usize % 8];
        let (xs, ys) = (random_values(random, span), random_values(random, span));
        let pairs = xs.iter().flat_map(|&x| ys.iter().map(move |&y| (x, y)));
        let all: Solutions = pairs.map(|(x, y)| [x, y, function(x, y)]).collect();
        let results: BTreeSet<i64> = all.iter().map(|[_, _, z]| *z).collect();
        let zs: Vec<i64> = results.into_iter().filter(|_| random.u32(0..4) > 0).chain([1 << 40]).collect();
        let expected: Solutions = all.iter().copied().filter(|[_, _, z]| zs.contains(z)).collect();
        let (mut model, mut found) = (model_of(&[xs, ys, zs]), Solutions::new());
        if post(&mut model, &all).is_ok() {
            explore(&mut model, random, &mut |model| {
                if let [Some(x), Some(y), Some(z)] = VARIABLES.map(|var| model.store.word(var)) {
                    found.insert([x, y, z]);
                }
            });
        }
        assert_eq!(found, expected, "seed {seed}");
    }
}

fn post_equal(model: &mut Model, sum: Sum, var: Var) -> Outcome {
    let sum = sum.plus(-1, &var.into());
    model.post(Constraint::Linear { sum, relation: Relation::Equal, control: None }, &mut Patient)
}

fn post_function(model: &mut Model, function: Function, x: Var, y: Var) -> Outcome {
    model.post(Constraint::Function { function, x, y, result: VARIABLES[2], defined: None }, &mut Patient)
}

#[test]
fn functions() {
    let [x, y, _] = VARIABLES;
    check(|a, b| a * b, |model, _| post_function(model, Function::Times, x, y));
    check(i64::min, |model, _| post_function(model, Function::Min, x, y));
    check(i64::max, |model, _| post_function(model, Function::Max, x, y));
}

#[test]
fn sums_and_distances() {
    let [x, y, z] = VARIABLES;
    for (sign, offset) in [(1, 0), (-1, 0), (-1, 3)] {
        let sum = || Sum::from(Value::Word(offset)).plus(1, &x.into()).plus(sign, &y.into());
        check(|a, b| a + sign * b + offset, |model, _| post_equal(model, sum(), z));
        check(
            |a, b| (a + sign * b + offset).abs(),
            |model, _| {
                if model.distance(&sum(), Some(z))?.is_some() {
                    return Ok(());
                }
                let (inner, zero) = (model.variable_for(sum())?, model.store.constant(Value::ZERO));
                post_function(model, Function::Abs, inner, zero)
            },
        );
    }
}

#[test]
fn tables() {
    check(
        |a, b| (a + 2 * b).rem_euclid(64),
        |model, all| {
            let rows = Arc::new(all.iter().map(|row| row.map(Value::Word).to_vec()).collect());
            model.post(Constraint::Table { variables: VARIABLES.to_vec(), rows }, &mut Patient)
        },
    );
}

#[test]
fn an_offset_carries_every_hole_over() {
    let [x, y, _] = VARIABLES;
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let (span, sign) = ([63, 300, 100_000][seed as usize % 3], if random.bool() { 1 } else { -1 });
        let mut model = model_of(&[random_values(random, span), (-span - 9..span + 9).collect(), vec![0]]);
        post_equal(&mut model, Sum::from(Value::Word(7)).plus(sign, &x.into()), y).unwrap();
        explore(&mut model, random, &mut |model| {
            let image = model.store.values(x).map(|value| Value::Word(sign * value + 7));
            assert_eq!(model.store.set(y), Set::of(image), "seed {seed}");
        });
    }
}
