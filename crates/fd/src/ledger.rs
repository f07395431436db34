//! Counting memory. Whatever allocates holds a [`Charge`], so the total is right however that is freed.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Default)]
pub(crate) struct Ledger(Arc<AtomicUsize>);

/// Bytes that count until this is dropped.
pub(crate) struct Charge {
    total: Arc<AtomicUsize>,
    bytes: usize,
}

impl Ledger {
    pub fn charge(&self, bytes: usize) -> Charge {
        self.0.fetch_add(bytes, Relaxed);
        Charge { total: self.0.clone(), bytes }
    }

    pub fn total(&self) -> usize {
        self.0.load(Relaxed)
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.total.fetch_sub(self.bytes, Relaxed);
    }
}
