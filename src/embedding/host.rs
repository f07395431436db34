//! The world as an embedded machine sees it.

use super::guarded;
use ponens_engine::Host;
use ponens_engine::host::{Access, Device, Environment, Standard};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

pub type Writer = Box<dyn Write + Send>;
/// The time since 1970.
pub type Clock = Box<dyn Fn() -> Duration + Send>;
/// Whether to interrupt.
pub type Watcher = Box<dyn FnMut() -> bool + Send>;

const HAS_SYSTEM: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// It starts from the calendar, and never goes back.
pub fn system_clock() -> Clock {
    if !HAS_SYSTEM {
        return Box::new(Duration::default);
    }
    let (then, started) = (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), Instant::now());
    Box::new(move || then + started.elapsed())
}

pub struct EmbeddedHost {
    clock: Clock,
    started: Duration,
    /// For output and for errors, until the machine has taken them.
    writers: [Option<Writer>; 2],
    granted: Vec<Access>,
    environment: Environment,
    watcher: Option<Watcher>,
}

impl EmbeddedHost {
    pub fn new(clock: Clock, writers: [Writer; 2], granted: Vec<Access>, watcher: Option<Watcher>) -> EmbeddedHost {
        EmbeddedHost {
            started: clock(),
            clock,
            writers: writers.map(Some),
            granted,
            environment: Environment::default(),
            watcher,
        }
    }
}

impl Host for EmbeddedHost {
    fn elapsed(&self) -> Duration {
        (self.clock)().saturating_sub(self.started)
    }

    fn now(&self) -> f64 {
        (self.clock)().as_secs_f64()
    }

    fn random_seed(&self) -> u64 {
        RandomState::new().hash_one((self.clock)())
    }

    fn sleep(&self, duration: Duration) {
        if HAS_SYSTEM {
            std::thread::sleep(duration);
        }
    }

    fn wants_interrupt(&mut self) -> bool {
        self.watcher.as_mut().is_some_and(|watcher| watcher())
    }

    fn standard_device(&mut self, which: Standard) -> Box<dyn Device> {
        let writer = match which {
            Standard::Input => None,
            Standard::Output => self.writers[0].take(),
            Standard::Error => self.writers[1].take(),
        };
        writer.map_or_else(|| Box::new(io::sink()) as Box<dyn Device>, |writer| Box::new(Output(writer)))
    }

    fn allows(&self, access: Access) -> bool {
        self.granted.contains(&access)
    }

    fn open_pipe(&self, line: &str, is_input: bool) -> io::Result<Box<dyn Device>> {
        crate::bindings::open_pipe(&self.environment(), line, is_input)
    }

    fn environment(&self) -> Environment {
        self.environment.clone()
    }
}

struct Output(Writer);

impl Device for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        guarded(|| self.0.write_all(bytes).and_then(|()| self.0.flush())).map_err(io::Error::other)?
    }
}

/// Output that waits to be taken.
#[derive(Clone)]
pub struct Captured {
    bytes: Arc<Mutex<Vec<u8>>>,
    limit: usize,
}

impl Captured {
    pub fn new(limit: usize) -> Captured {
        Captured { bytes: Arc::default(), limit }
    }

    pub fn take(&self) -> String {
        let bytes = std::mem::take(&mut *self.bytes.lock().unwrap_or_else(PoisonError::into_inner));
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

impl Write for Captured {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        if bytes.len() + more.len() > self.limit {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
