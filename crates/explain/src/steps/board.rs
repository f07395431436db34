//! Which candidates are still open, why the others are not, and what follows at once.

use super::counting::combinations;
use super::{Candidate, Fact, Literal, Network, Shape, rules};

/// A group that is larger than this is not looked at for rivals that all its members share.
const MAX_POINTING: u32 = 6;

const OPEN: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    Assumed,
    Rival(Candidate),
    /// It follows from a fact, as things stood at that length of the trail.
    Fact(Fact, u32),
    /// Its opposite was refuted, by the refutation with this number.
    Refuted(u32),
}

pub(crate) struct Board<'a> {
    pub network: &'a Network,
    pub trail: Vec<(Literal, Reason)>,
    /// By candidate: its place in the trail, times two, plus one if it is true.
    places: Vec<u32>,
    /// By group: the members that have not been removed.
    pub counts: Vec<u32>,
    singles: Vec<u32>,
    next_single: usize,
    emptied: Option<u32>,
    /// The removals before these places in the trail have been shown to the rules, and looked at for pointing.
    ruled: usize,
    pointed: usize,
    waiting_rules: Vec<u32>,
    /// Propagation works out the ways to make a sum, where they are few.
    pub works_out_sums: bool,
    /// Those that it has, each with the length of the trail before it.
    worked_out: Vec<(usize, Fact, Shape)>,
}

