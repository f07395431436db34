% Two pentagonal numbers whose sum and difference are pentagonal: sparse, wide domains.

:- use_module(library(clpfd)).

main :-
    numlist(2, 2500, Ns),
    foldl(add_pentagonal, Ns, 1, Domain),
    Numbers = [A, B, Sum, Difference],
    Numbers ins Domain,
    Sum #= A + B,
    Difference #= A - B,
    once(labeling([max, down, enum], Numbers)),
    write(Numbers), nl.

add_pentagonal(N, Domain, Domain \/ P) :- P is N * (3 * N - 1) // 2.
