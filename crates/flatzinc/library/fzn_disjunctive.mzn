include "ponens.mzn";

% A task without duration may lie anywhere, as it may on a resource with room for one.
predicate fzn_disjunctive(array [int] of var int: s, array [int] of var int: d) =
    let { set of int: lasting = {i | i in index_set(d) where lb(d[i]) > 0} } in
    ponens_disjunctive([s[i] | i in lasting], [d[i] | i in lasting]) /\
    if forall (i in index_set(d) diff lasting) (lb(d[i]) = 0 /\ ub(d[i]) = 0) then
        true
    else
        ponens_cumulative(s, d, [1 | i in index_set(s)], 1)
    endif;
