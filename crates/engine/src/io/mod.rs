//! Streams, files and the built-ins that read and write.

mod output;

use crate::{Atom, Builtin};

pub(crate) const BUILTINS: &[&[Builtin]] = &[output::BUILTINS];

/// The open streams.
#[derive(Default)]
pub struct Streams {}

impl Streams {
    pub(crate) fn trace_atoms(&self, _keep: &mut dyn FnMut(Atom)) {}
}
