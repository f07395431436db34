% Which of the faults and the calls in a file are reported.

%!  source_findings(+File, -Findings) is det.
%   Findings has finding(Kind, IsError, Range, Message, Cure) for each mistake in a file that has been read, in the
%   order of the text. A kind is one of those of `ponens lint`, and the words are strings.
source_findings(File, Findings) :-
    findall((From-To)-Fault, ( fault(File, From, To, Fault), stands(Fault, File) ), Noted),
    undefined_faults(File, Undefined),
    append(Noted, Undefined, All),
    outside_doubtful_branches(File, All, Faults),
    (   Faults == []
    ->  Findings = []
    ;   line_table(File, Lines),
        maplist(placed(Lines), Faults, Placed),
        sort(Placed, InOrder),
        empty_assoc(NoCures),
        foldl(worded(File, Lines), InOrder, Findings, NoCures, _)
    ).

outside_doubtful_branches(File, All, Faults) :-
    findall(From-To, doubtful(File, From, To), Branches),
    msort(Branches, InOrder),
    keysort(All, Sorted),
    outside(Sorted, InOrder, Faults).

outside([], _, []).
outside([Fault|Faults], Branches, Kept) :-
    Fault = (At-_)-_,
    (   Branches = [_-To|Later], To =< At -> outside([Fault|Faults], Later, Kept)
    ;   Branches = [From-_|_], From =< At -> outside(Faults, Branches, Kept)
    ;   Kept = [Fault|Others], outside(Faults, Branches, Others)
    ).

stands(Fault, File) :-
    \+ ( Fault = format(directive(_, _)), mention(Other, _, format_predicate, 2, call, _, _), related(File, Other) ).

% Each is (From-To)-undefined(Indicator, Role).
undefined_faults(File, Faults) :-
    findall((Module:Name/Arity)-((From-To)-undefined(Module:Name/Arity, Role)),
            (   member(Role, [call, export]),
                mention(File, Module, Name, Arity, Role, From, To),
                \+ meaning(File, Module, Name, Arity, _)
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Fault,
            ( nth1(Count, Groups, Indicator-Own), is_missing(File, Indicator, Count), member(Fault, Own) ),
            Faults).

% It is the file's name number Count that means nothing.
is_missing(File, Module:Name/Arity, Count) :-
    Name \== '$dot',
    \+ ( may_define(Other, Name), related(File, Other) ),
    is_known_module(File, Module),
    (   is_open_for(File, Module)
    ->  (   declared(File, Module, Name, _, clauses)
        ->  true
        ;   most_searched_names(Most), Count =< Most, once(is_slip(File, Name/Arity))
        )
    ;   true
    ).

is_open_for(File, Module) :-
    ( Open = Module ; Open = system ; inherits(File, Module, Open) ),
    is_open(Other, Open),
    loaded_with(File, Other).

% One slip of typing makes it a predicate that exists. Short names, and those that end in a digit, are often alike.
is_slip(File, Name/Arity) :-
    ( own_name(File, Meant, Arity) ; '$near_predicates'(Name, OfSystem), member(Meant/Arity, OfSystem) ),
    atom_length(Meant, Length), shortest_slipped_name(Shortest), Length >= Shortest,
    '$edit_distance'(Name, Meant, 1),
    \+ ( member(Atom, [Name, Meant]), sub_atom(Atom, _, 1, 0, Last), char_type(Last, digit) ).

shortest_slipped_name(4).

% Any other module may be loaded by a file that has not been read. For a module, `user` is such a one.
is_known_module(File, Module) :-
    (   current_module_of(File, Module)
    ;   file_module(Other, Module), related(File, Other)
    ;   Module \== user, is_library(Module)
    ),
    !.

% The reader gives the line of a syntax error, and the characters before it there.
placed(Lines, (From-To)-Fault, Range-Fault) :-
    (   Fault = syntax(_, place(Line, Before), _)
    ->  Column is Before + 1, Next is Column + 1,
        Range = range(place(Line, Column), place(Line, Next))
    ;   span_range(Lines, From-To, Range)
    ).
