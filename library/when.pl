% Goals that wait for a condition.

:- module(when, [when/2]).

:- meta_predicate when(+, 0).

%!  when(@Condition, :Goal) is nondet.
%   Calls Goal as soon as Condition holds: nonvar(X), ground(X), ?=(X, Y), or these joined by `,` and `;`.
when(Condition, Goal) :- check(Condition), wait(Condition, Condition, Goal).

check(Condition) :-
    (   var(Condition) -> instantiation_error(Condition)
    ;   ( Condition = (A, B) ; Condition = (A ; B) ) -> check(A), check(B)
    ;   memberchk(Condition, [nonvar(_), ground(_), ?=(_, _)]) -> true
    ;   domain_error(when_condition, Condition)
    ).

% Unmet is what was left of Condition at the last look.
wait(Unmet, Condition, Goal) :-
    (   unmet(Unmet, Left, Blockers)
    ->  term_variables(Blockers, Variables),
        maplist(watch(waiting(_, Left, Condition, Goal)), Variables)
    ;   call(Goal)
    ).

% The condition is false until a variable of Blockers is bound. It then holds if Left does.
unmet(nonvar(Term), nonvar(Term), Term) :- var(Term).
unmet(ground(Term), Left, Variable) :- unmet(all_ground([Term]), Left, Variable).
unmet(all_ground([Term|Terms]), Left, Variable) :-
    (   var(Term)
    ->  Left = all_ground([Term|Terms]),
        Variable = Term
    ;   term_variables(Term, Open, Terms),
        unmet(all_ground(Open), Left, Variable)
    ).
unmet(?=(A, B), ?=(A, B), Unifier) :- unifiable(A, B, Unifier), Unifier \== [].
unmet((A, B), Left, Blockers) :- ( unmet(A, LeftOfA, Blockers) -> Left = (LeftOfA, B) ; unmet(B, Left, Blockers) ).
unmet((A ; B), (LeftOfA ; LeftOfB), OfA-OfB) :- unmet(A, LeftOfA, OfA), unmet(B, LeftOfB, OfB).

watch(Waiting, Variable) :-
    ( get_attr(Variable, when, Known) -> still_waiting(Known, Others) ; Others = [] ),
    put_attr(Variable, when, [Waiting|Others]).

still_waiting(Known, Waiting) :-
    ( Known = [waiting(Done, _, _, _)|Rest], Done == true -> still_waiting(Rest, Waiting) ; Waiting = Known ).

attr_unify_hook(Newest, _) :- reverse(Newest, Oldest), maplist(look_again, Oldest).

look_again(waiting(Done, Unmet, Condition, Goal)) :-
    ( Done == true -> true ; Done = true, wait(Unmet, Condition, Goal) ).

attribute_goals(Variable) --> { get_attr(Variable, when, Newest), reverse(Newest, Oldest) }, foldl(goal, Oldest).

goal(waiting(Done, _, Condition, Goal)) --> ( { Done == true } -> [] ; { Done = true }, [when(Condition, Goal)] ).
