% Goals that wait for a condition.

:- module(when, [when/2]).

:- meta_predicate when(+, 0).

%!  when(@Condition, :Goal) is nondet.
%   Calls Goal as soon as Condition holds: nonvar(X), ground(X), ?=(X, Y), or these joined by `,` and `;`.
when(Condition, Goal) :- check(Condition), wait(Condition, Goal).

check(Condition) :-
    (   var(Condition) -> instantiation_error(Condition)
    ;   ( Condition = (A, B) ; Condition = (A ; B) ) -> check(A), check(B)
    ;   memberchk(Condition, [nonvar(_), ground(_), ?=(_, _)]) -> true
    ;   domain_error(when_condition, Condition)
    ).

wait(Condition, Goal) :-
    (   blockers(Condition, Blockers)
    ->  term_variables(Blockers, Variables),
        maplist(watch(waiting(_, Condition, Goal)), Variables)
    ;   call(Goal)
    ).

% The condition is false until a variable of Blockers is bound.
blockers(nonvar(Term), Term) :- var(Term).
blockers(ground(Term), Variable) :- term_variables(Term, [Variable|_]).
blockers(?=(A, B), Unifier) :- unifiable(A, B, Unifier), Unifier \== [].
blockers((A, B), Blockers) :- ( blockers(A, Blockers) -> true ; blockers(B, Blockers) ).
blockers((A ; B), Left-Right) :- blockers(A, Left), blockers(B, Right).

watch(Waiting, Variable) :-
    ( get_attr(Variable, when, Others) -> true ; Others = [] ),
    put_attr(Variable, when, [Waiting|Others]).

attr_unify_hook(Newest, _) :- reverse(Newest, Oldest), maplist(look_again, Oldest).

look_again(waiting(Done, Condition, Goal)) :- ( Done == true -> true ; Done = true, wait(Condition, Goal) ).

attribute_goals(Variable) --> { get_attr(Variable, when, Newest), reverse(Newest, Oldest) }, foldl(goal, Oldest).

goal(waiting(Done, Condition, Goal)) --> ( { Done == true } -> [] ; { Done = true }, [when(Condition, Goal)] ).
