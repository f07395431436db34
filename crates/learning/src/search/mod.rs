//! The search: decide, propagate, and on a conflict learn a clause and jump back.

mod activity;
mod analysis;
mod cores;
mod enumeration;
mod neighbourhood;
mod phases;
mod plan;
mod runs;
mod wishes;

pub use enumeration::Enumeration;

use crate::bound::{Bound, Side, View};
use crate::constraints::{Builder, Meaning, clamped};
use crate::network::{Network, Reason};
use crate::relaxation::Relaxation;
use crate::{Stop, Watch};
use activity::Activity;
use analysis::Analysis;
use cores::Cores;
use neighbourhood::Neighbourhoods;
use phases::Phases;
use plan::{Guide, Plan};
use ponens_model::{Literal, Problem, Strategy, Test, Value, Var};
use wishes::Wishes;

/// Learned clauses are thinned out when there are so many, and then each time that there are some more than before.
const FIRST_CLAUSE_LIMIT: usize = if cfg!(test) { 2 } else { 4000 };
const CLAUSE_LIMIT_STEP: usize = if cfg!(test) { 1 } else { 200 };

/// Thinning out goes through all clauses, so a large problem waits for one more clause for so many words.
const WORDS_PER_LEARNED_CLAUSE: usize = 200;

/// Variables, and how their author wants them searched.
pub struct Phase {
    pub variables: Vec<Var>,
    pub strategy: Strategy,
}

pub struct Settings {
    pub phases: Vec<Phase>,
    /// The phases are only advice.
    pub is_free: bool,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub decisions: u64,
    pub conflicts: u64,
    pub restarts: u64,
    /// Those that it has now.
    pub learned_clauses: u64,
    pub propagations: u64,
}

pub struct Solver {
    pub(crate) network: Network,
    /// By variable of the problem.
    views: Vec<Meaning>,
    objective: Option<View>,
    pub(crate) relaxation: Option<Relaxation>,
    /// The relaxation has seen the bounds of this many propagations.
    relaxed_at: Option<u64>,
    analysis: Analysis,
    activity: Activity,
    phases: Phases,
    has_phases: bool,
    is_free: bool,
    plan: Plan,
    wishes: Wishes,
    /// How much better than the best the next solution is wished to be.
    stride: i64,
    cores: Option<Cores>,
    neighbourhoods: Option<Neighbourhoods>,
    random: fastrand::Rng,
    /// Each is the decision of one of the first levels.
    assumptions: Vec<Bound>,
    /// By variable of the network: the value that it tended to most lately, and that in the latest solution.
    saved: Vec<i64>,
    pub(crate) solution: Vec<i64>,
    /// The variables before this one are fixed.
    first_open: usize,
    clause_limit: usize,
    statistics: Statistics,
}

impl Solver {
    pub fn new(problem: &Problem, settings: Settings, watch: Watch) -> Result<Solver, Stop> {
        Solver::within_budget(problem, settings, u64::MAX, watch)
    }

    /// Like [`Solver::new`], but gives up after about `budget` units of [`Solver::work`].
    pub fn within_budget(problem: &Problem, settings: Settings, budget: u64, watch: Watch) -> Result<Solver, Stop> {
        let mut builder = Builder::build(problem, budget, watch)?;
        let objective = problem.objective.map(|var| builder.view(var)).transpose()?;
        let phases = settings.phases.iter().map(|phase| Ok((builder.views(&phase.variables)?, phase.strategy)));
        let phases = phases.collect::<Result<Vec<_>, Stop>>()?;
        let (mut network, views, rows) = builder.finish()?;
        let cores = objective.map(|view| Cores::new(&network.trail, &rows, view.side));
        let relaxation = Relaxation::new(&network.trail, rows, objective);
        let named = || phases.iter().flat_map(|(views, _)| views).map(|view| view.side);
        let neighbourhoods = objective.map(|view| Neighbourhoods::new(&network, named(), view.side));
        let has_phases = named().next().is_some();
        let phases = Phases::new(&mut network, phases)?;
        Ok(Solver {
            clause_limit: FIRST_CLAUSE_LIMIT + network.clauses.fixed_size() / WORDS_PER_LEARNED_CLAUSE,
            plan: Plan::new(if has_phases { Guide::Phases } else { Guide::Activity }, network.trail.work),
            is_free: settings.is_free || !has_phases,
            has_phases,
            wishes: Wishes::default(),
            stride: 0,
            cores,
            neighbourhoods,
            network,
            views,
            objective,
            relaxation,
            relaxed_at: None,
            analysis: Analysis::default(),
            activity: Activity::new(),
            phases,
            random: fastrand::Rng::with_seed(settings.seed),
            assumptions: Vec::new(),
            saved: Vec::new(),
            solution: Vec::new(),
            first_open: 0,
            statistics: Statistics::default(),
        })
    }

