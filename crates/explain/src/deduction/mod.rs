//! Reasoning from the constraints as they are. Every fact is a claim, and each can be traced to what it rests on.
//!
//! The solver that learns is much faster, but it rewrites a problem into variables and clauses of its own. Here each
//! inference is about one of the author's constraints, so it can be worded, and checked against that constraint.

mod argue;
mod clauses;
mod folding;
mod learn;
mod linear;
mod moves;
mod program;
mod remainders;
mod rules;
mod sharpen;
mod tally;
#[cfg(test)]
mod tests;
mod theory;
mod trace;
mod writer;

pub use argue::Arguer;
pub use learn::{Searched, any_value, search};
pub use moves::{moves, vocabulary};
pub use sharpen::sharpened;
pub use theory::Theory;
pub use trace::{Deduction, Ground, Lemma};
pub use writer::Writer;

use crate::{Outcome, Patience};
use clauses::Clauses;
use ponens_model::{Claim, Set, Var};
use ponens_proof::v2::Witness;
use std::collections::VecDeque;

/// Bounds may creep towards each other without end. One propagation stops after so many events for each rule.
const EVENTS_PER_RULE: usize = 50;
const LEAST_EVENTS: usize = 2000;

/// Bounds may also grow without end. One with more bits than this is not kept.
const MAX_BOUND_BITS: usize = 1 << 12;

#[derive(Clone)]
enum Why {
    Supposed,
    Rule(usize, Witness),
    Lemma(Lemma),
    Clause(usize),
}

/// A variable has lost values.
struct Event {
    claim: Claim,
    before: Set,
    why: Why,
}

/// The rules that are to be looked at. Those of one clue run together, so that their events make one step.
struct Agenda {
    clues: VecDeque<usize>,
    by_clue: Vec<VecDeque<usize>>,
    is_listed: Vec<bool>,
}

impl Agenda {
    fn add(&mut self, theory: &Theory, rule: usize) {
        if !std::mem::replace(&mut self.is_listed[rule], true) {
            let clue = theory.rules[rule].clues[0];
            if self.by_clue[clue].is_empty() && self.clues.front() != Some(&clue) {
                self.clues.push_back(clue);
            }
            self.by_clue[clue].push_back(rule);
        }
    }

    fn next(&mut self) -> Option<usize> {
        loop {
            if let Some(rule) = self.by_clue[*self.clues.front()?].pop_front() {
                self.is_listed[rule] = false;
                return Some(rule);
            }
            self.clues.pop_front();
        }
    }
}

pub struct Deducer<'a, 'b> {
    pub theory: &'a Theory,
    pub patience: &'a Patience<'b>,
    pub domains: Vec<Set>,
    /// The rules in use.
    pub rules: Vec<usize>,
    is_in_use: Vec<bool>,
    events: Vec<Event>,
    /// By variable.
    events_of: Vec<Vec<usize>>,
    agenda: Agenda,
    clauses: Clauses,
    /// Reasons are cut down to what is needed, which takes time and reads better.
    pub is_careful: bool,
}

impl<'a, 'b> Deducer<'a, 'b> {
    pub fn new(theory: &'a Theory, patience: &'a Patience<'b>) -> Self {
        let (variables, rules) = (theory.problem.domains.len(), theory.rules.len());
        Deducer {
            theory,
            patience,
            domains: theory.problem.domains.clone(),
            rules: Vec::new(),
            is_in_use: vec![false; rules],
            events: Vec::new(),
            events_of: vec![Vec::new(); variables],
            agenda: Agenda {
                clues: VecDeque::new(),
                by_clue: vec![VecDeque::new(); theory.clue_count],
                is_listed: vec![false; rules],
            },
            clauses: Clauses::default(),
            is_careful: true,
        }
    }

    /// One that uses the rules of these clues.
    pub fn with_clues(theory: &'a Theory, clues: &[usize], patience: &'a Patience<'b>) -> Self {
        let mut deducer = Deducer::new(theory, patience);
        deducer.use_rules(theory.rules_for(clues));
        deducer
    }

