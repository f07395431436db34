% A binary puzzle: each row and column is half black and half white, and never has three of one colour in a row.
% `main` sets a puzzle from these rules, and then explains it.

:- use_module(library(clpfd)).

main :-
    make_puzzle(binary(Rows), Rows, [clues(10, 12), seed(1)], Puzzle),
    forall(member(Row, Puzzle), ( forall(member(Cell, Row), print_cell(Cell)), nl )),
    explain(binary(Puzzle), [grid(Puzzle), values(Puzzle, [0-white, 1-black])]).

print_cell(Cell) :- ( var(Cell) -> write(' .') ; Cell =:= 0 -> write(' ○') ; write(' ●') ).

binary(Rows) :-
    length(Rows, 6), maplist(same_length(Rows), Rows), append(Rows, Cells), Cells ins 0..1,
    transpose(Rows, Columns),
    foldl(line(row), Rows, 1, _),
    foldl(line(column), Columns, 1, _).

line(Kind, Cells, Number, Next) :-
    format(string(Half), "~w ~d is half black", [Kind, Number]), because(Half, sum(Cells, #=, 3)),
    format(string(Runs), "~w ~d has no three alike", [Kind, Number]), because(Runs, no_three_alike(Cells)),
    Next is Number + 1.

no_three_alike([_, _]).
no_three_alike([A, B, C|Cells]) :- A + B + C #>= 1, A + B + C #=< 2, no_three_alike([B, C|Cells]).
