//! Files, the environment, time and statistics.

mod calendar;
mod clock;
mod dates;
mod files;
mod temporary;

pub(crate) const BUILTINS: &[&[crate::Builtin]] =
    &[clock::BUILTINS, dates::BUILTINS, files::BUILTINS, temporary::BUILTINS];
