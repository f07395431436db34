//! The outside world, as far as the engine sees it.

use std::time::Duration;

/// Everything that a machine can do beyond computing. The engine itself opens no file and reads no clock.
pub trait Host {
    /// A clock that never goes back, from any origin.
    fn elapsed(&self) -> Duration;

    /// A number that differs from run to run.
    fn random_seed(&self) -> u64;

    fn write_output(&mut self, text: &str);
}
