% Text as lines.

:- module(strings, [string_lines/2]).

%!  string_lines(?String, ?Lines) is det.
%   String has the Lines, each with a new line after it. When String is split, the last line needs none.
string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines),
        append(Lines, [""], Parts),
        atomics_to_string(Parts, "\n", String)
    ;   split_string(String, "\n", "\r", Parts),
        ( append(Whole, [""], Parts) -> Lines = Whole ; Lines = Parts )
    ).
