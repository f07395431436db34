% A nonogram: each clue lists the runs of filled cells in its line. An automaton recognises the lines that fit a clue.

:- use_module(library(clpfd)).

main :-
    nonogram([[2, 2], [7], [7], [5], [3], [1]], [[2], [4], [5], [5], [5], [4], [2]], Rows),
    maplist(label, Rows),
    forall(member(Row, Rows), ( maplist(draw, Row), nl )).

draw(0) :- write('.').
draw(1) :- write('#').

nonogram(RowClues, ColumnClues, Rows) :-
    same_length(RowClues, Rows),
    maplist(same_length(ColumnClues), Rows),
    transpose(Rows, Columns),
    maplist(line, RowClues, Rows),
    maplist(line, ColumnClues, Columns).

% The states are numbered. An empty cell after the line ends its last run.
line(Clue, Cells) :-
    phrase(runs(Clue, 0, Last), Arcs),
    append(Cells, [0], Padded),
    automaton(Padded, [source(0), sink(Last)], Arcs).

runs([], State, State) --> [arc(State, 0, State)].
runs([Length|Lengths], State, Last) -->
    [arc(State, 0, State)],
    filled(Length, State, End),
    { Next #= End + 1 },
    [arc(End, 0, Next)],
    runs(Lengths, Next, Last).

filled(0, State, State) --> [].
filled(Length, State, End) -->
    { Length #> 0, Fewer #= Length - 1, Next #= State + 1 },
    [arc(State, 1, Next)],
    filled(Fewer, Next, End).
