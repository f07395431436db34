% Finding tests such as X == 1 that may come too early in a recorded goal, whose variables get no values.
%
% Such a test leaves no trace when it runs, so the clauses are read. It counts if it comes after labeling, or after a
% constraint on one of its variables in the same clause. A soft cut with an alternative leaves no trace either.
%
% The reader's state is read(Constrained, Labeled, Seen): the constraints so far in this clause, whether labeling has
% come, and for each predicate that was entered whether it had come by its end.

early_test(Goal, Test) :- catch(( read_goal(user, Goal, read([], false, t), _), fail ), early_test(Test), true).

looks_at_values(Name/Arity) :-
    (   Arity =:= 1
    ->  memberchk(Name, [var, nonvar, integer, number, atomic, ground, is_set])
    ;   memberchk(Name/Arity, [ (==)/2, (\==)/2, (\=)/2, (@<)/2, (@>)/2, (@=<)/2, (@>=)/2, (=@=)/2, (\=@=)/2, (?=)/2,
                                compare/3, sort/2, sort/4, msort/2, keysort/2, list_to_set/2, memberchk/2, max_member/2,
                                min_member/2, copy_term/2, term_variables/2, findall/3, findall/4, bagof/3, setof/3,
                                aggregate_all/3
                              ])
    ).

read_goal(Outer, Qualified, State0, State) :-
    strip_module(Outer:Qualified, Module, Goal),
    (   ( \+ callable(Goal) ; Goal = _:_ )
    ->  State = State0
    ;   subsumes_term((_ *-> _ ; _), Goal)
    ->  throw(early_test(soft_cut))
    ;   inner_goals(Goal, Inner)
    ->  foldl(read_goal(Module), Inner, State0, State)
    ;   read_call(Goal, Module, State0, State)
    ).

inner_goals((A, B), [A, B]).
inner_goals((A ; B), [A, B]).
inner_goals((A -> B), [A, B]).
inner_goals((A *-> B), [A, B]).
inner_goals(\+ A, [A]).
inner_goals(_ ^ A, [A]).
inner_goals(_ >> A, [A]).

read_call(Goal, Module, State0, State) :-
    functor(Goal, Name, Arity),
    State0 = read(Constrained, Labeled, Seen),
    (   '$program_goal'(Module:Goal, Home)
    ->  read_predicate(Home, Name/Arity, State0, State)
    ;   memberchk(Name/Arity, [label/1, labeling/2, indomain/1])
    ->  State = read(Constrained, true, Seen)
    ;   looks_at_values(Name/Arity)
    ->  (   \+ ground(Goal), ( Labeled == true ; share_variable(Goal, Constrained) )
        ->  throw(early_test(Name/Arity))
        ;   read_closures(Goal, Module, State0, State)
        )
    ;   narrows(Name, Module:Goal)
    ->  State = read([Goal|Constrained], Labeled, Seen)
    ;   read_closures(Goal, Module, State0, State)
    ).

narrows(Name, Goal) :-
    (   sub_atom(Name, 0, _, _, #)
    ->  true
    ;   '$predicate'(Goal, clpfd, _), Name \== transpose, \+ sub_atom(Name, _, _, _, fd)
    ).

share_variable(Term1, Term2) :-
    term_variables(Term1, Own), term_variables(Term2, Others),
    append(Own, Others, All),
    \+ is_set(All).

read_closures(Goal, Module, State0, State) :-
    (   '$properties'(Module:Goal, Properties), memberchk(meta_predicate(Declaration), Properties)
    ->  Goal =.. [_|Arguments],
        Declaration =.. [_|Kinds],
        foldl(read_closure(Module), Kinds, Arguments, State0, State)
    ;   State = State0
    ).

read_closure(Outer, Kind, Qualified, State0, State) :-
    strip_module(Outer:Qualified, Module, Closure),
    (   ( Kind == (^) ; subsumes_term(_ >> _, Closure) )
    ->  read_goal(Module, Closure, State0, State)
    ;   integer(Kind), callable(Closure)
    ->  Closure =.. Parts, length(Extra, Kind), append(Parts, Extra, All), Goal =.. All,
        read_goal(Module, Goal, State0, State)
    ;   State = State0
    ).

read_predicate(Module, Name/Arity, read(Constrained, Before, Seen0), read(Constrained, After, Seen)) :-
    Key = Module:Name/Arity-Before,
    (   get_assoc(Key, Seen0, After)
    ->  Seen = Seen0
    ;   functor(Head, Name, Arity),
        findall(Body, ( catch(clause(Module:Head, Body), error(permission_error(_, _, _), _), fail), Body \== true ),
                Bodies),
        put_assoc(Key, Seen0, Before, Entered),
        foldl(read_body(Module, Before), Bodies, Before-Entered, After-Left),
        put_assoc(Key, Left, After, Seen)
    ).

read_body(Module, Before, Body, SoFar-Seen0, After-Seen) :-
    read_goal(Module, Body, read([], Before, Seen0), read(_, Labeled, Seen)),
    ( Labeled == true -> After = true ; After = SoFar ).
