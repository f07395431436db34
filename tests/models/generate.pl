% Seeded random models for library(clpfd), small enough for brute force.
%
% A model is model(Variables, Domains, Constraints). A domain is an ascending list of Low-High pairs, and a constraint
% is a goal. Most constraints are chosen so that one hidden assignment satisfies them, or few models would have solutions.

:- module(generate, [seeded_model/4, random_objective/2, domain_term/2, constraint_kind/1]).
:- use_module(library(clpfd)).
:- use_module(meaning).

% The first constraint is of Kind, and the numbers are of Scale. The seed decides both.
seeded_model(Seed, Kind, Scale, model(Variables, Domains, Constraints)) :-
    set_random(seed(Seed)),
    findall(Any, constraint_kind(Any), Kinds),
    length(Kinds, KindCount),
    Position is Seed mod KindCount,
    nth0(Position, Kinds, Kind),
    random_scale(Scale),
    random_domains(Kind, Scale, Domains),
    same_length(Domains, Variables),
    maplist(hidden_value, Domains, Hidden),
    random_list(0, 2, one_of([Kind, Kind, unify, unify, linear, offsets|Kinds]), Others),
    maplist(likely_constraint(context(Scale, Variables, Hidden)), [Kind|Others], Constraints).

constraint_kind(Kind) :-
    member(Kind, [ linear, offsets, function, extreme, nested, formula, domain, sum, scalar_product, all_different,
                   all_distinct, tuples_in, element, global_cardinality, circuit, cumulative, serialized, disjoint2,
                   automaton, counters, lex_chain, chain, zcompare, unify, coroutine ]).

one_of(Choices, Choice) :- random_member(Choice, Choices).

random_list(Least, Most, Make, List) :- random_between(Least, Most, Length), length(List, Length), maplist(Make, List).

% Numbers

% Numbers are tiny, small, spread over the sizes of the solver's bit sets, or near(Edge) of a machine's number types.
random_scale(Scale) :-
    random_member(Bits, [31, 32, 53, 54, 55, 56, 62, 63, 64, 83]),
    Edge is 2 ^ Bits,
    random_member(Scale, [tiny, tiny, small, small, small, spread, near(Edge), near(Edge), near(Edge)]).

number_of(tiny, Number) :- random_between(0, 4, Number).
number_of(small, Number) :- random_between(-4, 5, Number).
number_of(spread, Number) :-
    random_member(Base, [0, 0, 1, 2, 63, -64, 128, 200, 16384, -20000]),
    around(Base, Number).
number_of(near(Edge), Number) :- random_member(Base, [0, 2, Edge, Edge, Edge, -Edge]), around(Base, Number).

around(Base, Number) :- random_between(-2, 2, Step), Number is Base + Step.

% Domains

random_domains(Kind, Scale, Domains) :-
    (   maybe(0.06)
    ->  long_domain(Scale, Long),
        random_list(1, 1, short_domain(Scale, 4), Short),
        random_permutation([Long|Short], Domains)
    ;   memberchk(Kind, [circuit, all_distinct]), maybe
    ->  random_list(4, 5, short_domain(Scale, 5), Domains)
    ;   random_list(2, 4, short_domain(Scale, 5), Domains)
    ).

short_domain(Scale, Most, Ranges) :-
    random_list(2, Most, number_of(Scale), Numbers),
    sort(Numbers, Sorted),
    pairs_keys_values(Ranges, Sorted, Sorted).

% More values than a word has bits, with a gap or without.
long_domain(Scale, [Low-Middle, Next-High]) :-
    number_of(Scale, Middle),
    random_member(Gap, [0, 0, 1, 70, 20000]),
    Low is Middle - 35, Next is Middle + Gap + 1, High is Next + 35.

hidden_value(Ranges, Value) :- random_member(Low-High, Ranges), Value is Low + random(High - Low + 1).

domain_term([Low-High|Ranges], Domain) :- foldl(add_range, Ranges, Low..High, Domain).

add_range(Low-High, Domain, Domain \/ Low..High).

any_domain(Scale, Domain) :-
    short_domain(Scale, 4, Ranges),
    domain_term(Ranges, Listed),
    number_of(Scale, A),
    number_of(Scale, B),
    random_member(Domain, [Listed, A..B, inf..A, A..sup, inf..A \/ B..sup, Listed \/ A..sup, A]).

