//! Whether some clues have a solution.
//!
//! Each set of clues gets a solver of its own. That costs a little time, but then no constraint needs a switch, each
//! propagates at full strength, and the sets that a conflict shrinks to are small.

use crate::deduction::{Deducer, Lemma, Searched, Theory, Writer, any_value, search};
use crate::{Outcome, Patience, Stop};
use ponens_learning::{Settings, Solver};
use ponens_model::{Claim, Clue, Literal, Origin, Problem, Role, Set, Test, Value, Var, WordedProblem};
use std::cell::Cell;
use std::collections::BTreeSet;

/// The learner and a linear argument take turns, which start with this much of the learner's work, and grow.
const FIRST_TURN: u64 = 2_000_000;
const TURN_GROWTH: u64 = 4;
const LEARNER_WORK_PER_UNIT: u64 = 8;

/// The learner propagates much faster, so it soon takes over, unless it still lacks bounds.
const FIRST_EVENTS: usize = 2000;
const FIRST_EVENTS_PER_RULE: usize = 2;

/// The search for a core gets one more such turn for so many clues. It gets half as much after each miss, up to a point.
const CLUES_PER_TURN: u64 = 16;
const MAX_MISSED_CORES: u32 = 6;

/// For showing that clues have no solution beyond the learner's numbers either.
const UNBOUNDED_WORK: u64 = 10_000_000;

/// The learner looks for a value of an unbounded variable only so far out.
const NEAR: i64 = 1 << 16;

/// A value for each variable.
pub type Solution = Vec<Value>;

pub enum Verdict {
    Solution(Solution),
    /// These of the clues suffice.
    Conflict(Vec<usize>),
}

pub struct Oracle<'a, 'b> {
    pub worded: &'a WordedProblem,
    pub theory: Theory,
    pub patience: &'a Patience<'b>,
    missed_cores: Cell<u32>,
}

/// The learner, on some clues and on only their variables.
struct Learner {
    solver: Solver,
    /// By variable of the whole problem.
    variables: Vec<Option<Var>>,
    /// It has bounded a variable that the clues do not, so it may miss solutions.
    is_confined: bool,
}

/// One set of clues, for a series of questions.
pub struct Session<'o, 'a, 'b> {
    oracle: &'o Oracle<'a, 'b>,
    clues: Vec<usize>,
    /// It has drawn what follows at once.
    deducer: Deducer<'o, 'b>,
    /// Absent where numbers are too large for it.
    learner: Option<Learner>,
    conflict: Option<Lemma>,
}

impl<'a, 'b> Oracle<'a, 'b> {
    pub fn new(worded: &'a WordedProblem, patience: &'a Patience<'b>) -> Self {
        Oracle { worded, theory: Theory::new(worded), patience, missed_cores: Cell::new(0) }
    }

