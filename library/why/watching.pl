% The observer of why/1 and why_not/1. It builds proofs on the way forward, and has failures.pl keep what fails.
%
% Its state is at(Scope, Branches, Count, Proofs): the branches taken in the present body, newest first, how many of its
% goals have held, and their proofs, newest first.
%
%   scope(Context, Frame, Origin, Variables, Try)   a body. Origin is a clause's, or inner(Goal) inside another goal,
%                                                   where the Variables are still those of the clause around it.
%   frame(Depth, Call, Caller, Landmark, Log)       a call that is watched. Call is a copy, and Caller a scope.
%   proof(Goal, Module, Kind, Detail)               Detail is by(Origin, Variables, Proofs), logged(Log), `unwatched`,
%                                                   or derived(Answer) for one from a table.
%
% Context is `none`, a parse of parses.pl, or premises(Answers) of tables.pl. Only the first lets a run coast.

% No more than this is watched, which keeps the memory of a recursion that runs away small.
deepest_watched(50_000).

% The cells of the copy of a call. A loop is only proved on calls that fit.
cells_of_call(256).

first_state(Context, Variables, Proofs, at(scope(Context, Frame, query, Variables, Try), [], 0, Proofs)) :-
    new_log(Log),
    Frame = frame(0, query, none, none, Log),
    new_try(query, Try).

state_proofs(at(_, _, _, Newest), Proofs) :- reverse(Newest, Proofs).
state_try(at(scope(_, _, _, _, Try), _, _, _), Try).
state_log(at(scope(_, frame(_, _, _, _, Log), _, _, _), _, _, _), Log).

watch(Session, Event, State0, State) :-
    (   Event = step(Goal, Module, Kind, Definition, _)
    ->  State0 = at(Scope, Branches, Count, Proofs),
        (   Scope = scope(none, _, _, _, _), is_coasting(Session)
        ->  ( call(Definition) *-> Detail = unwatched ; note_failure(Session, Event, State0, unwatched), fail )
        ;   count_call(Session),
            watch_step(Kind, Event, Session, State0, Detail)
        ),
        More is Count + 1,
        State = at(Scope, Branches, More, [proof(Goal, Module, Kind, Detail)|Proofs])
    ;   notice(Event, Session, State0, State)
    ).

notice(clause(Origin, Variables, _), _, at(scope(Context, Frame, _, _, _), _, _, _), State) :-
    new_try(Origin, Try),
    State = at(scope(Context, Frame, Origin, Variables, Try), [], 0, []),
    state_log(State, Log),
    count_try(Log).
notice(branch(Which), _, at(Scope, Branches, Count, Proofs), at(Scope, [Which|Branches], Count, Proofs)).
notice(cut(_), _, State, at(Scope, Branches, Count, [proof(!, user, cut, unwatched)|Proofs])) :-
    State = at(Scope, Branches, Count, Proofs),
    state_log(State, Log),
    note_cut(Log).
notice(caught(Ball), Session, at(Scope, Branches, Count, Proofs), at(Scope, Branches, Count, [Proof|Proofs])) :-
    session_noted(Session, noted(Fault)),
    (   \+ is_coasting(Session), Fault = fault(_, _, Path, _), last_origin(Path, Found)
    ->  Origin = Found
    ;   Origin = none
    ),
    Proof = proof(Ball, user, caught(Origin), unwatched).
notice(answer, Session, State, State) :-
    note_answer(Session, State).

watch_step(facts, Step, Session, State, by(Origin, Variables, [])) :- !,
    arg(4, Step, Definition),
    (   '$matching_clause'(Definition, clause(Origin, Variables, _))
    *-> true
    ;   note_failure(Session, Step, State, unmatched),
        fail
    ).
watch_step(Kind, Step, _, at(scope(premises(Answers), _, _, _, _), _, _, _), derived(Answer)) :- is_tabled(Kind), !,
    arg(4, Step, Definition),
    member(Answer, Answers),
    copy_term(Answer, Definition).
watch_step(Kind, Step, Session, State, Detail) :-
    State = at(Scope, _, _, _),
    Scope = scope(Context, frame(Depth, _, _, _, _), _, _, _),
    deepest_watched(Deepest),
    (   ( Kind == leaf ; Kind == terminals ; is_tabled(Kind) ; Depth >= Deepest )
    ->  arg(4, Step, Definition),
        ( Depth >= Deepest -> lose_track_of_parse(Context) ; true ),
        (   guarded(Definition, Session, Step, State)
        *-> Detail = unwatched,
            follow_parse(Context, Step)
        ;   note_failure(Session, Step, State, unwatched),
            fail
        )
    ;   look_into(Kind, Step, Session, State, Detail)
    ).

