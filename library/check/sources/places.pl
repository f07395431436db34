% Offsets into a file, and their lines and columns.

% Lines has an argument for each line: the offset of its start.
line_table(File, Lines) :-
    text(File, Text, _),
    findall(Start, ( sub_string(Text, Before, 1, _, "\n"), Start is Before + 1 ), Starts),
    compound_name_arguments(Lines, lines, [0|Starts]).

span_range(Lines, From-To, range(Start, End)) :- offset_place(Lines, From, Start), offset_place(Lines, To, End).

offset_place(Lines, Offset, place(Line, Column)) :-
    functor(Lines, _, Count),
    line_between(1, Count, Lines, Offset, Line),
    arg(Line, Lines, Start),
    Column is Offset - Start + 1.

line_between(Low, High, Lines, Offset, Line) :-
    (   Low =:= High
    ->  Line = Low
    ;   Middle is (Low + High + 1) // 2,
        arg(Middle, Lines, Start),
        (   Start =< Offset
        ->  line_between(Middle, High, Lines, Offset, Line)
        ;   Below is Middle - 1, line_between(Low, Below, Lines, Offset, Line)
        )
    ).