    /// With an objective, each solution of the session has less of it than the one before.
    pub fn session(
        &self,
        clues: &[usize],
        supposed: Option<&Claim>,
        objective: Option<Var>,
    ) -> Outcome<Session<'_, 'a, 'b>> {
        self.patience.poll(0)?;
        let mut deducer = Deducer::with_clues(&self.theory, clues, self.patience);
        if let Some(claim) = supposed {
            deducer.suppose(claim.clone());
        }
        let mut conflict = deducer.propagate_for(FIRST_EVENTS + FIRST_EVENTS_PER_RULE * deducer.rules.len())?;
        if conflict.is_none() && deducer.variables().into_iter().any(|var| !deducer.domain(var).is_finite()) {
            conflict = deducer.propagate()?;
        }
        let learner = if conflict.is_none() { Learner::new(&deducer, objective)? } else { None };
        Ok(Session { oracle: self, clues: clues.to_vec(), deducer, learner, conflict })
    }

    /// A conflict has only what a short argument uses, if there is one.
    pub fn decide(&self, clues: &[usize], supposed: Option<&Claim>) -> Outcome<Verdict> {
        if supposed.is_some_and(|claim| !self.theory.declared(claim.var).meets(&claim.set)) {
            return Ok(Verdict::Conflict(Vec::new()));
        }
        let mut session = self.session(clues, supposed, None)?;
        if let Some(conflict) = session.conflict.take() {
            return Ok(Verdict::Conflict(clues_behind(&session.deducer, conflict)));
        }
        let (mut turn, mut is_sum_possible) = (FIRST_TURN, true);
        loop {
            match session.solve_within(&[], turn)? {
                Some(Some(solution)) => return Ok(Verdict::Solution(solution)),
                Some(None) => {
                    return Ok(Verdict::Conflict(self.core(clues, supposed, turn)?.unwrap_or_else(|| clues.to_vec())));
                }
                None => {}
            }
            // Counting has no short proof by the clauses that the learner makes.
            if is_sum_possible {
                match self.patience.for_work(turn / LEARNER_WORK_PER_UNIT, || self.summed_conflict(clues, supposed))? {
                    Some(Some(used)) => return Ok(Verdict::Conflict(used)),
                    outcome => is_sum_possible = outcome.is_none(),
                }
            }
            turn = turn.saturating_mul(TURN_GROWTH);
        }
    }

    /// It first tries without the clues on single variables, such as wishes, which break the symmetry of a count.
    fn summed_conflict(&self, clues: &[usize], supposed: Option<&Claim>) -> Outcome<Option<Vec<usize>>> {
        let is_general = |&clue: &usize| {
            let Clue { role, .. } = self.worded.clues[clue];
            role != Role::Worded
                || self.worded.clues[clue].constraints().any(|rule| self.theory.rules[rule].scope.len() > 1)
        };
        let general: Vec<usize> = clues.iter().copied().filter(is_general).collect();
        let found = if general.len() < clues.len() { self.summed_conflict_of(&general, supposed)? } else { None };
        found.map_or_else(|| self.summed_conflict_of(clues, supposed), |used| Ok(Some(used)))
    }

    fn summed_conflict_of(&self, clues: &[usize], supposed: Option<&Claim>) -> Outcome<Option<Vec<usize>>> {
        let theory = self.theory.enriched(clues, self.patience)?;
        let mut deducer = Deducer::with_clues(&theory, clues, self.patience);
        if let Some(claim) = supposed {
            deducer.suppose(claim.clone());
        }
        let mut conflict = deducer.propagate()?;
        if conflict.is_none() {
            conflict = deducer.linear_conflict(false)?;
        }
        if conflict.is_none() {
            conflict = deducer.remainder_conflict()?;
        }
        Ok(conflict.map(|conflict| clues_behind(&deducer, conflict)))
    }

    /// The clues that a proof uses, if one is found in about the time that the learner had.
    fn core(&self, clues: &[usize], supposed: Option<&Claim>, turn: u64) -> Outcome<Option<Vec<usize>>> {
        let searching = || {
            let theory = self.theory.enriched(clues, self.patience)?;
            let (mut deducer, mut writer) =
                (Deducer::with_clues(&theory, clues, self.patience), Writer::new(&theory, self.patience));
            let Searched::Refuted(statement) = search(&mut deducer, &mut writer, supposed.cloned())? else {
                return Ok(None);
            };
            let used = writer
                .rules_of(&writer.needed_for(&[statement]))
                .into_iter()
                .flat_map(|rule| theory.rules[rule].clues.clone());
            Ok(Some(Vec::from_iter(BTreeSet::from_iter(used))))
        };
        // The more clues there are, the more trials a core spares.
        let work = (turn / LEARNER_WORK_PER_UNIT).saturating_mul(1 + clues.len() as u64 / CLUES_PER_TURN);
        let core = self.patience.for_work(work >> self.missed_cores.get(), searching)?.flatten();
        self.missed_cores.set(if core.is_some() { 0 } else { (self.missed_cores.get() + 1).min(MAX_MISSED_CORES) });
        Ok(core)
    }

    /// Whether a solution meets a clue as it is.
    pub fn satisfies(&self, solution: &Solution, clue: usize) -> bool {
        let constraints = &self.theory.problem.constraints;
        self.worded.clues[clue].constraints().all(|at| constraints[at].holds(&|var| solution[var.index()].clone()))
    }

    pub fn no_finite_domain(&self, var: Var) -> Stop {
        Stop::Refused(format!("{} has no finite domain; give it one with in/2", self.worded.name(var)))
    }
}

fn clues_behind(deducer: &Deducer, conflict: Lemma) -> Vec<usize> {
    let mut used = BTreeSet::new();
    deducer.trace_conflict(conflict).iter().for_each(|part| part.add_clues(deducer.theory, &mut used));
    Vec::from_iter(used)
}

impl Learner {
    fn new(deducer: &Deducer, objective: Option<Var>) -> Outcome<Option<Learner>> {
        let (mut problem, mut variables, mut is_confined) =
            (Problem::default(), vec![None; deducer.domains.len()], false);
        let mut own = |var: Var, problem: &mut Problem| {
            *variables[var.index()].get_or_insert_with(|| {
                let mut domain = deducer.domain(var).clone();
                if !domain.is_finite() {
                    let centre = any_value(&domain);
                    domain = domain.intersection(&Set::range(centre.plus(-NEAR), centre.plus(NEAR)));
                    is_confined = true;
                }
                problem.new_var(domain)
            })
        };
        for &rule in &deducer.rules {
            let mut constraint = deducer.theory.problem.constraints[rule].clone();
            constraint.visit_variables(&mut |var| *var = own(*var, &mut problem));
            problem.constraints.push(constraint);
        }
        problem.objective = objective.map(|var| own(var, &mut problem));
        let settings = Settings { phases: Vec::new(), is_free: true, seed: 0 };
        match Solver::new(&problem, settings, &mut |bytes| deducer.patience.poll(bytes).is_err()) {
            Ok(solver) => Ok(Some(Learner { solver, variables, is_confined })),
            Err(ponens_learning::Stop::TooLarge) => Ok(None),
            Err(_) => Err(Stop::Spent),
        }
    }
}

