% Seeded random goals. What explain/2 says of each must be what trying every assignment finds.

:- use_module(library(clpfd)).

% These are covered, so the verdict has no reservation.
t(Kind, Outcome, agrees(whole, Kind, Outcome)) :-
    member(Kind, [ linear, columns, function, formula, within, different, sum, table, element, counts, cost, circuit,
                   cumulative, serialized, rectangles, chain, lex, automaton, counter, unify, dif, compound_dif,
                   undeclared, defined, earlier
                 ]).
% Here the verdict is right or says that it is limited.
t(Kind, Outcome, agrees(limited, Kind, Outcome)) :-
    member(Kind, [ disjunction, clauses, freeze, when, attribute, zcompare, condition, negation, cut, first_labeling, test,
                   reflection
                 ]).

% The same goals as clues, and as questions.
t(clues(Kind), Outcome, ( findall(Goal, wrong_clues(Kind, Goal), Wrong), ( Wrong = [Outcome|_] -> true ; Outcome = agrees ) )) :-
    member(Kind, [ linear, function, formula, different, sum, table, element, counts, cost, circuit, cumulative, serialized,
                   rectangles, lex, automaton, counter, unify, compound_dif
                 ]).

wrong_clues(Kind, Clues) :-
    rounds(Rounds), between(1, Rounds, Seed), term_hash(clues-Kind-Seed, Hash), set_random(seed(Hash)),
    length(Vs, 4), maplist(random_domain([0, 1, 2, 3, 4]), Vs, Domains, Ins), comma_list(Declared, Ins),
    constraint(Kind, Vs, Main), maplist(simple(Vs), [One, Two]),
    Clues = [because("a", One), because("b", Main), because("c", Two)], comma_list(All, [Declared|Clues]),
    Without = [Dropped, Found]>>findall(Vs, ( maplist(member, Vs, Domains), forall(kept(Clues, Dropped, Goal), Goal) ), Found),
    call(Without, [], Solutions),
    \+ (   (   conflicting_clues(All, Conflict)
           ->  subtract(["a", "b", "c"], Conflict, Others), call(Without, Others, []),
               forall(member(Spared, Conflict), call(Without, [Spared|Others], [_|_]))
           ;   Solutions \== []
           ),
           redundant_clues(All, Redundant),
           findall(Clue, ( member(Clue, ["a", "b", "c"]), call(Without, [Clue], Solutions) ), Redundant),
           call(Without, ["b"], Rest),
           catch(( explanation(Vs, ( Declared, One, Two ), [why(Main)], [Title|_]),
                   ( Rest == [] -> Start = "There is no" ; Rest == Solutions -> Start = "Why" ; Start = "It does not" ),
                   string_concat(Start, _, Title) ),
                 error(Formal, _),
                 memberchk(Kind-Formal, [compound_dif-domain_error(_, _), automaton-resource_error(_), counter-resource_error(_)]))
       ).

kept(Clues, Dropped, Goal) :- member(because(Text, Goal), Clues), \+ memberchk(Text, Dropped).

rounds(Rounds) :-
    ( getenv('PONENS_STRESS_COLLECTOR', _) -> Rounds = 1 ; getenv('ROUNDS', N) -> atom_number(N, Rounds) ; Rounds = 15 ).

agrees(Coverage, Kind, Outcome) :-
    rounds(Rounds),
    (   between(1, Rounds, Seed),
        term_hash(Kind-Seed, Hash),
        set_random(seed(Hash)),
        random_goal(Kind, Vs, Domains, Before, Goal),
        solutions(Coverage, Vs, Domains, ( Before, Goal ), Solutions),
        findall(Lines, ( call(Before), explanation(Vs, Goal, Lines) ), Found),
        \+ ( Found = [Told] -> is_true(Coverage, Told, Solutions) ; \+ Before )
    ->  Outcome = wrong(( Before, Goal ), Solutions, Found)
    ;   Outcome = agrees
    ).

solutions(whole, Vs, Domains, Goal, Solutions) :- findall(Vs, ( maplist(member, Vs, Domains), once(Goal) ), Solutions).
solutions(limited, Vs, _, Goal, Solutions) :- findall(Vs, ( Goal, label(Vs) ), All), sort(All, Solutions).

