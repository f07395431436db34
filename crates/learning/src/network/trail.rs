//! The bounds, and the record of how each came about.

use super::Inequality;
use crate::bound::{Bound, Side, View};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::iter::successors;

/// To go back further among the events of one side, they are listed for a binary search.
const MAX_WALK: usize = if cfg!(test) { 2 } else { 128 };

/// [`Trail::conflict`] says what could not be set.
#[derive(Clone, Copy, Debug)]
pub struct Conflict;

pub type Outcome = Result<(), Conflict>;

/// Stands for an event where a bound holds without any decision.
pub const ROOT: u32 = u32::MAX;

/// Why a bound holds. Most reasons are worked out only if a conflict needs them, and then for the weakest bound that
/// it needs.
#[derive(Clone, Copy, Debug)]
pub enum Reason {
    Decision,
    Bound(Bound),
    Clause(u32),
    /// A range of [`Trail::stored`].
    Stored(u32, u32),
    /// The values from this bound on were ruled out.
    Gap(Bound),
    /// This variable has one value left.
    Fixed(Side),
    /// A difference constraint carried the bound of the parent event here.
    Edge {
        edge: u32,
        parent: u32,
    },
    /// A difference constraint cannot hold.
    Blocked {
        edge: u32,
    },
    /// A sum bounds one of its terms; or, without one, cannot hold.
    Sum {
        sum: u32,
        term: Option<u32>,
    },
    /// The same for one of [`Trail::inequalities`].
    Inequality {
        inequality: u32,
        term: Option<u32>,
    },
}

#[derive(Clone, Copy)]
pub struct Event {
    pub new: Bound,
    pub old: Bound,
    /// The event that set `old`.
    pub previous: u32,
    pub level: u32,
    pub reason: Reason,
}

/// Where a decision's part of the record starts.
#[derive(Clone, Copy)]
struct Level {
    events: usize,
    stored: usize,
    inequalities: usize,
}

pub struct Trail {
    /// By side: the bound now, the event that set it, and the bound before all events.
    bounds: Vec<Bound>,
    latest: Vec<u32>,
    root: Vec<Bound>,
    pub events: Vec<Event>,
    /// For some sides: their events in order, perhaps without the latest.
    histories: RefCell<FxHashMap<Side, Vec<u32>>>,
    levels: Vec<Level>,
    pub stored: Vec<Bound>,
    /// Those that were enforced once. The terms that had risen least come first.
    pub inequalities: Vec<Inequality>,
    pub conflict: (Bound, Reason),
    /// Roughly the visits to variables, watches and terms so far. It stands in for time, so that runs repeat.
    pub work: u64,
}

impl Default for Trail {
    fn default() -> Trail {
        let mut trail = Trail {
            bounds: Vec::new(),
            latest: Vec::new(),
            root: Vec::new(),
            events: Vec::new(),
            histories: RefCell::default(),
            levels: Vec::new(),
            stored: Vec::new(),
            inequalities: Vec::new(),
            conflict: (Bound::FALSE, Reason::Decision),
            work: 0,
        };
        trail.new_variable(0, 0);
        trail
    }
}

impl Trail {
    pub fn new_variable(&mut self, min: i64, max: i64) -> Side {
        let side = Side::of(self.variable_count());
        self.bounds.extend([side.at_least(min), side.at_most(max)]);
        self.root.extend([side.at_least(min), side.at_most(max)]);
        self.latest.extend([ROOT; 2]);
        side
    }

    pub fn variable_count(&self) -> usize {
        self.bounds.len() / 2
    }

    #[inline]
    pub fn bound(&self, side: Side) -> Bound {
        self.bounds[side.index()]
    }

    #[inline]
    pub fn min(&self, view: impl Into<View>) -> i64 {
        let view = view.into();
        self.bound(view.side).value() + view.offset
    }

