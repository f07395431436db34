//! The finite-domain store, propagators and search of Ponens.
