% Count the Costas arrays: in each row of the triangle of differences, all are different.

:- use_module(library(clpfd)).

main :-
    findall(x, costas(8, _), Xs),
    length(Xs, Count),
    write(costas(Count)), nl.

costas(N, Xs) :-
    length(Xs, N),
    Xs ins 1..N,
    all_different(Xs),
    Xs = [_|Later],
    rows(Later, Xs),
    label(Xs).

rows([], _).
rows([Y|Ys], Xs) :- differences([Y|Ys], Xs, Ds), all_different(Ds), rows(Ys, Xs).

differences([], _, []).
differences([Y|Ys], [X|Xs], [D|Ds]) :- D #= Y - X, differences(Ys, Xs, Ds).
