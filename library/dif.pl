% Disequality as a constraint.
%
% A pending constraint is dif(Done, Variables, Values, Credit), with the bindings that would make the two sides equal.
% It waits on all their variables. When one is bound, it is marked Done and posted anew. That many bindings cannot come
% about in fewer steps, so a long one first lets Credit of them pass, which keeps the cost for each step constant.

:- module(dif, [dif/2]).

%!  dif(@Term1, @Term2) is semidet.
%   The terms are different, now and after any further binding.
dif(Term1, Term2) :-
    (   unifiable(Term1, Term2, Unifier)
    ->  Unifier \== [],
        sides(Unifier, [], Variables, [], Values),
        term_variables(Unifier, Watched),
        ( Unifier = [_] -> Credit = 0 ; length(Unifier, Count), Credit is Count // 16 ),
        watch(Watched, dif(_, Variables, Values, Credit))
    ;   true
    ).

sides([], Variables, Variables, Values, Values).
sides([Variable = Value|Unifier], Variables0, Variables, Values0, Values) :-
    sides(Unifier, [Variable|Variables0], Variables, [Value|Values0], Values).

watch([], _).
watch([Variable|Variables], Constraint) :-
    ( get_attr(Variable, dif, Known) -> pending(Known, Others) ; Others = [] ),
    put_attr(Variable, dif, [Constraint|Others]),
    watch(Variables, Constraint).

pending(Constraints, Pending) :-
    ( Constraints = [dif(Done, _, _, _)|Rest], Done == true -> pending(Rest, Pending) ; Pending = Constraints ).

attr_unify_hook([], _).
attr_unify_hook([Constraint|Constraints], Value) :-
    Constraint = dif(Done, Variables, Values, Credit),
    (   Done == true
    ->  true
    ;   Credit > 0
    ->  Less is Credit - 1,
        setarg(4, Constraint, Less)
    ;   Done = true,
        dif(Variables, Values)
    ),
    attr_unify_hook(Constraints, Value).

attribute_goals(Variable) -->
    { get_attr(Variable, dif, Newest), reverse(Newest, Constraints) }, foldl(goal, Constraints).

goal(dif(Done, Variables, Values, _)) -->
    (   { Done == true ; \+ unifiable(Variables, Values, _) }
    ->  []
    ;   { Done = true,
          ( Variables-Values = [Left]-[Right] -> true ; Left =.. [f|Variables], Right =.. [f|Values] )
        },
        [dif(Left, Right)]
    ).
