% A job shop: each job visits machines in its own order, and a machine does one thing at a time. When can all be done?

:- use_module(library(clpfd)).

job(table, [saw-3, drill-2, paint-2]).
job(chair, [saw-2, paint-1, drill-4]).
job(shelf, [drill-4, paint-3]).

main :-
    findall(Name-Steps, job(Name, Steps), Jobs),
    End in 0..100,
    foldl(job_tasks(End), Jobs, Tasks, []),
    maplist(one_at_a_time(Tasks), [saw, drill, paint]),
    term_variables(Tasks, Starts),
    labeling([min, min(End)], [End|Starts]),
    format("All is done at ~d.~n", [End]),
    msort(Tasks, Sorted),
    forall(member(task(Machine, Start, _, Name), Sorted), format("~w: ~w at ~d~n", [Machine, Name, Start])).

job_tasks(End, Name-Steps) --> steps(Steps, Name, 0, End).

steps([], _, Ready, End) --> { Ready #=< End }.
steps([Machine-Duration|Steps], Name, Ready, End) -->
    { Start #>= Ready },
    [task(Machine, Start, Duration, Name)],
    steps(Steps, Name, Start + Duration, End).

one_at_a_time(Tasks, Machine) :-
    convlist(on(Machine), Tasks, Pairs),
    pairs_keys_values(Pairs, Starts, Durations),
    serialized(Starts, Durations).

on(Machine, task(Machine, Start, Duration, _), Start-Duration).
