//! For tests: small random problems, on which the solver must agree with [`Problem::holds`], and each reason that it
//! gives must be true of every solution.

use crate::bound::Bound;
use crate::network::{Network, Outcome, Reason};
use crate::relaxation::Relaxation;
use crate::{Enumeration, Phase, Settings, Solver};
use ponens_model::{
    Branching, Constraint, Literal, Order, Problem, Relation, Selection, Set, Strategy, Sum, Test, Truth, Value, Var,
};
use std::collections::BTreeSet;

/// Each call of [`check`] tries so many problems, unless `PONENS_AUDIT` has another number.
const PROBLEMS: u64 = 200;

/// Past so many assignments, new variables get a single value.
const MAX_ASSIGNMENTS: usize = 3000;

/// How often the reasons are checked along a path of random decisions.
const WALKS: usize = 12;

pub struct Maker {
    pub random: fastrand::Rng,
    problem: Problem,
    truths: Vec<Var>,
}

impl Maker {
    pub fn post(&mut self, constraint: Constraint) {
        self.problem.constraints.push(constraint);
    }

    pub fn sign(&mut self) -> i64 {
        if self.random.bool() { 1 } else { -1 }
    }

    pub fn number(&mut self) -> Value {
        self.random.i64(-3..=5).into()
    }

    pub fn set(&mut self) -> Set {
        let low = self.random.i64(-6..=3);
        let high = low + self.random.i64(0..12);
        self.set_within(low, high)
    }

    fn set_within(&mut self, low: i64, high: i64) -> Set {
        let density = [1.0, 1.0, 0.8, 0.5][self.random.usize(..4)];
        let some = self.random.i64(low..=high);
        Set::of((low..=high).filter(|&value| value == some || self.random.f64() < density).map(Value::Word))
    }

    fn add(&mut self, domain: Set) -> Var {
        let assignments: usize = self.problem.domains.iter().chain([&domain]).map(|set| set.size().count()).product();
        self.problem.new_var(if assignments > MAX_ASSIGNMENTS { Set::of([domain.high().clone()]) } else { domain })
    }

    /// A new variable, or at times an old one.
    pub fn var(&mut self) -> Var {
        let count = self.problem.domains.len() as u32;
        if count > 0 && self.random.u32(..5) < count.min(3) - 1 + u32::from(count == 1) {
            return Var(self.random.u32(..count));
        }
        let domain = self.set();
        self.add(domain)
    }

    /// A new variable, or seldom an old one that has these bounds.
    pub fn var_within(&mut self, low: i64, high: i64) -> Var {
        let has_bounds = |domain: &Set| (word(domain.low()), word(domain.high())) == (low, high);
        if let Some(old) = self.problem.domains.iter().rposition(has_bounds).filter(|_| self.random.u32(..6) == 0) {
            return Var(old as u32);
        }
        let domain = self.set_within(low, high);
        self.add(domain)
    }

    pub fn constant(&mut self) -> Var {
        self.constant_within(-3, 5)
    }

    pub fn constant_within(&mut self, low: i64, high: i64) -> Var {
        let value = self.random.i64(low..=high);
        self.add(Set::of([value.into()]))
    }

    /// A length or a height: mostly known, and seldom negative.
    pub fn amount(&mut self) -> Var {
        match self.random.u32(..8) {
            0 => self.var_within(-1, 2),
            1 | 2 => self.var_within(0, 3),
            _ => self.constant_within(1, 3),
        }
    }

    pub fn value_near(&mut self, var: Var) -> Value {
        let domain = &self.problem.domains[var.index()];
        self.random.i64(word(domain.low())..=word(domain.high()) + 1).into()
    }

    pub fn truth(&mut self) -> Truth {
        if self.truths.is_empty() || self.random.u32(..4) > 0 {
            return self.new_truth();
        }
        Truth { var: self.truths[self.random.usize(..self.truths.len())], positive: self.random.bool() }
    }

    /// It does not count towards [`MAX_ASSIGNMENTS`] until another kind of variable is made.
    pub fn new_truth(&mut self) -> Truth {
        let var = self.problem.new_var(Set::range(Value::ZERO, Value::ONE));
        self.truths.push(var);
        Truth { var, positive: self.random.bool() }
    }

    pub fn control(&mut self) -> Option<Truth> {
        self.random.bool().then(|| self.truth())
    }

    pub fn list(&mut self, mut item: impl FnMut(&mut Maker) -> Var) -> Vec<Var> {
        (0..self.random.usize(..=5)).map(|_| item(self)).collect()
    }

