% Search: trying values until all variables have one.

%!  indomain(?Integer) is nondet.
%!  label(+Integers) is nondet.
%   Tries the values in ascending order, from the leftmost variable on.
indomain(Integer) :- label([Integer]).

label(_) :- '$recording', !, explain:skip_labeling([]).
label(Integers) :-
    must_be_finite(Integers),
    '$fd_search'(Integers, plan(leftmost, up, step, auto, none), none).

must_be_finite(Integers) :-
    must_be(list, Integers),
    (   '$fd_finite'(Integers)
    ->  true
    ;   throw(error(instantiation_error,
                    context(labeling/2, 'give each variable a finite domain first, as in X in 1..9')))
    ).

%!  labeling(+Options, +Integers) is nondet.
%   Like label/1, with at most one option of each of these kinds:
%   the next variable is leftmost, ff (fewest values), ffc (and most constraints), min (lowest bound), max (highest
%   bound), dom_w_deg (fewest values for its conflicts) or random_variable(Seed);
%   values go up, down, or by random_value(Seed);
%   a choice is step (a value or not), enum (each value) or bisect.
%   With min(Expression) or max(Expression), which may be repeated, the best answers come first.
%   With restarts or restarts(Failures), the search starts over after ever more failures, and gives one answer.
%   With time_limit(Seconds) or time_limit(Seconds, Status), it gives one answer: the best so far. Status is `complete`
%   or `timeout`. If time runs out before any answer, time_limit_exceeded is thrown.
%   With bound(Bound), no answer that is still to come has a better first objective than Bound.
%   A search that proves hard goes on to learn from its failures; learning(true) or learning(false) forces the choice.
labeling(Options, _) :- '$recording', !, explain:skip_labeling(Options).
labeling(Options, Integers) :-
    must_be(list, Options),
    must_be_finite(Integers),
    maplist(classify, Options, Classified),
    maplist(choice(Options, Classified),
            [selection-leftmost, order-up, branching-step, learning-auto, restarts-none, time-none, bound-none],
            [S, O, B, Learning, Restarts, Time, Bound]),
    convlist(objective, Classified, Objectives),
    ( Bound-Objectives = bound(_)-[] -> domain_error(labeling_options_with_an_objective, Options) ; true ),
    use_seeds(Options),
    Plan = plan(S, O, B, Learning, none),
    (   Restarts-Time == none-none
    ->  best_first(Objectives, Integers, Plan, none),
        ( Bound = bound(Value) -> Objectives = [Sign * Cost|_], Value is Sign * Cost ; true )
    ;   best_within(Time, Objectives, Integers, Plan, Restarts, Bound)
    ).

use_seeds(Options) :-
    findall(Seed, ( member(Option, [random_variable(Seed), random_value(Seed)]), memberchk(Option, Options) ), Given),
    sort(Given, Seeds),
    (   Seeds == [] -> true
    ;   Seeds = [Only] -> set_random(seed(Only))
    ;   set_random(seed(Given))
    ).

classify(Option, Kind-Value) :-
    (   var(Option) -> instantiation_error(Option)
    ;   option_kind(Option, Kind, Value) -> true
    ;   throw(error(domain_error(labeling_option, Option), context(labeling/2, 'help(labeling) lists the options')))
    ).

option_kind(leftmost, selection, leftmost).
option_kind(ff, selection, ff).
option_kind(ffc, selection, ffc).
option_kind(min, selection, min).
option_kind(max, selection, max).
option_kind(dom_w_deg, selection, dom_w_deg).
option_kind(random_variable(_), selection, random).
option_kind(up, order, up).
option_kind(down, order, down).
option_kind(random_value(_), order, random).
option_kind(step, branching, step).
option_kind(enum, branching, enum).
option_kind(bisect, branching, bisect).
option_kind(min(Expression), objective, 1 * Expression).
option_kind(max(Expression), objective, -1 * Expression).
option_kind(bound(Value), bound, bound(Value)).
option_kind(learning(Choice), learning, Choice) :- must_be(boolean, Choice).
option_kind(restarts, restarts, 100).
option_kind(restarts(Failures), restarts, Failures) :- must_be(positive_integer, Failures).
option_kind(time_limit(Seconds), time, Seconds-_) :- must_be_time(Seconds).
option_kind(time_limit(Seconds, Status), time, Seconds-Status) :- must_be_time(Seconds).

must_be_time(Seconds) :- must_be(number, Seconds), ( Seconds =:= Seconds -> true ; domain_error(seconds, Seconds) ).

choice(Options, Classified, Kind-Default, Value) :-
    (   selectchk(Kind-Value, Classified, Others)
    ->  (   memberchk(Kind-Second, Others)
        ->  ( Second == Value -> Domain = nonrepeating_labeling_options ; Domain = consistent_labeling_options ),
            domain_error(Domain, Options)
        ;   true
        )
    ;   Value = Default
    ).