    /// Looks for a solution in which the assumptions hold, for about `budget` units of [`Solver::work`]. With an
    /// objective, it must be better than all earlier ones. After a stop, the same call goes on where this one was.
    pub fn solve(&mut self, assumptions: &[Literal], budget: u64, watch: Watch) -> Result<bool, Stop> {
        let started = self.work();
        self.assume(assumptions)?;
        self.search(budget.saturating_sub(self.work() - started), watch)
    }

    fn search(&mut self, budget: u64, watch: Watch) -> Result<bool, Stop> {
        self.network.deadline = self.work().saturating_add(budget);
        self.admit_variables();
        while !self.network.is_refuted {
            if self.network.propagate(watch)?.is_err() {
                self.learn();
            } else if self.work() >= self.network.deadline {
                return Err(Stop::OutOfBudget);
            } else if let Some(outcome) = self.relax() {
                outcome.unwrap_or_else(|_| self.learn());
            } else if let Some(verdict) = self.step() {
                return Ok(verdict);
            }
        }
        Ok(false)
    }

    /// The value of a variable in the latest solution.
    pub fn value(&self, var: Var) -> i64 {
        self.views[var.index()].value(&self.solution)
    }

    /// From now on, a solution must have a lower objective than this.
    pub fn require_below(&mut self, cost: &Value) {
        self.undo(0);
        if let Some(objective) = self.objective {
            self.network.add_clause([objective.at_most(clamped(cost) - 1)]);
        }
    }

    /// No solution that is still to come has a lower objective.
    pub fn bound(&self) -> Option<i64> {
        self.objective.map(|view| self.network.trail.root_min(view.side) + view.offset)
    }

    /// A measure of the time taken that is the same in every run.
    pub fn work(&self) -> u64 {
        self.network.trail.work
    }

    pub fn bytes(&self) -> usize {
        self.network.bytes()
    }

    pub fn statistics(&self) -> Statistics {
        let Network { conflicts, propagations, .. } = self.network;
        Statistics {
            conflicts,
            propagations,
            learned_clauses: self.network.clauses.learned_count as u64,
            ..self.statistics
        }
    }

    /// Keeps the levels of the assumptions that stay.
    fn assume(&mut self, literals: &[Literal]) -> Result<(), Stop> {
        let mut bounds = Vec::with_capacity(literals.len());
        for literal in literals {
            let meaning = self.views[literal.var.index()];
            let value = clamped(&literal.value);
            let (at_least, above) = (meaning.at_least(value), meaning.at_least(value + 1));
            match (literal.test, meaning) {
                (Test::AtLeast, _) => bounds.push(at_least),
                (Test::AtMost, _) => bounds.push(!above),
                (Test::Is, _) => bounds.extend([at_least, !above]),
                (Test::IsNot, Meaning::View(view)) => {
                    self.undo(0);
                    bounds.push(!self.network.is(view, value)?);
                }
                (Test::IsNot, Meaning::Flag { .. }) if at_least == Bound::TRUE => bounds.push(above),
                (Test::IsNot, Meaning::Flag { .. }) => bounds.push(!at_least),
            }
        }
        self.network.trail.work += bounds.len() as u64;
        if bounds != self.assumptions {
            self.undo(bounds.iter().zip(&self.assumptions).take_while(|(new, old)| new == old).count());
            self.assumptions = bounds;
            if matches!(self.plan.guide, Guide::Cores | Guide::Neighbourhood) {
                self.end_run();
            }
        }
        Ok(())
    }

    fn admit_variables(&mut self) {
        let trail = &self.network.trail;
        self.activity.admit(&self.network);
        self.saved
            .extend((self.saved.len()..trail.variable_count()).map(|variable| trail.root_min(Side::of(variable))));
    }

