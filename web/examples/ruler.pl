% A Golomb ruler has no two pairs of marks at the same
% distance. Which is the shortest with so many marks?
%
% Each further mark makes the search about ten times as long.
% While it runs, it tells the best length so far.

:- use_module(library(clpfd)).

ruler(Count, Marks) :-
    length(Marks, Count),
    Longest is Count * Count,
    Marks ins 0..Longest,
    Marks = [0|_],
    chain(Marks, #<),
    distances(Marks, Distances),
    all_different(Distances),
    last(Marks, Length),
    once(labeling([min(Length)], Marks)).

distances([], []).
distances([Mark|Later], Distances) :-
    maplist(distance(Mark), Later, Own),
    distances(Later, Others),
    append(Own, Others, Distances).

distance(From, To, Distance) :- Distance #= To - From.
