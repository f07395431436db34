% Left recursion: a predicate that reaches itself again before it has done anything else.
%
% A recursion on a part of an argument ends if that argument is known, so it does not count. The exception is a grammar
% without cuts that looks like a parser, whose argument is a result: `sum(A+B) --> sum(A), "+", …`.

:- module(check_recursion, [left_recursion/4]).

:- explicit_import.
:- use_module(library(check/calls)).

%!  left_recursion(+Rules, -Circle, -Site, -Layout) is nondet.
%   Rules has rule(Module, Kind, Head, Body, Layout, Site) for the rules that are not tabled, in their order; Kind is
%   0 or //. Circle is Caller-Callee, each as Module:Name/Arity. The rule of Caller at Site starts with the goal of
%   this Layout, which calls Callee, and that leads back to Caller or is Caller.
left_recursion(Rules, Circle, Site, Layout) :-
    map_list_to_pairs(rule_indicator, Rules, Pairs),
    grouped(Pairs, Predicates),
    findall(Caller-Lead, ( member(Caller-Own, Predicates), lead(Own, Caller, Lead) ), Leads),
    grouped(Leads, Edges),
    ord_list_to_assoc(Edges, Graph),
    pairs_keys(Edges, Callers),
    empty_assoc(Marks),
    phrase(visit_all(Callers, Graph, Marks), Circles),
    member(circle(Circle, Site, Layout), Circles).

grouped(Pairs, Groups) :- keysort(Pairs, Sorted), group_pairs_by_key(Sorted, Groups).

rule_indicator(rule(Module, Kind, Head, _, _, _), Indicator) :- indicator(Module, Kind, Head, Indicator).

indicator(Module, Kind, Term, Module:Name/Arity) :-
    functor(Term, Name, Written, _),
    ( Kind == (//) -> Arity is Written + 2 ; Arity = Written ).

% One of the rules of Caller starts with a call that would go on for ever, if it came back.
lead(Rules, Caller, lead(Callee, Site, Layout)) :-
    ( is_parser(Rules) -> IsParser = true ; IsParser = false ),
    rule_and_cut(Rules, false, rule(Module, Kind, Head, Body, BodyLayout, Site), FollowsCut),
    first_goal(Body, BodyLayout, Goal, Layout),
    indicator(Module, Kind, Goal, Callee),
    (   Callee \== Caller
    ->  FollowsCut == false, is_most_general_term(Head)
    ;   copy_term(Head, Pattern),
        (   subsumes_term(Pattern, Goal)
        ->  ( FollowsCut == false -> true ; asks_no_more(Goal, Head) )
        ;   IsParser == true, \+ Pattern \= Goal
        )
    ),
    \+ counts_up(Body).

% A cut in an earlier rule may end the recursion.
rule_and_cut([First|Rules], HasCut, Rule, FollowsCut) :-
    (   Rule = First, FollowsCut = HasCut
    ;   Rules \== [],
        arg(4, First, Body),
        ( cuts(Body) -> rule_and_cut(Rules, true, Rule, FollowsCut) ; rule_and_cut(Rules, HasCut, Rule, FollowsCut) )
    ).

cuts(Body) :-
    nonvar(Body),
    (   Body == !
    ->  true
    ;   ( Body = (A, B) ; Body = (A ; B) ; Body = (A -> B) ; Body = {A} )
    ->  ( cuts(A) -> true ; cuts(B) )
    ).

first_goal(Body, Layout, Goal, GoalLayout) :-
    callable(Body),
    (   leading_part(Body, _)
    ->  leading_part(Body, Index),
        arg(Index, Body, Part),
        argument_layout(Index, Layout, PartLayout),
        first_goal(Part, PartLayout, Goal, GoalLayout)
    ;   Goal = Body, GoalLayout = Layout
    ).

leading_part((_, _), 1).
leading_part((_ -> _), 1).
leading_part((_ *-> _), 1).
leading_part(\+ _, 1).
leading_part((Left ; _), Index) :- ( Index = 1 ; \+ commits(Left), Index = 2 ).
leading_part('|'(Left, _), Index) :- ( Index = 1 ; \+ commits(Left), Index = 2 ).

commits(Branch) :- ( Branch = (_ -> _) ; Branch = (_ *-> _) ; cuts(Branch) ).

% Each argument is that of the head, or a new variable. The very same goal is a way to try again.
asks_no_more(Goal, Head) :-
    Goal \== Head,
    \+ ( compound(Goal), arg(Index, Goal, Argument), arg(Index, Head, Own), Argument \== Own,
         ( nonvar(Argument) ; contains_var(Argument, Head) )
       ).

% A grammar that writes a tree, or that describes its leaves, needs a cut or has no operator between the parts.
is_parser(Rules) :-
    Rules = [rule(_, //, _, _, _, _)|_],
    \+ ( member(rule(_, _, _, Body, _, _), Rules), cuts(Body) ),
    member(rule(_, _, Head, Body, _, _), Rules),
    ( has_operator(Head, Body) ; passes_on(Head, Body) ),
    !.

has_operator(Head, Body) :-
    subsumes_term((_, _, _), Body), Body = (First, Operator, _),
    compound(First), compound(Head), compound_name_arity(Head, Name, Arity), compound_name_arity(First, Name, Arity),
    ( string(Operator) -> true ; is_list(Operator), Operator \== [], ground(Operator) ),
    \+ ( arg(_, Head, Argument), subsumes_term([_|_], Argument) ).

% As `sum(Tree) --> product(Tree)` does.
passes_on(Head, Body) :-
    is_most_general_term(Head),
    compound(Body), compound_name_arguments(Body, Name, Arguments),
    Head =.. [Own|Parameters],
    Name \== Own, Arguments == Parameters.

% As `natural(N) :- natural(M), N is M + 1` does, which is meant to have no end.
counts_up(Body) :-
    nonvar(Body), Body = (First, Rest), nonvar(Rest),
    ( Rest = (Next is _) ; Rest = succ(_, Next) ; Rest = (Next = _) ),
    var(Next),
    \+ contains_var(Next, First).

visit_all([], _, _) --> [].
visit_all([Caller|Callers], Graph, Marks0) --> visit(Caller, Graph, Marks0, Marks), visit_all(Callers, Graph, Marks).

% A depth-first search. A predicate is marked `open` while its callees are being visited.
visit(Caller, Graph, Marks0, Marks) -->
    (   { \+ get_assoc(Caller, Marks0, _), get_assoc(Caller, Graph, Leads) }
    ->  { put_assoc(Caller, Marks0, open, Marks1) },
        follow(Leads, Caller, Graph, Marks1, Marks2),
        { put_assoc(Caller, Marks2, closed, Marks) }
    ;   { Marks = Marks0 }
    ).

follow([], _, _, Marks, Marks) --> [].
follow([lead(Callee, Site, Layout)|Leads], Caller, Graph, Marks0, Marks) -->
    (   { get_assoc(Callee, Marks0, open) }
    ->  [circle(Caller-Callee, Site, Layout)], { Marks1 = Marks0 }
    ;   visit(Callee, Graph, Marks0, Marks1)
    ),
    follow(Leads, Caller, Graph, Marks1, Marks).
