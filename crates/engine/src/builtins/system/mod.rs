//! Files, the environment, time and statistics.

mod calendar;
mod clock;
mod dates;
mod files;

pub(crate) const BUILTINS: &[&[crate::Builtin]] = &[clock::BUILTINS, dates::BUILTINS, files::BUILTINS];
