//! The terms that the solver holds outside the heap.

use ponens_engine::Cell;

/// A term for each variable, or for each propagator. It knows which were set since the latest collection: only those
/// can be young.
#[derive(Default)]
pub(super) struct HeldTerms {
    terms: Vec<Cell>,
    is_recent: Vec<bool>,
    recent: Vec<u32>,
}

impl std::ops::Deref for HeldTerms {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        &self.terms
    }
}

impl HeldTerms {
    #[inline]
    pub fn set(&mut self, index: usize, term: Cell) {
        while self.terms.len() <= index {
            self.terms.push(Cell::NIL);
            self.is_recent.push(false);
        }
        self.terms[index] = term;
        if term != Cell::NIL && !std::mem::replace(&mut self.is_recent[index], true) {
            self.recent.push(index as u32);
        }
    }

    /// Reports the recent terms. Those whose owners have been undone are stale, and are dropped.
    pub fn trace_recent(&mut self, is_in_use: impl Fn(u32) -> bool, keep: &mut dyn FnMut(Cell)) {
        for &index in &self.recent {
            let term = &mut self.terms[index as usize];
            if is_in_use(index) { keep(*term) } else { *term = Cell::NIL }
        }
    }

    /// Ends a young collection.
    pub fn relocate_recent(&mut self, relocate: &dyn Fn(Cell) -> Option<Cell>) {
        for index in self.recent.drain(..).map(|index| index as usize) {
            (self.terms[index], self.is_recent[index]) = (relocate(self.terms[index]).unwrap_or(Cell::NIL), false);
        }
    }

    /// Ends a full collection.
    pub fn relocate_all(&mut self, reached: &[bool], relocate: &dyn Fn(Cell) -> Option<Cell>) {
        for (term, &is_reached) in self.terms.iter_mut().zip(reached).filter(|(term, _)| **term != Cell::NIL) {
            *term = if is_reached { relocate(*term).unwrap_or(Cell::NIL) } else { Cell::NIL };
        }
        self.recent.clear();
        self.is_recent.fill(false);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.terms[..]) + self.is_recent.len() + size_of_val(&self.recent[..])
    }
}