explanation(Vs, Goal, Lines) :- catch(explanation(Vs, Goal, [], Lines), Error, Lines = [Error]).

explanation([A, B, C, D], Goal, Options, Lines) :-
    with_output_to(string(Text), explain(Goal, [names([a = A, b = B, c = C, d = D])|Options])),
    split_string(Text, "\n", "", Lines).

is_true(limited, [Title|_], _) :- string(Title), member(Scope, ["first branch", "as far as"]), sub_string(Title, _, _, _, Scope), !.
is_true(_, [Title|_], []) :- memberchk(Title, ["There is no solution.", "The goal has no answer."]).
is_true(_, ["There is exactly one solution."|Lines], [Solution]) :- shown("The solution", Lines, Solution).
is_true(_, [Title|Lines], Solutions) :-
    memberchk(Title, ["There are several solutions.", "There are several solutions. This much is forced:"]),
    once(( member(One, Solutions), shown("One solution", Lines, One) )),
    once(( member(Two, Solutions), Two \== One, shown("Another", Lines, Two) )),
    transpose(Solutions, Columns),
    maplist([Column, Value]>>ignore(sort(Column, [Value])), Columns, Forced),
    ( shown("In all of them", Lines, Shared) -> Shared =@= Forced ; maplist(var, Forced) ).

shown(Label, Lines, Values) :-
    member(Line, Lines),
    split_string(Line, ":", " .", [Label, Text]),
    split_string(Text, ",", " ", Placements),
    maplist(placed(Placements), ["a", "b", "c", "d"], Values).

placed(Placements, Name, Value) :-
    ( member(Placement, Placements), split_string(Placement, "=", " ", [Name, Digits]) -> number_string(Value, Digits) ; true ).

