//! The search for a short argument: what single rules give, then a sum of rows, then cases.

use super::learn::first_part;
use super::{Deducer, Deduction, Lemma, Searched, Theory, Writer, search};
use crate::{Outcome, Patience, Stop};
use ponens_model::{Claim, Constraint, Origin, Set, Var, WordedProblem};

/// An argument of so few lines is not worth improving.
const BRIEF: usize = 6;

/// Each value of a variable is a case if it has so few. Otherwise its halves are.
const FEW_VALUES: usize = 10;

/// For one sum of rows, and for all the cases of one argument.
const LINEAR_WORK: u64 = 8_000_000;
const CASES_WORK: u64 = 6_000_000;

/// After so many events of one propagation, it looks whether bounds creep.
const EVENTS_BEFORE_SUM: usize = 100;

/// How deeply cases may nest.
const MAX_DEPTH: usize = 6;

/// Refutations may take so many times the lines that are allowed, as many turn out not to be needed.
const UNTRIMMED_SHARE: usize = 3;

/// Where many claims are refuted at once, one more of the best is taken for so many, as trying them all is costly.
const TRIALS_PER_TAKEN: usize = 20;

pub struct Arguer<'a, 'b> {
    pub deducer: Deducer<'a, 'b>,
    /// The variables that a case may be about, as they can be spoken of.
    subjects: Vec<Var>,
    /// The most lines of an argument by cases.
    pub room: usize,
}

impl<'a, 'b> Arguer<'a, 'b> {
    pub fn new(
        worded: &WordedProblem,
        theory: &'a Theory,
        clues: &[usize],
        patience: &'a Patience<'b>,
        room: usize,
    ) -> Self {
        let deducer = Deducer::with_clues(theory, clues, patience);
        let is_membership = |var: Var| {
            let mut rules = theory.rules_of[var.index()].iter().map(|&rule| &theory.problem.constraints[rule]);
            rules.any(|rule| matches!(rule, Constraint::Member { control: Some(truth), .. } if truth.var == var))
        };
        let is_subject = |&var: &Var| match worded.origins.get(var.index()) {
            Some(Origin::Unknown) | None => true,
            Some(Origin::Truth) => !is_membership(var),
            Some(_) => false,
        };
        Arguer { subjects: deducer.variables().into_iter().filter(is_subject).collect(), deducer, room }
    }

    fn size(&self, deductions: &[Lemma]) -> usize {
        Deduction::size(deductions, self.deducer.theory)
    }

    /// The shortest deductions that it finds to a goal, or without one to a contradiction. With `by_cases` it also
    /// tries those. It starts afresh, and nothing is left supposed.
    pub fn argue(&mut self, goal: Option<&Claim>, by_cases: bool) -> Outcome<Option<Vec<Lemma>>> {
        let rules = self.deducer.rules.clone();
        self.deducer.undo(0);
        self.deducer.use_rules(rules.clone());
        let mut found = self.reach(goal, Arguer::plain_conflict)?;
        if found.as_ref().is_none_or(|found| self.size(found) > BRIEF) {
            // A long chain of bounds is often one sum, of rows that rest on nothing but the simplest clues.
            self.deducer.undo(0);
            let theory = self.deducer.theory;
            self.deducer.use_rules(rules.iter().copied().filter(|&rule| theory.rules[rule].scope.len() <= 1).collect());
            let summed = self.reach(goal, |arguer| {
                if let Some(conflict) = arguer.deducer.propagate()? {
                    return Ok(Some(conflict));
                }
                arguer.deducer.use_rules(rules.clone());
                arguer.summed_conflict(true)
            });
            self.deducer.undo(0);
            self.deducer.use_rules(rules);
            found = [found, summed?].into_iter().flatten().min_by_key(|deductions| self.size(deductions));
        }
        if found.is_none() && by_cases {
            found = self
                .deducer
                .patience
                .for_work(CASES_WORK, || self.reach(goal, |arguer| arguer.by_cases(MAX_DEPTH)))?
                .flatten();
            found = found.filter(|deductions| self.size(deductions) <= self.room);
        }
        Ok(found)
    }

