//! What a search of a clause table is for, and what is left of it for backtracking.

use super::{Found, Position, SharedTable};

/// What is done with each clause that a search finds. The arguments of the head are in the first registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Call,
    /// A call under a depth limit, with its depth and the state of the limit in the next two registers.
    CallAtDepth,
    /// The next register has the body.
    Inspect,
    /// Like `Inspect`, for a list cell of the body and the reference.
    Identify,
    /// The next register has the clause as the interpreter takes it, which `vm/interpreted.rs` describes.
    Interpret,
    /// Like `Inspect`, and then the clause is erased.
    Retract,
}

impl Purpose {
    /// The registers that it needs beyond the arguments.
    pub fn extra_registers(self) -> usize {
        match self {
            Purpose::Call => 0,
            Purpose::Inspect | Purpose::Identify | Purpose::Interpret | Purpose::Retract => 1,
            Purpose::CallAtDepth => 2,
        }
    }

    pub fn runs_the_body(self) -> bool {
        matches!(self, Purpose::Call | Purpose::CallAtDepth)
    }
}

/// The rest of a search, kept for a choice point.
pub(crate) struct Cursor {
    /// The number of choice points below that one.
    pub level: usize,
    /// The number of choice points that a cut in a clause keeps.
    pub barrier: usize,
    pub purpose: Purpose,
    pub table: SharedTable,
    pub next: Found,
    pub position: Position,
}