    /// Takes one step from a fixed point, or gives the verdict.
    fn step(&mut self) -> Option<bool> {
        let level = self.network.trail.level();
        if self.network.clauses.learned_count > self.clause_limit || self.network.clauses.is_full() {
            if level == 0 {
                self.network.clauses.reduce(&mut self.network.trail);
                self.clause_limit += CLAUSE_LIMIT_STEP;
            }
            self.undo(0);
        } else if let Some(&assumption) = self.assumptions.get(level) {
            if self.network.trail.is_false(assumption) {
                return Some(false);
            }
            self.network.decide(assumption);
        } else if self.is_free && self.plan.is_restart_due(self.network.trail.work) {
            self.restart();
        } else if let Some(decision) = self.guided_decision().or_else(|| self.decision()) {
            self.statistics.decisions += 1;
            if self.network.trail.is_false(decision) { self.take_core(decision) } else { self.network.decide(decision) }
        } else {
            self.accept_solution();
            return Some(true);
        }
        None
    }

    /// `None` when every variable is fixed.
    fn decision(&mut self) -> Option<Bound> {
        let Some(bound) = self.activity.best(&mut self.network.trail) else { return self.finishing_decision() };
        match self.objective {
            Some(objective) if objective.side.variable() == bound.side().variable() => {
                Some(bound.when(objective.side.is_negated()))
            }
            _ if self.is_bold() && self.network.is_shared_value(bound.side()) => Some(bound),
            _ => Some(bound.when(self.target(bound.side()) >= bound.value())),
        }
    }

    /// Whether to give a value to a variable, where others compete for it, rather than deny it. That says much more.
    fn is_bold(&self) -> bool {
        const RUNS_PER_CAUTIOUS_ONE: u64 = 4;
        self.solution.is_empty() && !self.statistics.restarts.is_multiple_of(RUNS_PER_CAUTIOUS_ONE)
    }

    /// The value that the search prefers for a variable.
    fn target(&self, side: Side) -> i64 {
        let in_solution = self.solution.get(side.variable()).filter(|_| self.objective.is_some());
        *in_solution.unwrap_or(&self.saved[side.variable()])
    }

    /// Fixes the variables that no conflict has spoken of, and the objective first.
    fn finishing_decision(&mut self) -> Option<Bound> {
        let trail = &self.network.trail;
        if let Some(objective) = self.objective.filter(|&objective| trail.value(objective).is_none()) {
            return Some(objective.at_most(trail.min(objective)));
        }
        let open =
            (self.first_open..trail.variable_count()).find(|&variable| trail.value(Side::of(variable)).is_none())?;
        let side = Side::of(open);
        let target = self.target(side).clamp(trail.min(side), trail.max(side));
        let decision = if target > trail.min(side) { side.at_least(target) } else { side.at_most(target) };
        self.network.trail.work += (open - self.first_open) as u64;
        self.first_open = open;
        Some(decision)
    }

    fn accept_solution(&mut self) {
        let trail = &self.network.trail;
        self.solution.clear();
        self.solution.extend((0..trail.variable_count()).map(|variable| trail.min(Side::of(variable))));
        self.network.trail.work += self.solution.len() as u64;
        if let Some(objective) = self.objective {
            let cost = self.network.trail.min(objective);
            self.require_below(&cost.into());
            if self.is_free {
                self.note_improvement(cost);
            }
        }
    }

    fn learn(&mut self) {
        self.network.conflicts += 1;
        if self.network.is_refuted || !self.analysis.learn(&mut self.network) {
            self.network.is_refuted = true;
            return;
        }
        self.activity.bump(&self.analysis.involved);
        self.network.trail.work += 4 * self.analysis.involved.len() as u64;
        self.phases.note_conflict(&self.analysis.involved);
        self.plan.note_conflict();
        self.undo(self.analysis.jump_level);
        let Network { trail, clauses, .. } = &mut self.network;
        let reason = match self.analysis.clause[..] {
            [_] => Reason::Decision,
            _ => clauses.add(trail, &self.analysis.clause, Some(self.analysis.lbd)),
        };
        trail.tighten(self.analysis.clause[0], reason).expect("it is open after the jump");
    }

    fn undo(&mut self, level: usize) {
        if level >= self.network.trail.level() {
            return;
        }
        for event in self.network.trail.events_above(level) {
            let (saved, value) = (&mut self.saved[event.new.side().variable()], event.new.value());
            *saved = if event.new.side().is_negated() { (-value).min(*saved) } else { value.max(*saved) };
        }
        self.network.undo(level);
        self.activity.reopen(&mut self.network.trail);
        self.phases.undo(level);
        self.wishes.undo(level);
        self.first_open = 0;
    }
}
