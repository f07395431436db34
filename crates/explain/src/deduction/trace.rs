//! From events back to the deductions that they rest on. Each concludes only as much as was needed of it.

use super::{Deducer, Theory, Why, rules};
use ponens_model::{Claim, Constraint, Set, Var};
use ponens_proof::v2::{Combination, Multiple, Witness, is_broken};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// A reason with more claims than this is not cut down one by one.
const MAX_PRUNED_REASON: usize = 32;

pub type Lemma = Rc<Deduction>;

#[derive(Debug)]
pub struct Deduction {
    /// At most one for each variable.
    pub premises: Vec<Claim>,
    /// Nothing, for a contradiction.
    pub conclusion: Option<Claim>,
    pub ground: Ground,
}

#[derive(Debug)]
pub enum Ground {
    Rule(usize, Witness),
    Combination(Combination),
    /// These lead from the denial of the conclusion to a contradiction.
    Refutation(Vec<Lemma>),
    /// A search has written the statement with this number.
    Proved(usize),
}

impl Deduction {
    /// What a search has shown, by the statement with this number.
    pub fn proved(conclusion: Option<Claim>, statement: usize) -> Lemma {
        Rc::new(Deduction { premises: Vec::new(), conclusion, ground: Ground::Proved(statement) })
    }

    /// Roughly the lines that some deductions take. Those of one clue in a row share a line.
    pub fn size(all: &[Lemma], theory: &Theory) -> usize {
        let clue_of = |lemma: &Lemma| {
            if let Ground::Rule(rule, _) = lemma.ground { Some(theory.rules[rule].clues[0]) } else { None }
        };
        let lines = |run: &[Lemma]| match &run[0].ground {
            Ground::Rule(..) | Ground::Proved(_) => 1,
            Ground::Combination(combination) => combination_lines(combination, theory),
            Ground::Refutation(parts) => {
                Some(Deduction::size(parts, theory)).filter(|&size| size > 1).map_or(1, |size| size + 1)
            }
        };
        all.chunk_by(|a, b| clue_of(a).is_some() && clue_of(a) == clue_of(b)).map(lines).sum()
    }

    /// Adds the clues that it rests on. It has none that a search has proved.
    pub fn add_clues(&self, theory: &Theory, clues: &mut BTreeSet<usize>) {
        match &self.ground {
            Ground::Rule(rule, _) => clues.extend(&theory.rules[*rule].clues),
            Ground::Combination(sum) => {
                clues.extend(sum.rows.iter().flat_map(|row| &theory.rules[row.constraint].clues))
            }
            Ground::Refutation(parts) => parts.iter().for_each(|part| part.add_clues(theory, clues)),
            Ground::Proved(_) => unreachable!("a search does not tell which clues it used"),
        }
    }
}

/// A count takes a line for each side. A sum of differences is a chain, and takes one for each link.
fn combination_lines(combination: &Combination, theory: &Theory) -> usize {
    const LINES_PER_COUNT: usize = 3;
    let is_link = |row: &&Multiple| matches!(&theory.problem.constraints[row.constraint], Constraint::Linear { sum, .. } if sum.terms.len() == 2);
    LINES_PER_COUNT.max(1 + combination.rows.iter().filter(is_link).count())
}

/// One claim for each variable, which says what all of these do.
pub fn conjoined(mut claims: Vec<Claim>) -> Vec<Claim> {
    claims.sort_by_key(|claim| claim.var);
    claims.dedup_by(|later, earlier| {
        let is_same = later.var == earlier.var;
        if is_same {
            earlier.set = earlier.set.intersection(&later.set);
        }
        is_same
    });
    claims
}

/// The declared domains, with some claims taken as true.
pub struct Given<'a> {
    theory: &'a Theory,
    narrowed: Vec<Claim>,
}

