% Solves random models in several ways, and compares the answers with brute force. For a long run:
%
%     cargo run -- tests/models/compare.pl -g 'compare_models(1, 100000)' -t halt

:- use_module(library(clpfd)).
:- use_module(generate).
:- use_module(meaning).

% Prints each model that disagrees, and fails if there is one.
compare_models(First, Last) :-
    aggregate_all(count, ( between(First, Last, Seed), disagreement(Seed, Report), print(Report), nl ), Wrong),
    Count is Last - First + 1,
    format("~D of ~D models disagree with brute force~n", [Wrong, Count]),
    Wrong =:= 0.

disagreement(Seed, seed(Seed, Kind, Way, Fault, Variables, Steps)) :-
    seeded_model(Seed, Kind, _, Model),
    solutions(Model, Wanted),
    Model = model(Variables, _, _),
    way(Model, Way),
    steps(Way, Model, Steps),
    catch(call_with_time_limit(10, fault(Way, Model, Steps, Wanted, Fault)), Ball, Fault = Ball),
    !.

way(_, labeling([Selection, Order, Branching, learning(Learning)])) :-
    strategy([Selection, Order, Branching|_]),
    member(Learning, [false, true]).
way(model(Variables, Domains, _), enumeration(Grouping, Shuffled)) :-
    random_member(Grouping, [one_by_one, one_by_one, at_once]),
    pairs_keys_values(Pairs, Variables, Domains),
    random_permutation(Pairs, Shuffled).
way(_, copy(Copier)) :- random_member(Copier, [residual_goals, copy_term, findall]).
way(model(Variables, _, _), Way) :-
    strategy(Options),
    random_member(Objectives, [[_], [_], [_, _]]),
    maplist(random_objective(Variables), Objectives),
    random_member(Limits, [[restarts(1)], [time_limit(60)], [restarts, time_limit(60, complete)]]),
    append(Limits, Options, Limited),
    random_member(Way, [ best_first(Objectives, Options), best_first(Objectives, Options), best(Objectives, Limited),
                         best([], Limited) ]).

strategy([Selection, Order, Branching|Learning]) :-
    random_member(Learning, [[], [learning(true)]]),
    random_between(1, 1000, Seed),
    random_member(Selection, [leftmost, leftmost, ff, ffc, min, max, dom_w_deg, random_variable(Seed)]),
    random_member(Order, [up, down, random_value(Seed)]),
    random_member(Branching, [step, enum, bisect]).

% The goals that post a model. Domains come first, last, anywhere or by degrees; an enumeration can do without them.
steps(Way, model(Variables, Domains, Constraints), Steps) :-
    maplist(declaration, Variables, Domains, Declarations),
    maplist(half_bounded, Variables, Domains, Halves),
    ( maybe(0.02) -> Collection = [garbage_collect] ; Collection = [] ),
    append([Declarations, Constraints, Collection], All),
    random_permutation(All, Shuffled),
    ( Way = enumeration(_, _) -> Last = [] ; Last = Declarations ),
    random_member(Parts, [[All], [All], [Shuffled], [Constraints, Collection, Last], [Halves, Constraints, Last]]),
    append(Parts, Steps).

declaration(Variable, Ranges, Variable in Domain) :- domain_term(Ranges, Domain).

half_bounded(Variable, Ranges, Goal) :-
    Ranges = [Low-_|_],
    last(Ranges, _-High),
    random_member(Goal, [Variable #>= Low, Variable #=< High]).

fault(Way, model(Variables, _, _), Steps, Wanted, Fault) :-
    findall(Answer, answer(Way, Variables, Steps, Answer), Found),
    msort(Found, Sorted),
    ord_subtract(Sorted, Wanted, Extra),
    (   Extra = [Answer|_] -> Fault = extra(Answer)
    ;   Way \= best(_, _), ord_subtract(Wanted, Sorted, [Answer|_]) -> Fault = missing(Answer)
    ;   \+ is_in_order(Way, Variables, Found, Wanted), Fault = order(Found)
    ).

answer(labeling(Options), Variables, Steps, Variables) :- maplist(call, Steps), labeling(Options, Variables).
answer(enumeration(Grouping, Pairs), Variables, Steps, Variables) :-
    maplist(call, Steps),
    pairs_keys_values(Pairs, Shuffled, Domains),
    (   Grouping == one_by_one
    ->  maplist(domain_value, Domains, Shuffled)
    ;   maplist(domain_value, Domains, Values), Shuffled = Values
    ).
answer(copy(Copier), Variables, Steps, Copy) :-
    length(Steps, Count),
    Taken is Count - random(2) * random(Count + 1),
    length(Before, Taken),
    append(Before, After, Steps),
    maplist(call, Before),
    copied(Copier, Variables-After, Copy-Later),
    maplist(call, Later),
    label(Copy).
answer(Way, Variables, Steps, Variables) :-
    ( Way = best_first(Objectives, Strategy) ; Way = best(Objectives, Strategy) ),
    append(Objectives, Strategy, Options),
    maplist(call, Steps),
    labeling(Options, Variables).

copied(residual_goals, Term, Copy) :- copy_term(Term, Copy, Goals), maplist(call, Goals).
copied(copy_term, Term, Copy) :- copy_term(Term, Copy).
copied(findall, Term, Copy) :- findall(Term, true, [Copy]).

is_in_order(labeling([leftmost, up|_]), _, Found, Wanted) :- !, Found == Wanted.
is_in_order(labeling([leftmost, down|_]), _, Found, Wanted) :- !, reverse(Found, Wanted).
is_in_order(copy(_), _, Found, Wanted) :- !, Found == Wanted.
is_in_order(best_first(Objectives, Strategy), Variables, Found, _) :-
    !,
    maplist(costs(Variables-Objectives), Found, Costs),
    ( Strategy = [leftmost, up|_] -> pairs_keys_values(Ranks, Costs, Found) ; Ranks = Costs ),
    msort(Ranks, Ranks).
is_in_order(best(Objectives, _), Variables, Found, Wanted) :-
    !,
    maplist(costs(Variables-Objectives), Found, Reached),
    maplist(costs(Variables-Objectives), Wanted, Costs),
    ( min_member(Least, Costs) -> Reached == [Least] ; Reached == [] ).
is_in_order(_, _, _, _).

costs(Scheme, Answer, Costs) :- copy_term(Scheme, Answer-Objectives), maplist(cost, Objectives, Costs).

cost(min(Expression), Cost) :- value_of(Expression, Cost).
cost(max(Expression), Cost) :- value_of(-Expression, Cost).
