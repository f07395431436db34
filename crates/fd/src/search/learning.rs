//! The solver that learns, at work on what a labeling has left to do.
//!
//! It is made for the state in which a search proved hard, and it serves all decisions that are left open below that
//! state: their bounds are its assumptions. It finds the lexicographically first solution by probing.

use super::Labeling;
use super::draft::{Draft, Origins};
use crate::{Model, Monitor, Outcome, Set, Stop, Store, Value, Var};
use ponens_learning::{Phase, Settings, Solver, Statistics};
use ponens_model::{Literal, Order, Test};

/// The work that may go into following a solution from elsewhere, for each unit that making the solver took.
const FOLLOWING_EFFORT: u64 = 2;

/// With more values gone from within one domain, a new learner is cheaper than assuming that each is gone.
const MAX_ASSUMED_HOLES: usize = 1000;

pub(crate) struct Learner {
    solver: Solver,
    /// Names it. The decisions that it serves have later marks.
    pub mark: usize,
    origins: Origins,
    is_relaxed: bool,
    objective: Option<Var>,
    making_work: u64,
    /// The work at which its turn ends. A turn that takes longer shortens the next.
    deadline: u64,
    /// What has been added to [`Model::learning`].
    counted: Statistics,
    question: Question,
}

/// What the search in hand wants to know.
#[derive(Default)]
struct Question {
    /// The solver's variable for each of the search.
    variables: Vec<Var>,
    assumptions: Vec<Literal>,
    /// The cost that the solver knows that it must beat.
    best: Option<Value>,
    /// The first solution so far. So many of its values are known to be the first, and are assumed.
    candidate: Option<Vec<Value>>,
    settled: usize,
    /// No solution has an earlier value than this for the next variable.
    earliest: Option<Value>,
    /// The next probe halves the values in question, and does not just ask for any earlier one.
    halves: bool,
}

/// Lets the monitor watch the learner. Running out of memory counts as too large, unless learning was asked for.
fn watched<T>(
    monitor: &mut dyn Monitor,
    (other_bytes, is_forced): (usize, bool),
    work: impl FnOnce(ponens_learning::Watch) -> Result<T, ponens_learning::Stop>,
) -> Outcome<T> {
    let mut has_room = true;
    let outcome = work(&mut |bytes| {
        has_room = is_forced || monitor.has_room(other_bytes + bytes);
        !has_room || monitor.should_stop(other_bytes + bytes)
    });
    outcome.map_err(|stop| match stop {
        ponens_learning::Stop::Interrupted if has_room => Stop::Interrupted,
        ponens_learning::Stop::OutOfBudget => Stop::OutOfBudget,
        ponens_learning::Stop::Interrupted | ponens_learning::Stop::TooLarge => Stop::TooLarge,
    })
}

impl Learner {
    /// The search is within the state of the draft. [`Stop::OutOfBudget`] if making the solver takes more work.
    pub(super) fn new(
        draft: &Draft,
        labeling: &mut Labeling,
        budget: u64,
        model: &Model,
        monitor: &mut dyn Monitor,
    ) -> Outcome<Box<Learner>> {
        let variables: Vec<Var> = labeling.search.variables.iter().map(|var| draft.origins[var].0).collect();
        let phase = Phase { variables: variables.clone(), strategy: labeling.search.strategy };
        let settings = Settings { phases: vec![phase], is_free: true, seed: labeling.search.seed() };
        let limits = (model.bytes(), labeling.learning == Some(true));
        let solver = watched(monitor, limits, |watch| Solver::within_budget(&draft.problem, settings, budget, watch))?;
        let mut learner = Box::new(Learner {
            making_work: solver.work(),
            deadline: solver.work(),
            solver,
            mark: draft.mark,
            origins: draft.origins.clone(),
            is_relaxed: draft.is_relaxed,
            objective: draft.problem.objective,
            counted: Statistics::default(),
            question: Question { variables, candidate: labeling.witness.take(), ..Question::default() },
        });
        if let Some(values) = learner.question.candidate.clone() {
            watched(monitor, limits, |watch| learner.follow(&values, watch))?;
        }
        if let Some(optimum) = &mut labeling.optimum {
            optimum.was_hard = labeling.is_whole;
        }
        Ok(learner)
    }

