% Sudoku with boxes of any size, as constraints.
%
%     ponens examples/sudoku.pl -g main -t halt

:- use_module(library(clpfd)).

main :-
    puzzle(Rows),
    sudoku(3, 3, Rows),
    append(Rows, Cells),
    labeling([ff], Cells),
    forall(member(Row, Rows), ( atomic_list_concat(Row, ' ', Line), writeln(Line) )).

% Rows is a grid whose boxes are Height by Width.
sudoku(Height, Width, Rows) :-
    Size #= Height * Width,
    length(Rows, Size),
    maplist(same_length(Rows), Rows),
    append(Rows, Cells),
    Cells ins 1..Size,
    transpose(Rows, Columns),
    chunks(Height, Rows, Bands),
    maplist(boxes(Width), Bands, Boxes),
    append([Rows, Columns|Boxes], Units),
    maplist(all_distinct, Units).

boxes(Width, Band, Boxes) :-
    transpose(Band, Columns),
    chunks(Width, Columns, Stacks),
    maplist(append, Stacks, Boxes).

chunks(_, [], []).
chunks(Size, [First|Items], [Chunk|Chunks]) :-
    length(Chunk, Size),
    append(Chunk, Rest, [First|Items]),
    chunks(Size, Rest, Chunks).

% Arto Inkala's puzzle of 2012.
puzzle([[8,_,_, _,_,_, _,_,_],
        [_,_,3, 6,_,_, _,_,_],
        [_,7,_, _,9,_, 2,_,_],

        [_,5,_, _,_,7, _,_,_],
        [_,_,_, _,4,5, 7,_,_],
        [_,_,_, 1,_,_, _,3,_],

        [_,_,1, _,_,_, _,6,8],
        [_,_,8, 5,_,_, _,1,_],
        [_,9,_, _,_,_, 4,_,_]]).
