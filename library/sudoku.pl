% Sudoku of any size. A grid is a list of rows, with a variable or 0 for a blank.
%
% The options for a shape are box(Rows, Columns), diagonal(true), regions(Labels) with a list of rows of labels, and
% cages(List) with a Sum-Cells for each cage, whose cells are Row-Column.

:- module(sudoku,
          [ sudoku_read/2, sudoku_read/3, sudoku_solve/1, sudoku_solve/2, sudoku_count/2, sudoku_count/3,
            sudoku_generate/2,
            sudoku_explain/1, sudoku_explain/2, sudoku_steps/3, sudoku_hint/3, sudoku_grade/3
          ]).

shape(Options, Others, shape(Height, Width, Diagonal, Regions, Cages)) :-
    '$check_options'(Options, sudoku_option, [box(_, _), diagonal(_), regions(_), cages(_), time_limit(_)|Others]),
    ( memberchk(box(Height, Width), Options) -> true ; Height-Width = 0-0 ),
    option(diagonal(Diagonal), Options, false),
    option(regions(Rows), Options, []),
    append(Rows, Labels),
    atomics_to_string(Labels, " ", Regions),
    option(cages(List), Options, []),
    must_be(list(pair), List),
    maplist(cage_text, List, Texts),
    atomics_to_string(Texts, " ", Cages).

cage_text(Sum-Cells, Text) :-
    must_be(list(pair), Cells),
    maplist([Row-Column, Name]>>format(atom(Name), "r~dc~d", [Row, Column]), Cells, Names),
    atomic_list_concat(Names, ',', Listed),
    format(atom(Text), "~d=~w", [Sum, Listed]).

numbers(Grid, Numbers) :-
    must_be(list(list), Grid), maplist(maplist([Cell, N]>>( var(Cell) -> N = 0 ; N = Cell )), Grid, Numbers).

% Fills the grid from rows of numbers, and leaves a variable where either has 0.
fill(Grid, Numbers) :- maplist(maplist([Cell, N]>>( ( N == 0 ; Cell == 0 ) -> true ; Cell = N )), Grid, Numbers).

%!  sudoku_read(+Text, -Grid) is nondet.
%!  sudoku_read(+Text, -Grid, +Options) is nondet.
%   Grid is each puzzle of Text, which may have any form that `ponens sudoku` reads. Pencil marks count as blanks.
sudoku_read(Text, Grid) :- sudoku_read(Text, Grid, []).

sudoku_read(Text, Grid, Options) :-
    shape(Options, [], Shape), '$sudoku_read'(Shape, Text, All), member(Numbers, All), fill(Grid, Numbers).

%!  sudoku_solve(?Grid) is nondet.
%!  sudoku_solve(?Grid, +Options) is nondet.
%   Binds the variables of Grid to each solution.
sudoku_solve(Grid) :- sudoku_solve(Grid, []).

sudoku_solve(Grid, Options) :-
    shape(Options, [], Shape),
    numbers(Grid, Numbers),
    solution(Shape, Numbers, Solution),
    fill(Grid, Solution).

% Where two solutions differ, each digit is tried.
solution(Shape, Numbers, Solution) :-
    '$sudoku_solve'(Shape, Numbers, 2, _, [First|Others]),
    (   Others = [Second]
    ->  once(( nth1(R, First, A), nth1(R, Second, B), nth1(C, A, X), \+ nth1(C, B, X) )),
        nth1(R, Numbers, Row, OtherRows), nth1(C, Row, _, OtherCells),
        length(Numbers, Size), between(1, Size, Digit),
        nth1(C, NewRow, Digit, OtherCells), nth1(R, Narrowed, NewRow, OtherRows),
        solution(Shape, Narrowed, Solution)
    ;   Solution = First
    ).

%!  sudoku_count(+Grid, -Count) is det.
%!  sudoku_count(+Grid, -Count, +Options) is det.
%   Grid has Count solutions. With limit(Most), counting stops there.
sudoku_count(Grid, Count) :- sudoku_count(Grid, Count, []).

sudoku_count(Grid, Count, Options) :-
    shape(Options, [limit(_)], Shape),
    option(limit(Most), Options, 1_000_000_000_000_000),
    must_be(positive_integer, Most),
    numbers(Grid, Numbers),
    '$sudoku_solve'(Shape, Numbers, Most, Count, _).

%!  sudoku_generate(-Grid, +Options) is semidet.
%   Grid is a random puzzle with one solution. Options are clues(Least, Most), minimal(true), grade(Technique) and
%   symmetry(rotate180|rotate90|mirror|diagonal). Fails if none is found within time_limit(Seconds), by default 60.
sudoku_generate(Grid, Options) :-
    shape(Options, [clues(_, _), minimal(_), symmetry(_), grade(_)], Shape),
    ( memberchk(clues(Least, Most), Options) -> true ; Least-Most = 0-0 ),
    option(minimal(Minimal), Options, false),
    option(symmetry(Symmetry), Options, none),
    option(grade(Grade), Options, any),
    option(time_limit(Seconds), Options, 60),
    '$sudoku_generate'(Shape, recipe(Least, Most, Minimal, Symmetry, Grade), Seconds, Numbers),
    fill(Grid, Numbers).

explanation(Grid, IsHint, Options, Explanation) :-
    shape(Options, [], Shape),
    numbers(Grid, Numbers),
    option(format(Format), Options, text),
    option(time_limit(Seconds), Options, 60),
    '$sudoku_explain'(Shape, Numbers, IsHint, Format, Seconds, Explanation).

%!  sudoku_explain(+Grid) is det.
%!  sudoku_explain(+Grid, +Options) is det.
%   Writes the steps that solve Grid, in format(text|json|html|dot|svg), and with to(File) into a file.
%   A grid without exactly one solution raises an error that says why.
sudoku_explain(Grid) :- sudoku_explain(Grid, []).

sudoku_explain(Grid, Options) :-
    explanation(Grid, false, Options, explanation(_, _, Text)),
    ( memberchk(to(File), Options) -> '$write_file'(File, Text) ; write(Text) ).

%!  sudoku_steps(+Grid, -Steps, +Options) is det.
%!  sudoku_hint(+Grid, -Step, +Options) is semidet.
%!  sudoku_grade(+Grid, -Technique, +Options) is det.
%   All steps, each as Technique-Sentence; the next one; and the hardest technique among them.
sudoku_steps(Grid, Steps, Options) :- explanation(Grid, false, Options, explanation(_, Steps, _)).
sudoku_hint(Grid, Step, Options) :- explanation(Grid, true, Options, explanation(_, [Step], _)).
sudoku_grade(Grid, Technique, Options) :- explanation(Grid, false, Options, explanation(Technique, _, _)).