    /// The learner that the model has kept, if it can serve a search that has no open decision.
    pub(super) fn kept(labeling: &Labeling, model: &mut Model) -> Option<Box<Learner>> {
        let mut learner = model.learner.take().filter(|learner| Some(learner.mark) == labeling.learner_mark)?;
        let variables =
            labeling.search.variables.iter().map(|var| Some(learner.origins.get(var)?.0)).collect::<Option<_>>()?;
        learner.question =
            Question { variables, assumptions: learner.narrowing(labeling, &model.store)?, ..Question::default() };
        learner.deadline = learner.solver.work();
        Some(learner)
    }

    /// Literals that imply all decisions since the solver was made. Only some orders make holes by decisions.
    fn narrowing(&self, labeling: &Labeling, store: &Store) -> Option<Vec<Literal>> {
        let mut literals = Vec::new();
        for &original in &labeling.search.variables {
            let ((var, then), low, high) = (&self.origins[&original], store.low(original), store.high(original));
            let literal = |test, value: &Value| Literal { var: *var, test, value: value.clone() };
            literals.extend((low != *then.low()).then(|| literal(Test::AtLeast, &low)));
            literals.extend((high != *then.high()).then(|| literal(Test::AtMost, &high)));
            if matches!(labeling.search.strategy.order, Order::Median | Order::Random) {
                let holes = store.set(original).gaps_from(&low).collect::<Set>().intersection(then);
                for (first, last) in Some(&holes).filter(|holes| holes.size().count() <= MAX_ASSUMED_HOLES)?.ranges() {
                    let values = std::iter::successors(Some(first.clone()), |value| Some(value.plus(1)));
                    literals.extend(values.take_while(|value| value <= last).map(|value| literal(Test::IsNot, &value)));
                }
            }
        }
        Some(literals)
    }

    pub fn bytes(&self) -> usize {
        self.solver.bytes()
    }

    fn values(&self) -> Vec<Value> {
        self.question.variables.iter().map(|&var| self.solver.value(var).into()).collect()
    }

    /// Shows the solver a solution, so that it searches near that.
    fn follow(&mut self, values: &[Value], watch: ponens_learning::Watch) -> Result<(), ponens_learning::Stop> {
        let is = |(&var, value): (&Var, &Value)| Literal { var, test: Test::Is, value: value.clone() };
        let literals: Vec<Literal> = self.question.variables.iter().zip(values).map(is).collect();
        match self.solver.solve(&literals, FOLLOWING_EFFORT * self.making_work, watch) {
            Err(ponens_learning::Stop::Interrupted) => Err(ponens_learning::Stop::Interrupted),
            _ => Ok(()),
        }
    }

    /// The first solution in the order of the search, if there is any.
    fn first_solution(
        &mut self,
        labeling: &Labeling,
        deadline: u64,
        watch: ponens_learning::Watch,
    ) -> Result<Option<Vec<Value>>, ponens_learning::Stop> {
        if self.question.candidate.is_none() {
            if !self.solver.solve(&self.question.assumptions, deadline.saturating_sub(self.solver.work()), watch)? {
                return Ok(None);
            }
            self.question.candidate = Some(self.values());
        }
        while let Some(probe) = self.next_probe(labeling) {
            self.question.assumptions.push(probe.clone());
            let outcome =
                self.solver.solve(&self.question.assumptions, deadline.saturating_sub(self.solver.work()), watch);
            self.question.assumptions.pop();
            if outcome? {
                (self.question.candidate, self.question.halves) = (Some(self.values()), true);
            } else {
                (self.question.earliest, self.question.halves) = (Some((!&probe).value), false);
            }
        }
        Ok(self.question.candidate.take())
    }

