% The answers of the language server, from what library(check/sources) has read. Places and ranges are as there, and a
% location is location(File, Range). It exports nothing, so that no name of its own counts as defined for the user.

:- module(navigation, []).

:- use_module(library(check/sources)).
:- add_import_module(navigation, check_sources, start).

most_items(200).

% Subject is variable(Name, Spans) or predicate(Target, Arity), for the token at Place, which stands at Span.
subject(File, Place, Subject, Span) :-
    place_offset(File, Place, Offset),
    (   variable_at(File, Offset, Name, Span, Tokens)
    ->  ( Name == '_' -> Spans = [Span] ; findall(From-To, member(token(variable(Name), From, To), Tokens), Spans) ),
        Subject = variable(Name, Spans)
    ;   % A name that ends at the cursor counts after one that the cursor is in.
        member(Slack, [1, 0]),
        findall(Module:Name/Arity-(From-To),
                ( mention(File, Module, Name, Arity, _, From, To), From =< Offset, Offset + Slack =< To ),
                Mentions),
        Mentions = [Owner:First/Count-FirstSpan|_]
    ->  (   member(Module:Name/Arity-Span, Mentions), meaning(File, Module, Name, Arity, Target)
        ->  Subject = predicate(Target, Arity)
        ;   Span = FirstSpan, Subject = predicate(own(Owner, First), Count)
        )
    ).

place_offset(File, place(Line, Column), Offset) :-
    line_table(File, Lines),
    arg(Line, Lines, Start),
    Offset is Start + Column - 1.

variable_at(File, Offset, Name, From-To, Tokens) :-
    clause_tokens(File, Offset, Tokens),
    member(token(variable(Name), From, To), Tokens),
    between(From, To, Offset),
    \+ ( Offset =:= To, mention(File, _, _, _, _, To, _) ).

% The tokens of the clause around Offset. It ends at a full stop, or where a head shows that one is missing.
clause_tokens(File, Offset, Tokens) :-
    text(File, Text, _),
    string_length(Text, Length),
    aggregate_all(max(At), ( At = 0 ; extent(File, _, At, _), At =< Offset ), From),
    aggregate_all(min(At), ( At = Length ; extent(File, _, At, _), At > Offset ), To),
    tokens_between(Text, From, To, All),
    around(All, Offset, Tokens).

around(All, Offset, Tokens) :-
    (   append(Before, [token(end, _, End)|After], All)
    ->  ( End > Offset -> Tokens = Before ; around(After, Offset, Tokens) )
    ;   Tokens = All
    ).

% Spans is a list of File-(From-To).
locations(Spans, Locations) :-
    sort(Spans, Sorted),
    group_pairs_by_key(Sorted, Files),
    findall(location(File, Range),
            ( member(File-Own, Files), line_table(File, Lines), member(Span, Own), span_range(Lines, Span, Range) ),
            Locations).

range(File, Span, Range) :- locations([File-Span], [location(_, Range)]).

% The first clause in each file, or else the declarations.
definition(File, own(Module, Name), Arity, Other-(From-To)) :-
    (   has_head(File, Module:Name/Arity, _)
    ->  distinct(Other, has_head(File, Module:Name/Arity, Other)),
        once(mention(Other, Module, Name, Arity, head, From, To))
    ;   member(Role, [declaration, changed]),
        mention(Other, Module, Name, Arity, Role, From, To),
        related(File, Other)
    ).

has_head(File, Module:Name/Arity, Other) :- mention(Other, Module, Name, Arity, head, _, _), related(File, Other).

definitions(File, Place, Locations) :-
    subject(File, Place, Subject, _),
    (   Subject = variable(_, [First|_])
    ->  Spans = [File-First]
    ;   Subject = predicate(Target, Arity),
        findall(Span, definition(File, Target, Arity, Span), Spans)
    ),
    locations(Spans, Locations).

references(File, Place, WithDefinitions, Locations) :-
    subject(File, Place, Subject, _),
    findall(Span, ( use(Subject, File, Role, Span), ( WithDefinitions == true -> true ; Role \== head ) ), Spans),
    locations(Spans, Locations).

use(variable(_, Spans), File, call, File-Span) :- member(Span, Spans).
use(predicate(Target, Arity), File, Role, Other-(From-To)) :-
    arg(2, Target, Name),
    findall(Home, ( Home = File ; definition(File, Target, Arity, Home-_) ), Homes),
    mention(Other, Module, Name, Arity, Role, From, To),
    ( meaning(Other, Module, Name, Arity, Meant) -> Meant == Target ; Target == own(Module, Name) ),
    once(( Target = library(_, _) ; member(Home, Homes), related(Home, Other) )).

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
    format(string(Origin), "~q, at ~w:~d", [Name/Arity, Base, Line]),
    atomic_list_concat([Origin|Properties], ', ', Last),
    ( Comment == [] -> All = [Last] ; append(Comment, ["", Last], All) ),
    atomic_list_concat(All, '\n', Text).

% The comment that ends Lines, or an earlier one that gives the modes of Name among others.
comment_for(Name, Lines, Comment) :-
    reverse(Lines, [_|Upwards]),
    (   append(_, [Line|Above], Upwards), has_modes_of(Name, Line)
    ->  append(Nearer, [Line|Above], Upwards),
        reverse(Nearer, Below),
        comment_lines([Line|Below], Comment)
    ;   ( Upwards = [""|Rest] -> true ; Rest = Upwards ),
        comment_above(Rest, Reversed),
        reverse(Reversed, Comment)
    ),
    !.

