% Count the Langford pairings, where the two copies of K have K numbers between them. For 9 there is none.

:- use_module(library(clpfd)).

main :-
    findall(x, langford(9, _), Xs),
    length(Xs, Count),
    write(langford(Count)), nl.

langford(N, Firsts) :-
    numlist(1, N, Ks),
    maplist(pair, Ks, Firsts, Seconds),
    append(Firsts, Seconds, Places),
    Length is 2 * N,
    Places ins 1..Length,
    all_different(Places),
    labeling([ff], Places).

pair(K, First, Second) :- Second #= First + K + 1.
