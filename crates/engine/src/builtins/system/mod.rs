//! Files, the environment, time and statistics.

mod clock;
mod files;

pub(crate) const BUILTINS: &[&[crate::Builtin]] = &[clock::BUILTINS, files::BUILTINS];