    /// From now on it uses just these, and first looks at each. Those on one variable come first.
    pub fn use_rules(&mut self, rules: Vec<usize>) {
        while self.agenda.next().is_some() {}
        self.rules.iter().for_each(|&rule| self.is_in_use[rule] = false);
        self.rules = rules;
        let is_simple = |rule: &&usize| self.theory.rules[**rule].scope.len() <= 1;
        for &rule in self.rules.iter().filter(is_simple).chain(&self.rules) {
            self.is_in_use[rule] = true;
            self.agenda.add(self.theory, rule);
        }
    }

    pub fn domain(&self, var: Var) -> &Set {
        &self.domains[var.index()]
    }

    pub fn is_known(&self, claim: &Claim) -> bool {
        self.domain(claim.var).is_within(&claim.set)
    }

    pub fn allows(&self, claim: &Claim) -> bool {
        self.domain(claim.var).meets(&claim.set)
    }

    /// Whether propagation has stopped short, at a variable that has been narrowed again and again.
    pub fn is_creeping(&self) -> bool {
        const MANY_EVENTS: usize = 12;
        let has_more = self.agenda.clues.iter().any(|&clue| !self.agenda.by_clue[clue].is_empty());
        has_more && self.events.last().is_some_and(|last| self.events_of[last.claim.var.index()].len() >= MANY_EVENTS)
    }

    /// The number of events so far.
    pub fn time(&self) -> usize {
        self.events.len()
    }

    /// The variables of the rules in use.
    pub fn variables(&self) -> Vec<Var> {
        let mut variables: Vec<Var> =
            self.rules.iter().flat_map(|&rule| &self.theory.rules[rule].scope).copied().collect();
        variables.sort_unstable();
        variables.dedup();
        variables
    }

    /// The claim is allowed.
    fn narrow(&mut self, claim: Claim, why: Why) {
        if self.is_known(&claim) {
            return;
        }
        let index = claim.var.index();
        let after = self.domains[index].intersection(&claim.set);
        let before = std::mem::replace(&mut self.domains[index], after);
        self.events_of[index].push(self.events.len());
        self.events.push(Event { claim, before, why });
        for &rule in self.theory.rules_of[index].iter().filter(|&&rule| self.is_in_use[rule]) {
            self.agenda.add(self.theory, rule);
        }
    }

    /// The claim is allowed.
    pub fn suppose(&mut self, claim: Claim) {
        self.narrow(claim, Why::Supposed);
    }

    /// The lemma's premises are known, and it has a conclusion that is allowed.
    pub fn apply(&mut self, lemma: Lemma) {
        self.narrow(lemma.conclusion.clone().expect("it has a conclusion"), Why::Lemma(lemma));
    }

    /// Goes back to a time at which nothing more followed.
    pub fn undo(&mut self, time: usize) {
        for Event { claim, before, .. } in self.events.drain(time..).rev() {
            self.domains[claim.var.index()] = before;
            self.events_of[claim.var.index()].pop();
        }
        self.clauses.undo(time);
        while self.agenda.next().is_some() {}
    }

    /// Draws what follows from single rules, and gives the contradiction if it finds one.
    pub fn propagate(&mut self) -> Outcome<Option<Lemma>> {
        self.propagate_for(LEAST_EVENTS + EVENTS_PER_RULE * self.rules.len())
    }

    /// The same, for about so many events. A later call goes on from there.
    pub fn propagate_for(&mut self, events: usize) -> Outcome<Option<Lemma>> {
        let (end, mut findings) = (self.time() + events, Vec::new());
        while self.time() < end {
            if let Some(conflict) = self.propagate_clauses()? {
                return Ok(Some(conflict));
            }
            let Some(rule) = self.agenda.next() else { break };
            let work = rules::narrow(&self.theory.problem.constraints[rule], &self.domains, &mut findings);
            self.patience.spend(work)?;
            for (claim, witness) in findings.drain(..) {
                let Some(mut claim) = claim.filter(|claim| self.allows(claim)) else {
                    return Ok(Some(self.breach(rule, witness)));
                };
                if self.theory.rules[rule].has_repeats {
                    claim.set = claim.set.union(&self.domain(claim.var).complement());
                }
                let ends = [claim.set.low(), claim.set.high()];
                if ends.into_iter().all(|end| !end.is_finite() || end.bits() <= MAX_BOUND_BITS) {
                    self.narrow(claim, Why::Rule(rule, witness));
                }
            }
        }
        Ok(None)
    }
}
