include "ponens.mzn";

predicate fzn_circuit(array [int] of var int: x) = ponens_circuit(x, ponens_first_index(x));
