//! Atoms, strings and characters.

pub(super) const BUILTINS: &[&[crate::Builtin]] = &[];
