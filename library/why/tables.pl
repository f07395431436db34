% Proofs of the answers of tabled predicates.
%
% A table does not say where an answer came from, and searching for that could go in circles. So the goal is derived
% once more, by the interpreter under tables of its own, and the first derivation of each answer notes the answers that
% it used. Those are all older. A proof is then found among them alone.

% Answer is the one that the goal is an instance of, if that is known.
tabled_proof(Goal, Module, Answer, View, Proof) :-
    definition(Goal, Module, Definition),
    derivations(View, Trie),
    (   nonvar(Answer)
    ->  Key = Answer
    ;   cells_of_situation(whole, Cells),
        '$abridged'(Definition, Cells, Key, Fidelity), Fidelity \== abridged,
        is_repeatable(Definition, View),
        get_dict(inferences, View, Limit),
        ( trie_lookup(Trie, Key, _) -> true ; derive_all(Key, notes(Trie, none), Limit, _) )
    ),
    trie_lookup(Trie, Key, Premises),
    first_state(premises(Premises), variables, [], Start),
    run_again(by_its_clauses(Goal, Module), proof, Start, Goal, View, proved([Proof])).

by_its_clauses(Shown, Module, Observer, State0, State) :-
    definition(Shown, Module, Definition),
    call(Observer, step(Shown, Module, rules, Definition, []), State0, State).

definition(Shown, Module, Definition) :- '$unmarked'(Shown, Goal), '$goal_kind'(Module, Goal, _, Definition).

derivations(View, Trie) :-
    get_dict(knowledge, View, Knowledge),
    ( arg(3, Knowledge, none) -> trie_new(New), nb_setarg(3, Knowledge, New) ; true ),
    arg(3, Knowledge, Trie).

% Notes is notes(Trie, Also), where Also is `none` or a further Module:Name/Arity to treat as tabled. Outcome is `holds`
% or `fails`. This fails if the derivation stops short.
derive_all(Goal, Notes, Limit, Outcome) :-
    Derive = ( \+ '$interpret'(Goal, why:derive(Notes), [], _) -> Found = fails ; Found = holds ),
    call_cleanup(catch(silently(call_with_inference_limit(Derive, Limit, Result)), error(_, _), fail),
                 '$abolish_tabled_calls'(why:derived(Notes, _, _))),
    Result \== inference_limit_exceeded,
    Outcome = Found.

% An observer, whose state is the tabled answers that have been used.
derive(Notes, Event, Premises0, Premises) :-
    (   Event = step(_, _, Kind, Definition, _)
    ->  derive_step(Kind, Definition, Event, Notes, Premises0, Premises)
    ;   Premises = Premises0
    ).

derive_step(Kind, Definition, Step, Notes, Premises0, Premises) :-
    (   ( Kind == facts ; Kind == leaf )
    ->  call(Definition),
        Premises = Premises0
    ;   ( is_tabled(Kind) ; is_also_tabled(Notes, Definition) )
    ->  ( Kind == moded -> without_modes(Definition, Goal) ; Goal = Definition ),
        '$tabled_call'(why:derived(Notes, Kind, Goal)),
        ( ground(Goal) -> Answer = Goal ; copy_term_nat(Goal, Answer) ),
        Goal = Definition,
        Premises = [Answer|Premises0]
    ;   ( has_clauses(Kind) ; memberchk(Kind, [group, first, each, phrase]) )
    ->  '$take'(Step, why:derive(Notes), Premises0, Premises)
    ;   call(Definition),
        Premises = Premises0
    ).

is_also_tabled(notes(_, Module:Name/Arity), Module:Goal) :- functor(Goal, Name, Arity).

% A moded table keeps only the best answers, and the others may never end. Those that are undefined have no proof.
derived(Notes, Kind, Goal) :-
    Notes = notes(Trie, Also),
    ( Kind == moded -> forall(Goal, trie_update(Trie, best(Goal), true)) ; true ),
    '$take'(step(Goal, user, rules, Goal, []), why:derive(Notes), [], Premises),
    \+ '$is_undefined',
    ( Kind == moded -> trie_lookup(Trie, best(Goal), _) ; true ),
    cells_of_small_term(Cells),
    ( ( Also == none ; '$abridged'(Goal, Cells, _, exact) ) -> true ; resource_error(table_space) ),
    ( trie_lookup(Trie, Goal, _) -> true ; trie_insert(Trie, Goal, Premises) ).

without_modes(Module:Goal, Module:General) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    once('$table_declaration'(Module:Head, Spec, _)),
    Spec =.. [_|Modes],
    Goal =.. [_|Arguments],
    maplist(unless_moded, Modes, Arguments, Kept),
    General =.. [Name|Kept].

unless_moded(Mode, Argument, Kept) :- ( ( var(Mode) ; Mode == index ; Mode == (+) ) -> Kept = Argument ; true ).

% Tries the query with a predicate tabled. Fails if that does not make it end either.
outcome_if_tabled(Goal, Indicator, Outcome) :-
    copy_term_nat(Goal, Copy),
    \+ has_effects(Copy),
    inferences_for_diagnosis(Limit),
    setup_call_cleanup(trie_new(Trie), derive_all(Copy, notes(Trie, Indicator), Limit, Outcome), trie_destroy(Trie)).
