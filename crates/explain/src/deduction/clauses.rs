//! The clauses that a search has learned, each watched at two of its claims.

use super::{Deducer, Deduction, Ground, Lemma, Why};
use crate::Outcome;
use ponens_model::{Claim, Var};
use std::rc::Rc;

pub struct Clause {
    /// One for each variable. The first two are watched.
    pub claims: Vec<Claim>,
    /// Its number in the proof.
    pub statement: usize,
}

#[derive(Default)]
pub struct Clauses {
    all: Vec<Clause>,
    /// By variable.
    watchers: Vec<Vec<usize>>,
    /// How many events they have seen.
    seen: usize,
}

impl Clauses {
    pub fn undo(&mut self, time: usize) {
        self.seen = self.seen.min(time);
    }

    /// Stops watching the long clauses of the older half.
    pub fn thin_out(&mut self) {
        const SHORT: usize = 6;
        let Clauses { all, watchers, .. } = self;
        let is_kept = |&clause: &usize| clause >= all.len() / 2 || all[clause].claims.len() <= SHORT;
        watchers.iter_mut().for_each(|clauses| clauses.retain(is_kept));
    }
}

impl Deducer<'_, '_> {
    /// Adds a clause whose first claim is allowed, and whose others are not. The second was the last to become so.
    pub(super) fn learn(&mut self, clause: Clause) {
        let Clauses { all, watchers, .. } = &mut self.clauses;
        watchers.resize(self.domains.len(), Vec::new());
        if let [first, second, ..] = &clause.claims[..] {
            [first, second].into_iter().for_each(|claim| watchers[claim.var.index()].push(all.len()));
        }
        let (claim, number) = (clause.claims[0].clone(), all.len());
        all.push(clause);
        self.narrow(claim, Why::Clause(number));
    }

    /// That a clause's claim on a variable holds, as its others do not; or that none does.
    pub(super) fn by_clause(&self, number: usize, subject: Option<Var>) -> Lemma {
        let Clause { claims, statement } = &self.clauses.all[number];
        let conclusion = claims.iter().find(|claim| Some(claim.var) == subject).cloned();
        let premises = claims.iter().filter(|claim| Some(claim.var) != subject).map(Claim::denial).collect();
        Rc::new(Deduction { premises, conclusion, ground: Ground::Proved(*statement) })
    }

    pub(super) fn propagate_clauses(&mut self) -> Outcome<Option<Lemma>> {
        while !self.clauses.watchers.is_empty() && self.clauses.seen < self.time() {
            let var = self.events[self.clauses.seen].claim.var;
            self.clauses.seen += 1;
            let (mut watching, mut conflict) = (std::mem::take(&mut self.clauses.watchers[var.index()]), None);
            let work = watching.len() / 2;
            watching.retain(|&number| conflict.is_some() || self.stays_watching(number, var, &mut conflict));
            self.clauses.watchers[var.index()] = watching;
            self.patience.spend(work)?;
            if conflict.is_some() {
                return Ok(conflict);
            }
        }
        Ok(None)
    }

    fn stays_watching(&mut self, number: usize, var: Var, conflict: &mut Option<Lemma>) -> bool {
        let (claims, domains) = (&mut self.clauses.all[number].claims, &self.domains);
        let is_allowed = |claim: &Claim| domains[claim.var.index()].meets(&claim.set);
        let own = usize::from(claims[1].var == var);
        if is_allowed(&claims[own]) || domains[claims[1 - own].var.index()].is_within(&claims[1 - own].set) {
            return true;
        }
        if let Some(other) = (2..claims.len()).find(|&other| is_allowed(&claims[other])) {
            claims.swap(own, other);
            self.clauses.watchers[claims[own].var.index()].push(number);
            return false;
        }
        let last = claims[1 - own].clone();
        if is_allowed(&last) {
            self.narrow(last, Why::Clause(number))
        } else {
            *conflict = Some(self.by_clause(number, None))
        }
        true
    }
}
