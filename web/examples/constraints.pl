% Constraints work in every direction. What is not yet
% decided stays in the answer.

:- use_module(library(clpfd)).

farm(Hens, Goats, Heads, Legs) :-
    [Hens, Goats] ins 0..sup,
    Hens + Goats #= Heads,
    2 * Hens + 4 * Goats #= Legs.

% because/2 gives a clue its wording in an explanation.
podium(Ann, Bob, Cyd) :-
    [Ann, Bob, Cyd] ins 1..3,
    because("nobody tied", all_different([Ann, Bob, Cyd])),
    because("Ann beat Bob", Ann #< Bob),
    because("Ann did not win", Ann #\= 1).
