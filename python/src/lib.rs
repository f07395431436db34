//! `ponens._native`: the Rust API for Python. The package in `../ponens` adds all that need not be fast.

mod bridge;
mod classes;
mod conversation;
mod errors;
mod machine;
mod predicates;
mod query;
mod to_prolog;
mod to_python;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        conversation::Conversation,
        machine::Core,
        query::Query,
        to_python::{Handle, term_text},
    };
}