impl<'a> Given<'a> {
    pub fn new(theory: &'a Theory, claims: impl IntoIterator<Item = Claim>) -> Given<'a> {
        let within = |claim: Claim| Claim::new(claim.var, claim.set.intersection(theory.declared(claim.var)));
        Given { theory, narrowed: conjoined(claims.into_iter().map(within).collect()) }
    }

    /// What a deduction shows to be impossible.
    pub fn refuted_by(theory: &'a Theory, deduction: &Deduction) -> Given<'a> {
        Given::new(theory, deduction.premises.iter().cloned().chain(deduction.conclusion.iter().map(Claim::denial)))
    }

    pub fn domain(&self, var: Var) -> &Set {
        self.narrowed
            .binary_search_by_key(&var, |claim| claim.var)
            .map_or(self.theory.declared(var), |at| &self.narrowed[at].set)
    }
}

/// By event: the values whose removal is needed of it.
pub type Needs = BTreeMap<usize, Set>;

impl Deducer<'_, '_> {
    fn domain_at(&self, var: Var, time: usize) -> &Set {
        let events = &self.events_of[var.index()];
        events
            .get(events.partition_point(|&event| event < time))
            .map_or(self.domain(var), |&event| &self.events[event].before)
    }

    /// Adds the events that first made a claim known.
    pub(super) fn need(&self, claim: &Claim, needs: &mut Needs) {
        let (mut lacking, mut events) =
            (self.theory.declared(claim.var).without(&claim.set), &self.events_of[claim.var.index()][..]);
        while !lacking.is_empty() {
            let count = events.partition_point(|&event| self.events[event].before.meets(&lacking));
            let (&event, earlier) = events[..count].split_last().expect("the claim is known");
            let (kept, needed) = (&self.events[event].claim.set, needs.entry(event).or_default());
            *needed = needed.union(&lacking.without(kept));
            (lacking, events) = (lacking.intersection(kept), earlier);
        }
    }

    /// That a rule cannot hold now.
    pub(super) fn breach(&self, rule: usize, witness: Witness) -> Lemma {
        self.by_rule(rule, witness, self.time(), None)
    }

    /// That a rule could not hold at some time, if a variable were among the removed values.
    fn by_rule(&self, rule: usize, witness: Witness, time: usize, removed: Option<Claim>) -> Lemma {
        let (theory, constraint) = (self.theory, &self.theory.problem.constraints[rule]);
        let domain = |var: Var| {
            removed
                .as_ref()
                .filter(|claim| claim.var == var)
                .map_or_else(|| self.domain_at(var, time), |claim| &claim.set)
        };
        let is_news = |claim: &Claim| {
            removed.as_ref().is_none_or(|removed| removed.var != claim.var)
                && !theory.declared(claim.var).is_within(&claim.set)
        };
        let case = rules::Case {
            domain: &domain,
            declared: &theory.problem.domains,
            subject: removed.as_ref().map(|it| it.var),
        };
        let whole = || theory.rules[rule].scope.iter().map(|&var| Claim::new(var, domain(var).clone())).collect();
        let tight = rules::reason(constraint, &witness, &case).filter(|_| !theory.rules[rule].has_repeats);
        let is_loose = tight.is_none() || matches!(constraint, Constraint::Element { .. });
        let mut premises: Vec<Claim> = conjoined(tight.unwrap_or_else(whole));
        premises.retain(is_news);
        if self.is_careful && is_loose && premises.len() <= MAX_PRUNED_REASON {
            for at in (0..premises.len()).rev() {
                let doubtful = premises.remove(at);
                let given = Given::new(theory, premises.iter().chain(&removed).cloned());
                if !is_broken(constraint, &witness, &|var| given.domain(var)) {
                    premises.insert(at, doubtful);
                }
            }
        }
        Rc::new(Deduction {
            premises,
            conclusion: removed.as_ref().map(Claim::denial),
            ground: Ground::Rule(rule, witness),
        })
    }

    /// Why an event removed these values. `None` if it was supposed.
    pub(super) fn deduction_of(&self, time: usize, needed: Set) -> Option<Lemma> {
        let event = &self.events[time];
        Some(match &event.why {
            Why::Supposed => return None,
            Why::Lemma(lemma) => lemma.clone(),
            Why::Clause(clause) => self.by_clause(*clause, Some(event.claim.var)),
            Why::Rule(rule, witness) => {
                // "It is even" says more than "it is not 3", and in fewer words.
                let is_whole =
                    self.is_careful && rules::is_by_remainder(&self.theory.problem.constraints[*rule], &event.claim);
                let removed =
                    if is_whole { self.theory.declared(event.claim.var).without(&event.claim.set) } else { needed };
                self.by_rule(*rule, witness.clone(), time, Some(Claim::new(event.claim.var, removed)))
            }
        })
    }

    /// The deductions from `start` on that lead to some known claims, and the earlier claims that they rest on.
    pub fn trace(&self, start: usize, goals: &[Claim]) -> (Vec<Lemma>, Vec<Claim>) {
        let (mut needs, mut deductions) = (Needs::new(), Vec::new());
        goals.iter().for_each(|goal| self.need(goal, &mut needs));
        while let Some(latest) = needs.last_entry().filter(|latest| *latest.key() >= start) {
            let (time, needed) = latest.remove_entry();
            if let Some(deduction) = self.deduction_of(time, needed) {
                deduction.premises.iter().for_each(|premise| self.need(premise, &mut needs));
                deductions.push(deduction);
            }
        }
        deductions.reverse();
        (deductions, self.claims_for(needs))
    }

    pub(super) fn claims_for(&self, needs: Needs) -> Vec<Claim> {
        conjoined(
            needs.into_iter().map(|(time, needed)| Claim::new(self.events[time].claim.var, needed).denial()).collect(),
        )
    }

    /// All that leads to a contradiction, and that itself.
    pub fn trace_conflict(&self, conflict: Lemma) -> Vec<Lemma> {
        let (mut deductions, _) = self.trace(0, &conflict.premises);
        deductions.push(conflict);
        deductions
    }

    /// That what was supposed at `start` is false, as it has led to a contradiction.
    pub fn refutation(&self, start: usize, supposed: &Claim, conflict: Lemma) -> Lemma {
        let (mut parts, premises) = self.trace(start, &conflict.premises);
        parts.push(conflict);
        Rc::new(Deduction { premises, conclusion: Some(supposed.denial()), ground: Ground::Refutation(parts) })
    }
}
