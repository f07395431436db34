% Tables hold all the answers of their goals, and no others.
:- discontiguous t/3.
:- use_module(library(clpfd)).

:- table reach/2, other/1, small/1, below/1, settled/1, kept/1, pair/2, gathers/1, forgets/1, soft/1.
:- table least(_, min).
:- table above/2 as subsumptive.
:- table (shared_one/1, shared_two/1) as (shared, variant).

edge(a, b).
edge(b, c).
edge(c, d).

reach(X, Y) :- edge(X, Y).
reach(X, Y) :- reach(X, Z), edge(Z, Y).

t(constrained_call, Narrow-All, (setof(X, (dif(X, b), reach(a, X)), Narrow), setof(Y, reach(a, Y), All))).
t(frozen_call, Narrow-All, (setof(X, (freeze(X, X == d), reach(b, X)), Narrow), setof(Y, reach(b, Y), All))).

small(X) :- between(1, 5, X).
t(call_with_a_domain, Narrow-All, (findall(X, (X #> 3, small(X)), Narrow), findall(Y, small(Y), All))).

other(X) :- dif(X, b).
other(X) :- other(X), dif(X, b).
t(answer_keeps_its_constraint, X, (other(X), member(X, [a, b, c]))).

settled(Y) :- dif(X-Y, 1-2), X = 3.
t(answer_with_a_settled_constraint, Y, (settled(Y), Y = 2)).

below(0).
below(N) :- N #< 4, N #= M + 1, below(M).
t(consumer_keeps_its_constraints, All, (findall(N, below(N), Found), msort(Found, All))).

least(X, 1) :- dif(X, a).
t(moded_answer_with_attributes, x, catch(least(_, _), error(type_error(free_of_attvar, _), _), true)).

above(X, _) :- flag(above, N, N + 1), X == none.
above(X, Y) :- edge(X, Y).
above(X, Y) :- above(X, Z), edge(Z, Y).
t(general_table_answers_narrower_calls, Ys-Runs,
  ( once(above(_, _)), setof(Y, above(b, Y), Ys), \+ above(d, a), flag(above, Runs, Runs) )).

shared_one(1).
t(options_that_change_nothing, X, shared_one(X)).
t(options_that_are_refused, Refused,
  ( member(Option, [incremental, monotonic, dynamic, max_answers(3), (shared, lazy), nonsense]),
    catch(table(refused/1 as Option), error(domain_error(supported_option, Refused), _), true) )).

pair(X, _) :- flag(pairs, N, N + 1), nonvar(X).
runs(Goal, Runs) :- flag(pairs, _, 0), forall(Goal, true), flag(pairs, Runs, Runs).
pairs :- member(X, [1, 2, f(1), f(2), f(_), _]), pair(X, _).
t(abolishing_drops_the_tables_that_unify, Runs,
  ( member(Pattern, [1, f(1), f(_), g, _]), runs(pairs, _), abolish_table_subgoals(pair(Pattern, _)), runs(pairs, Runs) )).

kept(X) :- member(X, [1, 2, 3]).
t(abolished_table_is_read_to_its_end, X, (kept(X), abolish_all_tables, garbage_collect)).

forgets(N) :- flag(forgets, N, N + 1), abolish_table_subgoals(forgets(_)).
t(table_abolished_while_incomplete, A-B, (forgets(A), forgets(B))).

gathers(0).
gathers(L) :- findall(X, gathers(X), L).
t(no_waiting_inside_findall, x, catch(gathers(_), error(existence_error(reset, _), _), true)).

soft(0).
soft(Y) :- ( soft(X), X == 0, member(Y, [1, 2]) *-> true ; fail ).
t(soft_cut_after_waiting, All, setof(X, soft(X), All)).
