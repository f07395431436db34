% The goals that a clause calls. The checks of a loaded program and those of source text both find them here.
%
% A layout is what the option subterm_positions of read_term/2 gives, or `none`. A kind is a specifier of
% meta_predicate/1: 0 for a goal, N for a closure that gets N more arguments, ^ or //.

:- module(check_calls, [called/6, argument_layout/3, name_span/2, whole_span/2, rule_parts/6]).

:- explicit_import.
:- meta_predicate called(+, +, +, +, 2, -).

%!  called(+Kind, +Term, +Layout, +Module, :KindsOf, -Call) is nondet.
%   Call is call(Module:Goal, Layout) for each goal that Term calls, itself or through the arguments of
%   meta-predicates. call(KindsOf, Module:Goal, Kinds) gives the specifiers of those. Where a goal is needed and
%   a number or the like stands, Call is uncallable(Term, Layout).
called(Kind, Term, Layout, Module, KindsOf, Call) :-
    nonvar(Term),
    (   \+ callable(Term)
    ->  ( Kind == 0 -> true ; Kind == (//), \+ string(Term) ),
        Call = uncallable(Term, Layout)
    ;   Term = Other:Inner
    ->  atom(Other),
        argument_layout(2, Layout, InnerLayout),
        called(Kind, Inner, InnerLayout, Other, KindsOf, Call)
    ;   control(Kind, Term, Kinds)
    ->  called_by_argument(Kinds, Term, Layout, Module, KindsOf, Call)
    ;   extended(Kind, Term, Goal),
        (   Call = call(Module:Goal, Layout)
        ;   compound(Term),
            ( lambda_kinds(Goal, Kinds) -> true ; call(KindsOf, Module:Goal, Kinds) ),
            called_by_argument(Kinds, Goal, Layout, Module, KindsOf, Call)
        )
    ).

called_by_argument(Kinds, Term, Layout, Module, KindsOf, Call) :-
    goal_kind(Kinds, 1, Index, Kind),
    arg(Index, Term, Argument),
    argument_layout(Index, Layout, ArgumentLayout),
    called(Kind, Argument, ArgumentLayout, Module, KindsOf, Call).

goal_kind([First|Kinds], Here, Index, Kind) :-
    (   ( integer(First) ; First == (^) ; First == (//) ), Index = Here, Kind = First
    ;   Kinds \== [], Next is Here + 1, goal_kind(Kinds, Next, Index, Kind)
    ).

control(0, Term, Kinds) :- connective(Term, 0, Kinds).
control(^, Term, Kinds) :- ( Term = _^_ -> Kinds = [?, ^] ; connective(Term, 0, Kinds) ).
control(//, Term, Kinds) :-
    (   Term = {_} -> Kinds = [0]
    ;   ( Term == [] ; Term = [_|_] ; Term == {} ) -> Kinds = []
    ;   connective(Term, //, Kinds)
    ).

connective(!, _, []).
connective((_, _), Kind, [Kind, Kind]).
connective((_ ; _), Kind, [Kind, Kind]).
connective('|'(_, _), Kind, [Kind, Kind]).
connective((_ -> _), Kind, [Kind, Kind]).
connective((_ *-> _), Kind, [Kind, Kind]).
connective(\+ _, Kind, [Kind]).

extended(Kind, Term, Goal) :-
    (   ( Kind == 0 ; Kind == (^) )
    ->  Goal = Term
    ;   ( Kind == (//) -> Count = 2 ; integer(Kind), Count = Kind ),
        length(Extra, Count),
        ( atom(Term) -> Name = Term, Own = [] ; compound_name_arguments(Term, Name, Own) ),
        append(Own, Extra, All),
        Goal =.. [Name|All]
    ).

% The body of a lambda gets the arguments that its parameters leave over.
lambda_kinds(Goal, [?, Extra]) :-
    compound_name_arity(Goal, >>, _),
    Goal =.. [_, Head, _|Arguments],
    nonvar(Head),
    ( Head = _/Parameters -> true ; Parameters = Head ),
    is_list(Parameters), length(Parameters, Taken), length(Arguments, Given),
    Extra is max(0, Given - Taken).

%!  argument_layout(+Index, +Layout, -ArgumentLayout) is det.
%!  name_span(+Layout, -Span) is det.
%   The layout of an argument, and the From-To of a term's name. Where that is not known, they give the whole.
argument_layout(Index, Layout, ArgumentLayout) :-
    (   Layout = term_position(_, _, _, _, Arguments), item_at(Index, Arguments, Found) -> ArgumentLayout = Found
    ;   Layout = parentheses_term_position(_, _, Inner) -> argument_layout(Index, Inner, ArgumentLayout)
    ;   Layout = brace_term_position(_, _, Inner) -> ArgumentLayout = Inner
    ;   ArgumentLayout = Layout
    ).

item_at(Index, [First|Rest], Item) :- ( Index =:= 1 -> Item = First ; Next is Index - 1, item_at(Next, Rest, Item) ).

name_span(Layout, Span) :-
    (   Layout = term_position(_, _, From, To, _) -> Span = From-To
    ;   Layout = parentheses_term_position(_, _, Inner) -> name_span(Inner, Span)
    ;   whole_span(Layout, Span)
    ).

%!  whole_span(+Layout, -Span) is det.
%   The From-To of a whole term.
whole_span(Layout, From-To) :- arg(1, Layout, From), arg(2, Layout, To).

%!  rule_parts(+Rule, +Layout, -Neck, -Head, -HeadLayout, -Bodies) is det.
%   Neck is (:-), (-->), (=>) or `fact`. Bodies has body(Kind, Term, Layout) for the body, and for a guard.
rule_parts(Rule, Layout, Neck, Head, HeadLayout, Bodies) :-
    (   compound(Rule), compound_name_arguments(Rule, Neck, [Left, Body]), neck(Neck, Kind)
    ->  argument_layout(1, Layout, LeftLayout),
        argument_layout(2, Layout, BodyLayout),
        Main = body(Kind, Body, BodyLayout),
        (   Neck \== (:-), nonvar(Left), Left = (Head, Addition)
        ->  argument_layout(1, LeftLayout, HeadLayout),
            argument_layout(2, LeftLayout, AdditionLayout),
            Bodies = [Main, body(Kind, Addition, AdditionLayout)]
        ;   Head = Left, HeadLayout = LeftLayout, Bodies = [Main]
        )
    ;   Neck = fact, Head = Rule, HeadLayout = Layout, Bodies = []
    ).

neck((:-), 0).
neck((=>), 0).
neck((-->), //).
