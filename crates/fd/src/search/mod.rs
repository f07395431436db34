//! One labeling: depth-first search alone at first, and then in turns with the solver that learns.
//!
//! Only depth-first search ever gives a solution. If the learner finds one, depth-first search is led to it, and leaves
//! open decisions that divide all other solutions among them. So each comes once, whoever finds it.

mod depth_first;
mod draft;
mod learning;
mod optimise;
mod restarts;

pub use depth_first::{Decision, DepthFirst, Progress};
pub(crate) use learning::Learner;
pub use optimise::Optimum;
pub use restarts::Restarts;

use crate::{Model, Monitor, Outcome, Stop, Value};
use draft::Draft;

/// The work of depth-first search before the learner is made: at least this, and one unit for each byte of the
/// model. Both searches count work in units of a few nanoseconds.
const HEAD_START: u64 = 3 << 20;

/// The work of one turn for both.
const TURN: u64 = 1 << 19;

/// Making the learner may take this much work, and as much as the turns so far. If that is too little, it is tried
/// again when they have taken so many times as much.
const MAKING_BUDGET: u64 = 1 << 23;
const MAKING_DELAY: u64 = 2;

/// Depth-first search has at least, and at most, this part of a turn.
const DEPTH_FIRST_SHARES: (f64, f64) = (0.1, 0.9);

/// It has half a turn when both have done this much work, and less after that.
const EVEN_WORK: f64 = (1 << 25) as f64;

/// It also has half a turn when it seems to have done this part of its search, and more after that.
const PROMISING: f64 = 0.02;

pub struct Labeling {
    pub search: DepthFirst,
    /// `None` leaves it open whether to learn.
    pub learning: Option<bool>,
    pub restarts: Option<Restarts>,
    pub optimum: Option<Optimum>,
    /// A solution that was hard to find.
    pub witness: Option<Vec<Value>>,
    /// No part of the search is left in decisions that the caller holds.
    pub is_whole: bool,
    /// Names the learner that this search has made, or that the search which left its first branch had.
    pub learner_mark: Option<usize>,
}

impl From<DepthFirst> for Labeling {
    /// A whole search for any solution.
    fn from(search: DepthFirst) -> Labeling {
        Labeling {
            search,
            learning: None,
            restarts: None,
            optimum: None,
            witness: None,
            is_whole: true,
            learner_mark: None,
        }
    }
}

impl Labeling {
    /// With an [`Optimum`] it is never solved: it ends in a conflict when nothing better is left.
    pub fn run(&mut self, model: &mut Model, monitor: &mut dyn Monitor) -> Outcome<Progress> {
        self.search.prepare(model);
        self.search.ceiling = self.optimum.as_ref().and_then(Optimum::ceiling);
        self.search.failure_limit = self.restarts.map_or(u64::MAX, Restarts::failure_limit);
        let failures = model.failures;
        if self.witness.is_none() && self.learning != Some(true) {
            let head_start = HEAD_START + model.store.bytes() as u64;
            let head_start = if self.learner_mark.is_some() { TURN / 8 } else { head_start };
            if let Some(progress) = self.search_depth_first(model, head_start, monitor)? {
                return Ok(progress);
            }
        }
        self.run_long(model, failures, monitor)
    }

    #[cold]
    fn run_long(&mut self, model: &mut Model, earlier_failures: u64, monitor: &mut dyn Monitor) -> Outcome<Progress> {
        let (mut learner, mut draft) = (None, None);
        if self.learning != Some(false) {
            if self.search.rewind(model, monitor)? {
                return Ok(Progress::Paused);
            }
            if let Some(values) = self.witness.take_if(|_| self.optimum.is_some() || !self.search.is_lexicographic()) {
                if self.optimum.is_none() {
                    return self.search.go_to(model, &values, monitor).map(|()| Progress::Solved);
                }
                let cost = self.try_solution(model, &values, monitor)?.ok_or(Stop::Undecided)?;
                self.record(cost, values);
            }
            learner = Learner::kept(self, model);
            draft = if learner.is_none() { Draft::new(self, model, monitor) } else { None };
        }
        let outcome = self.take_turns(model, draft, &mut learner, earlier_failures, monitor);
        if let Some(learner) = learner.filter(|_| outcome != Err(Stop::Interrupted) && self.optimum.is_none()) {
            self.learner_mark = Some(learner.mark);
            model.learner = Some(learner);
        }
        outcome
    }

    fn take_turns(
        &mut self,
        model: &mut Model,
        mut draft: Option<Draft>,
        learner: &mut Option<Box<Learner>>,
        earlier_failures: u64,
        monitor: &mut dyn Monitor,
    ) -> Outcome<Progress> {
        let (earlier_conflicts, is_forced) = (model.learning.conflicts, self.learning == Some(true));
        let (mut work, mut making_due) = (0, 0);
        loop {
            if let Some(due) = draft.as_ref().filter(|_| work >= making_due) {
                let budget = if is_forced || self.witness.is_some() { u64::MAX } else { MAKING_BUDGET + work };
                match Learner::new(due, self, budget, model, monitor) {
                    Ok(made) => (*learner, draft) = (Some(made), None),
                    Err(Stop::OutOfBudget) => making_due = MAKING_DELAY * budget,
                    Err(Stop::TooLarge) => draft = None,
                    Err(stop) => return Err(stop),
                }
            }
            work += TURN;
            let mut depth_first_work = TURN;
            if let Some(active) = learner {
                depth_first_work = if is_forced { 0 } else { (TURN as f64 * self.depth_first_share(work)) as u64 };
                match self.learn(active, model, TURN - depth_first_work, monitor) {
                    Ok(values) => return self.search.go_to(model, &values, monitor).map(|()| Progress::Solved),
                    Err(Stop::OutOfBudget) => {}
                    Err(Stop::TooLarge) => *learner = None,
                    Err(stop) => return Err(stop),
                }
            }
            if depth_first_work > 0
                && let Some(progress) = self.search_depth_first(model, depth_first_work, monitor)?
            {
                return Ok(progress);
            }
            let conflicts = model.failures - earlier_failures + model.learning.conflicts - earlier_conflicts;
            monitor.report(self.optimum.as_ref(), conflicts);
        }
    }

    fn depth_first_share(&self, work: u64) -> f64 {
        let (least, most) = DEPTH_FIRST_SHARES;
        let promise = self.search.done / (self.search.done + PROMISING);
        let patience = 1.0 / (1.0 + (work as f64 / EVEN_WORK).sqrt());
        promise.max(patience).clamp(least, most)
    }

    /// `None` when the work is used up.
    #[inline]
    fn search_depth_first(
        &mut self,
        model: &mut Model,
        work: u64,
        monitor: &mut dyn Monitor,
    ) -> Outcome<Option<Progress>> {
        self.search.work_limit = model.store.work() + work;
        loop {
            let mut outcome = self.search.run(model, monitor);
            while outcome == Ok(Progress::Solved) && self.optimum.is_some() {
                outcome = self.improve(model).and_then(|()| self.search.run(model, monitor));
            }
            match (outcome, &mut self.restarts) {
                (Err(Stop::OutOfBudget), _) if model.failures < self.search.failure_limit => return Ok(None),
                (Err(Stop::OutOfBudget), Some(restarts)) if self.is_whole => {
                    restarts.latest = model.failures;
                    self.search.failure_limit = restarts.failure_limit();
                    if self.search.rewind(model, monitor)? {
                        return Ok(Some(Progress::Paused));
                    }
                }
                _ => return outcome.map(Some),
            }
        }
    }
}
