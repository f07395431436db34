% Seeded random models that are too large for brute force, and need many conflicts. Depth-first search alone is the
% oracle for the solver that learns, and for the two in turns. For a long run:
%
%     cargo run --release -- tests/models/larger.pl -g 'compare_larger(1, 2000)' -t halt

:- module(larger, [compare_larger/2, larger_disagreement/2]).
:- use_module(library(clpfd)).

compare_larger(First, Last) :-
    aggregate_all(count, ( between(First, Last, Seed), larger_disagreement(Seed, Report), print(Report), nl ), Wrong),
    format("~D models disagree~n", [Wrong]),
    Wrong =:= 0.

larger_disagreement(Seed, seed(Seed, Kind, Options)) :-
    set_random(seed(Seed)),
    Kinds = [knapsack, wishes, tour, assignment, jobshop, project, packing, colouring, roster],
    length(Kinds, Count),
    Position is Seed mod Count,
    nth0(Position, Kinds, Kind),
    model(Kind, Variables, Cost),
    random_member(Options, [[leftmost], [leftmost, down], [ff], [min, bisect], [dom_w_deg, random_value(Seed)]]),
    best_answers([learning(false)|Options], Variables, Cost, Wanted),
    member(Learning, [[learning(true)], []]),
    append(Learning, Options, All),
    \+ best_answers(All, Variables, Cost, Wanted),
    !.

% The first answers; or, where their order is open, just their costs. None may come twice.
best_answers(Options, Variables, Cost, Answers) :-
    findall(Cost-Variables, limit(12, labeling([min(Cost)|Options], Variables)), Found),
    is_set(Found),
    ( memberchk(leftmost, Options) -> Answers = Found ; pairs_keys(Found, Answers) ).

numbers(Count, Low, High, Numbers) :- length(Numbers, Count), maplist(random_between(Low, High), Numbers).

variables(Count, Domain, Variables) :- length(Variables, Count), Variables ins Domain.

model(knapsack, Taken, Cost) :-
    random_between(1, 2, Most),
    variables(12, 0..Most, Taken),
    foldl(capacity(Taken), [1, 2, 3], _, _),
    numbers(12, -40, -1, Gains),
    scalar_product(Gains, Taken, #=, Cost).
model(wishes, Bits, Cost) :-
    variables(14, 0..1, Bits),
    length(Broken, 60),
    maplist(broken_wish(Bits), Broken),
    random_member(Most, [1, 3, 50]),
    numbers(60, 1, Most, Weights),
    scalar_product(Weights, Broken, #=, Cost).
model(tour, Successors, Cost) :-
    variables(8, 1..8, Successors),
    circuit(Successors),
    costs(Successors, 8, Cost).
model(assignment, Places, Cost) :-
    variables(7, 1..8, Places),
    all_different(Places),
    numbers(7, 1, 5, Weights),
    scalar_product(Weights, Places, #=<, 85),
    costs(Places, 8, Cost).
model(jobshop, [End|Starts], End) :-
    End in 0..40,
    length(Jobs, 3),
    maplist(job(End), Jobs),
    transpose(Jobs, Machines),
    maplist(machine, Machines),
    append(Jobs, Tasks),
    pairs_keys(Tasks, Starts).
model(project, [End|Starts], End) :-
    variables(6, 0..14, Starts),
    End in 0..18,
    maplist(task(End), Starts, Tasks),
    cumulative(Tasks, [limit(5)]).
model(packing, [Height|Corners], Height) :-
    Height in 0..10,
    length(Boxes, 4),
    maplist(box(Height), Boxes),
    disjoint2(Boxes),
    term_variables(Boxes, Corners).
model(colouring, [Most|Colours], Most) :-
    variables(11, 1..5, [Most|Colours]),
    maplist(#>=(Most), Colours),
    length(Edges, 22),
    maplist(edge(Colours), Edges).
model(roster, Shifts, Cost) :-
    length(Rows, 3),
    maplist(worker, Rows),
    transpose(Rows, Days),
    maplist([Day]>>( global_cardinality(Day, [0-_, 1-Early, 2-_]), Early #>= 1 ), Days),
    append(Rows, Shifts),
    costs(Shifts, 3, Cost).

capacity(Taken, _, _, _) :- numbers(12, 0, 30, Weights), scalar_product(Weights, Taken, #=<, 120).

broken_wish(Bits, Broken) :-
    random_permutation(Bits, [A, B|_]),
    numbers(2, 0, 1, [U, V]),
    Broken #<==> A #= U #/\ B #= V.

costs(Choices, Count, Total) :- maplist(cost(Count), Choices, Costs), sum(Costs, #=, Total).

cost(Count, Choice, Cost) :- numbers(Count, 0, 40, Row), Index #= Choice mod Count + 1, element(Index, Row, Cost).

job(End, Tasks) :-
    variables(3, 0..40, Starts),
    numbers(3, 1, 5, Durations),
    pairs_keys_values(Tasks, Starts, Durations),
    random_permutation(Tasks, Ordered),
    foldl([Start-Duration, Ready, Start + Duration]>>( Start #>= Ready ), Ordered, 0, Done),
    End #>= Done.

machine([A-D, B-E, C-F]) :-
    (   maybe
    ->  serialized([A, B, C], [D, E, F])
    ;   A + D #=< B #\/ B + E #=< A, A + D #=< C #\/ C + F #=< A, B + E #=< C #\/ C + F #=< B
    ).

task(End, Start, task(Start, Duration, Done, Use, _)) :- numbers(2, 1, 4, [Duration, Use]), Done #=< End.

box(Height, box(X, W, Y, H)) :- numbers(2, 1, 3, [W, H]), [X, Y] ins 0..10, X + W #=< 4, Y + H #=< Height.

edge(Colours, A-B) :- random_permutation(Colours, [A, B|_]), A #\= B.

% Nobody works three days in a row.
worker(Row) :-
    length(Row, 4),
    findall(arc(Run, Shift, Next), follows(Run, Shift, Next), Arcs),
    automaton(Row, [source(0), sink(0), sink(1), sink(2)], Arcs).

follows(Run, Shift, Next) :- between(0, 2, Run), ( Shift-Next = 0-0 ; Run < 2, member(Shift, [1, 2]), Next is Run + 1 ).
