include "ponens.mzn";

predicate fzn_global_cardinality(array [int] of var int: x, array [int] of int: cover, array [int] of var int: counts) =
    ponens_cardinalities(x, cover, counts, false);
