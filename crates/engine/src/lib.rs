//! The Ponens engine: terms, memory, database, compiler, virtual machine and built-in predicates.
//!
//! A [`Machine`] runs goals. It reaches the outside world only through its [`Host`], and a constraint solver only
//! through [`Solver`]. `ARCHITECTURE.md` at the root of the repository is the map.

pub mod arith;
mod builtin;
pub mod builtins;
pub mod compile;
pub mod db;
mod engines;
mod environment;
mod error;
pub mod flags;
pub mod host;
pub mod io;
mod limits;
pub mod load;
mod locking;
mod machine;
mod memory;
mod objects;
mod profiler;
mod program;
mod shared;
pub mod solver;
mod supervision;
mod tabling;
pub mod term;
mod threads;
#[allow(unsafe_code)]
mod vm;

pub use builtin::{Builtin, Effect};
pub use engines::CurrentStreams;
pub use error::{Ball, Res};
pub use flags::{Flags, Unknown};
pub use host::Host;
pub use limits::Interrupt;
pub use machine::{Config, Machine};
pub use memory::Stacks;
pub use objects::Object;
pub use program::Program;
pub use solver::Solver;
pub use supervision::{Budget, Stop};
pub use term::{Atom, Cell, Functor, View, atoms};
pub use vm::{Answer, Query, Site, native};