% Each variable has a domain, and a few simple constraints make single solutions likely.
random_goal(Kind, Shown, Domains, Before, Goal) :-
    length(Vs, 4),
    ( Kind == earlier -> length(Shown, 4) ; Shown = Vs ),
    ( memberchk(Kind, [circuit, element]) -> Range = [0, 1, 2, 3, 4] ; Kind == columns -> Range = [0, 1, 2, 5, 9]
    ; Range = [-2, -1, 0, 1, 2, 3] ),
    maplist(random_domain(Range), Vs, Domains, Ins),
    constraint(Kind, Vs, Main),
    random_between(0, 2, Count),
    length(Others, Count),
    maplist(simple(Vs), Others),
    (   Kind == earlier
    ->  comma_list(Before, [Main|Ins]), comma_list(Goal, [Shown ins -9..9, maplist(#=, Shown, Vs)|Others])
    ;   Kind == undeclared
    ->  Before = true, Ins = [V in _|Declared], Domains = [Values|_], min_list(Values, Low), max_list(Values, High),
        findall(V, ( between(Low, High, V), \+ memberchk(V, Values) ), Holes),
        maplist(other_than(V), Holes, Without),
        append([Declared, [V #>= Low, Main, V #=< High], Without, Others], Goals), comma_list(Goal, Goals)
    ;   Before = true,
        ( memberchk(Kind, [dif, compound_dif, freeze, when]), maybe -> Goals = [Main|Ins] ; append(Ins, [Main], Goals) ),
        append(Goals, Others, All), comma_list(Goal, All)
    ).

other_than(V, Value, V #\= Value).

random_domain(Range, V, Values, V in Domain) :-
    random_permutation(Range, Shuffled), random_between(1, 4, Size), length(Some, Size), append(Some, _, Shuffled),
    sort(Some, Values), list_to_fdset(Values, Set), fdset_to_range(Set, Domain).

operand(Vs, Term) :- ( maybe(1, 5) -> random_between(-1, 3, Term) ; random_member(Term, Vs) ).
operands(Vs, Least, Most, Terms) :- random_between(Least, Most, Count), length(Terms, Count), maplist(operand(Vs), Terms).
numbers(Low, High, Like, Numbers) :- same_length(Like, Numbers), maplist(random_between(Low, High), Numbers).
relation(Name) :- random_member(Name, [#=, #\=, #<, #>, #=<, #>=]).
compared(Left, Right, Goal) :- relation(Name), Goal =.. [Name, Left, Right].
simple(Vs, Goal) :- random_member(V, Vs), operand(Vs, W), compared(V, W, Goal).

expression(Functions, Depth, Vs, Term) :-
    (   ( Depth =:= 0 ; maybe(1, 6) )
    ->  operand(Vs, Term)
    ;   random_member(Name/Arity, Functions), length(Operands, Arity), Less is Depth - 1,
        maplist(expression(Functions, Less, Vs), Operands), Term =.. [Name|Operands]
    ).

formula(Depth, Vs, Formula) :-
    (   Depth =:= 0
    ->  random_member(Kind, [linear, linear, function, within, truth]), constraint(Kind, Vs, Formula)
    ;   random_member(Name/Arity, [(#\/)/2, (#/\)/2, (#\)/2, (#\)/1, (#==>)/2, (#<==)/2, (#<==>)/2]),
        length(Operands, Arity), random_between(1, Depth, Step), Less is Depth - Step,
        maplist(formula(Less, Vs), Operands), Formula =.. [Name|Operands]
    ).

constraint(linear, Vs, Goal) :- maplist(expression([(+)/2, (-)/2, (-)/1], 2, Vs), [L, R]), compared(L, R, Goal).
constraint(columns, Vs, 10*A + B + 10*C + D #= 10*E + F + K) :-
    operands(Vs, 6, 6, [A, B, C, D, E, F]), random_member(K, [0, 0, 1, 10, -9, 100]).
constraint(function, Vs, Goal) :-
    Functions = [(+)/2, (*)/2, (//)/2, (div)/2, (mod)/2, (rem)/2, min/2, max/2, abs/1, (-)/1],
    expression(Functions, 2, Vs, L), expression([(^)/2|Functions], 1, Vs, R), compared(L, R, Goal).
constraint(formula, Vs, Goal) :- formula(2, Vs, Goal).
constraint(truth, Vs, V #= 1) :- random_member(V, Vs).
constraint(within, Vs, V in Low..High \/ 3) :- random_member(V, Vs), random_between(-2, 1, Low), random_between(Low, 1, High).
constraint(different, Vs, Goal) :-
    operands(Vs, 0, 4, Terms), random_member(Goal, [all_different(Terms), all_distinct(Terms)]).
constraint(sum, Vs, Goal) :-
    operands(Vs, 0, 5, Terms), numbers(-2, 3, Terms, Factors), relation(Name), expression([(*)/2], 1, Vs, Total),
    random_member(Goal, [sum(Terms, Name, Total), scalar_product(Factors, Terms, Name, Total)]).
constraint(table, Vs, tuples_in([One, Two], Rows)) :-
    operands(Vs, 2, 2, One), operands(Vs, 2, 2, Two), findall(Row, ( between(1, 20, _), numbers(-2, 3, One, Row) ), Rows).
constraint(element, Vs, element(Index, Terms, Term)) :- operands(Vs, 2, 2, [Index, Term]), operands(Vs, 0, 4, Terms).
constraint(counts, Vs, global_cardinality(Terms, Pairs)) :-
    operands(Vs, 0, 3, Terms), random_subseq([-1, 0, 1, 2, 3], Values, _), maplist(count_of(Vs), Values, Pairs).
constraint(cost, Vs, global_cardinality([A, B], [0-_, 1-_, 2-_], [cost(Cost, [One, Two])])) :-
    operands(Vs, 3, 3, [A, B, Cost]), maplist(numbers(0, 2, [_, _, _]), [One, Two]).
constraint(circuit, Vs, circuit(Nexts)) :-
    random_permutation(Vs, All), random_between(1, 4, Count), length(Nexts, Count), append(Nexts, _, All).
constraint(cumulative, Vs, cumulative(Tasks, [limit(Limit)])) :-
    operands(Vs, 1, 3, Starts), maplist(task(Vs), Starts, Tasks), random_between(1, 3, Limit).
constraint(serialized, Vs, serialized(Starts, Durations)) :- operands(Vs, 1, 4, Starts), numbers(0, 2, Starts, Durations).
constraint(rectangles, Vs, disjoint2([r(A, W, B, 1), r(C, 2, D, H)])) :-
    operands(Vs, 4, 4, [A, B, C, D]), numbers(1, 3, [_, _], [W, H]).
constraint(chain, Vs, chain(Terms, Name)) :- operands(Vs, 0, 4, Terms), random_member(Name, [#=, #<, #>, #=<, #>=]).
constraint(lex, Vs, lex_chain([One, Two])) :- operands(Vs, 2, 2, One), operands(Vs, 2, 2, Two).
constraint(automaton, Vs, automaton(Terms, [source(p), sink(q), sink(r)], Arcs)) :-
    operands(Vs, 1, 3, Terms),
    findall(arc(From, Label, To), ( member(From, [p, q, r]), between(-1, 3, Label), member(To, [p, q, r]), maybe ), Arcs).
constraint(counter, Vs, automaton(Terms, _, Terms, [source(p), sink(p)], Arcs, [N], [0], [Total])) :-
    operands(Vs, 2, 2, Terms), operand(Vs, Total),
    Arcs = [arc(p, 0, p), arc(p, 1, p, [N + 1]), arc(p, 1, p), arc(p, 2, p, [N - 1]), arc(p, -1, p)].
constraint(unify, Vs, ( First, V = W )) :- constraint(linear, Vs, First), operands(Vs, 2, 2, [V, W]).
constraint(dif, Vs, ( dif(A, B), because("apart", dif(C, D)) )) :- operands(Vs, 4, 4, [A, B, C, D]).
constraint(compound_dif, Vs, dif(f(A, [B, C], Name), f(D, [E, F], Other))) :-
    operands(Vs, 6, 6, [A, B, C, D, E, F]), random_member(Name-Other, [x-x, x-x, x-x, x-y, x-_, x-A]).
constraint(undeclared, Vs, Goal) :- random_member(Kind, [linear, function, different]), constraint(Kind, Vs, Goal).
constraint(defined, Vs, ( S #= First, Alias #= S, Second #= T, Again #= Alias + T, Last )) :-
    expression([(+)/2, (-)/2], 1, Vs, First), expression([(+)/2, (-)/2], 1, [S|Vs], Second),
    random_member(Again, [_, _, S, T]), operand([S, T|Vs], Other), compared(Again, Other, Last).
constraint(earlier, Vs, Goal) :- random_member(Kind, [linear, different, formula, compound_dif]), constraint(Kind, Vs, Goal).
constraint(disjunction, Vs, ( One ; Two )) :- simple(Vs, One), simple(Vs, Two).
constraint(clauses, Vs, beside(A, B)) :- operands(Vs, 2, 2, [A, B]).
constraint(freeze, Vs, freeze(V, Goal)) :- operand(Vs, V), simple(Vs, Goal).
constraint(when, Vs, when(ground(A-B), A < B)) :- operands(Vs, 2, 2, [A, B]).
constraint(attribute, Vs, even(V)) :- random_member(V, Vs).
constraint(zcompare, Vs, ( zcompare(Order, A, B), Order = Known )) :-
    operands(Vs, 2, 2, [A, B]), random_member(Known, [<, =, >, _]).
constraint(condition, Vs, ( If -> Then ; Else )) :- maplist(simple(Vs), [If, Then, Else]).
constraint(negation, Vs, \+ Goal) :- simple(Vs, Goal).
constraint(cut, Vs, first_that_holds(Goals)) :- length(Goals, 3), maplist(simple(Vs), Goals).
constraint(first_labeling, Vs, ( once(label([V])), V #> 0 )) :- random_member(V, Vs).
constraint(test, Vs, ( First, Test )) :-
    random_member(V, Vs), operand(Vs, W),
    random_member(First, [label([V, W]), V #= 1]), random_member(Test, [V == W, V \== W, var(V), integer(V)]).
constraint(reflection, Vs, ( V #> W, fd_inf(V, Low), V #= Low )) :- random_member(V, Vs), operand(Vs, W).

count_of(Vs, Value, Value-Count) :- ( maybe -> true ; operand(Vs, Count) ).

task(Vs, Start, task(Start, Duration, _, Use, _)) :-
    ( maybe(1, 4) -> random_member(Duration, Vs) ; random_between(1, 2, Duration) ), random_between(0, 2, Use).

beside(A, B) :- A #= B + 1.
beside(A, B) :- B #= A + 1.

first_that_holds(Goals) :- member(Goal, Goals), call(Goal), !.

even(V) :- ( var(V) -> put_attr(V, only_even, true) ; V mod 2 =:= 0 ).

only_even:attr_unify_hook(_, Value) :- even(Value).
