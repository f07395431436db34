% Labeling with the solver that learns.

:- use_module(library(clpfd)).

variables(Count, Domain, Variables) :- length(Variables, Count), Variables ins Domain.

pairwise(_, []).
pairwise(Goal, [X|Xs]) :- maplist(call(Goal, X), Xs), pairwise(Goal, Xs).

% Tasks of lengths 1 to Count on one machine, written as pairs. Depth-first search cannot prove the optimum.
machine(Count, [End|Starts]) :-
    variables(Count, 0..1000, Starts),
    End in 0..1000,
    numlist(1, Count, Lengths),
    pairs_keys_values(Tasks, Starts, Lengths),
    maplist(ends_by(End), Tasks),
    pairwise(apart, Tasks).

ends_by(End, Start-Length) :- Start + Length #=< End.

apart(A-D, B-E) :- A + D #=< B #\/ B + E #=< A.

together_or_apart(X, Y) :- X + 3 #=< Y #\/ Y #=< X, Y + 3 #=< X #\/ X #=< Y.

% Every choice but the last ends in more pigeons than holes.
trap([Choice|Pigeons]) :-
    Choice in 1..4,
    variables(14, 1..14, Pigeons),
    all_different(Pigeons),
    maplist(crowded(Choice), Pigeons).

crowded(Choice, Pigeon) :- Choice #< 4 #==> Pigeon #< 14.

% It finds answers at once, and no proof that they are the best.
too_hard([Most|Pigeons]) :- variables(25, 1..30, [Most|Pigeons]), pairwise(#\=, Pigeons), maplist(#>=(Most), Pigeons).

conflicts_of(Goal, Count) :-
    fd_statistics(conflicts, Before), once(Goal), fd_statistics(conflicts, After), Count is After - Before.

t(first_of_the_best, Values, ( machine(12, [End|Values]), once(labeling([min(End)], [End|Values])) )).
t(last_of_the_best, Values, ( machine(12, [End|Values]), once(labeling([down, min(End)], [End|Values])) )).
t(second_objective, End-First,
  ( machine(12, Values), Values = [End, First|_], once(labeling([ff, min(End), max(First)], Values)) )).
t(in_order_after_learning, Values, ( trap(Values), limit(3, label(Values)) )).
t(each_once_after_learning, Count,
  ( trap(Values), findall(Values, limit(500, labeling([ff], Values)), All), sort(All, Different),
    length(Different, Count) )).
t(easy_needs_no_learning, Count, ( machine(4, Values), conflicts_of(label(Values), Count) )).
t(repeatable, same,
  ( Goal = ( trap(Values), labeling([ff], Values) ),
    findall(Count-Values, ( between(1, 2, _), conflicts_of(Goal, Count) ), [Run, Run]), Run = Count-_, Count > 0 )).
t(refused, Count, ( machine(5, [End|Values]), conflicts_of(labeling([learning(false), min(End)], [End|Values]), Count) )).
t(coroutines_see_the_search, X-Y,
  ( [X, Y] ins 1..3, X #< Y, freeze(X, X > 1), labeling([learning(true), max(Y)], [X, Y]) )).
t(reified_division_learns, Function,
  ( member(Function, [//, div, mod, rem, ^]), [X, Y] ins -5..5, Value =.. [Function, X, Y], _ #<==> Value #= 1,
    fd_statistics(decisions, Before), once(labeling([learning(true)], [X, Y])), fd_statistics(decisions, After),
    After > Before )).
t(together_or_apart, Count,
  ( variables(4, 0..7, Starts), pairwise(together_or_apart, Starts),
    aggregate_all(count, labeling([learning(true)], Starts), Count) )).
t(unbounded_bystander, End,
  ( machine(12, Values), Values = [End|_], _ #>= End, once(labeling([ff, min(End)], Values)) )).
t(unbounded_go_between, X-Y, ( [X, Y] ins 1..3, W #= X * Z, W #= 2 * Y * Z, B #<==> X #> 0, B #==> Z #= 2 ^ 60,
                               labeling([learning(true)], [X, Y]) )).
t(beyond_its_numbers, X, ( High is 2 ^ 70, Low is High - 1, X in Low..High, labeling([learning(true)], [X]) )).
t(undecided_objective, X, ( [X, Y] ins 1..3, labeling([learning(true), min(Y)], [X]) )).
t(known_objective, X, ( X in 1..2, labeling([learning(true), min(7)], [X]) )).

t(bound_of_each_answer, X-Bound, ( X in 1..2, labeling([max(2 * X), bound(Bound)], [X]) )).
t(bound_when_complete, End-Bound-Status,
  ( machine(12, Values), Values = [End|_], labeling([min(End), time_limit(600, Status), bound(Bound)], Values) )).
t(bound_at_a_time_limit, Status,
  ( too_hard(Values), Values = [Most|_], labeling([min(Most), time_limit(1, Status), bound(Bound)], Values),
    Bound < Most, Most >= 24 )).
t(best_after_a_stop, kept,
  ( too_hard(Values), Values = [Most|_],
    catch(call_with_time_limit(1, labeling([max(-Most)], Values)), time_limit_exceeded, true),
    maplist(fd_statistics, [best, bound, solution], [Best, Bound, Values]), Best =:= -Most, Bound > Best )).
t(outer_time_limit_passes_an_inner_one, X,
  ( too_hard(Values), Values = [Most|_], X in 1..2, freeze(X, labeling([min(Most), time_limit(600)], Values)),
    labeling([time_limit(0.2)], [X]) )).
t(no_time, X, ( X in 1..2, Seconds is nan, labeling([time_limit(Seconds)], [X]) )).
t(bound_without_an_objective, X, ( X in 1..2, labeling([bound(_)], [X]) )).
t(bad_choice, X, ( X in 1..2, labeling([learning(maybe)], [X]) )).
t(bad_key, Value, fd_statistics(speed, Value)).