% Expressions

variable(context(_, Variables, _), Variable) :- random_member(Variable, Variables).

constant(context(Scale, _, _), Number) :- number_of(Scale, Number).

operand(Context, Operand) :- ( maybe(0.8) -> variable(Context, Operand) ; constant(Context, Operand) ).

% Mostly a constant that suits a length or an amount.
amount(Context, Amount) :- ( maybe(0.25) -> variable(Context, Amount) ; random_between(1, 3, Amount) ).

factor(Context, Factor) :-
    (   maybe(0.7) -> number_of(small, Factor)
    ;   maybe -> constant(Context, Factor)
    ;   random_member(Bits, [31, 53, 54, 56, 62, 64]), around(2 ^ Bits, Factor)
    ).

% A term as it is under the hidden assignment.
hidden(context(_, Variables, Hidden), Term, Known) :- copy_term(Variables-Term, Hidden-Known).

hidden_operand(Context, Value) :- operand(Context, Operand), hidden(Context, Operand, Value).

expression(linear, Context, Expression) :-
    length(Operands, 5), maplist(operand(Context), Operands), Operands = [A, B, C, D, E],
    factor(Context, K), factor(Context, L), around(K, M),
    variable(Context, V),
    random_member(Expression, [ A, -A, \ A, A + K, K - A, A + B, A - B, K * A + M * B, A * K - L * B + C, ?(V) - #(V) * K,
                                A + B + C + D - E, K * (A - B) + L * (C + D) ]).
expression(extreme, Context, Expression) :-
    operand(Context, A), operand(Context, B), operand(Context, C),
    random_member(Expression, [min(A, B), max(A, B), abs(A), abs(A - B), max(A, min(B, C)), A * B, A * A]).
expression(function, Context, Expression) :-
    operand(Context, A), operand(Context, B),
    application(Context, A, B, Expression).
expression(nested, Context, Expression) :-
    random_list(2, 2, any_expression([linear, extreme, function], Context), [A, B]),
    application(context(spread, _, _), A, B, Expression).

any_expression(Kinds, Context, Expression) :- random_member(Kind, Kinds), expression(Kind, Context, Expression).

% Exponents and shifts stay short, whatever the operands are.
application(context(Scale, _, _), A, B, Expression) :-
    random_between(-1, 4, K),
    ( memberchk(Scale, [tiny, small]), maybe(0.8) -> Short = B ; random_member(Short, [K, B mod 5 - 1]) ),
    random_member(Expression, [ A * B, A // B, A div B, A rdiv B, A mod B, A rem B, A ^ Short, K ^ Short, min(A, B),
                                max(A, B), abs(A), sign(A), A /\ B, A \/ B, A xor B, A << Short, A >> Short, msb(A),
                                lsb(A), popcount(A) ]).

% An expression to optimise, which is defined everywhere.
random_objective(Variables, Objective) :-
    any_expression([linear, extreme], context(small, Variables, _), Expression),
    random_member(Objective, [min(Expression), max(Expression)]).

