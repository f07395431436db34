//! How long a search may go on: a share of the time, or an amount of work, which is the same in every run.

use std::cell::{Cell, RefCell};

const WORK_PER_POLL: u64 = 1 << 12;

/// Is told the bytes in use, and gives the part of the time limit that has passed. Anything from 1 on stops all work.
pub type Clock<'a> = &'a mut dyn FnMut(usize) -> f64;

/// Why there is no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time or the work is used up.
    Spent,
    /// The problem is not of a kind that can be answered, as the text says.
    Refused(String),
}

pub type Outcome<T = ()> = Result<T, Stop>;

pub struct Patience<'a> {
    clock: RefCell<Clock<'a>>,
    /// What the clock said last, and where the part in hand must end.
    time: Cell<f64>,
    time_limit: Cell<f64>,
    work: Cell<u64>,
    work_limit: Cell<u64>,
    next_poll: Cell<u64>,
    /// Held for long, as a proof is.
    held_bytes: Cell<usize>,
}

impl<'a> Patience<'a> {
    pub fn new(clock: Clock<'a>) -> Patience<'a> {
        let (time, work, next_poll, held_bytes) = Default::default();
        let (clock, time_limit, work_limit) = (RefCell::new(clock), Cell::new(1.0), Cell::new(u64::MAX));
        Patience { clock, time, time_limit, work, work_limit, next_poll, held_bytes }
    }

    /// A unit is about a look at one variable of a constraint.
    #[inline]
    pub(crate) fn spend(&self, work: usize) -> Outcome {
        self.work.set(self.work.get() + work as u64);
        if self.work.get() >= self.next_poll.get() { self.poll(0) } else { Ok(()) }
    }

    /// Looks at the clock now, for a search that holds so many bytes.
    pub(crate) fn poll(&self, bytes: usize) -> Outcome {
        self.time.set(self.clock.borrow_mut()(self.held_bytes.get() + bytes));
        self.check()?;
        self.next_poll.set(self.work.get() + WORK_PER_POLL);
        Ok(())
    }

    fn check(&self) -> Outcome {
        if self.time.get() >= self.time_limit.get() || self.work.get() > self.work_limit.get() {
            Err(Stop::Spent)
        } else {
            Ok(())
        }
    }

    pub(crate) fn hold(&self, bytes: usize) {
        self.held_bytes.set(self.held_bytes.get() + bytes);
    }

    pub(crate) fn release(&self, bytes: usize) {
        self.held_bytes.set(self.held_bytes.get() - bytes);
    }

    /// `None` if the search takes more than this share of the time that is left.
    pub(crate) fn for_share<T>(&self, share: f64, search: impl FnOnce() -> Outcome<T>) -> Outcome<Option<T>> {
        let (now, outer) = (self.time.get(), self.time_limit.get());
        self.time_limit.set(outer.min(now + (outer - now) * share));
        let outcome = search();
        self.time_limit.set(outer);
        self.unless_spent(outcome)
    }

    /// `None` if the search takes more than this much work.
    pub(crate) fn for_work<T>(&self, work: u64, search: impl FnOnce() -> Outcome<T>) -> Outcome<Option<T>> {
        let outer = self.work_limit.get();
        self.work_limit.set(outer.min(self.work.get().saturating_add(work)));
        let outcome = search();
        self.work_limit.set(outer);
        self.unless_spent(outcome)
    }

    fn unless_spent<T>(&self, outcome: Outcome<T>) -> Outcome<Option<T>> {
        match outcome {
            Err(Stop::Spent) => self.check().map(|()| None),
            other => other.map(Some),
        }
    }
}

/// `None` where the time ran out, for a caller that then tells what it knows.
pub(crate) fn in_time<T>(outcome: Outcome<Option<T>>) -> Outcome<Option<T>> {
    outcome.or_else(|stop| if stop == Stop::Spent { Ok(None) } else { Err(stop) })
}
