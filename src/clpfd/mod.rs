//! Binds the finite-domain solver to the predicates of `library(clpfd)`.

pub const BUILTINS: &[&[ponens_engine::Builtin]] = &[];
