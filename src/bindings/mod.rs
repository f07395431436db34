//! Binds the solver crates to Prolog terms, and makes a machine that has them all.

mod clpfd;
mod cube;
mod groups;
mod patience;
pub mod proofs;
mod sudoku;
mod terms;

use ponens_engine::{Config, Flags, Host, Machine};
use ponens_image::Image;

static IMAGE: Image = include!(concat!(env!("OUT_DIR"), "/image.rs"));

pub fn new_machine(host: Box<dyn Host>, flags: Flags) -> Box<Machine> {
    Machine::new(Config {
        host,
        image: &IMAGE,
        builtins: &[
            clpfd::BUILTINS,
            proofs::BUILTINS,
            sudoku::BUILTINS,
            groups::BUILTINS,
            cube::BUILTINS,
            crate::embedding::BUILTINS,
        ],
        flags,
        #[cfg(feature = "native")]
        backend: ponens_native::backend(),
        #[cfg(not(feature = "native"))]
        backend: None,
    })
}
