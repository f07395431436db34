% What a watched call keeps past backtracking: where its clauses failed, and the answers that it collected.
%
%   log(exit(HasExited), tries(Count, WasCut, Size, Tries), items(Count, Items), reach(Stop))
%   try(Origin, Slots)                        a clause, or the goals inside a goal
%   slot(Branches, Furthest, Count, Examples) one way through the branches of its body. So many goals held at most,
%                                             and Count times the next one failed.
%   example(Situation, Fidelity, Kind, Detail)    Detail is logged(Log), `unmatched` or `unwatched`
%   situation(Module:Goal, Variables, Done, Rest, Constraints)    a copy of the failing goal and of what is around it
%   item(Goal, Variables, Proofs)             an answer; Goal is the one that collects it
%
% Lists are newest first. All is linked and not copied, so it holds nothing but copies and other such terms.

most_examples(3).
most_slots(8).
most_done(8).
most_constraints(4).

% So many clauses are kept whatever becomes of them, and as many more that get past their first goal.
most_tries(6).

% A call that has kept so many examples below it drops those of further failures.
most_size(2_000).

cells_of_situation(brief, 600).
cells_of_situation(with_proofs, 3_000).
cells_of_situation(whole, 10_000_000).
cells_of_item(20_000).

new_log(log(exit(false), tries(0, false, 0, []), items(0, []), reach(none))).
new_try(Origin, Try) :- duplicate_term(try(Origin, []), Try).

log_tries(log(_, tries(Count, WasCut, _, Newest), _, _), Count, WasCut, Tries) :- reverse(Newest, Tries).
log_size(log(_, tries(_, _, Size, _), _, _), Size).
log_items(log(_, _, items(Count, Newest), _), Count, Items) :- reverse(Newest, Items).
log_reach(log(_, _, _, Reach), Reach).

has_exited(log(exit(true), _, _, _)).
note_exit(log(Exit, _, _, _)) :- ( Exit = exit(true) -> true ; nb_setarg(1, Exit, true) ).
count_try(log(_, Tries, _, _)) :- increase(1, Tries, 1).
note_cut(log(_, Tries, _, _)) :- nb_setarg(2, Tries, true).

increase(Position, Term, Amount) :- arg(Position, Term, Old), New is Old + Amount, nb_linkarg(Position, Term, New).

push(Position, Term, Item) :- arg(Position, Term, Items), nb_linkarg(Position, Term, [Item|Items]).

note_failure(Session, Step, State, Detail) :-
    State = at(scope(Context, _, _, _, Try), Branches, Count, _),
    ( Context == none -> true ; note_expectation(Context, Step, Detail) ),
    (   Try = try(_, Slots)
    ->  (   slot_for(Slots, Branches, Slot)
        ->  Slot = slot(_, Furthest, Failures, _),
            (   Count < Furthest
            ->  true
            ;   Count > Furthest
            ->  nb_setarg(2, Slot, Count), nb_setarg(3, Slot, 1), nb_setarg(4, Slot, []),
                add_example(Slot, Session, Step, State, Detail)
            ;   More is Failures + 1,
                nb_setarg(3, Slot, More),
                most_examples(Most),
                ( Failures < Most -> add_example(Slot, Session, Step, State, Detail) ; true )
            )
        ;   has_room_for_slot(Try, State)
        ->  duplicate_term(slot(Branches, Count, 1, []), Slot),
            push(2, Try, Slot),
            add_example(Slot, Session, Step, State, Detail)
        ;   true
        )
    ;   true
    ).

slot_for([Slot|Slots], Branches, Found) :-
    arg(1, Slot, Its),
    ( Its == Branches -> Found = Slot ; slot_for(Slots, Branches, Found) ).

% A try enters the log with its first slot.
has_room_for_slot(Try, State) :-
    Try = try(_, Slots),
    (   Slots == []
    ->  state_log(State, log(_, Tries, _, _)),
        arg(4, Tries, Kept),
        length(Kept, Count),
        most_tries(Most),
        ( Count < Most -> true ; Count < 2 * Most, \+ arg(3, State, 0) ),
        push(4, Tries, Try)
    ;   length(Slots, Count),
        most_slots(Most),
        Count < Most
    ).

