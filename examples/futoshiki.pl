% Futoshiki: each row and column has each digit once, and some neighbours must compare as the signs say.
% `main` sets a puzzle from these rules, and then explains it.

:- use_module(library(clpfd)).

% The first cell, as Row-Column, is less than the second.
less(1-1, 1-2).  less(2-3, 1-3).  less(2-5, 2-4).  less(3-1, 4-1).
less(3-3, 3-4).  less(4-5, 3-5).  less(5-2, 4-2).  less(5-4, 5-3).

main :-
    make_puzzle(futoshiki(Rows), Rows, [minimal, seed(1)], Puzzle),
    forall(member(Row, Puzzle), ( forall(member(Cell, Row), ( var(Cell) -> write(' .') ; format(" ~d", [Cell]) )), nl )),
    explain(futoshiki(Puzzle), [grid(Puzzle)]).

futoshiki(Rows) :-
    length(Rows, 5), maplist(same_length(Rows), Rows), append(Rows, Cells), Cells ins 1..5,
    transpose(Rows, Columns),
    foldl(line(row), Rows, 1, _),
    foldl(line(column), Columns, 1, _),
    findall(Small-Large, less(Small, Large), Signs),
    maplist(sign(Rows), Signs).

line(Kind, Cells, Number, Next) :-
    format(string(Text), "~w ~d", [Kind, Number]), because(Text, all_different(Cells)), Next is Number + 1.

sign(Rows, (R1-C1)-(R2-C2)) :-
    nth1(R1, Rows, Row1), nth1(C1, Row1, Small), nth1(R2, Rows, Row2), nth1(C2, Row2, Large),
    format(string(Text), "r~dc~d < r~dc~d", [R1, C1, R2, C2]),
    because(Text, Small #< Large).
