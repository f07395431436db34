% What each constraint of library(clpfd) means on known integers, in plain Prolog that shares nothing with the solver.

:- module(meaning, [holds/1, value_of/2, solutions/2, domain_value/2]).
:- use_module(library(clpfd), [op(_, _, _)]).

% All solutions of a model, in ascending order.
solutions(model(Variables, Domains, Constraints), Solutions) :-
    findall(Variables, ( maplist(domain_value, Domains, Variables), maplist(holds, Constraints) ), Solutions).

domain_value(Ranges, Value) :- member(Low-High, Ranges), between(Low, High, Value).

% Fails where a function is not defined.
value_of(Integer, Value) :- integer(Integer), !, Value = Integer.
value_of(Expression, Value) :-
    Expression =.. [Name|Arguments],
    maplist(value_of, Arguments, Values),
    Known =.. [Name|Values],
    function(Known, Value).

function(?(X), X) :- !.
function(#(X), X) :- !.
function(X rdiv Y, Value) :- !, Y =\= 0, X mod Y =:= 0, Value is X // Y.
function(X ^ Y, Value) :- Y < 0, !, abs(X) =:= 1, Value is X ^ (-Y).
function(Known, Value) :- \+ undefined(Known), Value is Known.

undefined(_ // 0).
undefined(_ div 0).
undefined(_ mod 0).
undefined(_ rem 0).
undefined(msb(X)) :- X < 1.
undefined(lsb(X)) :- X < 1.
undefined(popcount(X)) :- X < 0.

% The variables that are left in Constraint are its own, such as the end of a task.
holds(Constraint) :- \+ \+ means(Constraint).

means(1).
means((P, Q)) :- means(P), means(Q).
means(X = X).
means(dif(X, Y)) :- X \== Y.
means(freeze(_, Goal)) :- means(Goal).
means(X #= Y) :- value_of(X, A), value_of(Y, B), A =:= B.
means(X #\= Y) :- value_of(X, A), value_of(Y, B), A =\= B.
means(X #< Y) :- value_of(X, A), value_of(Y, B), A < B.
means(X #> Y) :- value_of(X, A), value_of(Y, B), A > B.
means(X #=< Y) :- value_of(X, A), value_of(Y, B), A =< B.
means(X #>= Y) :- value_of(X, A), value_of(Y, B), A >= B.
means(#\ P) :- \+ means(P).
means(P #/\ Q) :- means(P), means(Q).
means(P #\/ Q) :- ( means(P) -> true ; means(Q) ).
means(P #\ Q) :- ( means(P) -> \+ means(Q) ; means(Q) ).
means(P #==> Q) :- ( means(P) -> means(Q) ; true ).
means(P #<== Q) :- means(Q #==> P).
means(P #<==> Q) :- \+ means(P #\ Q).
means(X in Domain) :- within(Domain, X).
means(Xs ins Domain) :- maplist(within(Domain), Xs).
means(X in_set Set) :- clpfd:fdset_to_range(Set, Domain), within(Domain, X).
means(zcompare(Order, X, Y)) :- compare(Order, X, Y).
means(all_different(Xs)) :- is_set(Xs).
means(all_distinct(Xs)) :- is_set(Xs).
means(sum(Xs, Comparison, Expression)) :- sum_list(Xs, Sum), compares(Comparison, Sum, Expression).
means(scalar_product(Factors, Xs, Comparison, Expression)) :-
    foldl(add_product, Factors, Xs, 0, Sum),
    compares(Comparison, Sum, Expression).
means(tuples_in(Tuples, Rows)) :- subset(Tuples, Rows).
means(element(Index, Xs, X)) :- nth1(Position, Xs, X), Position = Index.
means(chain(Xs, Comparison)) :- forall(nextto(X, Y, Xs), compares(Comparison, X, Y)).
means(lex_chain(Lists)) :- msort(Lists, Lists).
means(global_cardinality(Xs, Pairs)) :-
    pairs_keys(Pairs, Values),
    subset(Xs, Values),
    maplist(occurs(Xs), Pairs).
means(global_cardinality(Xs, Pairs, Options)) :-
    means(global_cardinality(Xs, Pairs)),
    forall(member(cost(Cost, Matrix), Options), foldl(add_cost(Pairs), Xs, Matrix, 0, Cost)).
means(circuit(Successors)) :-
    length(Successors, Count),
    findall(Node, between(1, Count, Node), Nodes),
    msort(Successors, Nodes),
    foldl(visit(Successors), Nodes, Visited, 1, _),
    is_set(Visited).
means(cumulative(Tasks)) :- means(cumulative(Tasks, [limit(1)])).
means(cumulative(Tasks, [limit(Limit)])) :-
    maplist(is_task, Tasks),
    forall(member(task(Time, _, _, _, _), Tasks), ( foldl(add_use(Time), Tasks, 0, Load), Load =< Limit )).
means(serialized(Starts, Durations)) :-
    pairs_keys_values(Spans, Starts, Durations),
    forall(two_of(Spans, A, B), apart(A, B)).
means(disjoint2(Rectangles)) :-
    forall(two_of(Rectangles, r(X, W, Y, H), r(U, V, S, T)), ( apart(X-W, U-V) ; apart(Y-H, S-T) )).
means(automaton(Labels, Nodes, Arcs)) :- means(automaton(Labels, _, Labels, Nodes, Arcs, [], [], [])).
means(automaton(Items, Template, Labels, Nodes, Arcs, Counters, Initials, Finals)) :-
    member(source(First), Nodes),
    foldl(move(Template-Counters-Arcs), Items, Labels, First-Initials, Last-Finals),
    memberchk(sink(Last), Nodes).

compares(Comparison, X, Y) :- Constraint =.. [Comparison, X, Y], means(Constraint).

within(A \/ B, X) :- !, ( within(A, X) -> true ; within(B, X) ).
within(Low..High, X) :- !, ( Low == inf -> true ; Low =< X ), ( High == sup -> true ; X =< High ).
within(X, X).

add_product(Factor, X, Sum0, Sum) :- Sum is Sum0 + Factor * X.

occurs(Xs, Value-Count) :- aggregate_all(count, member(Value, Xs), Found), Count = Found.

add_cost(Pairs, X, Row, Sum0, Sum) :- nth1(Column, Pairs, X-_), nth1(Column, Row, Cost), Sum is Sum0 + Cost.

visit(Successors, _, Next, Node, Next) :- nth1(Node, Successors, Next).

is_task(task(Start, Duration, End, Use, _)) :- Duration > 0, Use >= 0, End is Start + Duration.

add_use(Time, task(Start, _, End, Use, _), Load0, Load) :-
    ( Start =< Time, Time < End -> Load is Load0 + Use ; Load = Load0 ).

two_of(List, A, B) :- append(_, [A|Later], List), member(B, Later).

apart(Start-Length, Other-OtherLength) :- ( Start + Length =< Other -> true ; Other + OtherLength =< Start ).

move(Scheme, Item, Label, From-Before, To-After) :-
    copy_term(Scheme, Item-Before-Arcs),
    (   member(arc(From, Label, To), Arcs), After = Before
    ;   member(arc(From, Label, To, Updates), Arcs), maplist(value_of, Updates, After)
    ).
