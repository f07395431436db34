% Reads a model as instances.py gives it, and prints the numbers of the clues of a minimal conflict.

:- use_module(library(clpfd)).

main :- read([Domains, Clues]), conflicting_clues(model(Domains, Clues), Found), maplist(writeln, Found).

model(Domains, Clues) :-
    maplist([[Low, High], Variable]>>( Variable in Low..High ), Domains, Variables),
    All =.. [variables|Variables],
    foldl(clue(All), Clues, 0, _).

clue(All, Constraints, Number, Next) :-
    number_string(Number, Text), because(Text, maplist(post(All), Constraints)), Next is Number + 1.

at(All, Position, Variable) :- Index is Position + 1, arg(Index, All, Variable).

post(All, [is, P, Value]) :- at(All, P, X), X #= Value.
post(All, [not_both, P, A, Q, B]) :- at(All, P, X), at(All, Q, Y), X #\= A #\/ Y #\= B.
post(All, [different, Ps]) :- maplist(at(All), Ps, Xs), all_different(Xs).
post(All, [at_most, Factors, Ps, Limit]) :- maplist(at(All), Ps, Xs), scalar_product(Factors, Xs, #=<, Limit).
post(All, [count, Ps, Value, Least, Most]) :-
    maplist(has(All, Value), Ps, Flags), sum(Flags, #>=, Least), sum(Flags, #=<, Most).
post(All, [load, Weights, Ps, Value, Limit]) :-
    maplist(has(All, Value), Ps, Flags), scalar_product(Weights, Flags, #=<, Limit).
post(All, [cumulative, Ps, Durations, Uses, Limit]) :-
    maplist(at(All), Ps, Starts), maplist(task, Starts, Durations, Uses, Tasks), cumulative(Tasks, [limit(Limit)]).

has(All, Value, Position, Flag) :- at(All, Position, X), Flag #<==> X #= Value.

task(Start, Duration, Use, task(Start, Duration, _, Use, _)).
