% all_interval.pl for the FD solver of GNU Prolog: same model, same search.

main :-
    findall(x, series(11, _), Xs),
    length(Xs, Count),
    write(all_interval(Count)), nl.

series(N, Notes) :-
    length(Notes, N),
    Top is N - 1,
    fd_domain(Notes, 0, Top),
    distances(Notes, Distances),
    fd_domain(Distances, 1, Top),
    fd_all_different(Notes),
    fd_all_different(Distances),
    fd_labeling(Notes, [variable_method(ff)]).

distances([_], []).
distances([X, Y|Notes], [D|Ds]) :- D #= dist(X, Y), distances([Y|Notes], Ds).
