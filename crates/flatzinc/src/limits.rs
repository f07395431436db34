//! What ends a run early: time, memory or an interruption.

use crate::Options;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub struct Limits<'a> {
    deadline: Option<Instant>,
    interrupt: Option<&'a AtomicBool>,
    memory_limit: usize,
    is_out_of_memory: Cell<bool>,
    were_reached: Cell<bool>,
}

impl<'a> Limits<'a> {
    pub fn new(options: &Options<'a>) -> Limits<'a> {
        Limits {
            deadline: options.deadline,
            interrupt: options.interrupt,
            memory_limit: options.memory_limit.unwrap_or(usize::MAX),
            is_out_of_memory: false.into(),
            were_reached: false.into(),
        }
    }

    /// Once this is true it stays so.
    pub fn are_reached(&self, bytes_in_use: usize) -> bool {
        if bytes_in_use > self.memory_limit {
            self.is_out_of_memory.set(true);
        }
        if self.is_out_of_memory.get()
            || self.interrupt.is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            self.were_reached.set(true);
        }
        self.were_reached.get()
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.is_out_of_memory.get()
    }
}
