//! The Prolog flags that the engine itself reads.

use ponens_syntax::QuotedAs;

/// What a call to an undefined predicate does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    Error,
    Fail,
}

#[derive(Clone, Debug)]
pub struct Flags {
    pub iso: bool,
    pub double_quotes: QuotedAs,
    pub unknown: Unknown,
    /// The bytes that the heap, the stacks and the answers of unfinished `findall/3` calls may take together.
    pub stack_limit: usize,
    /// Collect at every safe point: slow, and meant for testing the engine.
    pub stress_collector: bool,
}

impl Default for Flags {
    fn default() -> Flags {
        Flags {
            iso: false,
            double_quotes: QuotedAs::String,
            unknown: Unknown::Error,
            stack_limit: 1 << 30,
            stress_collector: false,
        }
    }
}
