//! Relations between numbers.

mod between;
mod integers;

pub(crate) const BUILTINS: &[&[crate::Builtin]] = &[between::BUILTINS, integers::BUILTINS];
