//! Proofs as files: their two formats, the checker of each, and their exports. Nothing here searches.
//!
//! [`v1`] is resolution on small domains. [`v2`] holds constraints as they were posted, with inferences from them.

mod dimacs;
mod file;
pub mod render;
pub mod v1;
pub mod v2;

pub use file::Proof;
