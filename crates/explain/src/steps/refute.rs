//! Refutations: assume something, follow it to a contradiction, split into cases if need be, and keep what was used.

use super::board::{Board, Reason};
use super::{Candidate, Fact, Literal, Shape, ShouldStop, Step, rules};

/// What a look ahead scores for a contradiction, less the work that it took.
const CONTRADICTION: u64 = 1 << 20;

pub(crate) struct Refuter<'a, 'b> {
    pub board: &'b mut Board<'a>,
    pub should_stop: ShouldStop<'b>,
    /// How many more times the cases may be split.
    pub splits: usize,
    /// The next split is not the best one, but the one after so many better ones.
    pub passed_over: usize,
    /// A refutation is given up once its cases alone have this size.
    pub largest: usize,
    /// Those of the cases in hand.
    cases: Vec<Step>,
}

impl<'a, 'b> Refuter<'a, 'b> {
    pub fn new(board: &'b mut Board<'a>, should_stop: ShouldStop<'b>) -> Self {
        Refuter { board, should_stop, splits: 0, passed_over: 0, largest: usize::MAX, cases: Vec::new() }
    }

    pub fn refute(&mut self, assumption: Literal) -> Option<Step> {
        if (self.should_stop)() {
            return None;
        }
        let (start, known_cases) = (self.board.trail.len(), self.cases.len());
        self.board.set(assumption, Reason::Assumed);
        let step = self.contradiction().map(|fact| self.trace(start, fact));
        self.board.undo(start);
        self.cases.truncate(known_cases);
        step
    }

    /// A refutation by two groups, which propagation might pass over for a longer one.
    pub fn refute_by_pair(&mut self, assumption: Literal) -> Option<Step> {
        let start = self.board.trail.len();
        self.board.set(assumption, Reason::Assumed);
        let (middle, network) = (self.board.trail.len(), self.board.network);
        let touched = self.board.trail[start + 1..]
            .iter()
            .flat_map(|(literal, _)| &network.groups_of[literal.candidate() as usize]);
        let groups: Vec<u32> =
            touched.copied().filter(|&group| (1..=4).contains(&self.board.counts[group as usize])).collect();
        let step = groups.into_iter().find_map(|group| {
            let last = self.board.live_members(group).next().filter(|_| self.board.counts[group as usize] == 1);
            match last {
                Some(member) if !self.board.is_open(member) => return None,
                Some(member) => {
                    self.board.set(Literal::new(member, true), Reason::Fact(Fact::Group(group), middle as u32))
                }
                None => self.board.remove_all(self.board.shared_rivals(group), Fact::Group(group)),
            }
            let step = self.board.emptied().map(|fact| self.trace(start, fact));
            self.board.undo(middle);
            step
        });
        self.board.undo(start);
        step
    }

    fn contradiction(&mut self) -> Option<Fact> {
        loop {
            if let Err(fact) = self.board.propagate(true) {
                return Some(fact);
            }
            let is_hopeless = self.cases.iter().map(Step::size).sum::<usize>() >= self.largest;
            self.splits = self.splits.checked_sub(1).filter(|_| !is_hopeless && !(self.should_stop)())?;
            let case = Literal::new(self.look_ahead()?, true);
            let refutation = self.refute(case)?;
            self.board.set(!case, Reason::Refuted(self.cases.len() as u32));
            self.cases.push(refutation);
        }
    }

    /// How far a candidate leads.
    pub fn reach(&mut self, candidate: Candidate) -> u64 {
        let start = self.board.trail.len();
        self.board.set(Literal::new(candidate, true), Reason::Assumed);
        let fails = self.board.propagate(false).is_err();
        let placed = self.board.trail[start..].iter().filter(|(literal, _)| literal.holds()).count() as u64;
        let removed = (self.board.trail.len() - start) as u64;
        self.board.undo(start);
        if fails { CONTRADICTION / (placed + 2) } else { removed }
    }

