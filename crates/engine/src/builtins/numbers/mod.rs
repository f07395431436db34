//! Relations on numbers.

mod between;

pub(super) const BUILTINS: &[&[crate::Builtin]] = &[between::BUILTINS];
