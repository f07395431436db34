% The most valuable load under two limits, with up to two of each item.

:- use_module(library(clpfd)).

main :-
    Weights = [23, 31, 29, 44, 53, 38, 63, 85, 89, 82, 17, 41],
    Volumes = [14, 9, 22, 17, 12, 30, 25, 19, 33, 21, 11, 16],
    Values = [92, 57, 49, 68, 60, 43, 67, 84, 87, 72, 35, 59],
    same_length(Weights, Counts),
    Counts ins 0..2,
    scalar_product(Weights, Counts, #=<, 300),
    scalar_product(Volumes, Counts, #=<, 130),
    scalar_product(Values, Counts, #=, Value),
    once(labeling([max(Value)], Counts)),
    write(knapsack(Value)), nl.
