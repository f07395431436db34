include "ponens.mzn";

predicate fzn_inverse(array [int] of var int: f, array [int] of var int: invf) =
    ponens_inverse(f, ponens_first_index(f), invf, ponens_first_index(invf));
