% Renaming a variable or a predicate.

% Result is allowed(Range) or refused(Reason).
renamable(File, Place, Result) :-
    subject(File, Place, Subject, Span),
    (   ( is_fixed(Subject, File, Reason) ; is_alias(Subject, File, Span, Reason) )
    ->  Result = refused(Reason)
    ;   range(File, Span, Range), Result = allowed(Range)
    ).

is_fixed(predicate(library(_, _), _), _, "A predicate of Ponens cannot be renamed.").
is_fixed(predicate(own(Module, Name), Arity), File, "A directive makes this predicate, and its name.") :-
    has_property(File, Module:Name/Arity, generated).
is_fixed(predicate(own(Module, Name), Arity), File, "This predicate is written as an operator.") :-
    Arity > 0,
    use(predicate(own(Module, Name), Arity), File, _, Other-_),
    is_operator(Other, Name).
is_fixed(predicate(own(Module, Name), Arity), File, "No predicate of this name is known.") :-
    \+ ( use(predicate(own(Module, Name), Arity), File, Role, _), Role \== guess ).
is_fixed(predicate(own(Module, Name), Arity), _, "Ponens calls this hook by its name.") :-
    is_hook(Module:Name/Arity).

is_operator(File, Name) :- ( current_op(_, _, user:Name) ; has_property(File, _:Name/0, operator) ).

% Span has the name that an import has given the predicate.
is_alias(predicate(Target, Arity), File, From-_, "This name comes from an import with `as`.") :-
    arg(2, Target, Name),
    \+ mention(File, _, Name, Arity, _, From, _).

% Result is allowed(edits(Written, Locations, Remark)) or refused(Reason).
renaming(File, Place, New, Result) :-
    subject(File, Place, Subject, From-To),
    '$tokens'(New, 0, Tokens),
    string_length(New, Length),
    (   Tokens = [token(Kind, 0, Length)], sub_atom(New, 0, 1, _, First), ( char_type(First, csym) ; First == '''' )
    ->  true
    ;   Kind = none
    ),
    (   (   is_fixed(Subject, File, Reason)
        ;   is_alias(Subject, File, From-To, Reason)
        ;   objection(Subject, Kind, File, From, Reason)
        )
    ->  Result = refused(Reason)
    ;   findall(Span, use(Subject, File, _, Span), Spans),
        locations(Spans, Locations),
        remark_on_others(Subject, Spans, Remark),
        Result = allowed(edits(New, Locations, Remark))
    ).

objection(variable(_, _), Kind, _, _, "A variable starts with a capital letter or _, and is one word.") :-
    Kind \= variable(_).
objection(variable(_, [_, _|_]), variable('_'), _, _, "Each _ is a variable of its own.").
objection(variable(Old, _), variable(Name), File, Offset, "The clause has a variable of that name.") :-
    Name \== Old, Name \== '_',
    clause_tokens(File, Offset, Tokens),
    memberchk(token(variable(Name), _, _), Tokens).
objection(predicate(_, _), Kind, _, _, "A predicate's name is one word in lower case, or stands in quotes.") :-
    Kind \= name(_).
objection(predicate(_, _), name(Name), File, _, "That name means something else to the reader.") :-
    ( Name == end_of_file ; is_operator(File, Name) ).
objection(predicate(Target, Arity), name(Name), File, _, Reason) :-
    \+ arg(2, Target, Name),
    distinct(Other-Module, ( use(predicate(Target, Arity), File, _, Other-(From-_)),
                             mention(Other, Module, _, Arity, _, From, _) )),
    meaning(Other, Module, Name, Arity, _),
    format(string(Reason), "~q is taken.", [Name/Arity]).

% The name may also stand in data, which a program can call.
remark_on_others(variable(_, _), _, "").
remark_on_others(predicate(own(_, Name), _), Spans, Remark) :-
    findall(File-From,
            (   distinct(File, ( distinct(Edited, member(Edited-_, Spans)), text(File, _, _), related(Edited, File) )),
                text(File, Text, _),
                once(sub_string(Text, _, _, _, Name)),
                '$tokens'(Text, 0, Tokens),
                member(token(name(Name), From, To), Tokens),
                \+ ( mention(File, _, Name, _, Role, From, _), ( Role \== guess ; memberchk(File-(From-To), Spans) ) )
            ),
            Others),
    (   Others = [File-From|_]
    ->  length(Others, Count),
        file_base_name(File, Base),
        range(File, From-From, range(place(Line, _), _)),
        format(string(Remark), "~q also stands as data, which is left as it is: ~d in all, the first at ~w:~d.",
               [Name, Count, Base, Line])
    ;   Remark = ""
    ).
