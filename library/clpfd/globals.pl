% Constraints on whole lists.

%!  all_different(+Integers) is semidet.
%!  all_distinct(+Integers) is semidet.
%   No two are equal. all_distinct/1 removes every value that no solution of this constraint has, and costs more.
all_different(Integers) :- '$fd_all_different'(all_different(Integers), Integers).
all_distinct(Integers) :- '$fd_all_distinct'(all_distinct(Integers), Integers).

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
    '$fd_formula'(Goal, Formula).

%!  tuples_in(+Tuples, +Rows) is semidet.
%   Each of Tuples, a list of integers, is one of Rows.
tuples_in(Tuples, Rows) :- formula(tuples_in(Tuples, Rows)).

%!  element(?Index, +Integers, ?Integer) is semidet.
%   Integer is at Index in the list, counted from 1.
element(Index, Integers, Integer) :- '$fd_element'(element(Index, Integers, Integer), Index, Integers, Integer).

%!  circuit(+Successors) is semidet.
%   Going from each position to the one that it holds makes a single tour through all.
circuit(Successors) :- '$fd_circuit'(circuit(Successors), Successors).

%!  global_cardinality(+Integers, +Pairs) is semidet.
%!  global_cardinality(+Integers, +Pairs, +Options) is semidet.
%   For each Value-Count of Pairs, Value occurs Count times, and no other value occurs. With cost(Cost, Matrix), Cost
%   adds up one entry of each row: that in the column of the pair whose value the row's integer has.
global_cardinality(Integers, Pairs) :-
    must_be(list(pair), Pairs),
    pairs_keys_values(Pairs, Values, Counts),
    must_be(list(integer), Values),
    ( is_set(Values) -> true ; domain_error(gcc_unique_key_pairs, Pairs) ),
    '$fd_counts'(global_cardinality(Integers, Pairs), Integers, Values, Counts).