    /// Deductions to a goal: forwards if that suffices, and else from its denial to a conflict.
    fn reach(
        &mut self,
        goal: Option<&Claim>,
        find: impl FnOnce(&mut Self) -> Outcome<Option<Lemma>>,
    ) -> Outcome<Option<Vec<Lemma>>> {
        let Some(goal) = goal else { return Ok(find(self)?.map(|conflict| self.deducer.trace_conflict(conflict))) };
        if let Some(conflict) = self.deducer.propagate()? {
            return Ok(Some(self.deducer.trace_conflict(conflict)));
        }
        if self.deducer.is_known(goal) {
            return Ok(Some(self.deducer.trace(0, std::slice::from_ref(goal)).0));
        } else if !self.deducer.allows(goal) {
            return Ok(None);
        }
        let Some(refutation) = self.refute(&goal.denial(), find)? else { return Ok(None) };
        let (mut deductions, _) = self.deducer.trace(0, &refutation.premises);
        deductions.push(refutation);
        Ok(Some(deductions))
    }

    /// The claim is open.
    pub fn refute(
        &mut self,
        claim: &Claim,
        find: impl FnOnce(&mut Self) -> Outcome<Option<Lemma>>,
    ) -> Outcome<Option<Lemma>> {
        let start = self.deducer.time();
        self.deducer.suppose(claim.clone());
        let refutation =
            find(self).map(|conflict| conflict.map(|conflict| self.deducer.refutation(start, claim, conflict)));
        self.deducer.undo(start);
        refutation
    }

    fn summed_conflict(&mut self, with_tables: bool) -> Outcome<Option<Lemma>> {
        let deducer = &self.deducer;
        let attempts: [&dyn Fn() -> Outcome<Option<Lemma>>; 3] =
            [&|| deducer.linear_conflict(false), &|| deducer.remainder_conflict(), &|| deducer.linear_conflict(true)];
        for attempt in &attempts[..if with_tables { 3 } else { 2 }] {
            if let Some(conflict) = deducer.patience.for_work(LINEAR_WORK, attempt)?.flatten() {
                return Ok(Some(conflict));
            }
        }
        Ok(None)
    }

    /// A contradiction by single rules. Bounds that creep towards each other are a cycle, which one sum refutes.
    fn direct_conflict(&mut self) -> Outcome<Option<Lemma>> {
        let mut conflict = self.deducer.propagate_for(EVENTS_BEFORE_SUM)?;
        if conflict.is_none() && self.deducer.is_creeping() {
            conflict = self.summed_conflict(false)?;
        }
        conflict.map_or_else(|| self.deducer.propagate(), |conflict| Ok(Some(conflict)))
    }

    /// A contradiction without any case.
    pub fn plain_conflict(&mut self) -> Outcome<Option<Lemma>> {
        self.direct_conflict()?.map_or_else(|| self.summed_conflict(false), |conflict| Ok(Some(conflict)))
    }

    /// A contradiction with cases that nest so deep at most. What they rule out stays so.
    pub fn by_cases(&mut self, depth: usize) -> Outcome<Option<Lemma>> {
        let (mut lines, mut is_sum_due) = (0, true);
        while lines <= UNTRIMMED_SHARE * self.room {
            let conflict = if is_sum_due { self.plain_conflict()? } else { self.direct_conflict()? };
            if conflict.is_some() {
                return Ok(conflict);
            }
            let Trials { refuted, widest } = self.try_each(self.cases())?;
            let lemma = match (refuted.into_iter().next(), widest) {
                (Some(lemma), _) => lemma,
                (None, _) if !is_sum_due => {
                    is_sum_due = true;
                    continue;
                }
                (None, Some(case)) if depth > 0 => match self.refute(&case, |arguer| arguer.by_cases(depth - 1))? {
                    Some(lemma) => lemma,
                    None => break,
                },
                (None, _) => break,
            };
            (lines, is_sum_due) = (lines + self.size(std::slice::from_ref(&lemma)), false);
            self.deducer.apply(lemma);
        }
        Ok(None)
    }

