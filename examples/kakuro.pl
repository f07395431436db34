% Kakuro: each run of cells has different digits that add up to its clue.
%
%          23  21   7
%      20   A   B   C
%      19   D   E   F
%      12   G   H   I

:- use_module(library(clpfd)).

main :-
    Rows = [[_,_,_], [_,_,_], [_,_,_]],
    transpose(Rows, Columns),
    maplist(run, Rows, [20, 19, 12]),
    maplist(run, Columns, [23, 21, 7]),
    maplist(label, Rows),
    maplist(writeln, Rows).

run(Cells, Clue) :-
    Cells ins 1..9,
    all_distinct(Cells),
    sum(Cells, #=, Clue).
