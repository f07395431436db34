//! The settings of a new machine.

use super::explanation::Listener;
use super::host::{Captured, Clock, EmbeddedHost, Watcher, Writer, system_clock};
use super::{Explanation, Machine, guarded};
use crate::bindings::ProgressListener;
use ponens_engine::{Budget, Flags, host};
use std::io::Write;
use std::time::Duration;

const DEFAULT_MEMORY_LIMIT: usize = 3 << 30;

/// What a program may use only if it is [granted](Builder::grant).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// Reading, writing and removing any file that the process can.
    Files,
    /// Reading environment variables, and changing them for this machine and its commands.
    Environment,
    /// Running commands with `shell/1,2`, and changing the working directory.
    Processes,
}

/// Makes a [`Machine`] with other settings than the usual ones.
///
/// The limits on time and inferences count anew for each answer, each load and each step of a conversation. A program
/// cannot catch them; its cleanup handlers get one more second.
#[derive(Default)]
#[must_use]
pub struct Builder {
    budget: Budget,
    memory_limit: Option<usize>,
    granted: Vec<host::Access>,
    writers: [Option<Writer>; 2],
    listener: Listener,
    progress: ProgressListener,
    clock: Option<Clock>,
    watcher: Option<Watcher>,
}

impl Builder {
    /// Limits the time on the clock.
    pub fn time_limit(mut self, time: Duration) -> Builder {
        self.budget.time = Some(time);
        self
    }

    /// Limits the number of calls. Unlike time, this stops a program at the same place in every run.
    pub fn inference_limit(mut self, calls: u64) -> Builder {
        self.budget.inferences = Some(calls);
        self
    }

    /// Limits the stacks, clauses, atoms, tables, code and constraints together, and the captured output apart. A
    /// program may catch the resource error, but gets no more. The default is 3 GB, of which the stacks and the output
    /// may each take 1 GB. However low the limit, the stacks get 1 MB and the whole 4 MB.
    pub fn memory_limit(mut self, bytes: usize) -> Builder {
        self.memory_limit = Some(bytes.max(Flags::MIN_STACK_LIMIT));
        self
    }

    /// Lets programs use a part of the operating system.
    pub fn grant(mut self, access: Access) -> Builder {
        self.granted.push(match access {
            Access::Files => host::Access::Files,
            Access::Environment => host::Access::Environment,
            Access::Processes => host::Access::Processes,
        });
        self
    }

    /// Sends standard output here, and not to [`Machine::take_output`].
    pub fn output(mut self, writer: impl Write + Send + 'static) -> Builder {
        self.writers[0] = Some(Box::new(writer));
        self
    }

    /// Sends standard error here, and not to [`Machine::take_output`].
    pub fn error_output(mut self, writer: impl Write + Send + 'static) -> Builder {
        self.writers[1] = Some(Box::new(writer));
        self
    }

    /// Takes as data what `explain/1`, `why/1` and their like would print.
    pub fn on_explanation(mut self, listener: impl FnMut(Explanation) + Send + 'static) -> Builder {
        self.listener.callback = Some(Box::new(listener));
        self
    }

    /// Takes a line for people, a few times a second, on how a constraint search is getting on that has run for over a
    /// second. A panic in the listener does not disturb the search.
    pub fn on_progress(mut self, mut listener: impl FnMut(&str) + Send + 'static) -> Builder {
        self.progress.0 = Some(Box::new(move |line| _ = guarded(|| listener(line))));
        self
    }

    /// Is asked whenever the machine looks at its limits, which is every few thousand calls, and on the machine's own
    /// thread. If it says yes, or panics, the goal ends with [`Error::Interrupted`](crate::Error::Interrupted).
    pub fn interrupt_when(mut self, mut is_wanted: impl FnMut() -> bool + Send + 'static) -> Builder {
        self.watcher = Some(Box::new(move || guarded(&mut is_wanted).unwrap_or(true)));
        self
    }

    /// Tells the time since 1970. On `wasm32-unknown-unknown`, time stands still without it.
    pub fn clock(mut self, now: impl Fn() -> Duration + Send + 'static) -> Builder {
        self.clock = Some(Box::new(now));
        self
    }

    /// Makes the machine.
    pub fn build(self) -> Machine {
        let stack_limit = self.memory_limit.unwrap_or(Flags::default().stack_limit);
        let memory_limit = self.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT);
        let captured = Captured::new(stack_limit);
        let writers = self.writers.map(|writer| writer.unwrap_or_else(|| Box::new(captured.clone())));
        let host = EmbeddedHost::new(self.clock.unwrap_or_else(system_clock), writers, self.granted, self.watcher);
        let flags = Flags { stack_limit, memory_limit, ..Flags::default() };
        let mut engine = crate::bindings::new_machine(Box::new(host), flags);
        *engine.extension() = self.listener;
        *engine.extension() = self.progress;
        Machine {
            engine,
            budget: self.budget,
            captured,
            conversations: Vec::new(),
            parked: Vec::new(),
            texts: Default::default(),
        }
    }
}
