//! The `ponens` command under test.

use std::path::PathBuf;

/// The one that Cargo has built for the tests, unless `PONENS` names another, such as an optimised build.
pub fn path() -> PathBuf {
    let chosen = std::env::var_os("PONENS").unwrap_or_else(|| env!("CARGO_BIN_EXE_ponens").into());
    std::path::absolute(chosen).unwrap()
}
