//! The bounds, and the record of how each came about.

use super::Inequality;
use crate::bound::{Bound, Side, View};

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
        let mut index = self.latest(bound.side());
        while index != ROOT && self.events[index as usize].old >= bound {
            index = self.events[index as usize].previous;
        }
        index
    }

    /// The least value of a side just before the event at a position.
    #[inline]
    pub fn min_before(&self, side: Side, position: u32) -> i64 {
        let (mut bound, mut index) = (self.bound(side), self.latest(side));
        while index != ROOT && index >= position {
            let event = &self.events[index as usize];
            (bound, index) = (event.old, event.previous);
        }
        bound.value()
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
        self.stored.clear();
        self.inequalities.clear();
    }

    pub fn bytes(&self) -> usize {
        let terms = self.inequalities.len() * self.inequalities.last().map_or(0, |last| size_of_val(&last.terms[..]));
        self.events.capacity() * size_of::<Event>() + self.stored.capacity() * size_of::<Bound>() + terms
    }
}
