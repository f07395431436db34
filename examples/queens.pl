% N queens on a chess board, none attacking another. Each column has one; its variable is the row.

:- use_module(library(clpfd)).

main :-
    queens(8, Rows),
    labeling([ff], Rows),
    forall(member(Row, Rows), format("~`.t~*|Q~`.t~8|~n", [Row])).

queens(N, Rows) :-
    length(Rows, N),
    Last #= N - 1,
    Rows ins 0..Last,
    safe(Rows).

safe([]).
safe([Queen|Others]) :-
    foldl(out_of_reach(Queen), Others, 1, _),
    safe(Others).

out_of_reach(Queen, Other, Distance, Next) :-
    Queen #\= Other,
    abs(Queen - Other) #\= Distance,
    Next #= Distance + 1.
