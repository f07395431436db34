//! Clauses of bounds, with two watches each. Learned ones are thinned out by how many decision levels they span
//! (their LBD; Audemard and Simon, 2009) and by how lately they were of use.

use super::trail::{Event, Outcome, Reason, Trail};
use crate::bound::{Bound, Side};

/// In place of a clause's position: the clause has only the watched bound and the blocker.
const PAIR: u32 = u32::MAX;

/// The words before a clause's bounds: its length and LBD, and the time of its latest use.
const HEADER: usize = 2;

/// Learned clauses with at most this LBD are the last to go.
const GLUE: u32 = 2;

/// A side has at most 2 to this power lists of watches.
const LIST_BITS: u32 = 4;

/// The bytes that learned clauses may take.
const MAX_LEARNED_BYTES: usize = 64 << 20;

#[derive(Clone, Copy)]
struct Watch {
    /// While this is true, the clause need not be looked at.
    blocker: Bound,
    /// The low bits of the bound that makes the watched one false.
    trigger: u32,
    clause: u32,
}

/// Where the watches of a side are. They are in several lists by their triggers, so that a small step reads few.
#[derive(Clone, Copy)]
struct Layout {
    /// The least bound that can come true.
    origin: u64,
    first_list: u32,
    shift: u32,
}

impl Layout {
    #[inline]
    fn list(self, trigger: u64) -> usize {
        self.first_list as usize + ((trigger - self.origin) >> self.shift) as usize
    }
}

#[derive(Default)]
pub struct Clauses {
    /// The clauses, one after the other. The first two bounds of each are watched.
    arena: Vec<Bound>,
    watches: Vec<Vec<Watch>>,
    /// By side.
    layouts: Vec<Layout>,
    pair_count: usize,
    /// Those in the arena that may be forgotten.
    pub learned_count: usize,
    learned_words: usize,
    /// Counts learned clauses.
    clock: u64,
}

#[inline]
fn length(header: Bound) -> usize {
    header.0 as u32 as usize
}

/// Zero for a clause that stays.
fn lbd(header: Bound) -> u32 {
    (header.0 >> u32::BITS) as u32
}

fn header(length: usize, lbd: u32) -> Bound {
    Bound(u64::from(lbd) << u32::BITS | length as u64)
}

impl Clauses {
    pub fn new_variable(&mut self, trail: &Trail, side: Side) {
        let widest = (trail.root_span(side) - 1).max(0);
        let shift = (i64::BITS - widest.leading_zeros()).saturating_sub(LIST_BITS);
        for side in [side, -side] {
            self.layouts.push(Layout { origin: trail.bound(side).0 + 1, first_list: self.watches.len() as u32, shift });
            self.watches.resize_with(self.watches.len() + (widest >> shift) as usize + 1, Vec::new);
        }
    }

    #[inline]
    fn watch(&mut self, watched: Bound, blocker: Bound, clause: u32) {
        let list = self.layouts[(!watched).side().index()].list((!watched).0);
        self.watches[list].push(Watch { blocker, trigger: (!watched).0 as u32, clause });
    }

    /// The clause has two or more bounds, on different sides. Returns the reason that it gives for its first bound.
    pub fn add(&mut self, trail: &Trail, bounds: &[Bound], lbd: Option<u32>) -> Reason {
        self.clock += u64::from(lbd.is_some());
        let triggers_are_exact = |bound: &Bound| u32::try_from(trail.root_span(bound.side())).is_ok();
        if bounds.len() == 2 && lbd.is_none() && bounds.iter().all(triggers_are_exact) {
            self.watch(bounds[0], bounds[1], PAIR);
            self.watch(bounds[1], bounds[0], PAIR);
            self.pair_count += 1;
            return Reason::Bound(!bounds[1]);
        }
        Reason::Clause(self.append(bounds, lbd.map_or(0, |lbd| lbd.max(1)), self.clock))
    }

    fn append(&mut self, bounds: &[Bound], lbd: u32, used_at: u64) -> u32 {
        let clause = self.arena.len() as u32;
        self.arena.extend([header(bounds.len(), lbd), Bound(used_at)]);
        self.arena.extend_from_slice(bounds);
        self.watch(bounds[0], bounds[1], clause);
        self.watch(bounds[1], bounds[0], clause);
        if lbd > 0 {
            self.learned_count += 1;
            self.learned_words += HEADER + bounds.len();
        }
        clause
    }

    #[inline]
    pub fn bounds(&self, clause: u32) -> &[Bound] {
        let start = clause as usize + HEADER;
        &self.arena[start..start + length(self.arena[clause as usize])]
    }

    /// Notes that a conflict has needed a clause.
    #[inline]
    pub fn touch(&mut self, clause: u32) {
        self.arena[clause as usize + 1] = Bound(self.clock);
    }

