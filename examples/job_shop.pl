% A job shop: each job visits machines in its own order, and a machine does one thing at a time. When can all be done?
% `main` finds the best plan, and `reasons` tells why none is better.

:- use_module(library(clpfd)).

job(table, [saw-3, drill-2, paint-2]).
job(chair, [saw-2, paint-1, drill-4]).
job(shelf, [drill-4, paint-3]).

main :-
    tasks(Jobs, Tasks),
    best(Jobs, Tasks, End),
    format("All is done at ~d.~n", [End]),
    msort(Tasks, Sorted),
    forall(member(task(Machine, Start, _, Name), Sorted), format("~w: ~w at ~d~n", [Machine, Name, Start])).

reasons :- reasons([]).

reasons(Options) :-
    tasks(Jobs, Tasks),
    maplist([task(Machine, Start, _, Job), Name = Start]>>format(atom(Name), "~w/~w", [Job, Machine]), Tasks, Names),
    explain(best(Jobs, Tasks, End), [names([end = End|Names]), why(optimum)|Options]).

% Jobs has the tasks of each job, and Tasks all of them.
tasks(Jobs, Tasks) :-
    findall(Own, ( job(Name, Steps), maplist(task_of(Name), Steps, Own) ), Jobs),
    append(Jobs, Tasks).

task_of(Job, Machine-Duration, task(Machine, _, Duration, Job)).

best(Jobs, Tasks, End) :-
    term_variables(Tasks, Starts),
    [End|Starts] ins 0..100,
    maplist(in_order(End), Jobs),
    maplist(one_at_a_time(Tasks), [saw, drill, paint]),
    labeling([min, min(End)], [End|Starts]).

in_order(End, Tasks) :-
    Tasks = [task(_, _, _, Name)|_],
    format(string(Text), "the ~w is made in order", [Name]),
    because(Text, ( foldl(after, Tasks, 0, Done), Done #=< End )).

after(task(_, Start, Duration, _), Ready, Start + Duration) :- Start #>= Ready.

one_at_a_time(Tasks, Machine) :-
    convlist(on(Machine), Tasks, Pairs),
    pairs_keys_values(Pairs, Starts, Durations),
    format(string(Text), "the ~w does one thing at a time", [Machine]),
    because(Text, serialized(Starts, Durations)).

on(Machine, task(Machine, Start, Duration, _), Start-Duration).
