% The answers of the language server, from what library(check/sources) has read. Places and ranges are as there, and a
% location is location(File, Range). It exports nothing, so that no name of its own counts as defined for the user.
%
% The other files here continue this module. It is a part of that library, and sees its facts, but only the command has it.

:- module(navigation, []).

:- use_module(library(check/sources)).
:- add_import_module(navigation, check_sources, start).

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
    homes([File], Target, Arity, Homes),
    mention(Other, Module, Name, Arity, Role, From, To),
    ( meaning(Other, Module, Name, Arity, Meant) -> Meant == Target ; Target == own(Module, Name) ),
    ( Target = library(_, _) -> true ; ord_memberchk(Other, Homes) ).

% The files that mention a predicate in any program of Known. A file that two programs load joins their predicates.
homes(Known, Target, Arity, Homes) :-
    arg(2, Target, Name),
    findall(Home,
            (   member(Home, Known)
            ;   Target = own(_, _),
                distinct(Home, mention(Home, _, Name, Arity, _, _, _)),
                once(( member(File, Known), related(File, Home) ))
            ),
            Found),
    sort(Found, More),
    ( More == Known -> Homes = Known ; homes(More, Target, Arity, Homes) ).

label(File, Name/Arity, Label) :-
    (   has_property(File, _:Name/Arity, nonterminal)
    ->  Written is Arity - 2, format(string(Label), "~q//~d", [Name, Written])
    ;   format(string(Label), "~q/~d", [Name, Arity])
    ).
