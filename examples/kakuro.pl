% Kakuro: each run of cells has different digits that add up to its clue.
%
%          23  21   7
%      20   .   .   .
%      19   .   .   .
%      12   .   .   .
%
% `main` solves it, and `reasons` argues it.

:- use_module(library(clpfd)).

main :-
    kakuro(Rows),
    maplist(label, Rows),
    maplist(writeln, Rows).

reasons :- explain(kakuro(Rows), [grid(Rows)]).

kakuro(Rows) :-
    Rows = [[_,_,_], [_,_,_], [_,_,_]],
    transpose(Rows, Columns),
    foldl(run(row), Rows, [20, 19, 12], 1, _),
    foldl(run(column), Columns, [23, 21, 7], 1, _).

run(Direction, Cells, Clue, Number, Next) :-
    Cells ins 1..9,
    format(string(Text), "~w ~d makes ~d", [Direction, Number, Clue]),
    because(Text, ( all_distinct(Cells), sum(Cells, #=, Clue) )),
    Next is Number + 1.
