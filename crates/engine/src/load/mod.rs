//! Loading source files, flags, and reflection on the loaded program.

use crate::{Atom, Builtin};

pub(crate) const BUILTINS: &[&[Builtin]] = &[];

/// What is known about the loaded files.
#[derive(Default)]
pub struct Sources {}

impl Sources {
    pub(crate) fn trace_atoms(&self, _keep: &mut dyn FnMut(Atom)) {}
}