    #[inline]
    pub fn max(&self, view: impl Into<View>) -> i64 {
        -self.min(-view.into())
    }

    #[inline]
    pub fn value(&self, view: impl Into<View>) -> Option<i64> {
        let view = view.into();
        Some(self.min(view)).filter(|&min| min == self.max(view))
    }

    #[inline]
    pub fn root_min(&self, side: Side) -> i64 {
        self.root[side.index()].value()
    }

    #[inline]
    pub fn root_span(&self, side: Side) -> i64 {
        -self.root_min(-side) - self.root_min(side)
    }

    /// No value of the variable is further from zero.
    pub fn root_magnitude(&self, side: Side) -> i64 {
        self.root_min(side).abs().max(self.root_min(-side).abs())
    }

    #[inline]
    pub fn is_true(&self, bound: Bound) -> bool {
        self.bound(bound.side()) >= bound
    }

    #[inline]
    pub fn is_false(&self, bound: Bound) -> bool {
        self.is_true(!bound)
    }

    #[inline]
    pub fn is_open(&self, bound: Bound) -> bool {
        !self.is_true(bound) && !self.is_false(bound)
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline]
    pub fn latest(&self, side: Side) -> u32 {
        self.latest[side.index()]
    }

    /// The first event after the latest decision, or that decision itself.
    #[inline]
    pub fn level_start(&self) -> usize {
        self.levels.last().map_or(0, |level| level.events)
    }

    /// The event that made a true bound true.
    #[inline]
    pub fn cause(&self, bound: Bound) -> u32 {
        self.latest_unless(bound.side(), |index| self.events[index as usize].old >= bound)
    }

    /// The least value of a side just before the event at a position.
    #[inline]
    pub fn min_before(&self, side: Side, position: u32) -> i64 {
        if self.latest(side) == ROOT || self.latest(side) < position {
            return self.min(side);
        }
        let before = self.events.get(self.latest_unless(side, |index| index >= position) as usize);
        before.map_or(self.root_min(side), |event| event.new.value())
    }

    /// The latest event of a side that is not too late, or [`ROOT`].
    #[inline]
    fn latest_unless(&self, side: Side, is_too_late: impl Fn(u32) -> bool) -> u32 {
        let mut index = self.latest(side);
        for _ in 0..MAX_WALK {
            if index == ROOT || !is_too_late(index) {
                return index;
            }
            index = self.events[index as usize].previous;
        }
        self.search_history(side, &is_too_late)
    }

    #[cold]
    fn search_history(&self, side: Side, is_too_late: &dyn Fn(u32) -> bool) -> u32 {
        let mut histories = self.histories.borrow_mut();
        let history = histories.entry(side).or_default();
        let (known, latest_known) = (history.len(), history.last().copied().unwrap_or(ROOT));
        let earlier = |&index: &u32| self.events.get(index as usize).map(|event| event.previous);
        history.extend(successors(Some(self.latest(side)), earlier).take_while(|&index| index != latest_known));
        history[known..].reverse();
        history[..history.partition_point(|&index| !is_too_late(index))].last().copied().unwrap_or(ROOT)
    }

    #[inline]
    pub fn set(&mut self, new: Bound, reason: Reason) -> Outcome {
        if self.is_true(new) { Ok(()) } else { self.tighten(new, reason) }
    }

    /// Like [`Trail::set`], for a bound that is not true yet.
    #[inline]
    pub fn tighten(&mut self, new: Bound, reason: Reason) -> Outcome {
        if self.is_false(new) {
            self.conflict = (new, reason);
            return Err(Conflict);
        }
        let side = new.side().index();
        let old = std::mem::replace(&mut self.bounds[side], new);
        let previous = std::mem::replace(&mut self.latest[side], self.events.len() as u32);
        self.events.push(Event { new, old, previous, level: self.levels.len() as u32, reason });
        Ok(())
    }