    /// The case to take first, from the group of two whose members both lead furthest.
    fn look_ahead(&mut self) -> Option<Candidate> {
        let mut reaches = vec![0; self.board.network.candidate_count()];
        let mut ranked = Vec::new();
        for group in 0..self.board.counts.len() as u32 {
            if self.board.counts[group as usize] != 2 {
                continue;
            }
            let members: smallvec::SmallVec<[Candidate; 2]> = self.board.live_members(group).collect();
            if members.iter().all(|&member| self.board.is_open(member)) {
                let [a, b] = [members[0], members[1]].map(|member| {
                    if reaches[member as usize] == 0 {
                        reaches[member as usize] = self.reach(member);
                    }
                    (reaches[member as usize], member)
                });
                ranked.push(std::cmp::Reverse((a.0 * b.0, a.max(b).1)));
            }
        }
        ranked.sort_unstable();
        ranked.dedup();
        let chosen = ranked.get(std::mem::take(&mut self.passed_over)).or(ranked.last());
        chosen.map(|rank| rank.0.1).or_else(|| self.board.live_members(self.board.tightest_group()?).next())
    }

    /// Walks back from the fact that failed to the assumption at `start`.
    fn trace(&self, start: usize, failed: Fact) -> Step {
        let board = &*self.board;
        let (mut is_needed, mut needs) = (vec![false; board.trail.len() - start], Vec::new());
        is_needed[0] = true;
        // Several placements may have removed a candidate by some time. One that is needed anyway costs nothing.
        let mut need = |is_needed: &mut [bool], candidate: Candidate, time: usize| {
            let Some(offset) = board.place_of(candidate).checked_sub(start) else { return needs.push(candidate) };
            let is_free = |&rival: &Candidate| {
                board.is_live(rival)
                    && !board.is_open(rival)
                    && (start..time).contains(&board.place_of(rival))
                    && is_needed[board.place_of(rival) - start]
            };
            match board.trail[start + offset].1 {
                _ if board.network.rivals(candidate).iter().any(is_free) => {}
                Reason::Rival(rival) => is_needed[board.place_of(rival) - start] = true,
                _ => is_needed[offset] = true,
            }
        };
        // Latest first, as those have the fewest placements to choose from.
        let removed_before = |mut candidates: Vec<Candidate>, time: usize| {
            candidates.retain(|&candidate| !board.is_live(candidate) && board.place_of(candidate) < time);
            candidates.sort_unstable_by_key(|&candidate| std::cmp::Reverse(board.place_of(candidate)));
            candidates.dedup();
            candidates.into_iter()
        };
        let direct = |fact: Fact, time: usize, concludes: Vec<Literal>| {
            let removed: Vec<Candidate> = removed_before(fact.candidates(board.network), time).collect();
            let plainly = if let Fact::Rule(rule) = fact {
                rules::essential(board.network, rule as usize, &removed, &concludes)
            } else {
                None
            };
            let shape = board.ways_at(time, fact).filter(|_| plainly.is_none()).cloned().unwrap_or(Shape::Direct);
            Step { needs: plainly.unwrap_or(removed), ..Step::new(shape, vec![fact], concludes) }
        };
        let end = board.trail.len();
        let (mut parts, mut latest) = (vec![direct(failed, end, Vec::new())], Reason::Assumed);
        parts[0].needs.iter().for_each(|&candidate| need(&mut is_needed, candidate, end));
        for (offset, &(_, reason)) in board.trail[start..].iter().enumerate().rev() {
            match reason {
                _ if !is_needed[offset] => continue,
                Reason::Assumed | Reason::Rival(_) => {}
                Reason::Fact(..) if reason == latest => {}
                Reason::Fact(fact, time) => {
                    let batch = (time as usize..=start + offset).filter(|&place| is_needed[place - start]);
                    let concludes = batch.map(|place| board.trail[place]).filter(|entry| entry.1 == reason);
                    let part = direct(fact, time as usize, concludes.map(|entry| entry.0).collect());
                    part.needs.iter().for_each(|&candidate| need(&mut is_needed, candidate, time as usize));
                    parts.push(part);
                }
                Reason::Refuted(number) => {
                    let case = &self.cases[number as usize];
                    removed_before(case.needs.clone(), start + offset)
                        .for_each(|candidate| need(&mut is_needed, candidate, start + offset));
                    parts.push(case.clone());
                }
            }
            latest = reason;
        }
        parts.reverse();
        let mut uses = Vec::new();
        for fact in parts.iter().flat_map(|part| &part.uses) {
            uses.extend((!uses.contains(fact)).then_some(*fact));
        }
        let assumption = board.trail[start].0;
        Step { shape: Shape::Refutation { assumption, parts }, uses, concludes: vec![!assumption], needs, label: None }
    }
}
