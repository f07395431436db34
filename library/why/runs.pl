% Running a goal under the observer of watching.pl: once for the question, and again for parts that it did not watch.
%
% Watching costs some hundred times the run itself, and most of a large run is never shown. So after watch(Calls) calls,
% a goal without side effects *coasts*: new calls go to the engine, and those that come to be shown are run again. A
% goal with side effects is watched to its end, and runs once.

% A session has pace(Pace, Calls), where Pace is `watching` or `coasting`; the question, which is `proof` or `failure`;
% how many calls to watch and items to keep; what is known of the program; and the latest
% fault(Calls, Situation, Path, Sites), whose Sites are the clauses that an error passed below a tabled goal.
new_session(Question, Watch, View, session(pace(watching, 0), Question, limits(Watch, Items), Knowledge,
                                           noted(none))) :-
    get_dict(items, View, Items),
    get_dict(knowledge, View, Knowledge).

session_pace(session(Pace, _, _, _, _), Pace).
session_question(session(_, Question, _, _, _), Question).
session_items(session(_, _, limits(_, Items), _, _), Items).
session_noted(session(_, _, _, _, Noted), Noted).

is_coasting(session(pace(Pace, _), _, _, _, _)) :- Pace == coasting.

count_call(session(Pace, _, limits(Watch, _), Knowledge, _)) :-
    arg(2, Pace, Earlier),
    Calls is Earlier + 1,
    nb_setarg(2, Pace, Calls),
    ( Calls == Watch, query_is_repeatable(Knowledge) -> nb_setarg(1, Pace, coasting) ; true ).

% Enough to reach a loop, or to see that a recursion runs away.
inferences_for_diagnosis(5_000_000).

% Outcome is proved(Proofs) for each answer, failed(Try) if there is none, or stopped(Cause, Fault). Cause is `loop`,
% `limit` or thrown(Ball).
run(Goal, Question, View, Outcome) :-
    get_dict(watch, View, Watch),
    get_dict(inferences, View, Limit),
    get_dict(variables, View, Variables),
    new_session(Question, Watch, View, Session),
    first_state(none, Variables, [], Start),
    observe('$interpret'(Goal), Session, Limit, Start, Found),
    (   Found = stopped(Cause, _), is_coasting(Session)
    ->  find_fault(Cause, Goal, Variables, View, Outcome)
    ;   Outcome = Found
    ).

observe(Runner, Session, Limit, Start, Outcome) :-
    (   catch(call_with_inference_limit(call(Runner, why:watch(Session), Start, End), Limit, Result), Ball, true)
    *-> (   var(Ball), Result \== inference_limit_exceeded
        ->  state_proofs(End, Proofs),
            Outcome = proved(Proofs)
        ;   cause(Ball, Cause),
            session_noted(Session, noted(Fault)),
            Outcome = stopped(Cause, Fault)
        )
    ;   state_try(Start, Try),
        Outcome = failed(Try)
    ).

cause(Ball, Cause) :-
    (   var(Ball) -> Cause = limit
    ;   Ball == '$observer'(loop) -> Cause = loop
    ;   '$stops_run'(Ball) -> '$throw_again'(Ball)
    ;   Cause = thrown(Ball)
    ).

% A run has stopped where it was not watched.
find_fault(Cause, Goal, Variables, View, stopped(Verdict, Fault)) :-
    get_dict(inferences, View, Given),
    inferences_for_diagnosis(Enough),
    (   subsumes_term(thrown(_), Cause), \+ is_overflow(Cause)
    ->  Limit = Given
    ;   Limit is min(Given, Enough)
    ),
    new_session(proof, all, View, Session),
    first_state(none, Variables, [], Start),
    (   silently(( observe('$interpret'(Goal), Session, Limit, Start, stopped(Second, Found)) )),
        ( Second \== limit ; Cause == limit ; is_overflow(Cause) )
    ->  ( Second == loop -> Verdict = loop ; Verdict = Cause ),
        Fault = Found
    ;   Verdict = Cause,
        Fault = none
    ).

is_overflow(Cause) :- subsumes_term(thrown(error(resource_error(_), _)), Cause).

silently(Goal) :- with_output_to(string(_), Goal).

% Runs a part of the question again, for its first outcome. Fails if that stops short, or binds any of Kept.
run_again(Runner, Question, Start, Kept, View, Outcome) :-
    get_dict(watch, View, Watch),
    get_dict(inferences, View, Limit),
    new_session(Question, Watch, View, Session),
    term_variables(Kept, Variables),
    silently(( observe(Runner, Session, Limit, Start, Outcome), term_variables(Variables, Still), Still == Variables )),
    Outcome \= stopped(_, _).

% The proof of a goal that was not watched.
proved_again(Module:Goal, View, Proof) :-
    is_whole(Goal),
    is_repeatable(Module:Goal, View),
    first_state(none, variables, [], Start),
    run_again('$inner_step'(Module:Goal), proof, Start, Goal, View, proved([Proof])).

% The same for a failure. Runner takes one step.
failed_again(Runner, Variables, View, Example) :-
    first_state(none, Variables, [], Start),
    run_again(Runner, failure, Start, [], View, failed(Try)),
    try_examples(Try, [Example]).

% No part of Term has been left out by '$abridged'/4.
is_whole(Term) :- acyclic_term(Term), \+ ( sub_term(Part, Term), Part == '…' ).