% Each objective is a variable to minimise, with the sign that makes it the value that was asked for.
objective(objective-(Sign * Expression), Sign * Cost) :- ( Sign =:= 1 -> Cost #= Expression ; Cost #= -Expression ).

% Witness is an answer that was hard to find, or none.
best_first([], Integers, Plan, Witness) :- '$fd_search'(Integers, Plan, Witness).
best_first([Sign * Cost|Objectives], Integers, Plan, Witness) :-
    new_optimum(Sign * Cost, Optimum),
    \+ '$fd_minimise'(Integers, Plan, Optimum, Witness),
    optimum_best(Optimum, Least),
    (   Cost = Least,
        optimum_witness(Optimum, Found),
        best_first(Objectives, Integers, Plan, Found)
    ;   Cost #> Least,
        best_first([Sign * Cost|Objectives], Integers, Plan, none)
    ).

% The solver keeps the least cost so far in this term, with its answer, its bound, and whether the search was hard.
new_optimum(Sign * Cost, optimum(none, none, none, false, Cost, Sign)).

optimum_best(optimum(Least, _, _, _, _, _), Least) :- integer(Least).

optimum_answer(optimum(_, Answer, _, _, _, _), Answer) :- Answer \== none.

optimum_witness(optimum(_, Answer, _, WasHard, _, _), Witness) :- ( WasHard == true -> Witness = Answer ; Witness = none ).

optimum_bound(optimum(_, _, Bound, _, _, Sign), Value) :-
    ( integer(Bound) -> Value is Sign * Bound ; Sign =:= 1 -> Value = inf ; Value = sup ).

best_within(Time, Objectives, Integers, Plan, Restarts, Bound) :-
    maplist(new_optimum, Objectives, Optima),
    Final = final(none),
    within(Time, \+ \+ best_only(Optima, Integers, Plan, Restarts, none, Final), Ending),
    reverse(Optima, LatestFirst),
    (   ( arg(1, Final, Answer), Answer \== none ; member(Optimum, LatestFirst), optimum_answer(Optimum, Answer) )
    ->  ( Time = _-Status -> Status = Ending ; true ),
        ( Bound = bound(Value) -> Optima = [First|_], optimum_bound(First, Value) ; true ),
        Integers = Answer
    ;   throw(time_limit_exceeded)
    ).

% A coroutine may run a labeling within this one, so each limit has a ball of its own.
within(none, Goal, complete) :- call(Goal).
within(Seconds-_, Goal, Ending) :-
    flag('$timed_labelings', Number, Number + 1),
    catch(( setup_call_cleanup('$alarm'(Seconds, '$labeling_time'(Number), Alarm), Goal, '$cancel_alarm'(Alarm)),
            Ending = complete ),
          '$labeling_time'(Number),
          Ending = timeout).

% After a hard optimisation, the first of the best answers is still to be found.
best_only([], Integers, Plan, Restarts, Witness, Final) :-
    restarting(Restarts, Plan, Round, '$fd_search'(Integers, Round, Witness)),
    nb_setarg(1, Final, Integers).
best_only([Optimum|Optima], Integers, Plan, Restarts, Witness, Final) :-
    restarting(Restarts, Plan, Round, \+ '$fd_minimise'(Integers, Round, Optimum, Witness)),
    optimum_best(Optimum, Least),
    Optimum = optimum(_, _, _, _, Least, _),
    nb_setarg(3, Optimum, Least),
    optimum_witness(Optimum, Found),
    ( Optima-Found == []-none -> true ; best_only(Optima, Integers, Plan, Restarts, Found, Final) ).

% Calls Goal once, with Round as its plan. The solver restarts by itself, until a coroutine has made choice points.
restarting(none, Plan, Plan, Goal) :- !, once(Goal).
restarting(Unit, plan(S, O, B, Learning, _), plan(S, O, B, Learning, restarts(Unit, First, Latest)), Goal) :-
    fd_statistics(failures, First),
    repeat,
    fd_statistics(failures, Latest),
    catch(( Goal -> Found = true ; Found = false ), '$restart', fail),
    !,
    Found == true.

%!  fd_statistics(?Key, ?Value) is nondet.
%   What all searches so far have taken: the `nodes` and `failures` of depth-first search, and the `decisions`,
%   `conflicts` and `restarts` of learning, with the `learned_clauses` that it last held. After an optimisation, even
%   one that was stopped, also the `best` value of the objective that it came to last, the `solution` that has it,
%   and the `bound` on any better one.
fd_statistics(Key, Value) :-
    '$fd_statistics'(Pairs),
    (   var(Key) -> member(Key-Value, Pairs)
    ;   memberchk(Key-Found, Pairs) -> Value = Found
    ;   \+ memberchk(Key, [best, solution, bound]), domain_error(fd_statistics_key, Key)
    ).
