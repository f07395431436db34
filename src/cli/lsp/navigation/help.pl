% The text that hover shows.

hover(File, Place, hover(Range, Text)) :-
    subject(File, Place, predicate(Target, Arity), Span),
    (   help_text(File, Target, Arity, Text)
    ->  true
    ;   % The call may be half written.
        arg(2, Target, Name),
        findall(Help, ( visible(File, Name, Other, Meant), help_text(File, Meant, Other, Help) ), Repeated),
        list_to_set(Repeated, [First|Helps]),
        atomic_list_concat([First|Helps], '\n\n', Text)
    ),
    range(File, Span, Range).

help_text(_, library(Module, Name), Arity, Text) :-
    (   documented(Name, Arity, Library, Help), ( '$library'(Library, Module) ; Library == system )
    ->  true
    ;   once(documented(Name, Arity, Library, Help))
    ),
    ( Library == system -> Text = Help ; format(string(Text), "~s~n~nIn library(~w).", [Help, Library]) ).
help_text(File, own(Module, Name), Arity, Text) :-
    once(definition(File, own(Module, Name), Arity, Home-(From-_))),
    text(Home, Source, _),
    ( extent(Home, From, Start, _) -> true ; Start = From ),
    sub_string(Source, 0, Start, _, Before),
    split_string(Before, "\n", " \t", Lines),
    comment_for(Name, Lines, Comment),
    include(has_property(File, Module:Name/Arity), [dynamic, multifile, table], Properties),
    file_base_name(Home, Base),
    length(Lines, Line),
    label(Home, Name/Arity, Label),
    format(string(Origin), "~s, at ~w:~d", [Label, Base, Line]),
    atomic_list_concat([Origin|Properties], ', ', Last),
    ( Comment == [] -> All = [Last] ; append(Comment, ["", Last], All) ),
    atomic_list_concat(All, '\n', Text).

% The comment that ends Lines, or else an earlier one that gives the modes of Name among others.
comment_for(Name, Lines, Comment) :-
    reverse(Lines, [_|Upwards]),
    ( Upwards = [""|Rest] -> true ; Rest = Upwards ),
    (   comment_above(Rest, Reversed), Reversed \== []
    ->  reverse(Reversed, Comment)
    ;   append(Nearer, [Line|_], Upwards), has_modes_of(Name, Line)
    ->  reverse(Nearer, Below),
        comment_lines([Line|Below], Comment)
    ;   Comment = []
    ).

has_modes_of(Name, Line) :-
    member(Mark, ["%!", "%%"]), string_concat(Mark, Rest, Line),
    split_string(Rest, "(/ \t", "", Words),
    exclude(==(""), Words, [Word|_]),
    atom_string(Name, Word).

comment_above([Last|Above], Comment) :-
    sub_string(Last, _, _, 0, "*/"),
    append(Inside, [First|_], [Last|Above]), sub_string(First, Start, _, _, "/*"),
    !,
    Start =:= 0,
    append(Inside, [First], Lines),
    maplist([Line, Plain]>>split_string(Line, "", "/* ", [Plain]), Lines, Padded),
    exclude(==(""), Padded, Comment).
comment_above(Upwards, Comment) :- comment_lines(Upwards, Comment).

comment_lines(Lines, Comment) :-
    (   Lines = [Line|Others], sub_string(Line, 0, _, _, "%")
    ->  (   sub_string(Line, Start, 1, _, Char), \+ sub_string("%! \t", _, _, _, Char)
        ->  true
        ;   string_length(Line, Start)
        ),
        sub_string(Line, Start, _, 0, Plain),
        comment_lines(Others, Later),
        ( Plain-Later == ""-[] -> Comment = [] ; Comment = [Plain|Later] )
    ;   Comment = []
    ).
