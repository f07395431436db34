//! Arithmetic: the evaluator, and the functions that it knows.

mod eval;
mod exact;
mod functions;
mod integers;
mod numbers;
mod small;

pub(crate) use eval::Evaluables;
pub use eval::{Evaluable, Function};
pub use numbers::{compare_numbers, nearest_float, to_ratio};
pub use small::{Comparison, SmallOp};
