//! Ponens, a fast Prolog that shows its reasoning. This crate wires the engine to its libraries and to the system.

mod clpfd;
mod cube;
mod groups;
mod host;
mod proofs;
mod sudoku;
mod terminal;
mod terms;

pub use host::SystemHost;
pub use terminal::interrupt_on_ctrl_c;

use ponens_engine::{Config, Flags, Host, Machine};
use ponens_image::Image;

static IMAGE: Image = include!(concat!(env!("OUT_DIR"), "/image.rs"));

/// A machine with all libraries.
pub fn new_machine(host: Box<dyn Host>, flags: Flags) -> Box<Machine> {
    Machine::new(Config {
        host,
        image: &IMAGE,
        builtins: &[clpfd::BUILTINS, proofs::BUILTINS, sudoku::BUILTINS, groups::BUILTINS, cube::BUILTINS],
        flags,
        #[cfg(feature = "native")]
        backend: ponens_native::backend(),
        #[cfg(not(feature = "native"))]
        backend: None,
    })
}
