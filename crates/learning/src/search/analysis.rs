//! Learning a clause from a conflict: resolution up to the first unique implication point, and then minimisation.

use crate::bound::Bound;
use crate::network::{Network, ROOT, Reason};

/// How deeply minimisation follows reasons.
const MAX_DEPTH: usize = 24;

/// Minimisation does not follow a reason with more bounds than this, or one that takes more work to give.
const MAX_FOLLOWED_REASON: usize = 64;
const MAX_FOLLOWED_COST: u64 = 200;

/// What the analysis in hand knows about an event.
#[derive(Clone, Copy)]
struct Note {
    /// The part of the event's bound that the conflict rests on, or that follows from the clause.
    needed: Bound,
    is_essential: bool,
}

const BLANK: Note = Note { needed: Bound::NOTHING, is_essential: false };

#[derive(Default)]
pub struct Analysis {
    /// The first bound is true after the jump, and the second was the last to become false.
    pub clause: Vec<Bound>,
    pub jump_level: usize,
    pub lbd: u32,
    /// The bounds that took part.
    pub involved: Vec<Bound>,
    /// By event.
    notes: Vec<Note>,
    noted: Vec<u32>,
    /// The events of the clause that are not at the conflict's level.
    earlier: Vec<u32>,
    /// By level: whether the clause has a bound there.
    has_level: Vec<bool>,
    reason: Vec<Bound>,
    work: u64,
}

impl Analysis {
    /// False if the conflict rests on no decision.
    pub fn learn(&mut self, network: &mut Network) -> bool {
        if self.notes.len() < network.trail.events.len() {
            self.notes.resize(network.trail.events.len(), BLANK);
        }
        self.reason.clear();
        network.explain_conflict(&mut self.reason);
        if let Reason::Clause(clause) = network.trail.conflict.1 {
            network.clauses.touch(clause);
        }
        let causes = self.reason.iter().map(|&bound| network.trail.cause(bound));
        let Some(last) = causes.filter(|&event| event != ROOT).max() else { return false };
        let asserted = !self.resolve(network, last);
        self.minimise(network, asserted);
        self.noted.drain(..).for_each(|event| self.notes[event as usize] = BLANK);
        network.trail.work += std::mem::take(&mut self.work);
        true
    }

    /// Replaces the latest bound by its reason, until only one is left at the level of `position`. Returns that one.
    fn resolve(&mut self, network: &mut Network, mut position: u32) -> Bound {
        let level = network.trail.events[position as usize].level;
        let mut open = 0;
        self.earlier.clear();
        self.involved.clear();
        loop {
            self.work += 8 + 4 * self.reason.len() as u64;
            for bound in self.reason.drain(..) {
                let event = network.trail.cause(bound);
                let Some(note) = self.notes.get_mut(event as usize) else { continue };
                if note.needed == Bound::NOTHING {
                    self.noted.push(event);
                    if network.trail.events[event as usize].level == level {
                        open += 1
                    } else {
                        self.earlier.push(event)
                    }
                }
                note.needed = note.needed.max(bound);
            }
            while self.notes[position as usize].needed == Bound::NOTHING {
                position -= 1;
            }
            let (needed, why) = (self.notes[position as usize].needed, network.trail.events[position as usize].reason);
            self.involved.push(needed);
            open -= 1;
            if open == 0 {
                return needed;
            }
            if let Reason::Clause(clause) = why {
                network.clauses.touch(clause);
            }
            network.explain(why, position, needed, &mut self.reason);
            self.work += network.cost_of(why);
            position -= 1;
        }
    }

    /// Makes the clause of the earlier events that do not follow from the others.
    fn minimise(&mut self, network: &Network, asserted: Bound) {
        let level_of = |event: u32| network.trail.events[event as usize].level as usize;
        let mut kept: Vec<(Bound, u32)> =
            self.earlier.iter().map(|&event| (self.notes[event as usize].needed, event)).collect();
        self.involved.extend(kept.iter().map(|&(bound, _)| bound));
        self.has_level.clear();
        self.has_level.resize(network.trail.level() + 1, false);
        kept.iter().for_each(|&(_, event)| self.has_level[level_of(event)] = true);
        kept.retain(|&(bound, event)| !self.follows(network, event, bound, 0));
        // Of the bounds on one side, the strongest says it all.
        kept.sort_unstable_by(|a, b| b.cmp(a));
        kept.dedup_by_key(|(bound, _)| bound.side());
        kept.retain(|(bound, _)| bound.side() != (!asserted).side());
        kept.sort_unstable_by_key(|&(_, event)| std::cmp::Reverse(event));
        self.jump_level = kept.first().map_or(0, |&(_, event)| level_of(event));
        self.lbd = 1 + kept.chunk_by(|a, b| level_of(a.1) == level_of(b.1)).count() as u32;
        self.clause.clear();
        self.clause.push(asserted);
        self.clause.extend(kept.iter().map(|&(bound, _)| !bound));
    }

    /// Whether the reason for a bound follows from the clause's bounds that came before it.
    fn follows(&mut self, network: &Network, event: u32, bound: Bound, depth: usize) -> bool {
        let why = network.trail.events[event as usize].reason;
        if matches!(why, Reason::Decision) || depth == MAX_DEPTH || network.cost_of(why) > MAX_FOLLOWED_COST {
            return false;
        }
        let start = self.reason.len();
        network.explain(why, event, bound, &mut self.reason);
        let end = self.reason.len();
        self.work += 4 + (end - start) as u64 + network.cost_of(why);
        let follows = (depth == 0 || end - start <= MAX_FOLLOWED_REASON)
            && (start..end).all(|index| self.is_implied(network, self.reason[index], depth + 1));
        self.reason.truncate(start);
        follows
    }

    fn is_implied(&mut self, network: &Network, bound: Bound, depth: usize) -> bool {
        let event = network.trail.cause(bound);
        let Some(&note) = self.notes.get(event as usize).filter(|note| note.needed < bound) else { return true };
        if note.is_essential || !self.has_level[network.trail.events[event as usize].level as usize] {
            return false;
        }
        let follows = self.follows(network, event, bound, depth);
        self.notes[event as usize] =
            if follows { Note { needed: bound, ..note } } else { Note { is_essential: true, ..note } };
        self.noted.push(event);
        follows
    }
}
