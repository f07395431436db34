% library(clpfd) at its edges: faults that it has had, options, malformed internal terms, large sizes and limits.

:- use_module(library(clpfd)).
:- discontiguous(t/3).

outcome(Goal, Outcome) :- catch(( \+ \+ Goal -> Outcome = true ; Outcome = false ), error(Outcome, _), true).

variables(Count, Domain, Variables) :- length(Variables, Count), Variables ins Domain.

% The collector's stress test would take too long on full sizes.
large(Count) :- ( getenv('PONENS_STRESS_COLLECTOR', _) -> Count = 100 ; Count = 20000 ).

% Only solutions
t(max_in_a_hole, X-Y, ([X, Y] ins 0\/2, 1 #= max(X, Y), label([X, Y]))).
t(element_is_its_index, I, (element(I, [3, 1], I), label([I]))).
t(cumulative_after_pruning, A,
  ( A in 3..4, B in 0\/4, C in 0\/3,
    cumulative([task(A, 4, _, 1, _), task(B, 2, _, 2, _), task(C, 4, _, 2, _)], [limit(2)]), label([A, B, C]) )).
t(large_coefficients, A-B, (K is 2^54, [A, B] ins 0..1, K*A + (K+1)*B #= 2*K, label([A, B]))).
t(best_first, A-B, (A in 0..1, B in 0\/2, labeling([min(max(A, B))], [A, B]))).
t(large_objective, D, (B is 10^25, C is B + 1, Y in B..C, labeling([min(Y*Y)], [Y]), D is Y - B)).
t(negative_limit, Outcome, outcome(cumulative([task(0, 1, _, 0, _)], [limit(-1)]), Outcome)).
t(unified_in_a_head, X, (X in 1..2, Y in 1..2, X + Z #= 3, Y + Z #= 4, same_and_one(X, Y, Z))).
t(unified_in_a_head_swapped, X, (X in 1..3, Y in 1..3, X + Z #= 3, Y + Z #= 4, same_and_one(Y, X, Z))).
t(truth_value_unified_late, Outcome, (B #<==> X #< Y, outcome(f(X, B) = f(Y, 5), Outcome))).
t(counter_reads_a_variable, Total,
  ( automaton([1, 1], _, [1, 1], [source(a), sink(a)], [arc(a, 1, a, [C + Step])], [C], [0], [Total]), Step = 3 )).
t(counter_undefined_elsewhere, Total,
  automaton([0], X, [0], [source(a), sink(a)], [arc(a, 0, a), arc(a, 1, a, [C // X])], [C], [7], [Total])).

same_and_one(X, X, Z) :- Z #< 2, Z #> 0.

t(element_unifies, Same, ([A, B] ins 0..1, element(I, [A, B], V), member(I, [1, 2]), outcome(V == A, Same))).

% Chains of offsets
size([], 0).
size([_|Rest], N) :- N #= M + 1, M #>= 0, size(Rest, M).

t(offsets_show_their_domains, Ds, (A #= B + 1, B #= C + 1, A in 5..9, A #\= 7, maplist(fd_dom, [A, B, C], Ds))).
t(offsets_in_residual_goals, Cs,
  ( A #= B + 1, B #= C + 1, A in 5..6, copy_term(C, Copy, Goals), maplist(call, Goals), findall(Copy, label([Copy]), Cs) )).
t(offsets_unified, Outcome, (_ #= B + 1, B #= C + 1, outcome(B = C, Outcome))).
t(offsets_joined_later, D, (A #= B + 1, B #= C + 1, C #< E, E in 0..4, A #> 3, fd_dom(E, D))).

% Options
t(random_halves, Count,
  aggregate_all(count, distinct(X, ( between(1, 40, Seed), X in 1..4, once(labeling([bisect, random_value(Seed)], [X])) )),
                Count)).
t(cardinality_options, Outcome,
  ( member(Option, [consistency(domain), consistency(no), foo, _, cost(3, [[3]]), cost(_, []), cost(_, [[1, 2]])]),
    outcome(global_cardinality([1], [1-1], [Option]), Outcome) )).
t(cardinality_costs, A-B, global_cardinality([1], [1-1], [cost(A, [[3]]), cost(B, [[4]])])).
t(cumulative_options, Outcome, (member(Option, [_, foo, limit(a)]), outcome(cumulative([], [Option]), Outcome))).
t(automaton_errors, Outcome,
  ( member(Goal, [ automaton([], [start(a)], []), automaton([], [_], []), automaton([], [], [_]),
                   automaton([], _, [], [], [arc(a, 1, a, [1, 2])], [_], [0], _),
                   automaton([1], f(_), [1], [source(a), sink(a)], [arc(a, 1, a)], [_], [0], _) ]),
    outcome(Goal, Outcome) )).

% Terms that the library did not make
t(junk_is_survived, done, (large(Count), set_random(seed(1)), forall(between(1, Count, _), call_with_junk))).

call_with_junk :-
    X in 1..3, Y #> 0, Cycle = [X|Cycle], Big is 2^70, compound_name_arity(Empty, best, 0),
    Junk = [_, X, Y, -1, 99999, Big, a, Empty, f(X), [], [X, Y], [[X, Y, Big]], [Big, -1], Cycle, 1..Big, X #< Y],
    maplist(one_of(Junk), [A, B, C, D]),
    random_member(Goal, [ '$fd_in'(A, B), '$fd_bounds'(A, _, _, _), '$fd_domain'(A, _), '$fd_degree'(A, _),
                          '$fd_normalise'(A, true, _, _), '$fd_finite'(A), '$fd_post'(A, all_different(B)),
                          '$fd_post'(A, all_distinct(B)), '$fd_post'(A, circuit(B)), '$fd_post'(A, element(B, C, D)),
                          '$fd_post'(A, counts(B, C, D)), '$fd_post'(A, cumulative(B, C)), '$fd_post'(A, B),
                          '$fd_post'(A, serialized(B, C)), '$fd_post'(A, disjoint2(B)), '$fd_linear'(A), '$fd_text'(A, _),
                          '$fd_search'(A, plan(ff, random, step, true, B), C), '$fd_search'([X], plan(A, B, C, D, A), B),
                          '$fd_minimise'([X], plan(ff, up, step, auto, none), optimum(A, _, B, _, C, D), A),
                          X in_set '$fdset'(A), fdset_size('$fdset'(A), _), fdset_complement('$fdset'(A), _) ]),
    outcome(( Goal, copy_term(X, _, _), X = Y ), _).

one_of(Choices, Choice) :- random_member(Choice, Choices).

% Backtracking frees the solver's variable, and the term lives on.
t(linked_variable_is_plain, D-Ys,
  ( functor(Box, box, 1), ( length(L, 1), L ins 1..3, nb_linkarg(1, Box, L), fail ; true ),
    arg(1, Box, [X]), garbage_collect, element(Y, [5, 6], _), fd_dom(X, D), X = 9, findall(Y, label([Y]), Ys) )).

% Sizes at which a quadratic cost would not end in time, or not fit
hole(X, Number) :- Value is 3 * Number, X #\= Value.

t(many_holes, Left,
  ( large(Count), X in 0..sup, numlist(1, Count, Numbers), maplist(hole(X), Numbers), X #=< 3 * Count, fd_size(X, Size),
    Left is Size - 2 * Count )).
t(long_recursion, Same, (large(Count), length(List, Count), size(List, Size), outcome(Size == Count, Same))).
t(long_chain, First, (large(Count), variables(Count, 1..Count, [First|Rest]), chain([First|Rest], #<))).
t(long_chain_bounded_later, X, (large(Count), length(Xs, Count), chain(Xs, #>), Xs ins 1..Count, last(Xs, X))).
t(long_circuit, Low, (large(Count), length(Xs, Count), circuit(Xs), Xs = [X|_], fd_inf(X, Low))).
t(large_table, Count,
  ( findall([A, B, C], ( between(1, 60, A), between(1, 60, B), C is A * B ), Rows), tuples_in([[X, Y, Z]], Rows),
    Z #< 30, aggregate_all(count, ( label([X, Y, Z]), Z =:= X * Y ), Count) )).
t(many_tasks, Second,
  ( variables(150, 0..1000, Starts), length(Durations, 150), maplist(=(3), Durations),
    serialized([1|Starts], [0|Durations]), once(label(Starts)), Starts = [_, Second|_] )).

% Limits
doubled(0, _, Term, Term) :- !.
doubled(Times, Name, Part, Term) :- Whole =.. [Name, Part, Part], Left is Times - 1, doubled(Left, Name, Whole, Term).

pairwise_different([]).
pairwise_different([X|Xs]) :- maplist(#\=(X), Xs), pairwise_different(Xs).

endless(propagation, ([X, Y] ins 0..1000000000, X #> Y, Y #> X)).
endless(wide_propagation, (Low is 2^80, High is Low + 10^9, [X, Y] ins Low..High, X #> Y, Y #> X)).
endless(search, (variables(20, 1..19, Xs), all_different(Xs), labeling([learning(false)], Xs))).
endless(learning, (variables(20, 1..19, Xs), pairwise_different(Xs), labeling([learning(true)], Xs))).
endless(expression, (doubled(60, max, _, Term), _ #= Term)).
endless(formula, (doubled(60, #==>, _, Term), Term)).
endless(domain, (doubled(60, \/, 1, Term), _ in Term)).

t(huge_cycle_waits, Outcome, ([X, Y] ins 0..1000000000000, X #> Y, Y #> X, outcome(X = 500000000000, Outcome))).
t(remainder_is_not_its_divisor, Y, ([X, Y] ins 0..100000000, Y #= X mod Y)).
t(time_limit_is_missed, Name,
  ( endless(Name, Goal),
    \+ catch(( call_with_time_limit(0.05, Goal), fail ), Ball,
             memberchk(Ball, [time_limit_exceeded, error(resource_error(_), _)])) )).
