include "ponens.mzn";

predicate fzn_global_cardinality_low_up(array [int] of var int: x, array [int] of int: cover,
                                        array [int] of int: lbound, array [int] of int: ubound) =
    ponens_cardinalities_between(x, cover, lbound, ubound, false);