global_cardinality(Integers, Pairs, Options) :-
    must_be(list, Options),
    global_cardinality(Integers, Pairs),
    (   memberchk(cost(Cost, Matrix), Options)
    ->  pairs_keys(Pairs, Values),
        maplist(row_cost(Values), Integers, Matrix, Costs),
        sum(Costs, #=, Cost)
    ;   true
    ).

row_cost(Values, Integer, Row, Cost) :- transpose([Values, Row], Rows), tuples_in([[Integer, Cost]], Rows).

%!  cumulative(+Tasks) is semidet.
%!  cumulative(+Tasks, +Options) is semidet.
%   Each task is task(Start, Duration, End, Use, Name). At no time do they use more than limit(Limit), by default 1.
cumulative(Tasks) :- cumulative(Tasks, [limit(1)]).

cumulative(Tasks, Options) :-
    must_be(list, Tasks),
    must_be(list, Options),
    (   Options == [] -> Limit = 1
    ;   Options = [limit(Limit)] -> must_be(integer, Limit)
    ;   domain_error(cumulative_options_empty_or_limit, Options)
    ),
    maplist(task_shape, Tasks, Shapes),
    '$fd_cumulative'(cumulative(Tasks, Options), Shapes, Limit).

task_shape(Task, [Start, Duration, Use]) :-
    ( Task = task(Start, Duration, End, Use, _) -> true ; type_error(task, Task) ),
    Duration #> 0,
    End #= Start + Duration.

%!  serialized(+Starts, +Durations) is semidet.
%   No two of the tasks overlap.
serialized(Starts, Durations) :-
    must_be(list(integer), Durations),
    must_be(list, Starts),
    maplist([Start, Duration, [Start, Duration, 1]]>>true, Starts, Durations, Shapes),
    Goal = serialized(Starts, Durations),
    each_pair(Shapes, apart_in_time(Goal)),
    '$fd_cumulative'(Goal, Shapes, 1).

apart_in_time(Goal, [S, D, _], [T, E, _]) :- '$fd_formula'(Goal, #(S) + D #=< #(T) #\/ #(T) + E #=< #(S)).

each_pair([], _).
each_pair([First|Rest], Goal) :- maplist(call(Goal, First), Rest), each_pair(Rest, Goal).

%!  disjoint2(+Rectangles) is semidet.
%   No two overlap. Each is a term with the arguments X, Width, Y and Height.
disjoint2(Rectangles) :-
    must_be(list, Rectangles),
    maplist(rectangle, Rectangles, Shapes),
    each_pair(Shapes, apart_in_plane(disjoint2(Rectangles))).

rectangle(Term, [X, W, Y, H]) :- ( Term =.. [_, X, W, Y, H] -> true ; type_error(rectangle, Term) ).

apart_in_plane(Goal, [X, W, Y, H], [U, V, S, T]) :-
    '$fd_formula'(Goal, X + W #=< U #\/ U + V #=< X #\/ Y + H #=< S #\/ S + T #=< Y).

%!  chain(+Integers, +Comparison) is semidet.
%   Each integer compares with the next by #=, #<, #>, #=< or #>=.
chain(Integers, Comparison) :-
    must_be(nonvar, Comparison),
    ( memberchk(Comparison, [#=, #<, #>, #=<, #>=]) -> true ; domain_error(chain_relation, Comparison) ),
    Integers ins inf..sup,
    each_neighbour(Integers, Comparison).

each_neighbour([], _).
each_neighbour([First|Rest], Goal) :- foldl(neighbour(Goal), Rest, First, _).

neighbour(Goal, Next, Previous, Next) :- call(Goal, Previous, Next).

%!  lex_chain(+Lists) is semidet.
%   The lists of integers are in ascending lexicographic order; equal ones may follow each other.
lex_chain(Lists) :-
    must_be(list(list), Lists),
    maplist([List]>>( List ins inf..sup ), Lists),
    each_neighbour(Lists, not_after).

% Tied is 1 while the lists have been equal so far.
not_after(Xs, Ys) :- foldl(lex_step, Xs, Ys, 1, _).

lex_step(X, Y, Tied, StillTied) :- Tied #==> X #=< Y, StillTied #<==> Tied #/\ X #= Y.

%!  automaton(+Signature, +Nodes, +Arcs) is semidet.
%!  automaton(+Sequence, ?Template, +Signature, +Nodes, +Arcs, +Counters, +Initials, ?Finals) is semidet.
%   The integers of Signature label a path of arc(From, Label, To) from a source(Node) to a sink(Node). An arc may have
%   a fourth argument: the new values of Counters, as expressions in them and in Template, which matches each item of
%   Sequence.
automaton(Signature, Nodes, Arcs) :- automaton(Signature, _, Signature, Nodes, Arcs, [], [], _).

automaton(Sequence, Template, Signature, Nodes, Arcs, Counters, Initials, Finals) :-
    maplist(must_be(list), [Signature, Nodes, Arcs, Counters, Initials]),
    ( var(Sequence) -> Sequence = Signature ; must_be(list, Sequence) ),
    maplist(arc_parts(Counters), Arcs, Moves, Updates),
    findall(Node, ( member(Move, Moves), ( Move = [Node, _, _] ; Move = [_, _, Node] )
                  ; member(End, Nodes), arg(1, End, Node) ), Named),
    sort(Named, States),
    findall([From, Label, To, Number],
            ( nth1(Number, Moves, [A, Label, B]), state_number(States, A, From), state_number(States, B, To) ),
            Rows),
    foldl(transition, Signature, Tuples, Taken, First, Last),
    end_state(source, Nodes, States, First),
    end_state(sink, Nodes, States, Last),
    tuples_in(Tuples, Rows),
    ( Counters == [] -> Finals = [] ; foldl(count_step(Template-Counters-Updates), Sequence, Taken, Initials, Finals) ).

arc_parts(Counters, Arc, [From, Label, To], Update) :-
    (   Arc = arc(From, Label, To) -> Update = Counters
    ;   Arc = arc(From, Label, To, Update) -> true
    ;   type_error(arc, Arc)
    ).

state_number(States, State, Number) :- once(nth1(Number, States, State)).

transition(Label, [From, Label, To, Arc], Arc, From, To).

end_state(Kind, Nodes, States, State) :-
    findall([Number], ( member(End, Nodes), End =.. [Kind, Node], state_number(States, Node, Number) ), Rows),
    tuples_in([[State]], Rows).

count_step(Scheme, Item, Arc, Before, After) :-
    copy_term_nat(Scheme, Template-Before-Updates),
    ignore(Template = Item),
    transpose(Updates, Columns),
    maplist(chosen_update(Arc), Columns, After).

chosen_update(Arc, Expressions, Value) :- maplist(#=, Values, Expressions), element(Arc, Values, Value).

%!  transpose(+Rows, ?Columns) is semidet.
%   Columns are those of the matrix, whose rows must be equally long.
transpose(Rows, Columns) :-
    must_be(list, Rows),
    ( Rows = [First|Others] -> must_be(list, First), maplist(same_length(First), Others),
      foldl(column, First, Columns, Rows, _) ; Columns = [] ).

column(_, Column, Rows, Rests) :- maplist(first_rest, Rows, Column, Rests).

first_rest([First|Rest], First, Rest).
