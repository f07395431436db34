% The transitive closure of a graph with 1,000 nodes and 2,000 edges, by left recursion under tabling.

:- table path/2.
:- dynamic edge/2.

main :-
    forall(( between(1, 1000, From), member(Step, [1, 37]), To is From * Step mod 1000 + 1 ), assertz(edge(From, To))),
    aggregate_all(count, path(_, _), Count),
    writeln(Count).

path(From, To) :- edge(From, To).
path(From, To) :- path(From, Via), edge(Via, To).
