% Goal expansion in closures, guards, grammar bodies and other modules. old/N and half/2 have no clauses.

:- discontiguous t/3.

goal_expansion(old(X), new(X)).
goal_expansion(old(X, Y), new(X, Y)).
goal_expansion(half(X, Y), Y is X // 2).
goal_expansion(scaled(K, X, Y), Y is K * X).
goal_expansion(picky(1), fail).
goal_expansion(again(X), (new(X), again(X))).
goal_expansion(here(X), X = Module) :- prolog_load_context(module, Module).

new(1).
new([a|S], S).
picky(_).

% The predicates made for these closures stand among these clauses.
closures(halves, L) :- maplist(half, [2, 4], L).
closures(shared, L) :- K = 3, maplist(scaled(K), [1, 2], L).
closures(same_again, L) :- maplist(half, [6], L).
closures(binds_an_argument, yes) :- maplist(picky, [2]).

guarded(X, Y), old(X) => half(8, Y).
guarded(_, Y) => Y = none.

elsewhere:(qualified(X) :- here(X)).
elsewhere:(word --> [w]).

lambdas(L, K) :- maplist([X, Y]>>half(X, Y), [2, 4], L), foldl({K}/[_, _, _]>>old(K), [a], _, _).

:- if(old(1)).
condition(expanded).
:- endif.

load(Id, Text) :- setup_call_cleanup(open_string(Text, S), load_files(Id, [stream(S)]), close(S)).

t(closures, K-X, closures(K, X)).
t(guards, Y, (member(X, [1, 2]), guarded(X, Y))).
t(qualified_clauses, X, (elsewhere:qualified(X), phrase(elsewhere:word, [w]))).
t(conditions, X, condition(X)).
t(arguments, E, (member(G, [maplist(old, _), maplist(old(1), _), call(m:old, 1), maplist(half, _, _), m:here(_), _:old(1),
    (old(1) | old(2)), phrase((old, [x], {old(1)}), _), bagof(X, _^old(X), _), assertz((a :- old(1))), again(_)]), expand_goal(G, E))).
t(rules_of_another_module, X, (load(inner, ":- module(inner, []). goal_expansion(secret(X), X = 7)."),
    load(outer, "reveal(X) :- inner:secret(X)."), call(reveal, X))).
t(lambdas, L-K, lambdas(L, K)).
