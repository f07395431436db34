//! The propagators that wait to run, first in first out. A vector and a position cost less than a ring.

use crate::model::PropagatorId;

#[derive(Default)]
pub(crate) struct Queue {
    items: Vec<PropagatorId>,
    /// The items before this have left.
    head: usize,
}

impl Queue {
    #[inline]
    pub fn push(&mut self, id: PropagatorId) {
        if self.items.len() == self.items.capacity() {
            self.tidy();
        }
        self.items.push(id);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<PropagatorId> {
        let id = *self.items.get(self.head)?;
        self.head += 1;
        Some(id)
    }

    #[inline]
    pub fn waiting(&mut self) -> &mut [PropagatorId] {
        &mut self.items[self.head..]
    }

    #[inline]
    pub fn clear(&mut self) {
        self.items.clear();
        self.head = 0;
    }

    /// Reuses the room of those that have left, once they are the majority.
    #[cold]
    fn tidy(&mut self) {
        if self.head > self.items.len() / 2 {
            self.items.drain(..std::mem::take(&mut self.head));
        }
    }
}