    /// Makes known some claims that hold in every solution, of which there is one. The easiest come first.
    pub fn establish(&mut self, goals: &[Claim], writer: &mut Writer<'a, 'b>) -> Outcome {
        loop {
            self.deducer.propagate()?;
            let wrong_cases = |goal: &Claim| {
                let wrong = self.deducer.domain(goal.var).without(&goal.set);
                let is_few = wrong.size().count() <= FEW_VALUES;
                let ranges = wrong.ranges().iter().map(|(low, high)| Set::range(low.clone(), high.clone()));
                let sets: Vec<Set> = if is_few { wrong.values().map(Set::only).collect() } else { ranges.collect() };
                sets.into_iter().map(|set| Claim::new(goal.var, set)).collect::<Vec<_>>()
            };
            let Trials { mut refuted, widest } = self.try_each(goals.iter().flat_map(wrong_cases).collect())?;
            refuted.truncate(1 + refuted.len() / TRIALS_PER_TAKEN);
            match widest {
                Some(case) if refuted.is_empty() => refuted.push(self.refute_somehow(&case, writer)?),
                None if refuted.is_empty() => return Ok(()),
                _ => {}
            }
            refuted.into_iter().for_each(|lemma| self.deducer.apply(lemma));
        }
    }

    /// The claim is in no solution.
    fn refute_somehow(&mut self, claim: &Claim, writer: &mut Writer<'a, 'b>) -> Outcome<Lemma> {
        let by_cases =
            self.deducer.patience.for_work(CASES_WORK, || self.refute(claim, |arguer| arguer.by_cases(MAX_DEPTH)))?;
        if let Some(lemma) = by_cases.flatten().filter(|lemma| self.size(std::slice::from_ref(lemma)) <= self.room) {
            return Ok(lemma);
        }
        let Searched::Refuted(statement) = search(&mut self.deducer, writer, Some(claim.clone()))? else {
            return Err(Stop::Refused("the two solvers disagree, by a fault of Ponens".into()));
        };
        Ok(Deduction::proved(Some(claim.denial()), statement))
    }

    fn cases(&self) -> Vec<Claim> {
        self.subjects.iter().flat_map(|&var| cases_among(var, self.deducer.domain(var))).collect()
    }

    /// Follows each of some open claims by single rules.
    pub fn try_each(&mut self, claims: Vec<Claim>) -> Outcome<Trials> {
        let (mut refuted, mut reaches) = (Vec::new(), Vec::new());
        for claim in claims {
            let (start, mut reach) = (self.deducer.time(), 0);
            let lemma = self.refute(&claim, |arguer| {
                let conflict = arguer.direct_conflict();
                reach = arguer.deducer.time() - start;
                conflict
            })?;
            match lemma {
                Some(lemma) => refuted.push((self.cost_of(&lemma)?, lemma)),
                None => reaches.push((reach, claim)),
            }
        }
        refuted.sort_by(|a, b| a.0.total_cmp(&b.0));
        // The variable whose cases all lead far, and of those the one that leads furthest.
        let narrowest =
            |cases: &&[(usize, Claim)]| cases.iter().map(|case| case.0).min().map(|least| (1000 * least) / cases.len());
        let best = reaches.chunk_by(|a, b| a.1.var == b.1.var).max_by_key(narrowest);
        let widest = best.and_then(|cases| cases.iter().max_by_key(|case| case.0)).map(|case| case.1.clone());
        Ok(Trials { refuted: refuted.into_iter().map(|(_, lemma)| lemma).collect(), widest })
    }

    /// Its lines, against how much follows from it.
    fn cost_of(&mut self, lemma: &Lemma) -> Outcome<f64> {
        let start = self.deducer.time();
        self.deducer.apply(lemma.clone());
        let conflict = self.deducer.propagate();
        let gain = self.deducer.time() - start;
        self.deducer.undo(start);
        let gain = if conflict?.is_some() { self.deducer.domains.len().pow(2) } else { gain };
        Ok(self.size(std::slice::from_ref(lemma)) as f64 / (gain as f64).sqrt())
    }
}

pub struct Trials {
    /// The best first.
    pub refuted: Vec<Lemma>,
    /// Of the others, the best to go into.
    pub widest: Option<Claim>,
}

/// Claims of which just one holds, where a variable has these values.
fn cases_among(var: Var, domain: &Set) -> Vec<Claim> {
    match domain.size().count() {
        1 | usize::MAX => Vec::new(),
        ..=FEW_VALUES => domain.values().map(|value| Claim::is(var, value)).collect(),
        _ => {
            let lower = Claim::new(var, first_part(domain));
            vec![lower.denial(), lower]
        }
    }
}