    pub fn post_linear(&mut self, item: impl FnMut(&mut Maker) -> Var) {
        let (control, most) = (self.control(), [1, 1, 4][self.random.usize(..3)]);
        let mut sum = Sum::from(self.number());
        for var in self.list(item) {
            sum = sum.plus(self.sign() * self.random.i64(1..=most), &var.into());
        }
        let relation =
            [Relation::AtMost, Relation::AtMost, Relation::Equal, Relation::Different][self.random.usize(..4)];
        self.post(Constraint::Linear { sum, relation, control });
    }
}

fn word(value: &Value) -> i64 {
    value.word().expect("the problems are small")
}

pub fn check(make: impl Fn(&mut Maker)) {
    let count = std::env::var("PONENS_AUDIT").map_or(PROBLEMS, |count| count.parse().expect("a number"));
    let mut satisfiable = 0;
    for seed in 0..count {
        let mut maker =
            Maker { random: fastrand::Rng::with_seed(seed), problem: Problem::default(), truths: Vec::new() };
        make(&mut maker);
        let Maker { mut random, mut problem, .. } = maker;
        let wanted = brute_force(&problem);
        let _report = Report(seed, format!("{problem:?}"));
        let assignments = check_solutions(&problem, &wanted, &mut random);
        check_reasons(solver_for(&problem, &mut random), &assignments, &mut random);
        check_assumptions(&problem, &wanted, &mut random);
        check_projection(&problem, &wanted, &mut random);
        if !problem.domains.is_empty() {
            problem.objective = Some(Var(random.u32(..problem.domains.len() as u32)));
            check_optimum(&problem, &wanted, &mut random);
        }
        satisfiable += u64::from(!wanted.is_empty());
    }
    assert!(satisfiable > count / 20, "few problems have a solution");
}

/// Shows the problem on which a check fails.
struct Report(u64, String);

impl Drop for Report {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}: {}", self.0, self.1);
        }
    }
}

fn brute_force(problem: &Problem) -> Vec<Vec<i64>> {
    let all = problem.domains.iter().fold(vec![Vec::new()], |assignments: Vec<Vec<Value>>, domain| {
        let values = || domain.ranges().iter().flat_map(|(low, high)| word(low)..=word(high));
        assignments.iter().flat_map(|known| values().map(|value| [&known[..], &[value.into()]].concat())).collect()
    });
    all.iter().filter(|values| problem.holds(values)).map(|values| values.iter().map(word).collect()).collect()
}

fn variables(problem: &Problem) -> Vec<Var> {
    (0..problem.domains.len() as u32).map(Var).collect()
}

/// Every solver for one problem has the same network, unless it has a phase that wants values from the middle.
fn solver_for(problem: &Problem, random: &mut fastrand::Rng) -> Solver {
    let is_plain = problem.objective.is_none();
    let selections = [Selection::Leftmost, Selection::SmallestDomain, Selection::WeightedDegree, Selection::Random];
    let strategy = Strategy {
        selection: selections[random.usize(..4)],
        order: [Order::Up, Order::Down, Order::Median, Order::Random][random.usize(..if is_plain { 2 } else { 4 })],
        branching: [Branching::Step, Branching::Bisect][random.usize(..2)],
    };
    let phases = if is_plain { Vec::new() } else { vec![Phase { variables: variables(problem), strategy }] };
    Solver::new(problem, Settings { phases, is_free: random.bool(), seed: random.u64(..) }, &mut |_| false).unwrap()
}

fn values_of(solver: &Solver, variables: &[Var]) -> Vec<i64> {
    variables.iter().map(|&var| solver.value(var)).collect()
}

fn next(solver: &mut Solver, problem: &Problem, assumptions: &[Literal]) -> Option<Vec<i64>> {
    let is_found = solver.solve(assumptions, u64::MAX, &mut |_| false).unwrap();
    is_found.then(|| values_of(solver, &variables(problem)))
}

/// Returns the solutions with the values of all variables of the network.
fn check_solutions(problem: &Problem, wanted: &[Vec<i64>], random: &mut fastrand::Rng) -> Vec<Vec<i64>> {
    let (mut solver, mut found, mut assignments) = (solver_for(problem, random), Vec::new(), Vec::new());
    let mut all = Enumeration::new(&solver, &variables(problem));
    while all.advance(&mut solver, &mut |_| false).unwrap() {
        let solution = values_of(&solver, &variables(problem));
        assert!(wanted.binary_search(&solution).is_ok(), "{solution:?} is no solution");
        found.push(solution);
        assignments.push(solver.solution.clone());
        assert!(found.len() <= wanted.len(), "a solution came twice");
    }
    found.sort();
    assert_eq!(found, wanted);
    assignments
}

