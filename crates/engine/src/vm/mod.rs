//! The virtual machine: direct-threaded code over a register file.
//!
//! All `unsafe` of the engine's execution lies in [`code`], [`dispatch`], [`assembler`] and [`native`]. Their functions trust the
//! code that [`emit`] makes from an allocated graph, and nothing outside this module can make any other:
//!
//! - A [`Pc`] points at an instruction of a static stub, of a [`Link`], or of code that [`CodeStore`] holds. Code is
//!   freed only at a safe point at which no frame or choice point refers to it.
//! - Every register operand is below [`REGISTER_FILE`], and every slot lies within the current environment.
//! - A register or slot that an instruction reads holds a term whose addresses are below the heap top: liveness
//!   analysis gives the collector exactly the cells that are read later.

mod assembler;
mod call;
mod clauses;
mod code;
pub(crate) mod continuation;
pub(crate) mod declared;
pub(crate) mod depth;
mod dispatch;
mod emit;
mod entry;
mod exception;
mod generate;
mod goal;
mod instructions;
pub(crate) mod interpreted;
mod look_ahead;
pub mod native;
mod query;
mod store;
mod tabled;
mod unify;
mod wake;
pub(crate) mod watch;

pub(crate) use call::CallCache;
pub(crate) use code::{Link, Pc};
pub use exception::Site;
pub use query::{Answer, Query};
pub(crate) use store::{CodeStore, Owner};
pub(crate) use tabled::Suspended;

pub(crate) use crate::compile::{REGISTER_FILE, SCRATCH};
pub use crate::compile::{Register, Slot};