is_tabled(tabled).
is_tabled(moded).

look_into(Kind, Step, Session, State, Detail) :-
    State = at(Caller, _, _, _),
    Caller = scope(Outer, _, _, Variables, _),
    Step = step(Goal, _, _, _, _),
    new_log(Log),
    inner_context(Outer, Step, Session, Context),
    ( Kind == tested -> Try = none ; new_try(inner, Try) ),
    Start = at(scope(Context, Frame, inner(Goal), Variables, Try), [], 0, []),
    (   guarded(enter(Step, Caller, Log, Frame, Session, Start, End), Session, Step, State)
    *-> note_exit(Log),
        detail(Kind, End, Log, Detail)
    ;   end_parse(Outer, Context, Step, Log),
        note_failure(Session, Step, State, logged(Log)),
        fail
    ).

% Negations and the like are settled apart from what stands around them.
inner_context(Outer, Step, Session, Context) :-
    Step = step(Goal, _, Kind, _, _),
    (   memberchk(Kind, [negated, collected, forall, tested])
    ->  Context = none
    ;   Outer = premises(_)
    ->  ( Kind = condition(_) -> Context = none ; Context = Outer )
    ;   session_question(Session, failure), parse_context(Outer, Goal, Kind, Parse)
    ->  Context = Parse
    ;   Context = none
    ).

detail(Kind, at(scope(_, _, Origin, Variables, _), _, _, Proofs), Log, Detail) :-
    (   ( Kind == negated ; Kind == collected ; Kind == forall ; Kind == condition(false) )
    ->  Detail = logged(Log)
    ;   Detail = by(Origin, Variables, Proofs)
    ).

% A call that repeats one above it, before that has had an answer, would go on so for ever. It is compared with one
% landmark, which moves down whenever the depth doubles (Brent, 1980).
enter(Step, Caller, Log, frame(Depth, Call, Caller, Landmark, Log), Session, Start, End) :-
    Step = step(Goal, Module, Kind, _, _),
    Caller = scope(_, frame(Above, _, _, Known, _), _, _, _),
    cells_of_call(Cells),
    '$abridged'(Module:Goal, Cells, Call, Fidelity),
    (   has_clauses(Kind)
    ->  Depth is Above + 1,
        (   Known = landmark(Earlier, ItsLog), Earlier =@= Call, Fidelity == exact, \+ has_exited(ItsLog)
        ->  ( has_effects(Call) -> Landmark = none ; throw('$observer'(loop)) )
        ;   Depth /\ Above =:= 0, Fidelity == exact
        ->  Landmark = landmark(Call, Log)
        ;   Landmark = Known
        )
    ;   Depth = Above,
        Landmark = Known
    ),
    '$take'(Step, why:watch(Session), Start, End).

has_clauses(rules).
has_clauses(grammar).
has_clauses(strict).

% The innermost step notes where a ball was thrown. Those around it see that no call has been made since.
guarded(Goal, Session, Step, State) :- catch(Goal, Ball, ( note_fault(Session, Step, State), '$throw_again'(Ball) )).

note_fault(Session, Step, State) :-
    session_pace(Session, pace(_, Calls)),
    session_noted(Session, Noted),
    (   arg(1, Noted, fault(Calls, _, _, _))
    ->  true
    ;   situation(Step, State, brief, Situation, _),
        State = at(Scope, _, _, _),
        path(Scope, [], Path),
        ( arg(3, Step, Kind), is_tabled(Kind) -> '$backtrace'(Sites) ; Sites = [] ),
        nb_setarg(1, Noted, fault(Calls, Situation, Path, Sites))
    ).

% The calls that lead to a scope, outermost first, each as Call-Origin.
path(scope(_, frame(_, Call, Caller, _, _), Origin, _, _), Below, Path) :-
    (   Caller == none
    ->  Path = Below
    ;   Origin = inner(_)
    ->  path(Caller, [Call-inner|Below], Path)
    ;   path(Caller, [Call-Origin|Below], Path)
    ).
