include "ponens.mzn";

predicate fzn_all_different_int(array [int] of var int: x) = ponens_all_different(x);
