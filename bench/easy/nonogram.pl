% A nonogram, with an automaton for each line. Its clues are read off a pattern.

:- use_module(library(clpfd)).

main :-
    numlist(1, 56, Places),
    maplist(pattern_row(Places), Places, Pattern),
    transpose(Pattern, Turned),
    maplist(same_length, Pattern, Rows),
    transpose(Rows, Columns),
    maplist(line, Pattern, Rows),
    maplist(line, Turned, Columns),
    append(Rows, Cells),
    once(label(Cells)),
    last(Rows, Row),
    write(Row), nl.

pattern_row(Xs, Y, Row) :- maplist(pixel(Y), Xs, Row).

pixel(Y, X, Pixel) :- ( (X * X + 3 * Y * Y + X * Y) // 23 mod 5 < 3 -> Pixel = 1 ; Pixel = 0 ).

line(Pixels, Cells) :-
    clumped(Pixels, Runs),
    findall(Length, member(1-Length, Runs), Clue),
    phrase(blocks(Clue, 0, Last), Arcs),
    Filled is max(0, Last - 1),
    automaton(Cells, [source(0), sink(Filled), sink(Last)], Arcs).

blocks([], State, State) --> [arc(State, 0, State)].
blocks([Length|Lengths], State, Last) -->
    [arc(State, 0, State)],
    block(Length, State, Next),
    blocks(Lengths, Next, Last).

block(0, State, Next) --> !, { Next is State + 1 }, [arc(State, 0, Next)].
block(Length, State, Last) -->
    { Next is State + 1, Left is Length - 1 },
    [arc(State, 1, Next)],
    block(Left, Next, Last).
