% Count the all-interval series: the notes are all different, and so are the distances between neighbours.

:- use_module(library(clpfd)).

main :-
    findall(x, series(11, _), Xs),
    length(Xs, Count),
    write(all_interval(Count)), nl.

series(N, Notes) :-
    length(Notes, N),
    Top is N - 1,
    Notes ins 0..Top,
    distances(Notes, Distances),
    Distances ins 1..Top,
    all_different(Notes),
    all_different(Distances),
    labeling([ff], Notes).

distances([_], []).
distances([X, Y|Notes], [D|Ds]) :- D #= abs(X - Y), distances([Y|Notes], Ds).
