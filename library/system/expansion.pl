% Term and goal expansion.

:- module('$expansion', [expand_term/2, expand_goal/2]).

%!  expand_term(+Term, -Expanded) is det.
%   Applies the program's term_expansion/2, translates grammar rules, and expands the goals in the result.
expand_term(Term, Expanded) :-
    (   var(Term)
    ->  Expanded = Term
    ;   '$expanding'(term_expansion)
    ->  '$current_source_module'(Module),
        '$ancestry'(Module, Modules),
        foldl(expand_in, Modules, Term, Rewritten),
        each(finish, Rewritten, Expanded)
    ;   finish(Term, Expanded)
    ).

% Applies Step to a term, or to each of a list of terms, where a step may give a list too.
each(Step, Terms, Results) :-
    (   is_list(Terms)
    ->  maplist(Step, Terms, Nested),
        flatten(Nested, Results)
    ;   call(Step, Terms, Results)
    ).

expand_in(Module, Terms, Results) :-
    each(rewrite(Module), Terms, Results).

rewrite(Module, Term, Result) :-
    (   hook(Module, term_expansion, Term, New)
    ->  Result = New
    ;   Result = Term
    ).

hook(Module, Name, Old, New) :-
    (   Goal =.. [Name, Old, _, New, _]
    ;   Goal =.. [Name, Old, New]
    ),
    '$predicate'(Module:Goal, Module, _),
    call(Module:Goal).

finish(Term, Expanded) :-
    (   subsumes_term((_ --> _), Term)
    ->  dcg_translate_rule(Term, Clause)
    ;   Clause = Term
    ),
    (   '$expanding'(goal_expansion),
        nonvar(Clause),
        with_body(Clause, Body, Result, NewBody)
    ->  expand_goal(Body, NewBody),
        Expanded = Result
    ;   Expanded = Clause
    ).

with_body((Head :- Body), Body, (Head :- New), New).
with_body((Head => Body), Body, (Head => New), New).
with_body((:- Body), Body, (:- New), New).

%!  expand_goal(+Goal, -Expanded) is det.
%   Applies the program's goal_expansion/2 to Goal and to the goals inside it, until nothing changes.
expand_goal(Goal, Expanded) :-
    (   '$expanding'(goal_expansion)
    ->  '$current_source_module'(Module),
        expand_goal(Goal, Module, [], Result),
        Expanded = Result
    ;   Expanded = Goal
    ).

% Seen has the goals that this one came from, which are not expanded again.
expand_goal(Goal, Module, Seen, Expanded) :-
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   Goal = Other:Inner, atom(Other)
    ->  Expanded = Other:New,
        expand_goal(Inner, Other, Seen, New)
    ;   \+ ( member(Earlier, Seen), Earlier =@= Goal ),
        '$ancestry'(Module, Modules),
        member(Home, Modules),
        hook(Home, goal_expansion, Goal, New)
    ->  expand_goal(New, Module, [Goal|Seen], Expanded)
    ;   '$properties'(Module:Goal, Properties),
        memberchk(meta_predicate(Declaration), Properties)
    ->  Goal =.. [Name|Arguments],
        Declaration =.. [_|Kinds],
        maplist(expand_argument(Module, Seen), Kinds, Arguments, NewArguments),
        Expanded =.. [Name|NewArguments]
    ;   Expanded = Goal
    ).

expand_argument(Module, Seen, Kind, Argument, Expanded) :-
    (   Kind == (^), nonvar(Argument), Argument = Variable^Goal
    ->  Expanded = Variable^New,
        expand_argument(Module, Seen, Kind, Goal, New)
    ;   ( Kind == 0 ; Kind == (^) )
    ->  expand_goal(Argument, Module, Seen, Expanded)
    ;   Expanded = Argument
    ).
