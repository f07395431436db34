//! Binds proofs and explanations to predicates.

pub const BUILTINS: &[&[ponens_engine::Builtin]] = &[];
