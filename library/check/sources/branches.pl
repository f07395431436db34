% Conditional compilation. A condition is never called, so only those on the system itself can be decided.
%
% Each open :- if has a State-From. The state is `taken`, `waiting` for a branch to take, `passed`, or `doubtful`.
% A doubtful branch counts for what it defines, and nothing in it is reported.

branch(term(Term, Layout, _), File, Branches, Next) :-
    nonvar(Term), Term = (:- Directive), nonvar(Directive),
    arg(1, Layout, Here),
    (   Directive = if(Condition)
    ->  ( is_passed_over(Branches) -> State = passed ; condition_state(Condition, File, State) ),
        Next = [State-Here|Branches]
    ;   memberchk(Directive-Condition, [elif(Condition)-Condition, else-true, endif-_]),
        (   Branches = [Old-From|Outer]
        ->  ( Old == doubtful -> assertz(doubtful(File, From, Here)) ; true ),
            ( Directive == endif -> Next = Outer ; later_state(Old, Condition, File, New), Next = [New-Here|Outer] )
        ;   note_fault(File, Layout, refused(load(without_if(Directive)), "Remove it, or add the :- if.")),
            Next = []
        )
    ).

later_state(waiting, Condition, File, State) :- condition_state(Condition, File, State).
later_state(doubtful, _, _, doubtful).
later_state(taken, _, _, passed).
later_state(passed, _, _, passed).

is_passed_over([State-_|_]) :- memberchk(State, [waiting, passed]).

close_branches(Branches, File) :-
    forall(member(_-From, Branches),
           ( To is From + 2, note_fault(File, From-To, refused(load(unclosed_if), "Close it with :- endif.")) )).

condition_state(Condition, File, State) :-
    (   truth(Condition, File, Truth)
    ->  ( Truth == true -> State = taken ; State = waiting )
    ;   State = doubtful
    ).

% Fails if it is not known.
truth(Condition, File, Truth) :-
    nonvar(Condition),
    (   Condition = (A, B) -> truth(A, File, First), ( First == true -> truth(B, File, Truth) ; Truth = false )
    ;   Condition = (A ; B) -> truth(A, File, First), ( First == true -> Truth = true ; truth(B, File, Truth) )
    ;   Condition = (\+ A) -> truth(A, File, Inner), ( Inner == true -> Truth = false ; Truth = true )
    ;   Condition = exists_source(Spec) -> ground(Spec), ( located(Spec, File, _) -> Truth = true ; Truth = false )
    ;   memberchk(Condition, [true, false, fail, current_prolog_flag(Flag, _)]),
        ( compound(Condition) -> atom(Flag), memberchk(Flag, [dialect, bounded]) ; true ),
        ( call(Condition) -> Truth = true ; Truth = false )
    ).
