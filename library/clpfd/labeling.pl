% Search: trying values until all variables have one.

%!  indomain(?Integer) is nondet.
%!  label(+Integers) is nondet.
%   Tries the values in ascending order, from the leftmost variable on.
indomain(Integer) :- label([Integer]).

label(_) :- '$setting'('$recording', true), !, explain:skip_labeling.
label(Integers) :-
    must_be_finite(Integers),
    '$fd_search'(Integers, plan(leftmost, up, step, none, none, none)).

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
labeling(_, _) :- '$setting'('$recording', true), !, explain:skip_labeling.
labeling(Options, Integers) :-
    must_be(list, Options),
    must_be_finite(Integers),
    maplist(classify, Options, Classified),
    maplist(choice(Options, Classified), [selection-leftmost, order-up, branching-step, restarts-none, time-none],
            [S, O, B, Restarts, Time]),
    convlist(objective, Classified, Objectives),
    use_seeds(Options),
    (   Restarts-Time == none-none
    ->  best_first(Objectives, Integers, strategy(S, O, B))
    ;   best_within(Time, Objectives, Integers, strategy(S, O, B), Restarts)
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
option_kind(min(Expression), objective, Expression).
option_kind(max(Expression), objective, -Expression).
option_kind(restarts, restarts, 100).
option_kind(restarts(Failures), restarts, Failures) :- must_be(positive_integer, Failures).
option_kind(time_limit(Seconds), time, Seconds-_) :- must_be(number, Seconds).
option_kind(time_limit(Seconds, Status), time, Seconds-Status) :- must_be(number, Seconds).

choice(Options, Classified, Kind-Default, Value) :-
    (   selectchk(Kind-Value, Classified, Others)
    ->  (   memberchk(Kind-Second, Others)
        ->  ( Second == Value -> Domain = nonrepeating_labeling_options ; Domain = consistent_labeling_options ),
            domain_error(Domain, Options)
        ;   true
        )
    ;   Value = Default
    ).

% Each objective is a variable to minimise.
objective(objective-Expression, Cost) :- Cost #= Expression.

best_first([], Integers, strategy(S, O, B)) :-
    '$fd_search'(Integers, plan(S, O, B, none, none, none)).
best_first([Cost|Costs], Integers, Strategy) :-
    Best = best(none, none),
    improve(Integers, Strategy, none, Cost, Best),
    Best = best(Least, _),
    integer(Least),
    (   Cost = Least,
        best_first(Costs, Integers, Strategy)
    ;   Cost #> Least,
        best_first([Cost|Costs], Integers, Strategy)
    ).

% Branch and bound. Best holds the least cost so far and its answer, and the search only looks for better ones.
improve(Integers, strategy(S, O, B), FailureLimit, Cost, Best) :-
    (   '$fd_search'(Integers, plan(S, O, B, FailureLimit, Cost, Best)),
        (   integer(Cost)
        ->  true
        ;   throw(error(instantiation_error, context(labeling/2, 'the variables must decide the value to optimise')))
        ),
        nb_setarg(2, Best, Integers),
        nb_setarg(1, Best, Cost),
        fail
    ;   true
    ).

best_within(Time, Objectives, Integers, Strategy, Restarts) :-
    Best = best(none, none),
    ( Objectives == [] -> Costs = [0] ; Costs = Objectives ),
    Search = ( \+ \+ maplist(minimise(Integers, Strategy, Restarts, Best), Costs) ),
    (   Time = Seconds-Status
    ->  catch(( setup_call_cleanup('$alarm'(Seconds, '$labeling_time', Alarm), Search, '$cancel_alarm'(Alarm)),
                Ending = complete ),
              '$labeling_time',
              ( arg(2, Best, none) -> throw(time_limit_exceeded) ; Ending = timeout )),
        Status = Ending
    ;   call(Search)
    ),
    arg(2, Best, Integers).

minimise(Integers, Strategy, Restarts, Best, Cost) :-
    nb_setarg(1, Best, none),
    (   Restarts == none
    ->  improve(Integers, Strategy, none, Cost, Best)
    ;   between(1, inf, Round),
        luby(Round, Scale),
        '$fd_effort'(_, Failures),
        Limit is Failures + Restarts * Scale,
        catch(improve(Integers, Strategy, Limit, Cost, Best), '$restart', fail)
    ->  true
    ),
    arg(1, Best, Least),
    integer(Least),
    Cost = Least.

% Luby's sequence: 1, 1, 2, 1, 1, 2, 4, ...
luby(Round, Scale) :-
    Power is 1 << msb(Round),
    ( Round =:= 2 * Power - 1 -> Scale = Power ; Earlier is Round - Power + 1, luby(Earlier, Scale) ).