add_example(Slot, Session, Step, State, Detail) :-
    Step = step(Goal, _, Given, _, _),
    ( Given = condition(_) -> Kind = group ; Kind = Given ),
    state_log(State, log(_, Tries, _, _)),
    arg(3, Tries, Size),
    most_size(Most),
    ( Detail = logged(_), Size > Most -> Kept = unwatched ; Kept = Detail ),
    ( Kept == unwatched, may_run_again(Kind, State) -> Extent = whole ; Extent = with_proofs ),
    situation(Step, State, Extent, Plain, Fidelity),
    (   Fidelity == constraints_lost
    ->  with_constraints(Session, Goal, Step, State, Plain, Situation)
    ;   Situation = Plain
    ),
    arg(4, Slot, Others),
    % These are built as they are linked, so that they hold no variable which backtracking would unbind.
    (   Kept = logged(Log)
    ->  nb_linkarg(4, Slot, [example(Situation, Fidelity, Kind, logged(Log))|Others]),
        log_size(Log, Below)
    ;   nb_linkarg(4, Slot, [example(Situation, Fidelity, Kind, Kept)|Others]),
        Below = 0
    ),
    increase(3, Tries, Below + 1).

% Only what is near the top of the explanation is worth a copy of any size.
may_run_again(Kind, at(scope(_, frame(Depth, _, _, _, _), _, _, _), _, _, _)) :-
    Kind \== leaf, Kind \== terminals, default(depth, Levels), Depth < Levels.

situation(Step, State, Extent, Situation, Fidelity) :- situation(Step, State, [], Extent, Situation, Fidelity).

% The goals that held keep their proofs if those are small.
situation(Step, State, Constraints, Extent, Situation, Fidelity) :-
    Step = step(Goal, Module, _, _, Rest),
    State = at(scope(_, _, _, Variables, _), _, _, Proofs),
    most_done(Most),
    ( Extent == with_proofs -> first_few(Proofs, Most, Done) ; stubs(Proofs, Most, Done) ),
    cells_of_situation(Extent, Cells),
    '$abridged'(situation(Module:Goal, Variables, Done, Rest, Constraints), Cells, Copy, Found),
    (   Extent == with_proofs, Found == abridged
    ->  situation(Step, State, Constraints, brief, Situation, Fidelity)
    ;   Situation-Fidelity = Copy-Found
    ).

stubs(Proofs, Most, Stubs) :-
    (   Most > 0, Proofs = [proof(Goal, Module, Kind, _)|Earlier]
    ->  Stubs = [proof(Goal, Module, Kind, unwatched)|More],
        Fewer is Most - 1,
        stubs(Earlier, Fewer, More)
    ;   Stubs = []
    ).

% Asking for constraints costs as much as the whole network, so a long search goes without.
with_constraints(Session, Goal, Step, State, Plain, Situation) :-
    (   session_pace(Session, pace(_, Calls)), default(watch, Watch), Calls < Watch,
        term_variables(Goal, Variables),
        frozen(Goal, Conjunction), Conjunction \== true
    ->  comma_list(Conjunction, All),
        include(mentions_any(Variables), All, Own),
        most_constraints(Most),
        first_few(Own, Most, Constraints),
        situation(Step, State, Constraints, with_proofs, Situation, _)
    ;   Situation = Plain
    ).

mentions_any(Variables, Term) :- term_variables(Term, Own), member(Variable, Own), is_among(Variables, Variable), !.

first_few(List, Most, Few) :-
    (   Most > 0, nonvar(List), List = [Item|Later]
    ->  Few = [Item|More], Fewer is Most - 1, first_few(Later, Fewer, More)
    ;   Few = []
    ).

note_answer(Session, State) :-
    state_log(State, log(_, _, Items, _)),
    arg(1, Items, Earlier),
    Count is Earlier + 1,
    nb_setarg(1, Items, Count),
    session_items(Session, Most),
    ( Count =< Most -> item(State, Item), push(2, Items, Item) ; true ),
    ( is_coasting(Session) -> true ; count_call(Session) ).

item(State, Item) :-
    State = at(scope(_, _, inner(Goal), Variables, _), _, _, Newest),
    state_proofs(State, Proofs),
    cells_of_item(Cells),
    (   '$abridged'(item(Goal, Variables, Proofs), Cells, Item, Fidelity), Fidelity \== abridged
    ->  true
    ;   stubs(Newest, 2, Stubs),
        reverse(Stubs, Goals),
        '$abridged'(item(Goal, Variables, Goals), Cells, Item, _)
    ).

% The slots that tell the most: one is left out if a way that begins like it has branched again.
try_slots(try(_, Newest), Slots) :-
    reverse(Newest, All),
    exclude(is_overtaken(All), All, Slots).

is_overtaken(Slots, slot(Branches, _, _, _)) :- member(slot(Longer, _, _, _), Slots), append([_|_], Branches, Longer).

slot_examples(slot(_, _, _, Newest), Examples) :- reverse(Newest, Examples).

try_examples(Try, Examples) :- try_slots(Try, Slots), maplist(slot_examples, Slots, Lists), append(Lists, Examples).
