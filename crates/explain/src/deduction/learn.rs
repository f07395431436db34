//! A search that writes a proof, for what has no short argument. It learns a clause from each conflict, by resolution up
//! to the first unique implication point, and each such clause is a statement.

use super::clauses::{Clause, Clauses};
use super::trace::{Needs, conjoined};
use super::writer::Facts;
use super::{Deducer, Lemma, Writer};
use crate::{Outcome, Stop};
use ponens_model::{Claim, Set, Value, Var};
use ponens_proof::v2::{Witness, is_broken};
use std::collections::BinaryHeap;

const CONFLICTS_PER_RESTART: usize = 100;
const RESTARTS_PER_THINNING: usize = 30;

/// Each conflict counts so much more than the one before, and all activity is scaled down at the limit.
const ACTIVITY_GROWTH: f64 = 1.05;
const MAX_ACTIVITY: f64 = 1e100;

/// A linear argument is tried less often, by one turn for so many failures to each success.
const FAILURES_PER_PAUSE: usize = 3;
const LINEAR_WORK: u64 = 100_000;

/// A variable with so few values is decided by one of them, and any other by halves.
const FEW_VALUES: usize = 8;

/// A longer proof is given up.
const MAX_STATEMENTS: usize = 500_000;

pub enum Searched {
    /// The statement that the supposition is false, or that there is no solution.
    Refuted(usize),
    /// A value for each variable of the rules in use.
    Solution(Vec<Value>),
}

struct Search<'s, 'a, 'b> {
    deducer: &'s mut Deducer<'a, 'b>,
    writer: &'s mut Writer<'a, 'b>,
    facts: Facts,
    /// The time of each decision.
    decisions: Vec<usize>,
    /// By variable: its activity, the claim on it that a conflict needed last, and whether it is in the queue.
    activity: Vec<f64>,
    latest_claims: Vec<Option<Set>>,
    is_queued: Vec<bool>,
    /// The bits of a positive float sort as it does. An entry with an old activity is passed over.
    queue: BinaryHeap<(u64, Var)>,
    increment: f64,
    linear_failures: usize,
    linear_successes: usize,
    linear_pause: usize,
}

/// Decides whether the rules in use allow a supposition, which the domains do. Nothing else is supposed so far.
pub fn search<'a, 'b>(
    deducer: &mut Deducer<'a, 'b>,
    writer: &mut Writer<'a, 'b>,
    supposition: Option<Claim>,
) -> Outcome<Searched> {
    let (start, count, was_careful) =
        (deducer.time(), deducer.domains.len(), std::mem::replace(&mut deducer.is_careful, false));
    if let Some(claim) = &supposition {
        deducer.suppose(claim.clone());
    }
    // Orders and other truths come first, as they say more than a bound does.
    let first_activity = |domain: &Set| if domain.size().count() == 2 { 2.0 } else { 1.0 };
    let mut search = Search {
        activity: deducer.domains.iter().map(first_activity).collect(),
        deducer,
        writer,
        facts: Facts::supposing(supposition),
        decisions: Vec::new(),
        latest_claims: vec![None; count],
        is_queued: vec![false; count],
        queue: BinaryHeap::new(),
        increment: 1.0,
        linear_failures: 0,
        linear_successes: 0,
        linear_pause: 0,
    };
    search.deducer.variables().into_iter().for_each(|var| search.enqueue(var));
    let outcome = search.run();
    deducer.undo(start);
    (deducer.clauses, deducer.is_careful) = (Clauses::default(), was_careful);
    outcome
}

