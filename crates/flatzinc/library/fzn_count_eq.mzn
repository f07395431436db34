include "ponens.mzn";

predicate fzn_count_eq(array [int] of var int: x, var int: y, var int: c) = ponens_count(x, y, c);