has_modes_of(Name, Line) :-
    member(Mark, ["%!", "%%"]), string_concat(Mark, Rest, Line),
    split_string(Rest, "(/ \t", "", Words),
    exclude(==(""), Words, [Word|_]),
    atom_string(Name, Word).

comment_above([Last|Above], Comment) :-
    sub_string(Last, _, _, 0, "*/"),
    append(Inside, [First|_], [Last|Above]), sub_string(First, 0, _, _, "/*"),
    !,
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

% Each predicate that File can call, perhaps more than once: the program's own, and then the libraries'.
visible(File, Name, Arity, Target) :- candidate_name(File, Name, Arity), callable_as(File, Name, Arity, Target).

candidate_name(File, Name, Arity) :-
    (   own_name(File, Name, Arity)
    ;   imported(File, _, Name, Arity, _)
    ;   documented(Name, Arity, _, _)
    ).

callable_as(File, Name, Arity, Target) :- current_module_of(File, Module), meaning(File, Module, Name, Arity, Target).

% An item is variable(Name), or predicate(Label, Written, Help).
completions(File, Place, Items) :-
    place_offset(File, Place, Offset),
    clause_tokens(File, Offset, Tokens),
    text(File, Text, _),
    (   member(token(Kind, From, To), Tokens), From < Offset, Offset =< To, memberchk(Kind, [name(_), variable(_)]),
        Length is Offset - From, sub_atom(Text, From, Length, _, Prefix),
        sub_atom(Prefix, 0, 1, _, Initial), char_type(Initial, csym)
    ->  true
    ;   Prefix = '', From = none
    ),
    most_items(Most),
    findall(Item, limit(Most, completion(Prefix, From, Tokens, File, Item)), Items).

completion(Prefix, Typed, Tokens, _, variable(Name)) :-
    distinct(Name, ( member(token(variable(Name), From, _), Tokens), From \== Typed, Name \== '_' )),
    sub_atom(Name, 0, _, _, Prefix).
completion(Prefix, _, _, File, predicate(Label, Written, Help)) :-
    distinct(Name/Arity, ( candidate_name(File, Name, Arity), sub_atom(Name, 0, _, _, Prefix) )),
    callable_as(File, Name, Arity, Target),
    format(string(Label), "~q/~d", [Name, Arity]),
    format(string(Written), "~q", [Name]),
    ( Target = library(_, _), help_text(File, Target, Arity, Found) -> Help = Found ; Help = "" ).

% A symbol is symbol(Label, File, Whole, NameRange), for each run of clauses of one predicate.
symbols(File, Symbols) :-
    findall((Name/Arity)-clause(From-To, Start, End),
            ( mention(File, _, Name, Arity, head, From, To), extent(File, From, Start, End) ),
            Clauses),
    group_pairs_by_key(Clauses, Runs),
    line_table(File, Lines),
    findall(symbol(Label, File, Whole, NameRange),
            (   member((Name/Arity)-Run, Runs),
                Run = [clause(Span, Start, _)|_], last(Run, clause(_, _, End)),
                format(string(Label), "~q/~d", [Name, Arity]),
                span_range(Lines, Start-End, Whole),
                span_range(Lines, Span, NameRange)
            ),
            Symbols).

symbols_named(Part, Symbols) :-
    most_items(Most),
    findall(Symbol,
            limit(Most,
                  (   distinct(File, ( declared(File, _, Name, _, clauses), sub_atom_icasechk(Name, _, Part) )),
                      symbols(File, All), member(Symbol, All), arg(1, Symbol, Label), sub_atom_icasechk(Label, _, Part)
                  )),
            Symbols).

% Result is allowed(Range) or refused(Reason).
renamable(File, Place, Result) :-
    subject(File, Place, Subject, Span),
    ( is_fixed(Subject, File, Reason) -> Result = refused(Reason) ; range(File, Span, Range), Result = allowed(Range) ).

is_fixed(predicate(library(_, _), _), _, "A predicate of Ponens cannot be renamed.").
is_fixed(predicate(own(Module, Name), Arity), File, "A directive makes this predicate, and its name.") :-
    has_property(File, Module:Name/Arity, generated).
is_fixed(predicate(own(Module, Name), Arity), File, "This predicate is written as an operator.") :-
    Arity > 0,
    use(predicate(own(Module, Name), Arity), File, head, Home-(From-To)),
    text(Home, Text, _),
    \+ sub_string(Text, To, 1, _, "("),
    extent(Home, From, Start, End),
    tokens_between(Text, Start, End, Tokens),
    \+ memberchk(token(name(-->), _, _), Tokens).

% Result is allowed(edits(Written, Locations, Remark)) or refused(Reason).
renaming(File, Place, New, Result) :-
    subject(File, Place, Subject, From-_),
    '$tokens'(New, 0, Tokens),
    string_length(New, Length),
    ( Tokens = [token(Kind, 0, Length)] -> true ; Kind = none ),
    (   ( is_fixed(Subject, File, Reason) ; objection(Subject, Kind, File, From, Reason) )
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
            (   distinct(File, member(File-_, Spans)),
                text(File, Text, _),
                '$tokens'(Text, 0, Tokens),
                member(token(name(Name), From, _), Tokens),
                \+ ( mention(File, _, Name, _, _, From, _) )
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