impl Search<'_, '_, '_> {
    fn run(&mut self) -> Outcome<Searched> {
        for conflicts in 1.. {
            let conflict = match self.descend()? {
                Some(conflict) => conflict,
                None => return Ok(Searched::Solution(self.deducer.domains.iter().map(any_value).collect())),
            };
            if let Some(statement) = self.learn_from(conflict) {
                return Ok(Searched::Refuted(statement));
            }
            if conflicts % CONFLICTS_PER_RESTART == 0 && !self.decisions.is_empty() {
                self.jump_to(0);
            }
            if conflicts % (CONFLICTS_PER_RESTART * RESTARTS_PER_THINNING) == 0 {
                self.deducer.clauses.thin_out();
            }
            if self.writer.len() > MAX_STATEMENTS {
                break;
            }
        }
        Err(Stop::Spent)
    }

    /// Decides until there is a conflict, or all is fixed.
    fn descend(&mut self) -> Outcome<Option<Lemma>> {
        loop {
            if let Some(conflict) = self.deducer.propagate()? {
                return Ok(Some(conflict));
            }
            if let Some(conflict) = self.linear_conflict()? {
                return Ok(Some(conflict));
            }
            let Some(decision) = self.decision() else {
                let Deducer { theory, rules, .. } = &*self.deducer;
                let is_unmet = |&&rule: &&usize| {
                    is_broken(&theory.problem.constraints[rule], &Witness::Plain, &|var| self.deducer.domain(var))
                };
                return Ok(rules.iter().find(is_unmet).map(|&rule| self.deducer.breach(rule, Witness::Plain)));
            };
            self.decisions.push(self.deducer.time());
            self.deducer.suppose(decision);
        }
    }

    fn linear_conflict(&mut self) -> Outcome<Option<Lemma>> {
        if self.linear_pause > 0 {
            self.linear_pause -= 1;
            return Ok(None);
        }
        let conflict = self.deducer.patience.for_work(LINEAR_WORK, || self.deducer.linear_conflict(false))?.flatten();
        *if conflict.is_some() { &mut self.linear_successes } else { &mut self.linear_failures } += 1;
        self.linear_pause = (self.linear_failures / (FAILURES_PER_PAUSE * (self.linear_successes + 1))).pow(2);
        Ok(conflict)
    }

    fn enqueue(&mut self, var: Var) {
        self.is_queued[var.index()] = true;
        self.queue.push((self.activity[var.index()].to_bits(), var));
    }

    fn decision(&mut self) -> Option<Claim> {
        loop {
            let &(bits, var) = self.queue.peek()?;
            let (domain, is_current) = (self.deducer.domain(var), bits == self.activity[var.index()].to_bits());
            if is_current && domain.single().is_none() {
                let divides = |set: &&Set| domain.meets(set) && !domain.is_within(set);
                let latest = self.latest_claims[var.index()].as_ref().filter(divides).cloned();
                return Some(Claim::new(var, latest.unwrap_or_else(|| first_part(domain))));
            }
            self.is_queued[var.index()] &= !is_current;
            self.queue.pop();
        }
    }

    fn jump_to(&mut self, level: usize) {
        let Some(&time) = self.decisions.get(level) else { return };
        for at in time..self.deducer.time() {
            let var = self.deducer.events[at].claim.var;
            if !self.is_queued[var.index()] {
                self.enqueue(var);
            }
        }
        self.decisions.truncate(level);
        self.deducer.undo(time);
    }

    fn bump(&mut self, time: usize, needed: &Set) {
        let var = self.deducer.events[time].claim.var;
        self.activity[var.index()] += self.increment;
        self.latest_claims[var.index()] = Some(needed.complement());
        self.enqueue(var);
    }

    fn age(&mut self) {
        const ENTRIES_PER_VARIABLE: usize = 20;
        self.increment *= ACTIVITY_GROWTH;
        let scale = if self.increment > MAX_ACTIVITY { MAX_ACTIVITY } else { 1.0 };
        if scale > 1.0 || self.queue.len() > ENTRIES_PER_VARIABLE * self.activity.len() {
            self.activity.iter_mut().chain([&mut self.increment]).for_each(|activity| *activity /= scale);
            self.queue.clear();
            self.deducer.variables().into_iter().for_each(|var| self.enqueue(var));
        }
    }

    fn level_of(&self, time: usize) -> usize {
        self.decisions.partition_point(|&decision| decision <= time)
    }

    /// Learns a clause and jumps back. If the conflict rests on no decision, it gives the final statement.
    fn learn_from(&mut self, conflict: Lemma) -> Option<usize> {
        let (mut needs, mut links) = (Needs::new(), vec![self.writer.statement_for(&conflict)]);
        conflict.premises.iter().for_each(|premise| self.deducer.need(premise, &mut needs));
        let level = needs.last_key_value().map_or(0, |(&time, _)| self.level_of(time));
        while level > 0 && needs.range(self.decisions[level - 1]..).nth(1).is_some() {
            let (time, needed) = needs.pop_last().expect("there are two");
            self.bump(time, &needed);
            let deduction = self.deducer.deduction_of(time, needed).expect("only the first of a level is supposed");
            deduction.premises.iter().for_each(|premise| self.deducer.need(premise, &mut needs));
            links.push(self.writer.statement_for(&deduction));
        }
        let open = needs.split_off(self.decisions.first().unwrap_or(&usize::MAX));
        for claim in self.deducer.claims_for(needs) {
            links.extend(self.facts.support_for(&claim, self.deducer, self.writer));
        }
        links.reverse();
        open.iter().for_each(|(&time, needed)| self.bump(time, needed));
        let latest_first: Vec<(usize, Var)> =
            open.keys().rev().map(|&time| (time, self.deducer.events[time].claim.var)).collect();
        let mut claims: Vec<Claim> = conjoined(self.deducer.claims_for(open)).iter().map(Claim::denial).collect();
        let statement = self.facts.chain(claims.clone(), links, self.writer);
        if claims.is_empty() {
            return Some(statement);
        }
        claims.sort_by_cached_key(|claim| latest_first.iter().position(|&(_, var)| var == claim.var));
        self.jump_to(latest_first.get(1).map_or(0, |&(time, _)| self.level_of(time)));
        self.deducer.learn(Clause { claims, statement });
        self.age();
        None
    }
}

/// The member that is nearest to zero from above, or else the greatest.
pub fn any_value(domain: &Set) -> Value {
    domain.first_from(&Value::ZERO).unwrap_or(domain.high()).clone()
}

/// Some values of a domain that has several, and not all.
pub fn first_part(domain: &Set) -> Set {
    match domain.size() {
        size if size.count() <= FEW_VALUES => Set::only(domain.low().clone()),
        Value::Sup => {
            // Twice as far out each time, so that any value is reached soon.
            let near = any_value(domain).abs().plus(1);
            let reach = &near + &near;
            Set::range(-&reach, reach)
        }
        _ => Set::at_most((domain.low() + domain.high()).div_floor(&2.into())),
    }
}
