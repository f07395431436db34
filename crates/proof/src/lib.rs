//! Resolution proofs, their checker, and explanations in steps for Ponens.