    #[inline]
    pub fn propagate(&mut self, trail: &mut Trail, Event { new, old, .. }: Event) -> Outcome {
        let layout = self.layouts[new.side().index()];
        for list in layout.list(old.0 + 1)..layout.list(new.0) + 1 {
            if !self.watches[list].is_empty() {
                self.visit(trail, list, old, new)?;
            }
        }
        Ok(())
    }

    fn visit(&mut self, trail: &mut Trail, list: usize, old: Bound, new: Bound) -> Outcome {
        let mut watches = std::mem::take(&mut self.watches[list]);
        trail.work += watches.len() as u64;
        let (first_new, step) = (old.0 + 1, new.0 - old.0);
        let (mut index, mut outcome) = (0, Ok(()));
        while let Some(watch) = watches.get_mut(index) {
            index += 1;
            let distance = u64::from(watch.trigger.wrapping_sub(first_new as u32));
            if distance >= step || trail.is_true(watch.blocker) {
                continue;
            }
            if watch.clause == PAIR {
                outcome = trail.tighten(watch.blocker, Reason::Bound(Bound(first_new + distance)));
            } else {
                let start = watch.clause as usize + HEADER;
                let end = start + length(self.arena[watch.clause as usize]);
                let [first, second, rest @ ..] = &mut self.arena[start..end] else { continue };
                let (watched, other) = if first.side() == -new.side() { (*first, *second) } else { (*second, *first) };
                watch.blocker = other;
                trail.work += 2;
                if trail.is_true(other) || !trail.is_false(watched) {
                    continue;
                }
                (*first, *second) = (other, watched);
                if let Some(found) = rest.iter().position(|&bound| !trail.is_false(bound)) {
                    trail.work += found as u64;
                    std::mem::swap(second, &mut rest[found]);
                    let (watched, moved) = (*second, *watch);
                    self.watch(watched, moved.blocker, moved.clause);
                    index -= 1;
                    watches.swap_remove(index);
                    continue;
                }
                trail.work += rest.len() as u64;
                outcome = trail.tighten(*first, Reason::Clause(watch.clause));
            }
            if outcome.is_err() {
                break;
            }
        }
        self.watches[list] = watches;
        outcome
    }

    pub fn is_full(&self) -> bool {
        self.learned_words * size_of::<Bound>() > MAX_LEARNED_BYTES
    }

    /// Forgets half of the learned clauses, and all that the root makes needless. No decision or event may be open.
    pub fn reduce(&mut self, trail: &mut Trail) {
        let arena = std::mem::take(&mut self.arena);
        let next = |&start: &usize| arena.get(start).map(|&header| start + HEADER + length(header));
        let starts = || std::iter::successors(Some(0), next).take_while(|&start| start < arena.len());
        let staleness = |start: usize, clock: u64| {
            let (lbd, age) = (lbd(arena[start]), clock - arena[start + 1].0);
            (lbd > GLUE, (age + 1) * u64::from(lbd), start)
        };
        let clock = self.clock;
        let mut ranks: Vec<_> =
            starts().filter(|&start| lbd(arena[start]) > 0).map(|at| staleness(at, clock)).collect();
        let middle = ranks.len() / 2;
        let stalest_kept = (middle > 0).then(|| *ranks.select_nth_unstable(middle).1);
        for watches in &mut self.watches {
            watches.retain(|watch| watch.clause == PAIR && !trail.is_true(watch.blocker));
            if watches.capacity() > 4 * watches.len() + 16 {
                watches.shrink_to_fit();
            }
        }
        (self.learned_count, self.learned_words) = (0, 0);
        trail.work += (arena.len() + self.watches.len() + self.pair_count) as u64;
        let mut open = Vec::new();
        for start in starts() {
            let (lbd, bounds) = (lbd(arena[start]), &arena[start + HEADER..][..length(arena[start])]);
            let is_stale = lbd > 0 && stalest_kept.is_some_and(|kept| staleness(start, clock) > kept);
            if !is_stale && !bounds.iter().any(|&bound| trail.is_true(bound)) {
                open.clear();
                open.extend(bounds.iter().filter(|&&bound| !trail.is_false(bound)));
                self.append(&open, lbd, arena[start + 1].0);
            }
        }
    }

    /// The size of what [`Clauses::reduce`] has to go through, apart from learned clauses.
    pub fn fixed_size(&self) -> usize {
        self.arena.len() - self.learned_words + self.pair_count + self.watches.len()
    }

    pub fn bytes(&self) -> usize {
        // A list of watches has room to spare.
        let watches = 3 * (self.pair_count + self.arena.len() / (2 * HEADER));
        self.arena.capacity() * size_of::<Bound>() + watches * size_of::<Watch>() + size_of_val(&self.watches[..])
    }
}
