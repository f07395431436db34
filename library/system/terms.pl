% Predicates on terms and clauses that rest on a native step.

:- module('$terms', [memberchk/2, subsumes_chk/2, rule/2, rule/3]).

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
