//! The host that gives a machine the real operating system.

use ponens_engine::Host;
use std::time::{Duration, Instant};

pub struct SystemHost {
    started: Instant,
}

impl Default for SystemHost {
    fn default() -> SystemHost {
        SystemHost { started: Instant::now() }
    }
}

impl Host for SystemHost {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn random_seed(&self) -> u64 {
        std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
    }

    fn write_output(&mut self, text: &str) {
        print!("{text}");
    }
}
