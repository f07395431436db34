% Constraints on whole lists.

% Posts a constraint by way of Parts. An explanation speaks of Goal, and not of the variables that only Parts has.
decomposed(Goal, Parts) :- ( '$recording' -> explain:record_parts(Goal, clpfd:Parts) ; call(Parts) ).

%!  all_different(+Integers) is semidet.
%!  all_distinct(+Integers) is semidet.
%   No two are equal. all_distinct/1 removes every value that no solution of this constraint has, and costs more.
all_different(Integers) :- post(all_different(Integers)).
all_distinct(Integers) :- post(all_distinct(Integers)).

%!  sum(+Integers, +Comparison, ?Expression) is semidet.
%!  scalar_product(+Factors, +Integers, +Comparison, ?Expression) is semidet.
%   The sum, or the weighted sum, compares with Expression by #=, #\=, #<, #>, #=< or #>=.
sum(Integers, Comparison, Expression) :-
    must_be(list, Integers),
    foldl(add_term(1), Integers, 0, Sum),
    compare_sum(sum(Integers, Comparison, Expression), Sum, Comparison, Expression).

scalar_product(Factors, Integers, Comparison, Expression) :-
    must_be(list(integer), Factors),
    must_be(list, Integers),
    foldl(add_term, Factors, Integers, 0, Sum),
    compare_sum(scalar_product(Factors, Integers, Comparison, Expression), Sum, Comparison, Expression).

