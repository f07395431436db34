% Woken goals run before any choice point is made, and coroutines keep their variables.
:- discontiguous t/3.
:- use_module(library(clpfd)).

two(2).
same(X, X, Goal) :- Goal.
either(Y) :- ( two(Y) ; true ).
:- dynamic stored/1.
stored(2).
stored(_).

guard(dif, Y) :- dif(Y, 1).
guard(freeze, Y) :- freeze(Y, fail).
guard(when, Y) :- when(ground(Y), fail).
guard(constraint, Y) :- Y #> 5.

% Each binds Y to 1, which the guard forbids, and then makes a choice whose first branch fails.
way(called_disjunction, Y) :- Y = 1, call((two(Y) ; true)).
way(called_condition, Y) :- Goal = (two(Y) -> true ; true), Y = 1, Goal.
way(called_soft_condition, Y) :- Y = 1, call((two(Y) *-> true ; true)).
way(called_negation, Y) :- Y = 1, call(\+ two(Y)).
way(qualified, Y) :- Y = 1, call(user:(two(Y) ; true)).
way(closure, Y) :- Y = 1, call(;(two(Y)), true).
way(head, Y) :- same(Y, 1, (two(Y) ; true)).
way(disjunction, Y) :- Y = 1, ( two(Y) ; true ).
way(predicate, Y) :- Y = 1, either(Y).
way(dynamic, Y) :- Y = 1, stored(Y).
way(built_in, Y) :- Y = 1, sub_atom(ab, _, _, _, b).
way(after_built_in, Y) :- atom_length(a, Y), call((two(Y) ; true)).
way(after_catch, Y) :- catch(throw(1), Y, (two(Y) ; true)).
way(after_findall, Y) :- findall(1, true, [Y]), call((two(Y) ; true)).

t(no_choice_loses_a_wake_up, Guard-Way, (guard(Guard, Y), way(Way, Y))).
t(woken_goal_runs_once, Count,
  ( Counter = counter(0),
    findall(_, ( freeze(Y, nb_setarg(1, Counter, 1)), Y = 1, call((true ; true)) ), _),
    arg(1, Counter, Count) )).
t(choices_of_a_woken_goal_come_first, Z-W, (freeze(Y, member(Z, [a, b])), Y = 1, call((W = 1 ; W = 2)))).
t(cut_in_called_goal_spares_woken_choices, Z, (freeze(Y, member(Z, [a, b])), Y = 1, call((true, !)))).

t(frozen_shares_variables, x, (freeze(X, Y = 1), frozen(X, freeze(V, _:(Z = _))), V == X, Z == Y)).
t(frozen_shares_other_side, x, (dif(X, f(Y)), frozen(X, dif(A, f(B))), A == X, B == Y)).
t(frozen_leaves_constraints_alive, x, (dif(X, a), when(nonvar(X), true), frozen(X, _), \+ X = a)).
t(frozen_goal_of_when, x, (when(ground(X), Y = 1), frozen(X, when(_, _:(Z = _))), Z == Y)).
t(attributed_variables_in_order, x,
  ( put_attr(A, m, f(C, B)), put_attr(B, m, 1), put_attr(C, m, A), term_attvars(g(A, _, B), Found), Found == [A, B, C] )).

t(length_stops_where_a_woken_goal_ends_the_list, N-Done, (freeze(L, L = [a]), call_cleanup(length(L, N), Done = yes))).
t(length_that_a_woken_goal_gives, L, (freeze(L, N = 2), length(L, N))).
t(length_of_open_list, N, limit(3, length([a|_], N))).

t(changed_chain_of_attributes, V,
  ( member(End, [end, 7, _, f(x)]), put_attr(X, m, 1), get_attrs(X, Chain), setarg(3, Chain, End),
    put_attr(X, n, 2), get_attr(X, n, V) )).
t(cyclic_chain_of_attributes, x, (put_attr(X, m, 1), get_attrs(X, Chain), setarg(3, Chain, Chain), \+ get_attr(X, n, _))).
t(unbound_attributes, x, put_attrs(_, _)).

% Two long lists of variables that are made equal in a random order, by ways that bind few or many of them.
equal_in_turn(Seed, Length) :-
    set_random(seed(Seed)),
    length(Left, Length), length(Right, Length), dif(Left, Right),
    pairs_keys_values(Pairs, Left, Right), random_permutation(Pairs, [A-B|Others]),
    maplist(equate, Others),
    \+ equate(A-B),
    A = 1, B = 2.
equate(A-B) :- random_member(Way, [A = B, (A = 1, B = 1), (A = f(X), B = f(Y), X = Y), (dif(Z, z), A = Z, B = Z)]), Way.
t(long_dif_fails_at_the_last_binding, x, forall(( between(1, 20, Seed), Length is 5 * Seed ), equal_in_turn(Seed, Length))).
t(long_dif_that_holds_leaves_no_goal, Goals,
  ( length(Left, 40), length(Right, 40), dif([A|Left], [B|Right]), A = 1, B = 2, copy_term(Left, _, Goals) )).