comparison_name(Name) :- random_member(Name, [#=, #=, #=, #\=, #<, #=<, #>, #>=]).

% Often close to Left under the hidden assignment, so that the comparison is a near thing.
right_side(Context, Left, Right) :-
    operand(Context, Operand),
    (   maybe(0.6), hidden(Context, Left - Operand, Known), value_of(Known, Distance)
    ->  Right = Operand + Distance
    ;   Right = Operand
    ).

comparison(Context, Left, Constraint) :-
    right_side(Context, Left, Right),
    comparison_name(Name),
    random_permutation([Left, Right], Sides),
    Constraint =.. [Name|Sides].

% Constraints

likely_constraint(Context, Kind, Constraint) :-
    random_member(Tries, [1, 6, 6, 6]),
    between(1, Tries, Try),
    once(constraint(Kind, Context, Constraint)),
    ( Try == Tries -> true ; hidden(Context, Constraint, Known), holds(Known) ),
    !.

constraint(Kind, Context, Constraint) :-
    expression(Kind, Context, Left),
    comparison(Context, Left, Constraint).
constraint(offsets, Context, (First, Second)) :-
    random_list(3, 3, variable(Context), [X, Y, Z]),
    hidden(Context, [X, Y, Z], [A, B, C]),
    ( maybe(0.8) -> K is A - B, L is B - C ; constant(Context, K), constant(Context, L) ),
    random_permutation([X #= Y + K, Y - L #= Z], [First, Second]).
constraint(formula, Context, (Truth in 0..1, Formula)) :-
    ( maybe -> variable(Context, Truth) ; random_between(0, 1, Truth) ),
    connective(2, Context, Truth, Formula).
constraint(domain, Context, Constraint) :-
    Context = context(Scale, _, _),
    operand(Context, X), operand(Context, Y),
    any_domain(Scale, Domain),
    range_to_fdset(Domain, Set),
    random_member(Constraint, [X in Domain, [X, Y] ins Domain, X in_set Set]).
constraint(sum, Context, sum(Xs, Name, Right)) :-
    random_list(0, 5, operand(Context), Xs),
    foldl([X, Sum, Sum + X]>>true, Xs, 0, Left),
    comparison_name(Name),
    right_side(Context, Left, Right).
constraint(scalar_product, Context, scalar_product(Factors, Xs, Name, Right)) :-
    random_list(0, 5, operand(Context), Xs),
    same_length(Xs, Factors),
    maplist(factor(Context), Factors),
    foldl([Factor, X, Sum, Sum + Factor * X]>>true, Factors, Xs, 0, Left),
    comparison_name(Name),
    right_side(Context, Left, Right).
constraint(all_different, Context, all_different(Xs)) :- mostly_different(Context, Xs).
constraint(all_distinct, Context, all_distinct(Xs)) :- mostly_different(Context, Xs).
constraint(tuples_in, Context, tuples_in(Tuples, Rows)) :-
    random_between(1, 3, Width),
    random_list(1, 2, random_list(Width, Width, operand(Context)), Tuples),
    ( maybe(0.01) -> Most = 3000 ; random_member(Most, [0, 4, 12, 70]) ),
    random_list(0, Most, random_list(Width, Width, constant(Context)), Unsorted),
    msort(Unsorted, Others),
    ( maybe(0.7) -> hidden(Context, Tuples, Known), append(Others, Known, Rows) ; Rows = Others ).
constraint(element, Context, element(Index, Xs, X)) :-
    ( maybe(0.9) -> variable(Context, Index) ; random_between(0, 3, Index) ),
    random_member(Item, [operand(Context), hidden_operand(Context)]),
    random_list(0, 5, Item, Xs),
    operand(Context, X).
constraint(global_cardinality, Context, Constraint) :-
    random_list(0, 4, operand(Context), Xs),
    hidden(Context, Xs, Known),
    random_list(0, 3, constant(Context), Others),
    append(Others, Known, All),
    list_to_set(All, Values),
    maplist(counted(Context), Values, Pairs),
    length(Values, Width),
    same_length(Xs, Matrix),
    maplist(random_list(Width, Width, constant(Context)), Matrix),
    variable(Context, Cost),
    random_member(Constraint, [ global_cardinality(Xs, Pairs), global_cardinality(Xs, Pairs, [consistency(value)]),
                                global_cardinality(Xs, Pairs, [cost(Cost, Matrix)]) ]).
constraint(circuit, context(_, Variables, _), circuit(Successors)) :-
    random_list(0, 1, random_between(1, 4), Constants),
    ( maybe(0.1) -> random_list(1, 1, one_of(Variables), Extra) ; Extra = Constants ),
    append(Extra, Variables, All),
    random_permutation(All, Successors).
constraint(cumulative, Context, Constraint) :-
    random_list(0, 4, task(Context), Tasks),
    random_member(Limit, [-1, 0, 1, 2, 2, 3, 3, 4, 5]),
    ( maybe(0.1) -> Constraint = cumulative(Tasks) ; Constraint = cumulative(Tasks, [limit(Limit)]) ).
constraint(serialized, Context, serialized(Starts, Durations)) :-
    mostly_different(Context, Starts),
    same_length(Starts, Durations),
    maplist(one_of([0, 1, 1, 2, 3]), Durations).
constraint(disjoint2, Context, disjoint2(Rectangles)) :- random_list(0, 3, rectangle(Context), Rectangles).
constraint(automaton, Context, automaton(Labels, Nodes, Arcs)) :-
    random_list(0, 4, operand(Context), Labels),
    random_list(1, 4, one_of([source(a), source(b), sink(a), sink(b), sink(c)]), Ends),
    Nodes = [source(a)|Ends],
    random_list(0, 12, any_arc(Context), Arcs).
constraint(counters, Context, automaton(Items, Item, Labels, Nodes, Arcs, [Counter], [Initial], [Final])) :-
    random_list(0, 3, operand(Context), Labels),
    same_length(Labels, Items),
    maplist(operand(Context), Items),
    Nodes = [source(a), sink(a), sink(b)],
    random_list(2, 5, hidden_operand(Context), Some),
    sort(Some, Alphabet),
    findall(From-Label, ( member(From, [a, b]), member(Label, Alphabet) ), Departures),
    variable(Context, Outside),
    Updates = [Counter + 1, Counter + Item, max(Counter, Item), Counter + Outside, 0, Counter mod Item],
    maplist(counting_arc(Updates), Departures, Arcs),
    operand(Context, Initial),
    variable(Context, Final).
constraint(lex_chain, Context, lex_chain(Lists)) :-
    random_between(0, 3, Width),
    random_list(0, 3, random_list(Width, Width, operand(Context)), Lists).
constraint(chain, Context, chain(Xs, Name)) :-
    random_list(0, 4, operand(Context), Xs),
    random_member(Name, [#=, #<, #=<, #>, #>=]).
constraint(zcompare, Context, Constraint) :-
    operand(Context, X), operand(Context, Y),
    random_member(Wanted, [<, =, >]),
    random_member(Constraint, [ zcompare(Wanted, X, Y), ( zcompare(Order, X, Y), Order = Wanted ),
                                ( zcompare(Order, X, Y), dif(Order, Wanted) ) ]).
constraint(unify, Context, Xs = Ys) :-
    random_list(1, 2, variable(Context), Xs),
    same_length(Xs, Ys),
    maplist(operand(Context), Ys).
constraint(coroutine, Context, Constraint) :-
    variable(Context, X), operand(Context, Y),
    random_member(Kind, [linear, extreme, unify, element]),
    once(constraint(Kind, Context, Later)),
    random_member(Constraint, [dif(X, Y), freeze(X, Later), freeze(X, Later)]).

connective(Depth, Context, Truth, Formula) :-
    random_list(2, 2, reifiable(Depth, Context, Truth), [P, Q]),
    random_member(Formula, [#\ P, P #/\ Q, P #\/ Q, P #\ Q, P #==> Q, P #<== Q, P #<==> Q, Truth #<==> P]).

reifiable(Depth, Context, Truth, Formula) :-
    random_member(Kind, [truth, connective, linear, linear, extreme, function, function, domain, tuples_in]),
    (   Kind == connective, Depth > 0
    ->  Deeper is Depth - 1, connective(Deeper, Context, Truth, Formula)
    ;   constraint(Kind, Context, Formula), Formula \= (_ ins _)
    ->  true
    ;   Formula = Truth
    ).

mostly_different(Context, Xs) :-
    Context = context(_, Variables, _),
    random_permutation(Variables, [_|Most]),
    random_member(Base, [Most, Variables, Variables]),
    random_member(Extra, [constant(Context), constant(Context), operand(Context)]),
    random_list(0, 2, Extra, Others),
    append(Others, Base, All),
    random_permutation(All, Xs).

counted(Context, Value, Value-Count) :-
    variable(Context, Variable),
    random_member(Count, [_, _, _, _, 0, 1, 2, Variable, Variable]).

task(Context, task(Start, Duration, End, Use, name)) :-
    operand(Context, Start),
    amount(Context, Duration),
    ( maybe(0.1) -> variable(Context, End) ; true ),
    ( maybe(0.1) -> Use = 0 ; amount(Context, Use) ).

rectangle(Context, r(X, Width, Y, Height)) :-
    operand(Context, X), operand(Context, Y), amount(Context, Width), amount(Context, Height).

any_arc(Context, arc(From, Label, To)) :-
    random_list(2, 2, one_of([a, b, c]), [From, To]),
    ( maybe -> hidden_operand(Context, Label) ; constant(Context, Label) ).

counting_arc(Updates, From-Label, Arc) :-
    random_member(To, [a, b]),
    random_member(Update, Updates),
    random_member(Arc, [arc(From, Label, To), arc(From, Label, To, [Update]), arc(From, Label, To, [Update])]).
