% Predicates on terms and clauses that rest on a native step.

:- module('$terms', [memberchk/2, subsumes_chk/2, rule/2, rule/3, '$lengthen'/3]).

:- meta_predicate rule(:, -), rule(:, -, ?).

%!  memberchk(?Element, ?List) is semidet.
%   Element unifies with the first element of List that it can.
%
%       ?- memberchk(b-X, [a-1, b-2, b-3]).
%       X = 2.
memberchk(Element, List) :-
    '$skip_mismatches'(Element, List, Rest),
    Rest \== [],
    (   Rest = [First|Others]
    ->  (   Element = First
        ->  true
        ;   memberchk(Element, Others)
        )
    ;   throw(error(type_error(list, Rest), context(memberchk/2, _)))
    ).

% What length/2 does for an open list, of which Known elements come before Tail. It adds one cell at a time, since a
% woken goal may end the list or give its length.
'$lengthen'(Tail, Known, Length) :-
    (   var(Tail), var(Length)
    ->  (   Tail = [], Length = Known
        ;   Tail = [_|Rest], Longer is Known + 1, '$lengthen'(Rest, Longer, Length)
        )
    ;   var(Length)
    ->  length(Tail, More),
        Length is Known + More
    ;   More is Length - Known,
        More >= 0,
        length(Tail, More)
    ).

%!  subsumes_chk(@General, @Specific) is semidet.
%   The same as subsumes_term/2.
subsumes_chk(General, Specific) :-
    subsumes_term(General, Specific).

%!  rule(:Head, -Rule) is nondet.
%   Rule is a clause of Head's predicate as it was written: a fact, Head :- Body, or Head, Guard => Body.
rule(Head, Rule) :-
    rule(Head, Rule, _).

%!  rule(:Head, -Rule, ?Reference) is nondet.
%   Like rule/2; Reference stands for the clause.
rule(Qualified, Rule, Reference) :-
    strip_module(Qualified, Module, Given),
    (   var(Given)
    ->  Head = Given
    ;   functor(Given, Name, Arity),
        functor(Head, Name, Arity)
    ),
    clause(Module:Head, Body, Reference),
    (   '$is_single_sided'(Reference)
    ->  strip_module(Body, _, (Guard, !, Goals)),
        (   Guard == true
        ->  Rule = (Head => Goals)
        ;   Rule = (Head, Guard => Goals)
        )
    ;   Body == true
    ->  Rule = Head
    ;   Rule = (Head :- Body)
    ).
