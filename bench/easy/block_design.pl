% A balanced incomplete block design, as a matrix of Booleans with ordered rows and columns.

:- use_module(library(clpfd)).

main :-
    design(10, 30, 9, 3, 2, Rows),
    last(Rows, Row),
    write(Row), nl.

design(Points, Blocks, PerPoint, PerBlock, Shared, Rows) :-
    length(Rows, Points),
    maplist(row(Blocks, PerPoint), Rows),
    transpose(Rows, Columns),
    maplist(row(Points, PerBlock), Columns),
    meetings(Rows, Shared),
    lex_chain(Rows),
    lex_chain(Columns),
    append(Rows, Cells),
    label(Cells).

row(Length, Ones, Row) :- length(Row, Length), Row ins 0..1, sum(Row, #=, Ones).

meetings([], _).
meetings([Row|Rows], Shared) :- maplist(meet(Shared, Row), Rows), meetings(Rows, Shared).

meet(Shared, Xs, Ys) :- maplist(both, Xs, Ys, Zs), sum(Zs, #=, Shared).

both(X, Y, Z) :- Z #= X * Y.