impl Session<'_, '_, '_> {
    /// No value beyond these is in a solution.
    pub fn domain(&self, var: Var) -> &Set {
        self.deducer.domain(var)
    }

    /// A solution in which the assumptions hold.
    pub fn solve(&mut self, assumptions: &[Literal]) -> Outcome<Option<Solution>> {
        Ok(self.solve_within(assumptions, u64::MAX)?.expect("it has no budget"))
    }

    /// A solution in which a literal holds. Where that is hard, a linear argument gets its turn.
    pub fn solve_with(&mut self, literal: Literal) -> Outcome<Option<Solution>> {
        if let Some(answer) = self.solve_within(std::slice::from_ref(&literal), FIRST_TURN)? {
            return Ok(answer);
        }
        Ok(match self.oracle.decide(&self.clues, Some(&literal.into()))? {
            Verdict::Solution(solution) => Some(solution),
            Verdict::Conflict(_) => None,
        })
    }

    /// A solution with less of the session's objective than a bound.
    pub fn solve_below(&mut self, objective: Var, bound: &Value) -> Outcome<Option<Solution>> {
        match self.solve(&[])? {
            Some(solution) if solution[objective.index()] >= *bound => {
                self.solve(&[Literal { var: objective, test: Test::AtMost, value: bound.plus(-1) }])
            }
            other => Ok(other),
        }
    }

    /// `None` if that takes the learner more than so much work.
    fn solve_within(&mut self, assumptions: &[Literal], budget: u64) -> Outcome<Option<Option<Solution>>> {
        let (patience, mut domains) = (self.oracle.patience, self.deducer.domains.clone());
        for Claim { var, set } in assumptions.iter().cloned().map(Claim::from) {
            domains[var.index()] = domains[var.index()].intersection(&set);
        }
        patience.spend(domains.len() / 8)?;
        if self.conflict.is_some() || assumptions.iter().any(|literal| domains[literal.var.index()].is_empty()) {
            return Ok(Some(None));
        }
        let Some(Learner { solver, variables, is_confined }) = &mut self.learner else {
            return self.search(domains).map(Some);
        };
        let own = |literal: &Literal| Some(Literal { var: variables[literal.var.index()]?, ..literal.clone() });
        let assumptions: Vec<Literal> = assumptions.iter().filter_map(own).collect();
        match (solver.solve(&assumptions, budget, &mut |bytes| patience.poll(bytes).is_err()), *is_confined) {
            (Ok(true), _) => {
                let value = |(own, domain): (&Option<Var>, &Set)| {
                    own.map_or_else(|| any_value(domain), |own| solver.value(own).into())
                };
                Ok(Some(Some(variables.iter().zip(&domains).map(value).collect())))
            }
            (Ok(false), false) => Ok(Some(None)),
            (Err(ponens_learning::Stop::OutOfBudget), _) => Ok(None),
            (Err(ponens_learning::Stop::Interrupted), _) => Err(Stop::Spent),
            _ => self.search(domains).map(Some),
        }
    }

    /// Decides without the learner, on numbers of any size.
    fn search(&self, domains: Vec<Set>) -> Outcome<Option<Solution>> {
        let Oracle { worded, theory, patience, .. } = self.oracle;
        let unbounded = self.deducer.variables().into_iter().filter(|var| !domains[var.index()].is_finite());
        let unbounded = unbounded.min_by_key(|&var| worded.origin(var) != Origin::Unknown);
        let mut theory = theory.enriched(&self.clues, patience)?;
        theory.problem.domains.splice(..domains.len(), domains);
        let searching = || {
            search(&mut Deducer::with_clues(&theory, &self.clues, patience), &mut Writer::new(&theory, patience), None)
        };
        let searched = match unbounded {
            Some(var) => {
                patience.for_work(UNBOUNDED_WORK, searching)?.ok_or_else(|| self.oracle.no_finite_domain(var))?
            }
            None => searching()?,
        };
        Ok(match searched {
            Searched::Solution(values) => Some(values[..worded.names.len()].to_vec()),
            Searched::Refuted(_) => None,
        })
    }
}