    /// Asks for an earlier value of the first variable that may have one.
    fn next_probe(&mut self, labeling: &Labeling) -> Option<Literal> {
        let Question { variables, assumptions, candidate, settled, earliest, halves, .. } = &mut self.question;
        let is_up = labeling.search.strategy.order == Order::Up;
        while labeling.search.is_lexicographic() && *settled < variables.len() {
            let (var, value) = (variables[*settled], candidate.as_ref()?[*settled].clone());
            let domain = &self.origins[&labeling.search.variables[*settled]].1;
            let first = earliest.get_or_insert_with(|| if is_up { domain.low() } else { domain.high() }.clone());
            let gap = if is_up { &value - first } else { &*first - &value };
            if gap.sign() > 0 {
                let step = if *halves { gap.div_ceil(&2.into()) } else { Value::ONE };
                let (test, value) =
                    if is_up { (Test::AtMost, &value - &step) } else { (Test::AtLeast, &value + &step) };
                return Some(Literal { var, test, value });
            }
            assumptions.push(Literal { var, test: Test::Is, value });
            (*settled, *earliest, *halves) = (*settled + 1, None, false);
        }
        None
    }

    fn add_statistics(&mut self, total: &mut Statistics) {
        let (now, then) = (self.solver.statistics(), std::mem::replace(&mut self.counted, self.solver.statistics()));
        total.decisions += now.decisions - then.decisions;
        total.conflicts += now.conflicts - then.conflicts;
        total.restarts += now.restarts - then.restarts;
        total.propagations += now.propagations - then.propagations;
        total.learned_clauses = now.learned_clauses;
    }
}

impl Labeling {
    /// The learner's turn. It gives a solution only if there is no objective. [`Stop::TooLarge`] ends its part.
    pub(super) fn learn(
        &mut self,
        learner: &mut Learner,
        model: &mut Model,
        work: u64,
        monitor: &mut dyn Monitor,
    ) -> Outcome<Vec<Value>> {
        learner.deadline += work;
        let (deadline, limits) = (learner.deadline, (model.bytes(), self.learning == Some(true)));
        let outcome = match learner.objective {
            Some(objective) => self.learn_better(learner, objective, model, deadline, monitor).map(|()| None),
            None => watched(monitor, limits, |watch| learner.first_solution(self, deadline, watch)),
        };
        learner.add_statistics(&mut model.learning);
        if let (Some(optimum), Some(bound), true) = (&mut self.optimum, learner.solver.bound(), self.is_whole) {
            optimum.bound =
                optimum.best.iter().cloned().fold(Value::from(bound), Value::min).max(optimum.bound.clone());
        }
        let values = outcome?.ok_or(Stop::Conflict)?;
        if learner.is_relaxed {
            self.try_solution(model, &values, monitor)?;
        }
        Ok(values)
    }

    /// Succeeds when nothing better is left.
    fn learn_better(
        &mut self,
        learner: &mut Learner,
        objective: Var,
        model: &mut Model,
        deadline: u64,
        monitor: &mut dyn Monitor,
    ) -> Outcome {
        let limits = (model.bytes(), self.learning == Some(true));
        if let Some(optimum) = self.optimum.as_ref().filter(|optimum| optimum.best != learner.question.best) {
            optimum
                .solution
                .iter()
                .try_for_each(|values| watched(monitor, limits, |watch| learner.follow(values, watch)))?;
            optimum.best.iter().for_each(|best| learner.solver.require_below(best));
            learner.question.best = optimum.best.clone();
        }
        while watched(monitor, limits, |watch| {
            learner.solver.solve(&[], deadline.saturating_sub(learner.solver.work()), watch)
        })? {
            let cost = Value::from(learner.solver.value(objective));
            // The first solution shows whether the search's variables decide the objective.
            let needs_trying = learner.question.best.replace(cost.clone()).is_none() || learner.is_relaxed;
            if needs_trying && self.try_solution(model, &learner.values(), monitor)?.ok_or(Stop::Undecided)? != cost {
                return Err(Stop::TooLarge);
            }
            self.record(cost, learner.values());
        }
        Ok(())
    }
}