add_term(Factor, Integer, Sum, Sum + Factor * #(Integer)).

compare_sum(Goal, Sum, Comparison, Expression) :-
    must_be(nonvar, Comparison),
    ( memberchk(Comparison, [#=, #\=, #<, #>, #=<, #>=]) -> true ; domain_error(scalar_product_relation, Comparison) ),
    Formula =.. [Comparison, Sum, Expression],
    '$fd_post'(Goal, Formula).

%!  tuples_in(+Tuples, +Rows) is semidet.
%   Each of Tuples, a list of integers, is one of Rows.
tuples_in(Tuples, Rows) :- post(tuples_in(Tuples, Rows)).

%!  element(?Index, +Integers, ?Integer) is semidet.
%   Integer is at Index in the list, counted from 1.
element(Index, Integers, Integer) :- post(element(Index, Integers, Integer)).

%!  circuit(+Successors) is semidet.
%   Going from each position to the one that it holds makes a single tour through all.
circuit(Successors) :- post(circuit(Successors)).

%!  global_cardinality(+Integers, +Pairs) is semidet.
%!  global_cardinality(+Integers, +Pairs, +Options) is semidet.
%   For each Value-Count of Pairs, Value occurs Count times, and no other value occurs. With cost(Cost, Matrix), Cost
%   adds up one entry of each row: that in the column of the pair whose value the row's integer has. The option
%   consistency(value), or with bound or domain, is a hint that changes nothing.
global_cardinality(Integers, Pairs) :-
    must_be(list(pair), Pairs),
    pairs_keys_values(Pairs, Values, Counts),
    must_be(list(integer), Values),
    ( is_set(Values) -> true ; domain_error(gcc_unique_key_pairs, Pairs) ),
    '$fd_post'(global_cardinality(Integers, Pairs), counts(Integers, Values, Counts)).

global_cardinality(Integers, Pairs, Options) :-
    must_be(list, Options),
    maplist(cardinality_option, Options),
    global_cardinality(Integers, Pairs),
    pairs_keys(Pairs, Values),
    maplist(total_cost(Integers, Values), Options).

cardinality_option(Option) :-
    (   var(Option) -> instantiation_error(Option)
    ;   Option = cost(_, Matrix) -> must_be(list(list(integer)), Matrix)
    ;   Option = consistency(Level) -> must_be(oneof([value, bound, bounds, domain]), Level)
    ;   domain_error(global_cardinality_option, Option)
    ).

total_cost(_, _, consistency(_)) :- !.
total_cost(Integers, Values, cost(Cost, Matrix)) :-
    (   same_length(Integers, Matrix), maplist(same_length(Values), Matrix)
    ->  decomposed(cost(Integers, Cost), ( maplist(row_cost(Values), Integers, Matrix, Costs), sum(Costs, #=, Cost) ))
    ;   throw(error(domain_error(cost_matrix, Matrix),
                    context(global_cardinality/3, 'it needs a row for each integer, and a column for each pair')))
    ).

row_cost(Values, Integer, Row, Cost) :- transpose([Values, Row], Rows), tuples_in([[Integer, Cost]], Rows).

%!  cumulative(+Tasks) is semidet.
%!  cumulative(+Tasks, +Options) is semidet.
%   Each task is task(Start, Duration, End, Use, Name). At no time do they use more than limit(Limit), by default 1.
cumulative(Tasks) :- cumulative(Tasks, [limit(1)]).

cumulative(Tasks, Options) :-
    must_be(list, Tasks),
    must_be(list, Options),
    maplist(must_be(nonvar), Options),
    (   Options == [] -> Limit = 1
    ;   Options = [limit(Limit)] -> must_be(integer, Limit)
    ;   domain_error(cumulative_options_empty_or_limit, Options)
    ),
    maplist(task_shape, Tasks, Shapes),
    '$fd_post'(cumulative(Tasks, Options), cumulative(Shapes, Limit)).

task_shape(Task, [Start, Duration, Use]) :-
    ( Task = task(Start, Duration, End, Use, _) -> true ; type_error(task, Task) ),
    Duration #> 0,
    End #= Start + Duration.

%!  serialized(+Starts, +Durations) is semidet.
%   No two of the tasks overlap.
serialized(Starts, Durations) :-
    must_be(list(integer), Durations),
    must_be(list, Starts),
    same_length(Starts, Durations),
    post(serialized(Starts, Durations)).

%!  disjoint2(+Rectangles) is semidet.
%   No two overlap. Each is a term with the arguments X, Width, Y and Height.
disjoint2(Rectangles) :-
    must_be(list, Rectangles),
    maplist(rectangle, Rectangles, Shapes),
    ( Shapes = [_, _|_] -> '$fd_post'(disjoint2(Rectangles), disjoint2(Shapes)) ; true ).

rectangle(Term, [X, W, Y, H]) :- ( Term =.. [_, X, W, Y, H] -> true ; type_error(rectangle, Term) ).

%!  chain(+Integers, +Comparison) is semidet.
%   Each integer compares with the next by #=, #<, #>, #=< or #>=.
chain(Integers, Comparison) :-
    must_be(nonvar, Comparison),
    ( memberchk(Comparison, [#=, #<, #>, #=<, #>=]) -> true ; domain_error(chain_relation, Comparison) ),
    Integers ins inf..sup,
    ( '$recording' -> true ; sweep_bounds(Comparison, Integers) ),
    each_neighbour(Integers, Comparison).

% Finds the bounds in two passes. Otherwise each new link would move those of all links before it.
sweep_bounds(#=, _).
sweep_bounds(#<, Rising) :- sweep_rising(Rising, 1).
sweep_bounds(#=<, Rising) :- sweep_rising(Rising, 0).
sweep_bounds(#>, Falling) :- reverse(Falling, Rising), sweep_rising(Rising, 1).
sweep_bounds(#>=, Falling) :- reverse(Falling, Rising), sweep_rising(Rising, 0).

sweep_rising(Rising, Gap) :-
    each_neighbour(Rising, raise_by(Gap)),
    reverse(Rising, Falling),
    each_neighbour(Falling, lower_by(Gap)).

raise_by(Gap, Previous, Next) :- fd_inf(Previous, Low), ( Low == inf -> true ; Next #>= Low + Gap ).
lower_by(Gap, Previous, Next) :- fd_sup(Previous, High), ( High == sup -> true ; Next #=< High - Gap ).

each_neighbour([], _).
each_neighbour([First|Rest], Goal) :- foldl(neighbour(Goal), Rest, First, _).

neighbour(Goal, Next, Previous, Next) :- call(Goal, Previous, Next).

%!  lex_chain(+Lists) is semidet.
%   The lists of integers are in ascending lexicographic order; equal ones may follow each other.
lex_chain(Lists) :-
    must_be(list(list), Lists),
    maplist([List]>>( List ins inf..sup ), Lists),
    decomposed(lex_chain(Lists), each_neighbour(Lists, not_after)).

% Tied is 1 while the lists have been equal so far.
not_after(Xs, Ys) :- foldl(lex_step, Xs, Ys, 1, _).

lex_step(X, Y, Tied, StillTied) :- Tied #==> X #=< Y, StillTied #<==> Tied #/\ X #= Y.

%!  transpose(+Rows, ?Columns) is semidet.
%   Columns are those of the matrix, whose rows must be equally long.
transpose(Rows, Columns) :-
    must_be(list, Rows),
    ( Rows = [First|Others] -> must_be(list, First), maplist(same_length(First), Others),
      foldl(column, First, Columns, Rows, _) ; Columns = [] ).

column(_, Column, Rows, Rests) :- maplist(first_rest, Rows, Column, Rests).

first_rest([First|Rest], First, Rest).
