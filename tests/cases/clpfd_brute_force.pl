% Seeded random models, each solved by the constraints and by trying every assignment.

:- use_module(library(clpfd)).

t(Kinds-Scale, Outcome, agrees(Kinds, Scale, Outcome)) :-
    member(Kinds, [ [linear], [function], [reified], [different], [distinct], [table], [element], [counts], [circuit],
                    [cumulative], [serialized], [lex], [unify, linear, different],
                    [linear, function, reified, distinct, table, element, counts, unify]
                  ]),
    member(Scale, [small, spread, huge]),
    \+ ( Scale == huge, member(Kind, Kinds), memberchk(Kind, [cumulative, serialized]) ).

rounds(Rounds) :-
    ( getenv('PONENS_STRESS_COLLECTOR', _) -> Rounds = 2 ; getenv('ROUNDS', N) -> atom_number(N, Rounds)
    ; Rounds = 40 ).

agrees(Kinds, Scale, Outcome) :-
    rounds(Rounds),
    (   between(1, Rounds, Seed),
        set_random(seed(Seed)),
        length(Vs, 4),
        maplist(random_domain(Scale), Vs, Domains),
        random_between(1, 3, Count),
        length(Constraints, Count),
        maplist(random_constraint(Kinds, Scale, Vs), Constraints, Tests),
        random_member(Options, [[], [ff], [down, bisect], [ffc, enum], [dom_w_deg], [random_value(1), min]]),
        maplist([V, Values, V in Domain]>>( list_to_fdset(Values, Set), fdset_to_range(Set, Domain) ), Vs, Domains,
                Ins),
        append(Ins, Constraints, All),
        ( maybe -> Goals = All ; random_permutation(All, Goals) ),
        findall(Vs, ( maplist(member, Vs, Domains), maplist(holds, Tests) ), Wanted),
        findall(Vs, ( maplist(call, Goals), labeling(Options, Vs) ), Found),
        findall(Copy, ( maplist(call, Goals), copy_term(Vs, Copy, Residue), maplist(call, Residue), label(Copy) ),
                Restored),
        \+ ( msort(Found, Wanted), Restored == Wanted )
    ->  Outcome = differs(Goals, Options)
    ;   Outcome = agrees
    ).

holds(Test) :- catch(Test, error(_, _), fail), !.

value(small, Value) :- random_between(-2, 4, Value).
value(spread, Value) :- random_member(Value, [-70, -1, 0, 1, 2, 3, 4, 63, 64, 65, 130, 200]).
value(huge, Value) :-
    random_member(E, [0, 1, 2, -1, 20000, 2^56 - 1, 2^56, -(2^56), 2^63 - 1, 2^63, -(2^63), 2^64]), Value is E.

random_domain(Scale, _, Values) :- length(Some, 6), maplist(value(Scale), Some), sort(Some, Values).

operand(Scale, Vs, Operand) :- ( maybe(0.8) -> random_member(Operand, Vs) ; value(Scale, Operand) ).

operands(Count, Scale, Vs, Operands) :- length(Operands, Count), maplist(operand(Scale, Vs), Operands).

comparison(Left, Right, Constraint, Test) :-
    random_member(C-T, [(#=)-(=:=), (#\=)-(=\=), (#<)-(<), (#=<)-(=<), (#>)-(>), (#>=)-(>=)]),
    Constraint =.. [C, Left, Right],
    Test =.. [T, Left, Right].

random_constraint(Kinds, Scale, Vs, Constraint, Test) :-
    random_member(Kind, Kinds), constraint(Kind, Scale, Vs, Constraint, Test).

constraint(linear, Scale, Vs, Constraint, Test) :-
    operands(4, Scale, Vs, [A, B, C, D]),
    value(small, K),
    random_member(Left, [A, A + K, K - A, K * A + B, A - B + 2 * C, A + B + C + K]),
    comparison(Left, D, Constraint, Test).
constraint(function, Scale, Vs, Constraint, Test) :-
    operands(3, Scale, Vs, [A, B, C]),
    random_between(0, 3, K),
    random_member(Left, [ A * B, A * A, A // B, A div B, A mod B, A rem B, min(A, B), max(A, B), abs(A - B), A /\ B,
                          A \/ B, A xor B, A ^ K, A >> K, A << K, msb(A), popcount(A), sign(A), (A + B) * (A - 1),
                          K ^ min(abs(A), 9), A ^ (B mod 4)
                        ]),
    comparison(Left, C, Constraint, Test).
constraint(reified, Scale, Vs, Constraint, Test) :-
    random_constraint([linear, function], Scale, Vs, P, A),
    random_constraint([linear, function, table], Scale, Vs, Q, B),
    random_member(V, Vs),
    Same = ( holds(A) -> holds(B) ; \+ holds(B) ),
    random_member(Constraint-Test,
                  [ (P #\/ Q)-(holds(A) ; B), (#\ (P #/\ Q))-(\+ (holds(A), holds(B))),
                    (P #==> Q)-(holds(A) -> B ; true),
                    (P #<==> Q)-Same, (P #\ Q)-(\+ Same), (V in 0..1, V #<==> P)-(holds(A) -> V =:= 1 ; V =:= 0)
                  ]).
constraint(unify, _, Vs, A = B, A == B) :- operands(2, small, Vs, [A, B]).
constraint(different, Scale, Vs, all_different(Xs), is_set(Xs)) :- operands(3, Scale, Vs, Xs).
constraint(distinct, Scale, Vs, all_distinct([K|Vs]), is_set([K|Vs])) :- value(Scale, K).
constraint(table, Scale, Vs, tuples_in([Xs], Rows), memberchk(Xs, Rows)) :-
    operands(2, Scale, Vs, Xs),
    findall([A, B], ( between(1, 70, _), value(Scale, A), value(Scale, B) ), Rows).
constraint(element, Scale, Vs, element(I, Xs, X), ( between(1, 3, I), nth1(I, Xs, X) )) :-
    operands(5, Scale, Vs, [I, X|Xs]).
constraint(counts, Scale, Vs, global_cardinality(Xs, [0-A, 1-B, 2-_]), Test) :-
    operands(5, Scale, Vs, [A, B|Xs]),
    Test = ( subset(Xs, [0, 1, 2]), aggregate_all(count, member(0, Xs), A), aggregate_all(count, member(1, Xs), B) ).
constraint(circuit, _, Vs, circuit(Vs),
           ( msort(Vs, [1, 2, 3, 4]), nth1(1, Vs, A), nth1(A, Vs, B), nth1(B, Vs, C), is_set([1, A, B, C]) )).
constraint(cumulative, _, Vs, cumulative(Tasks, [limit(3)]), \+ overloaded(Tasks)) :-
    maplist([S, task(S, D, _, H, _)]>>( random_between(1, 3, D), random_between(1, 3, H) ), Vs, Tasks).
constraint(serialized, _, Vs, serialized(Vs, Ds), \+ overloaded(Tasks)) :-
    maplist([S, D, task(S, D, _, 3, _)]>>random_between(1, 2, D), Vs, Ds, Tasks).
constraint(lex, Scale, Vs, lex_chain([[A, B], [C, D]]), [A, B] @=< [C, D]) :- operands(4, Scale, Vs, [A, B, C, D]).

overloaded(Tasks) :-
    member(task(Time, _, _, _, _), Tasks),
    aggregate_all(sum(H), ( member(task(S, D, _, H, _), Tasks), S =< Time, Time < S + D ), Load),
    Load > 3.
