//! The tables of tabled predicates.

use crate::{Atom, Builtin};

pub(crate) const BUILTINS: &[Builtin] = &[];

#[derive(Default)]
pub struct Tables {}

impl Tables {
    pub(crate) fn trace_atoms(&self, _keep: &mut dyn FnMut(Atom)) {}
}
