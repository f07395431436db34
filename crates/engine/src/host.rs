//! Everything that a machine needs from the world outside it.

pub use crate::environment::Environment;

use jiff::tz::TimeZone;
use std::io::{self, ErrorKind};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    Input,
    Output,
    Error,
}

/// A part of the operating system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Files,
    Environment,
    /// Starting commands, and changing the working directory.
    Processes,
}

pub trait Host: Send {
    /// The time since the machine started, by a clock that never goes back.
    fn elapsed(&self) -> Duration;

    fn cpu_time(&self) -> Duration {
        self.elapsed()
    }

    /// Seconds since 1970.
    fn now(&self) -> f64;

    /// The zone of local time.
    fn time_zone(&self) -> TimeZone {
        TimeZone::UTC
    }

    fn random_seed(&self) -> u64;

    /// Waits for about this long. The machine asks for short waits, and looks at the clock between them.
    fn sleep(&self, duration: Duration);

    /// A host that supervises its machine is asked this whenever the machine looks at its limits.
    fn wants_interrupt(&mut self) -> bool {
        false
    }

    /// Called once for each standard stream.
    fn standard_device(&mut self, which: Standard) -> Box<dyn Device>;

    fn allows(&self, access: Access) -> bool;

    /// A host that allows [`Access::Environment`] gives a clone of the same one each time, so that changes last.
    fn environment(&self) -> Environment {
        Environment::default()
    }

    /// The host of a new thread, if there are threads.
    fn for_thread(&self) -> Option<Box<dyn Host>> {
        None
    }

    /// How many threads can run at once; 0 if there are none.
    fn cores_for_threads(&self) -> usize {
        0
    }

    /// Starts a command line in the system's shell, and gives its output to read or its input to write.
    fn open_pipe(&self, _line: &str, _is_input: bool) -> io::Result<Box<dyn Device>> {
        Err(ErrorKind::Unsupported.into())
    }
}

/// What to show a person whose input is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Prompt<'a> {
    pub text: &'a str,
    /// A query is wanted, so history and completion apply.
    pub is_query: bool,
}

pub type AfterClosing = Box<dyn FnOnce(&mut crate::Machine) -> crate::Res<()>>;

/// A source or a sink of bytes. The stream in front of it does the buffering.
pub trait Device: Send {
    /// Appends some bytes to `buffer`, or none at the end. [`ErrorKind::Interrupted`] stands for Ctrl-C, or for a wait
    /// in vain: the machine looks at its limits, and asks again.
    fn read(&mut self, _buffer: &mut Vec<u8>, _prompt: Prompt) -> io::Result<()> {
        Ok(())
    }

    /// Whether `read` would return at once, now or after waiting for at most so long.
    fn is_ready(&mut self, _patience: Duration) -> bool {
        true
    }

    /// After [`ErrorKind::Interrupted`], the device has kept what it could not yet pass on: the machine looks at its
    /// limits, and calls again with no bytes.
    fn write(&mut self, _bytes: &[u8]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn seek(&mut self, _target: io::SeekFrom) -> io::Result<u64> {
        Err(ErrorKind::Unsupported.into())
    }

    /// The same file or pipe, as a standard stream of a child process.
    fn for_child(&self) -> io::Result<std::process::Stdio> {
        Err(ErrorKind::Unsupported.into())
    }

    /// What is left to do once its stream is closed and it is dropped.
    fn after_closing(&mut self) -> Option<AfterClosing> {
        None
    }

    /// Drops all that comes after its position.
    fn truncate(&mut self) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Its number in the operating system.
    fn descriptor(&self) -> Option<usize> {
        None
    }

    /// The memory that it holds.
    fn bytes(&self) -> usize {
        0
    }

    fn is_terminal(&self) -> bool {
        false
    }

    /// For a terminal: one key, without echo and without waiting for Enter.
    fn read_key(&mut self) -> io::Result<Option<char>> {
        Ok(None)
    }

    /// For a terminal: sends it a control sequence, and returns what it answers soon after.
    fn ask(&mut self, _request: &str) -> io::Result<Vec<u8>> {
        Ok(Vec::new())
    }

    /// For a terminal: the names that Tab may complete in the next query.
    fn offer_completions(&mut self, _names: Vec<String>) {}
}

/// No wait lasts longer than this without a look at interrupts and limits.
pub const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// Whether a file, a pipe or a terminal has input or has ended, now or after waiting for at most so long.
#[cfg(unix)]
pub fn has_input(source: impl std::os::fd::AsFd, patience: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    let outcome = poll(&mut [PollFd::new(&source, PollFlags::IN)], patience.try_into().ok().as_ref());
    // Any other failure is left for the read to report.
    !matches!(outcome, Ok(0) | Err(rustix::io::Errno::INTR))
}

/// Like [`read_some`], but a long wait ends with [`ErrorKind::Interrupted`].
#[cfg(unix)]
pub fn read_soon(source: &mut (impl io::Read + std::os::fd::AsFd), buffer: &mut Vec<u8>) -> io::Result<()> {
    if has_input(&*source, LONGEST_WAIT) { read_some(source, buffer) } else { Err(ErrorKind::Interrupted.into()) }
}

#[cfg(not(unix))]
pub use read_some as read_soon;

/// Appends the bytes of one `read` call.
pub fn read_some(source: &mut impl io::Read, buffer: &mut Vec<u8>) -> io::Result<()> {
    const CHUNK: usize = 1 << 15;
    let start = buffer.len();
    buffer.resize(start + CHUNK, 0);
    let outcome = source.read(&mut buffer[start..]);
    buffer.truncate(start + outcome.as_ref().map_or(0, |&count| count));
    outcome.map(drop)
}

impl Device for std::fs::File {
    fn read(&mut self, buffer: &mut Vec<u8>, _: Prompt) -> io::Result<()> {
        read_soon(self, buffer)
    }

    #[cfg(unix)]
    fn is_ready(&mut self, patience: Duration) -> bool {
        has_input(&*self, patience)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        io::Write::write_all(self, bytes)
    }

    #[cfg(any(unix, windows))]
    fn for_child(&self) -> io::Result<std::process::Stdio> {
        self.try_clone().map(Into::into)
    }

    fn seek(&mut self, target: io::SeekFrom) -> io::Result<u64> {
        io::Seek::seek(self, target)
    }

    fn truncate(&mut self) -> io::Result<()> {
        io::Seek::stream_position(self).and_then(|length| self.set_len(length))
    }

    #[cfg(unix)]
    fn descriptor(&self) -> Option<usize> {
        std::os::fd::AsRawFd::as_raw_fd(self).try_into().ok()
    }
}

impl Device for io::Cursor<Vec<u8>> {
    fn bytes(&self) -> usize {
        self.get_ref().capacity()
    }

    fn read(&mut self, buffer: &mut Vec<u8>, _: Prompt) -> io::Result<()> {
        read_some(self, buffer)
    }

    fn seek(&mut self, target: io::SeekFrom) -> io::Result<u64> {
        io::Seek::seek(self, target)
    }
}

impl Device for io::Sink {
    fn write(&mut self, _: &[u8]) -> io::Result<()> {
        Ok(())
    }
}