impl<'a> Board<'a> {
    pub fn new(network: &'a Network) -> Board<'a> {
        Board {
            network,
            trail: Vec::new(),
            places: vec![OPEN; network.candidate_count()],
            counts: network.groups.iter().map(|group| group.members.len() as u32).collect(),
            singles: Vec::new(),
            next_single: 0,
            emptied: None,
            ruled: 0,
            pointed: 0,
            waiting_rules: Vec::new(),
            works_out_sums: false,
            worked_out: Vec::new(),
        }
    }

    #[inline]
    pub fn is_open(&self, candidate: Candidate) -> bool {
        self.places[candidate as usize] == OPEN
    }

    /// Open or true.
    #[inline]
    pub fn is_live(&self, candidate: Candidate) -> bool {
        self.places[candidate as usize] & 1 == 1
    }

    /// For a candidate that is not open.
    #[inline]
    pub fn place_of(&self, candidate: Candidate) -> usize {
        (self.places[candidate as usize] >> 1) as usize
    }

    #[inline]
    pub fn live_members(&self, group: u32) -> impl Iterator<Item = Candidate> + Clone {
        self.network.groups[group as usize].members.iter().copied().filter(|&member| self.is_live(member))
    }

    /// The literal's candidate is open.
    #[inline]
    pub fn set(&mut self, literal: Literal, reason: Reason) {
        let candidate = literal.candidate();
        if !literal.holds() {
            return self.remove(candidate, reason);
        }
        self.places[candidate as usize] = (self.trail.len() as u32) << 1 | 1;
        self.trail.push((literal, reason));
        for &rival in self.network.rivals(candidate) {
            if self.is_open(rival) {
                self.remove(rival, Reason::Rival(candidate));
            }
        }
    }

    #[inline]
    fn remove(&mut self, candidate: Candidate, reason: Reason) {
        self.places[candidate as usize] = (self.trail.len() as u32) << 1;
        self.trail.push((Literal::new(candidate, false), reason));
        for &group in &self.network.groups_of[candidate as usize] {
            self.counts[group as usize] -= 1;
            match self.counts[group as usize] {
                0 => self.emptied = self.emptied.or(Some(group)),
                1 => self.singles.push(group),
                _ => {}
            }
        }
    }

    /// Goes back to a length of the trail, and takes it that nothing more followed there.
    pub fn undo(&mut self, length: usize) {
        for (literal, _) in self.trail.drain(length..) {
            self.places[literal.candidate() as usize] = OPEN;
            if !literal.holds() {
                self.network.groups_of[literal.candidate() as usize]
                    .iter()
                    .for_each(|&group| self.counts[group as usize] += 1);
            }
        }
        self.worked_out.truncate(self.worked_out.partition_point(|entry| entry.0 < length));
        self.singles.clear();
        self.waiting_rules.clear();
        (self.next_single, self.emptied, self.ruled, self.pointed) = (0, None, length, length);
    }

    /// The open candidates that are rivals of all that a group has left.
    #[inline]
    pub fn shared_rivals(&self, group: u32) -> Vec<Candidate> {
        let mut members = self.live_members(group);
        let Some(first) = members.next() else { return Vec::new() };
        let others: smallvec::SmallVec<[Candidate; 8]> = members.collect();
        let is_shared = |&rival: &Candidate| {
            self.is_open(rival) && others.iter().all(|&other| self.network.are_rivals(other, rival))
        };
        self.network.rivals(first).iter().copied().filter(is_shared).collect()
    }

    pub fn remove_all(&mut self, candidates: Vec<Candidate>, fact: Fact) {
        let reason = Reason::Fact(fact, self.trail.len() as u32);
        candidates.into_iter().for_each(|candidate| self.remove(candidate, reason));
    }

    pub fn emptied(&self) -> Option<Fact> {
        self.emptied.map(Fact::Group)
    }

    /// Applies singles and rules, nearest first, and with `pointing` also shared rivals. Gives the fact that fails.
    pub fn propagate(&mut self, pointing: bool) -> Result<(), Fact> {
        loop {
            if let Some(fact) = self.emptied() {
                return Err(fact);
            }
            if let Some(&group) = self.singles.get(self.next_single) {
                self.next_single += 1;
                let member = self.live_members(group).next();
                if let Some(member) = member.filter(|&member| self.is_open(member)) {
                    self.set(Literal::new(member, true), Reason::Fact(Fact::Group(group), self.trail.len() as u32));
                }
            } else if let Some(rule) = self.next_rule() {
                let removed = self.removals(rule).ok_or(Fact::Rule(rule))?;
                self.remove_all(removed, Fact::Rule(rule));
            } else if !pointing || !self.point() {
                return Ok(());
            }
        }
    }

    /// `None` if the rule cannot hold.
    fn removals(&mut self, rule: u32) -> Option<Vec<Candidate>> {
        let Some(step) = self.works_out_sums.then(|| combinations(self, rule as usize)).flatten() else {
            return rules::removals(self.network, rule as usize, |candidate| self.is_live(candidate));
        };
        self.worked_out.push((self.trail.len(), Fact::Rule(rule), step.shape));
        (!step.concludes.is_empty()).then(|| step.concludes.iter().map(|literal| literal.candidate()).collect())
    }

    /// The ways to make a sum, if propagation worked them out at this length of the trail.
    pub fn ways_at(&self, time: usize, fact: Fact) -> Option<&Shape> {
        self.worked_out.iter().rfind(|entry| (entry.0, entry.1) == (time, fact)).map(|entry| &entry.2)
    }

    fn next_rule(&mut self) -> Option<u32> {
        for (literal, _) in &self.trail[std::mem::replace(&mut self.ruled, self.trail.len())..] {
            for rule in &self.network.rules_of[self.network.owner(literal.candidate())] {
                if !self.waiting_rules.contains(rule) {
                    self.waiting_rules.push(*rule);
                }
            }
        }
        (!self.waiting_rules.is_empty()).then(|| self.waiting_rules.remove(0))
    }

    fn point(&mut self) -> bool {
        while let Some(&(literal, _)) = self.trail.get(self.pointed) {
            for &group in &self.network.groups_of[literal.candidate() as usize] {
                if (2..=MAX_POINTING).contains(&self.counts[group as usize])
                    && group as usize >= self.network.model.variables.len()
                {
                    let shared = self.shared_rivals(group);
                    if !shared.is_empty() {
                        self.remove_all(shared, Fact::Group(group));
                        return true;
                    }
                }
            }
            self.pointed += 1;
        }
        false
    }

    /// The open group with the fewest members.
    pub fn tightest_group(&self) -> Option<u32> {
        let is_open = |&group: &u32| {
            self.counts[group as usize] > 1 && self.live_members(group).all(|member| self.is_open(member))
        };
        (0..self.counts.len() as u32).filter(is_open).min_by_key(|&group| self.counts[group as usize])
    }
}