/// Solutions that agree in some chosen variables come as one.
fn check_projection(problem: &Problem, wanted: &[Vec<i64>], random: &mut fastrand::Rng) {
    let shown: Vec<Var> = variables(problem).into_iter().filter(|_| random.bool()).collect();
    let mut left: BTreeSet<Vec<i64>> =
        wanted.iter().map(|values| shown.iter().map(|var| values[var.index()]).collect()).collect();
    let mut solver = solver_for(problem, random);
    let mut all = Enumeration::new(&solver, &shown);
    while all.advance(&mut solver, &mut |_| false).unwrap() {
        assert!(left.remove(&values_of(&solver, &shown)));
    }
    assert!(left.is_empty(), "{left:?} are lost");
}

fn check_assumptions(problem: &Problem, wanted: &[Vec<i64>], random: &mut fastrand::Rng) {
    let (mut solver, mut assumptions) = (solver_for(problem, random), Vec::new());
    for _ in 0..WALKS.min(4 * problem.domains.len()) {
        assumptions.truncate(random.usize(..3));
        let test = [Test::Is, Test::IsNot, Test::AtMost, Test::AtLeast][random.usize(..4)];
        assumptions.push(Literal {
            var: Var(random.u32(..problem.domains.len() as u32)),
            test,
            value: random.i64(-2..5).into(),
        });
        let fits =
            |values: &Vec<i64>| assumptions.iter().all(|literal| literal.holds(&values[literal.var.index()].into()));
        match next(&mut solver, problem, &assumptions) {
            Some(solution) => assert!(fits(&solution) && wanted.contains(&solution)),
            None => assert!(!wanted.iter().any(fits)),
        }
    }
}

fn check_optimum(problem: &Problem, wanted: &[Vec<i64>], random: &mut fastrand::Rng) {
    let cost = |values: &Vec<i64>| problem.objective.map(|var| values[var.index()]);
    let (mut solver, mut best, least) = (solver_for(problem, random), None, wanted.iter().filter_map(cost).min());
    while let Some(solution) = next(&mut solver, problem, &[]) {
        assert!(wanted.contains(&solution) && (best.is_none() || cost(&solution) < best));
        best = cost(&solution);
        assert!(best == least || solver.bound() <= least);
    }
    assert_eq!(best, least);
}

/// Propagates, with the relaxation if there is one.
fn propagate(network: &mut Network, relaxation: &mut Option<Relaxation>) -> Outcome {
    network.propagate(&mut |_| false).unwrap()?;
    relaxation.iter_mut().try_for_each(|relaxation| relaxation.propagate(&mut network.trail, 0))?;
    network.propagate(&mut |_| false).unwrap()
}

fn check_reasons(mut solver: Solver, assignments: &[Vec<i64>], random: &mut fastrand::Rng) {
    let Solver { network, relaxation, .. } = &mut solver;
    let holds = |bound: Bound, values: &[i64]| bound.side().value_in(values) >= bound.value();
    let implies = |reason: &[Bound], bound: Bound| {
        assignments.iter().all(|values| holds(bound, values) || !reason.iter().all(|&part| holds(part, values)))
    };
    for _ in (0..WALKS).filter(|_| !assignments.is_empty()) {
        let mut outcome = propagate(network, relaxation);
        while outcome.is_ok() {
            let trail = &network.trail;
            let sides = (0..trail.variable_count()).map(crate::bound::Side::of);
            let Some(side) = random.choice(sides.filter(|&side| trail.value(side).is_none()).collect::<Vec<_>>())
            else {
                break;
            };
            network.decide(side.at_least(random.i64(trail.min(side) + 1..=trail.max(side))).when(random.bool()));
            outcome = propagate(network, relaxation);
        }
        for (at, event) in
            (0..).zip(&network.trail.events).filter(|(_, event)| !matches!(event.reason, Reason::Decision))
        {
            for needed in [event.new, Bound(event.old.0 + 1)] {
                let mut reason = Vec::new();
                network.explain(event.reason, at, needed, &mut reason);
                let was_true = |bound: &Bound| network.trail.min_before(bound.side(), at) >= bound.value();
                assert!(
                    reason.iter().all(was_true) && implies(&reason, needed),
                    "{:?}: {reason:?} for {needed:?}",
                    event.reason
                );
            }
        }
        if outcome.is_err() {
            let mut reason = Vec::new();
            network.explain_conflict(&mut reason);
            let are_true = reason.iter().all(|&bound| network.trail.is_true(bound));
            assert!(are_true && implies(&reason, Bound::FALSE), "{:?}: {reason:?}", network.trail.conflict);
        }
        network.undo(0);
    }
}
