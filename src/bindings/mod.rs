//! Binds the solver crates to Prolog terms, and makes a machine that has them all.

mod clpfd;
mod cube;
mod formats;
mod group_structure;
mod groups;
mod patience;
mod processes;
pub mod proofs;
mod sudoku;
pub mod terms;
mod tokens;

pub use clpfd::ProgressListener;
pub use processes::open_pipe;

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
            group_structure::BUILTINS,
            cube::BUILTINS,
            formats::BUILTINS,
            processes::BUILTINS,
            &[tokens::BUILTINS],
            crate::embedding::BUILTINS,
        ],
        flags,
        #[cfg(feature = "native")]
        backend: ponens_native::backend(),
        #[cfg(not(feature = "native"))]
        backend: None,
    })
}

#[cfg(test)]
mod tests {
    use ponens_engine::host::{Access, Device, Standard};
    use ponens_engine::native::{Backend, Compiled, Unit};
    use ponens_engine::{Answer, Config, Flags, Host, Machine, atoms};
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    struct Nowhere;

    impl Host for Nowhere {
        fn elapsed(&self) -> Duration {
            Duration::ZERO
        }
        fn now(&self) -> f64 {
            0.0
        }
        fn random_seed(&self) -> u64 {
            0
        }
        fn sleep(&self, _: Duration) {}
        fn standard_device(&mut self, _: Standard) -> Box<dyn Device> {
            Box::new(std::io::sink())
        }
        fn allows(&self, _: Access) -> bool {
            false
        }
    }

    /// Counts the units that it declines.
    struct Reluctant(Arc<AtomicUsize>);

    // SAFETY: it makes no code.
    #[allow(unsafe_code)]
    unsafe impl Backend for Reluctant {
        fn compile(&mut self, _: &Unit) -> Option<Compiled> {
            self.0.fetch_add(1, Ordering::Relaxed);
            None
        }
    }

    #[test]
    fn a_back_end_that_declines_is_asked_again() {
        let asked = Arc::<AtomicUsize>::default();
        let backend: Option<Box<dyn Backend>> = Some(Box::new(Reluctant(asked.clone())));
        let (host, image, flags) = (Box::new(Nowhere), &super::IMAGE, Flags::default());
        let mut m = Machine::new(Config { host, image, builtins: &[], flags, backend });
        let (goal, _) = m.parse_sole_term("numlist(1, 900_000, L), sum_list(L, _), max_list(L, _)").unwrap();
        assert!(matches!(m.run_once(goal, atoms::USER), Answer::Yes { .. }));
        assert!(asked.load(Ordering::Relaxed) > 2);
    }
}
