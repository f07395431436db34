//! The runs of a free search: which guides are on offer, and what each does at a restart, a decision and a solution.

use super::Solver;
use super::cores::Cores;
use super::plan::Guide;
use crate::bound::{Bound, View};
use crate::network::Outcome;

/// The basic weights of the guides, where activity has one. The author's strategy has more until there is a solution.
const PHASES_WEIGHTS: (f64, f64) = (0.15, 0.1);
const CORES_WEIGHT: f64 = 0.15;
const NEIGHBOURHOOD_WEIGHT: f64 = 0.1;

/// That of the relaxation without any strength, and what full strength adds. Most of that comes only near the end.
const RELAXATION_WEIGHTS: (f64, f64) = (0.04, 8.0);
const STRENGTH_EXPONENT: i32 = 6;

/// The relaxation looks for a solution within this part of the gap, where it prunes far more than in the whole.
const HOPED_GAP: f64 = 0.1;

/// Raising the bound of an objective that is no sum does little for the final proof.
const PROBE_WORTH: f64 = 0.05;

impl Solver {
    pub(super) fn restart(&mut self) {
        self.undo(self.assumptions.len());
        self.statistics.restarts += 1;
        self.leave_cores();
        let trail = &self.network.trail;
        let is_optimising = self.objective.is_some() && !self.solution.is_empty() && self.assumptions.is_empty();
        let strength = self.relaxation.as_ref().map(|relaxation| relaxation.strength(trail).powi(STRENGTH_EXPONENT));
        let guides = [
            strength.map(|strength| (Guide::Relaxation, RELAXATION_WEIGHTS.0 + RELAXATION_WEIGHTS.1 * strength)),
            Some((Guide::Activity, 1.0)),
            self.has_phases.then_some((Guide::Phases, if is_optimising { PHASES_WEIGHTS.1 } else { PHASES_WEIGHTS.0 })),
            (is_optimising && self.cores.is_some()).then_some((Guide::Cores, CORES_WEIGHT)),
            is_optimising.then_some((Guide::Neighbourhood, NEIGHBOURHOOD_WEIGHT)),
        ];
        let gap = self.objective.filter(|_| is_optimising).map(|view| (trail.max(view) - trail.min(view) + 1) as f64);
        let is_probe = self.plan.guide == Guide::Cores && self.cores.as_ref().is_some_and(Cores::is_single);
        let worth = if is_probe { PROBE_WORTH } else { 1.0 };
        self.plan.restart(trail.work, gap.unwrap_or(f64::INFINITY), worth, guides.into_iter().flatten());
        (self.relaxed_at, self.stride) = (None, 0);
        let wishes = match (self.plan.guide, &mut self.cores, &self.neighbourhoods) {
            (Guide::Cores, Some(cores), _) => cores.wishes(trail),
            (Guide::Neighbourhood, _, Some(neighbourhoods)) => neighbourhoods.wishes(&self.solution, &mut self.random),
            (Guide::Relaxation, ..) => {
                let hope = |(view, gap): (View, f64)| view.at_most(trail.min(view) + (gap * HOPED_GAP) as i64);
                self.objective.zip(gap).map(hope).into_iter().collect()
            }
            _ => Vec::new(),
        };
        self.network.trail.work += 4 * wishes.len() as u64;
        self.wishes.set(wishes);
    }

    fn leave_cores(&mut self) {
        if let (Guide::Cores, Some(cores), 0) = (self.plan.guide, &mut self.cores, self.network.trail.level()) {
            cores.note_doubt();
            cores.share(&mut self.network);
        }
    }

    /// Runs the relaxation, if it has its turn and has not seen this fixed point. Before any decision it runs to its end.
    pub(super) fn relax(&mut self) -> Option<Outcome> {
        let (trail, now) = (&mut self.network.trail, Some(self.network.propagations));
        let relaxation = self.relaxation.as_mut().filter(|_| self.plan.guide == Guide::Relaxation)?;
        let is_root = trail.level() == 0 || trail.level() == self.assumptions.len();
        let is_due = self.relaxed_at != now || (is_root && !relaxation.is_solved && self.plan.may_go_on(trail.work));
        if !is_due || (!is_root && trail.level() < self.assumptions.len()) {
            return None;
        }
        (self.relaxed_at, self.network.other_bytes) = (now, relaxation.bytes());
        Some(relaxation.propagate(trail, trail.level().saturating_sub(self.assumptions.len())))
    }

    /// What the guide wants next. It is false only if that makes a core.
    pub(super) fn guided_decision(&mut self) -> Option<Bound> {
        let wish = self.wishes.next(&mut self.network.trail, self.plan.guide == Guide::Cores);
        wish.or_else(|| match self.plan.guide {
            Guide::Phases => self.phases.decision(&mut self.network, &mut self.random),
            Guide::Relaxation => {
                let is_dive = self.objective.is_some() && self.solution.is_empty();
                self.relaxation.as_mut()?.advice(&mut self.network.trail, is_dive)
            }
            _ => None,
        })
    }

    pub(super) fn take_core(&mut self, wish: Bound) {
        let core = Cores::core_of(&mut self.network, wish);
        self.undo(0);
        let Some(cores) = &mut self.cores else { return };
        if cores.should_trim(&core) {
            self.wishes.set(core);
        } else if cores.absorb(&mut self.network, &core).is_ok() {
            self.wishes.set(cores.wishes(&self.network.trail));
            self.admit_variables();
        } else {
            self.cores = None;
            self.end_run();
        }
    }

    pub(super) fn end_run(&mut self) {
        self.wishes.set([]);
        self.plan.end_run();
    }

    /// Solutions that come quickly, one after the other, make the next step longer.
    pub(super) fn note_improvement(&mut self, cost: i64) {
        match (self.plan.guide, &mut self.cores, self.objective) {
            (Guide::Cores, Some(cores), _) => {
                cores.note_solution();
                self.end_run();
            }
            (Guide::Neighbourhood, ..) => {}
            (.., Some(objective)) => {
                self.stride = (2 * self.stride + 1).min((cost - self.network.trail.min(objective) + 1) / 2);
                self.wishes.set([objective.at_most(cost - self.stride)]);
            }
            _ => {}
        }
    }
}
