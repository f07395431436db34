//! Posting problems, and getting them back, beside brute force on `Constraint::holds`.

use fastrand::Rng;
use ponens_fd::{DepthFirst, Labeling, Model, Monitor, Outcome};
use ponens_model::*;
use std::collections::BTreeSet;
use std::sync::Arc;

struct Patient;

impl Monitor for Patient {
    fn should_stop(&mut self, _: usize) -> bool {
        false
    }
}

const VARIABLES: u32 = 5;

type Solutions = BTreeSet<Vec<Value>>;

fn random_constraint(random: &mut Rng) -> Constraint {
    let count = random.usize(0..5);
    let variables: Vec<Var> = (0..count).map(|_| Var(random.u32(0..VARIABLES))).collect();
    let [a, b, c, d] = [(); 4].map(|()| Var(random.u32(0..VARIABLES)));
    let control = random.bool().then(|| Truth { var: d, positive: random.bool() });
    let kind = random.u32(0..11);
    let relation = random.choice([Relation::Equal, Relation::Different, Relation::AtMost]).unwrap();
    let function = random.choice([Function::Times, Function::Mod, Function::Power, Function::Max]).unwrap();
    let by_matching = random.bool();
    let mut value = || Value::Word(random.i64(-1..3));
    match kind {
        0 => {
            let terms = variables.iter().map(|&var| (value(), var)).collect();
            Constraint::Linear { sum: Sum { terms, constant: value() }, relation, control }
        }
        1 => Constraint::Member { var: a, set: Set::of([value(), value()]), control },
        2 => Constraint::Function { function, x: a, y: b, result: c, defined: control },
        3 => Constraint::AllDifferent { variables, by_matching },
        4 => Constraint::Circuit { successors: variables },
        5 => Constraint::Element { index: a, items: variables, result: b },
        6 => {
            let mut rows: Rows = (0..8).map(|_| variables.iter().map(|_| value()).collect()).collect();
            rows.extend(by_matching.then(|| vec![Value::Word(i64::MAX); count]));
            Constraint::Table { variables, rows: Arc::new(rows) }
        }
        7 => Constraint::Count { variables, value: value(), count: a },
        8 => {
            let tasks = variables.iter().map(|&start| Task { start, duration: a, height: b }).collect();
            Constraint::Cumulative { tasks, capacity: c }
        }
        9 => Constraint::Serialized { tasks: variables.into_iter().zip([a, b, c, d]).collect() },
        _ => {
            let rectangle = |(x, y)| Rectangle { x, width: a, y, height: b };
            Constraint::Disjoint2 { rectangles: variables.into_iter().zip([a, b, c, d]).map(rectangle).collect() }
        }
    }
}

/// The values of the first variables in each solution.
fn brute_force(problem: &Problem) -> Solutions {
    let mut assignments = vec![Vec::new()];
    for domain in &problem.domains {
        let values = (domain.low().word().unwrap()..=domain.high().word().unwrap()).map(Value::Word);
        let extended =
            |start: &Vec<Value>| values.clone().map(|value| [&start[..], &[value]].concat()).collect::<Vec<_>>();
        assignments = assignments.iter().flat_map(extended).collect();
    }
    assignments
        .iter()
        .filter(|values| problem.holds(values))
        .map(|values| values[..VARIABLES as usize].to_vec())
        .collect()
}

fn posted(problem: &Problem) -> Outcome<Model> {
    let mut model = Model::default();
    for domain in &problem.domains {
        model.store.new_var(domain.low().clone(), domain.high().clone());
    }
    problem.constraints.iter().try_for_each(|constraint| model.post(constraint.clone(), &mut Patient))?;
    model.propagate(&mut Patient).map(|()| model)
}

fn searched(model: &mut Model, strategy: Strategy) -> Solutions {
    let variables: Vec<Var> = (0..VARIABLES).map(Var).collect();
    let random = Rng::with_seed(0);
    let (mut found, mut branch, mut open) = (Solutions::new(), None, Vec::new());
    model.store.forget_fixed();
    loop {
        let mut labeling = Labeling::from(DepthFirst::new(strategy, variables.clone(), branch, random.clone()));
        if labeling.run(model, &mut Patient).is_ok() {
            assert!(found.insert(variables.iter().map(|&var| model.store.low(var)).collect()));
            open.append(&mut labeling.search.open);
        }
        let Some(decision) = open.pop() else { break };
        model.undo(decision.mark);
        model.store.forget_fixed();
        branch = Some(decision.other);
    }
    found
}

#[test]
fn search_and_the_remaining_problem_have_the_solutions_of_what_was_posted() {
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        let domains = (0..VARIABLES).map(|_| Set::range(random.i64(-1..2).into(), random.i64(1..4).into())).collect();
        let constraints = (0..random.u32(1..3)).map(|_| random_constraint(random)).collect();
        let problem = Problem { domains, constraints, ..Problem::default() };
        let expected = brute_force(&problem);
        let Ok(mut model) = posted(&problem) else {
            assert_eq!(expected, Solutions::new(), "{problem:?}");
            continue;
        };
        let (remaining, _) = model.problem(&(0..VARIABLES).map(Var).collect::<Vec<_>>());
        assert_eq!(brute_force(&remaining), expected, "{problem:?} became {remaining:?}");
        let branching = random.choice([Branching::Step, Branching::Enumerate, Branching::Bisect]).unwrap();
        let strategy = Strategy { selection: Selection::LargestDomain, order: Order::Median, branching };
        assert_eq!(searched(&mut model, strategy), expected, "{problem:?}");
    }
}

fn on_four_variables(constraints: &[Constraint]) -> Model {
    let domains = vec![Set::range(1.into(), 4.into()); 4];
    posted(&Problem { domains, constraints: constraints.to_vec(), ..Problem::default() }).unwrap()
}

#[test]
fn global_constraints_come_back_whole_also_after_a_collection() {
    let all @ [a, b, c, d] = [0, 1, 2, 3].map(Var);
    let rectangles = vec![Rectangle { x: a, width: b, y: c, height: d }, Rectangle { x: d, width: c, y: b, height: a }];
    for constraint in [
        Constraint::AllDifferent { variables: all.to_vec(), by_matching: true },
        Constraint::Circuit { successors: all.to_vec() },
        Constraint::Serialized { tasks: vec![(a, b), (c, d)] },
        Constraint::Disjoint2 { rectangles },
    ] {
        let mut model = on_four_variables(std::slice::from_ref(&constraint));
        let mut reached = model.start_collection(&[]);
        model.reach(&mut reached, vec![a], drop);
        model.finish_collection(&reached);
        let (problem, originals) = model.problem(&all);
        assert_eq!((problem.constraints, originals), (vec![constraint], all.to_vec()));
    }
}

#[test]
fn only_the_connected_part_comes_back_and_its_tables_share_their_rows() {
    let [a, b, c, d] = [0, 1, 2, 3].map(Var);
    let rows = Arc::new([[1, 2], [2, 1]].map(|row| row.map(Value::Word).to_vec()).to_vec());
    let table = |x, y| Constraint::Table { variables: vec![x, y], rows: rows.clone() };
    let model = on_four_variables(&[table(a, b), table(b, c)]);
    assert!(model.problem(&[d]).0.constraints.is_empty());
    let (problem, originals) = model.problem(&[c, c]);
    assert_eq!((&problem.constraints[..], originals), (&[table(b, a), table(c, b)][..], vec![c, b, a]));
    let is_shared =
        |found: &Constraint| matches!(found, Constraint::Table { rows: own, .. } if Arc::ptr_eq(own, &rows));
    assert!(problem.constraints.iter().all(is_shared));
}