    /// Keeps true bounds as a reason, which may serve several times until the next decision.
    pub fn store(&mut self, bounds: impl IntoIterator<Item = Bound>) -> Reason {
        let (start, root) = (self.stored.len(), &self.root);
        self.stored.extend(bounds.into_iter().filter(|&bound| root[bound.side().index()] < bound));
        self.work += (self.stored.len() - start) as u64;
        Reason::Stored(start as u32, self.stored.len() as u32)
    }

    #[inline]
    pub fn set_because(&mut self, new: Bound, bounds: impl IntoIterator<Item = Bound>) -> Outcome {
        if self.is_true(new) {
            return Ok(());
        }
        let reason = self.store(bounds);
        self.tighten(new, reason)
    }

    pub fn fail_because(&mut self, bounds: impl IntoIterator<Item = Bound>) -> Outcome {
        self.set_because(Bound::FALSE, bounds)
    }

    /// Narrows the terms of an inequality whose conditions are true, and whose variables differ.
    pub fn enforce(&mut self, Inequality { mut terms, limit, conditions }: Inequality) -> Outcome {
        let slack = limit - terms.iter().map(|&(weight, side)| weight * self.min(side)).sum::<i64>();
        let is_too_wide =
            |trail: &Trail, (weight, side): (i64, Side)| weight * (trail.max(side) - trail.min(side)) > slack;
        self.work += 2 * terms.len() as u64;
        if slack >= 0 && !terms.iter().any(|&term| is_too_wide(self, term)) {
            return Ok(());
        }
        self.work += 8 * terms.len() as u64;
        terms.sort_unstable_by_key(|&(weight, side)| weight * (self.min(side) - self.root_min(side)));
        let (inequality, count) = (self.inequalities.len(), terms.len());
        let reason = |term: Option<usize>| Reason::Inequality {
            inequality: inequality as u32,
            term: term.map(|term| term as u32),
        };
        self.inequalities.push(Inequality { terms, limit, conditions });
        if slack < 0 {
            return self.tighten(Bound::FALSE, reason(None));
        }
        for index in 0..count {
            let term @ (weight, side) = self.inequalities[inequality].terms[index];
            if is_too_wide(self, term) {
                self.tighten(side.at_most(self.min(side) + slack / weight), reason(Some(index)))?;
            }
        }
        Ok(())
    }

    pub fn open_level(&mut self) {
        let (stored, inequalities) = (self.stored.len(), self.inequalities.len());
        self.levels.push(Level { events: self.events.len(), stored, inequalities });
    }

    /// The events that [`Trail::undo`] would take back.
    pub fn events_above(&self, level: usize) -> &[Event] {
        self.levels.get(level).map_or(&[], |start| &self.events[start.events..])
    }

    /// Returns to a lower level.
    pub fn undo(&mut self, level: usize) {
        let start = self.levels[level];
        for event in self.events.drain(start.events..).rev() {
            let side = event.new.side().index();
            (self.bounds[side], self.latest[side]) = (event.old, event.previous);
        }
        self.histories.get_mut().retain(|_, history| {
            history.truncate(history.partition_point(|&index| (index as usize) < start.events));
            !history.is_empty()
        });
        self.stored.truncate(start.stored);
        self.inequalities.truncate(start.inequalities);
        self.levels.truncate(level);
    }

    /// Makes the events before the first decision facts that need no reason.
    pub fn settle_root(&mut self) {
        for event in self.events.drain(..) {
            let side = event.new.side().index();
            (self.root[side], self.latest[side]) = (event.new, ROOT);
        }
        self.histories.get_mut().clear();
        self.stored.clear();
        self.inequalities.clear();
    }

    pub fn bytes(&self) -> usize {
        let terms = self.inequalities.len() * self.inequalities.last().map_or(0, |last| size_of_val(&last.terms[..]));
        self.events.capacity() * size_of::<Event>() + self.stored.capacity() * size_of::<Bound>() + terms
    }
}
