% What the optimiser must keep, and the choice points that it must spare.

det(Goal, Det) :- call_cleanup(Goal, Done = true), ( Done == true -> Det = det ; Det = open ).

larger(X, Y, X) :- X >= Y.
larger(X, Y, Y) :- X < Y.

split([], _, [], []).
split([X|Xs], P, [X|Low], High) :- X =< P, split(Xs, P, Low, High).
split([X|Xs], P, Low, [X|High]) :- X > P, split(Xs, P, Low, High).

kind(X, atom) :- atom(X).
kind(X, number) :- number(X).
kind(X, compound) :- compound(X).

bound(X, X) :- var(X).
bound(X, a) :- nonvar(X).

same(X, Y, yes) :- X == Y.
same(X, Y, no) :- X \== Y.

add(K, X, Y) :- Y is X + K.
weigh(K, X, S0, S) :- S is S0 + K * X.
shifted(K, Xs, Ys) :- maplist(add(K), Xs, Ys).
weighed(K, Xs, S) :- foldl(weigh(K), Xs, 0, S).
bits(Xs) :- maplist(between(0, 1), Xs).
unknown(Xs) :- maplist(no_such_predicate(1), Xs).

polynomial(X, Y) :- Y is (X * X - 2 * X) / (X + 1) + sqrt(X * 4).

t(comparison_guard, R-D, det(larger(2, 1, R), D)).
t(comparison_guard_with_output_bound, D, det(larger(1, 2, 2), D)).
t(guard_on_what_the_head_binds, X, larger(X, 1, 5)).
t(guard_on_a_field, L-H-D, det(split([1, 5, 2.5, 7], 3, L, H), D)).
t(guard_on_an_expression, L-H, split([1 + 1, 2 * 4], 3, L, H)).
t(guard_raises, L, split([a], 3, L, _)).
t(type_guard, K-D, ( member(X, [a, 1.5, f(x)]), det(kind(X, K), D) )).
t(type_guard_on_what_the_head_binds, X, kind(X, X)).
t(var_guard_is_not_final, X, bound(X, X)).
t(identity_guard, R-D, det(same(a, a, R), D)).
t(identity_guard_on_what_the_head_binds, X, same(X, yes, X)).
t(maplist_loop, Ys-D, det(shifted(1, [1, 2, 3], Ys), D)).
t(foldl_loop, S, weighed(2, [1, 2, 3], S)).
t(loop_backtracks, X-Y, bits([X, Y])).
t(loop_makes_lists, Xs, limit(3, bits(Xs))).
t(loop_on_no_list, x, shifted(1, foo, _)).
t(loop_on_unknown_closure, x, unknown([a])).
t(loops_are_hidden, N, ( current_predicate(M:N/_), M == user, sub_atom(N, 0, _, _, '$loop') )).
t(floats_in_a_row, Y, ( member(X, [4.0, 4, 0.25]), polynomial(X, Y) )).
t(floats_divide_by_zero, Y, polynomial(-1.0, Y)).
t(floats_overflow, Y, polynomial(1.0e200, Y)).
t(floats_undefined, Y, polynomial(-2.0, Y)).
