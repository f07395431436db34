//! Delimited continuations.

pub(crate) const BUILTINS: &[crate::Builtin] = &[];
