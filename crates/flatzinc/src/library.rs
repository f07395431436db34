//! The files with which MiniZinc compiles a model for Ponens. Each `fzn_` file replaces one of MiniZinc's.

macro_rules! files {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../library/", $name))),)*]
    };
}

/// The name and the text of each file of the solver library.
pub const LIBRARY: &[(&str, &str)] = files![
    "fzn_all_different_int.mzn",
    "fzn_circuit.mzn",
    "fzn_count_eq.mzn",
    "fzn_cumulative.mzn",
    "fzn_diffn.mzn",
    "fzn_disjunctive.mzn",
    "fzn_disjunctive_strict.mzn",
    "fzn_global_cardinality.mzn",
    "fzn_global_cardinality_closed.mzn",
    "fzn_global_cardinality_low_up.mzn",
    "fzn_global_cardinality_low_up_closed.mzn",
    "fzn_inverse.mzn",
    "fzn_regular.mzn",
    "fzn_regular_reif.mzn",
    "fzn_regular_set.mzn",
    "fzn_regular_set_reif.mzn",
    "fzn_table_bool.mzn",
    "fzn_table_int.mzn",
    "ponens.mzn",
    "redefinitions-2.0.mzn",
    "redefinitions.mzn",
];
