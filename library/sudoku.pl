% Sudoku of any size. A grid is a list of rows, with a variable or 0 for a blank.
%
% The options for a shape are box(Rows, Columns), diagonal(true), regions(Labels) with a list of rows of labels, and
% cages(List) with a Sum-Cells for each cage, whose cells are Row-Column. Reading, solving and counting throw
% time_limit_exceeded after time_limit(Seconds).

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
    must_be(list(list), Rows),
    append(Rows, Labels),
    atomics_to_string(Labels, " ", Regions),
    option(cages(List), Options, []),
    must_be(list(pair), List),
    maplist(cage_text, List, Texts),
    atomics_to_string(Texts, " ", Cages).

% For a predicate that writes nothing.
silent_shape(Culprit, Options, Others, Shape) :-
    shape(Options, Others, Shape),
    '$refuse_options'(Options, [format(_), to(_)], Culprit).

deadline(Options, Deadline) :-
    ( memberchk(time_limit(Seconds), Options) -> get_time(Now), Deadline is Now + Seconds ; Deadline = none ).

call_by(Deadline, Goal) :-
    ( Deadline == none -> call(Goal) ; get_time(Now), Left is Deadline - Now, call_with_time_limit(Left, Goal) ).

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
%   The option killer(Cages) gives the cages that are written after it, as cages(List) takes them.
sudoku_read(Text, Grid) :- sudoku_read(Text, Grid, []).

sudoku_read(Text, Grid, Options) :-
    silent_shape(sudoku_read/3, Options, [killer(_)], Shape),
    deadline(Options, Deadline),
    call_by(Deadline, '$sudoku_read'(Shape, Text, All)),
    member(Numbers-Cages, All),
    ( memberchk(killer(Wanted), Options) -> Wanted = Cages ; true ),
    fill(Grid, Numbers).

%!  sudoku_solve(?Grid) is nondet.
%!  sudoku_solve(?Grid, +Options) is nondet.
%   Binds the variables of Grid to each solution.
sudoku_solve(Grid) :- sudoku_solve(Grid, []).

sudoku_solve(Grid, Options) :-
    silent_shape(sudoku_solve/2, Options, [], Shape),
    deadline(Options, Deadline),
    numbers(Grid, Numbers),
    solution(Shape, Deadline, Numbers, Solution),
    fill(Grid, Solution).

% Where two solutions differ, each digit is tried.
solution(Shape, Deadline, Numbers, Solution) :-
    call_by(Deadline, '$sudoku_solve'(Shape, Numbers, 2, _, [First|Others])),
    (   Others = [Second]
    ->  once(( nth1(R, First, A), nth1(R, Second, B), nth1(C, A, X), \+ nth1(C, B, X) )),
        nth1(R, Numbers, Row, OtherRows), nth1(C, Row, _, OtherCells),
        length(Numbers, Size), between(1, Size, Digit),
        nth1(C, NewRow, Digit, OtherCells), nth1(R, Narrowed, NewRow, OtherRows),
        solution(Shape, Deadline, Narrowed, Solution)
    ;   Solution = First
    ).

%!  sudoku_count(+Grid, -Count) is det.
%!  sudoku_count(+Grid, -Count, +Options) is det.
%   Grid has Count solutions. With limit(Most), counting stops there.
sudoku_count(Grid, Count) :- sudoku_count(Grid, Count, []).

sudoku_count(Grid, Count, Options) :-
    silent_shape(sudoku_count/3, Options, [limit(_)], Shape),
    deadline(Options, Deadline),
    option(limit(Most), Options, 1_000_000_000_000_000),
    must_be(positive_integer, Most),
    numbers(Grid, Numbers),
    call_by(Deadline, '$sudoku_solve'(Shape, Numbers, Most, Count, _)).

%!  sudoku_generate(-Grid, +Options) is semidet.
%   Grid is a random puzzle with one solution. Options are clues(Least, Most), minimal(true),
%   symmetry(rotate180|rotate90|mirror|diagonal), grade(Grade) with easy, medium, hard, extreme, a technique or a
%   pattern, and killer(Cages), which makes cages too. Fails if none is found within time_limit(Seconds), by default 60.
sudoku_generate(Grid, Options) :-
    silent_shape(sudoku_generate/2, Options, [clues(_, _), minimal(_), symmetry(_), grade(_), killer(_)], Shape),
    ( memberchk(clues(Least, Most), Options) -> true ; Least-Most = 0-0 ),
    option(minimal(Minimal), Options, false),
    option(symmetry(Symmetry), Options, none),
    option(grade(Grade), Options, any),
    option(time_limit(Seconds), Options, 60),
    ( memberchk(killer(Cages), Options) -> IsKiller = true ; IsKiller = false ),
    '$sudoku_generate'(Shape, recipe(Least, Most, Minimal, Symmetry, Grade, IsKiller), Seconds, Numbers-Cages),
    fill(Grid, Numbers).

explanation(Grid, IsHint, Options, Explanation) :-
    (   IsHint == true
    ->  shape(Options, [reveal(_)], Shape),
        option(reveal(Hint), Options, step),
        must_be(oneof([where, technique, step]), Hint)
    ;   shape(Options, [], Shape),
        Hint = none
    ),
    numbers(Grid, Numbers),
    '$output_format'(Options, Format),
    option(time_limit(Seconds), Options, 60),
    '$sudoku_explain'(Shape, Numbers, Hint, Format, Seconds, Explanation).

%!  sudoku_explain(+Grid) is det.
%!  sudoku_explain(+Grid, +Options) is det.
%   Writes the steps that solve Grid, in format(text|json|html|dot|svg), and with to(File) into a file.
%   A grid without exactly one solution raises an error that says why.
sudoku_explain(Grid) :- sudoku_explain(Grid, []).

sudoku_explain(Grid, Options) :-
    explanation(Grid, false, Options, explanation(_, _, Text)),
    '$output'(Text, Options).

%!  sudoku_steps(+Grid, -Steps, +Options) is det.
%!  sudoku_hint(+Grid, -Step, +Options) is semidet.
%!  sudoku_grade(+Grid, -Technique, +Options) is det.
%   All steps, each as Technique-Sentence; the next one; and the hardest technique among them. The steps are also
%   written if format(Format) or to(File) asks for it. With reveal(where) or reveal(technique), a hint's sentence
%   tells only where to look, or that and the technique.
sudoku_steps(Grid, Steps, Options) :- findings(Grid, false, Options, _, Steps).
sudoku_hint(Grid, Step, Options) :- findings(Grid, true, Options, _, [Step]).
sudoku_grade(Grid, Technique, Options) :- findings(Grid, false, Options, Technique, _).

findings(Grid, IsHint, Options, Technique, Steps) :-
    explanation(Grid, IsHint, Options, explanation(Technique, Steps, Text)),
    ( '$asks_for_output'(Options) -> '$output'(Text, Options) ; true ).
