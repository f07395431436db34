% Which of the faults and the calls in a file are reported.

%!  source_findings(+File, -Findings) is det.
%   Findings has finding(Kind, IsError, Range, Message, Cure) for each mistake in a file that has been read, in the
%   order of the text. A kind is one of those of `ponens lint`, and the words are strings.
source_findings(File, Findings) :-
    findall((From-To)-Fault, reported(File, From, To, Fault), Faults),
    (   Faults == []
    ->  Findings = []
    ;   line_table(File, Lines),
        maplist(placed(Lines), Faults, Placed),
        sort(Placed, InOrder),
        empty_assoc(NoCures),
        foldl(worded(File, Lines), InOrder, Findings, NoCures, _)
    ).

reported(File, From, To, Fault) :-
    (   fault(File, From, To, Fault), stands(Fault, File)
    ;   undefined(File, From, To, Fault)
    ),
    \+ ( doubtful(File, Start, End), From >= Start, From < End ).

stands(Fault, File) :-
    (   Fault = scattered(Indicator, _)
    ->  \+ ( member(Property, [discontiguous, dynamic, multifile]), has_property(File, Indicator, Property) )
    ;   Fault = format(directive(_, _))
    ->  \+ ( mention(Other, _, format_predicate, 2, call, _, _), related(File, Other) )
    ;   true
    ).

undefined(File, From, To, undefined(Module:Name/Arity, Role)) :-
    member(Role, [call, export]),
    mention(File, Module, Name, Arity, Role, From, To),
    \+ meaning(File, Module, Name, Arity, _),
    Name \== '$dot',
    \+ ( may_define(Other, Name), related(File, Other) ),
    ( is_open_for(File, Module) -> declared(File, Module, Name, _, clauses) ; true ),
    is_known_module(File, Module).

% Then only a wrong number of arguments for one of the file's own predicates is reported.
is_open_for(File, Module) :-
    ( Open = Module ; Open = system ; inherits(File, Module, Open) ),
    is_open(Other, Open),
    loaded_with(File, Other).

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
