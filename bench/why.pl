% The time of why/1 and why_not/1 on 100,000 facts, as a multiple of the query's own in the same run.
%
%     ponens bench/why.pl -g main -t halt
%
% Each time is the least of several, and includes working out and printing the explanation.

:- dynamic person/1, age/2, savings/2, edge/2.

people(25_000).

add_facts :-
    people(Count),
    forall(between(1, Count, Number),
           (   Age is Number * 7 mod 90, Amount is Number * 13 mod 20_000, Next is Number + 1,
               maplist(assertz, [person(Number), age(Number, Age), savings(Number, Amount), edge(Number, Next)])
           )).

adult(Person) :- age(Person, Age), Age >= 18.
excluded(Person) :- savings(Person, Amount), Amount > 19_000.
eligible(Person) :- person(Person), adult(Person), \+ excluded(Person).
total(Sum) :- aggregate_all(sum(Amount), savings(_, Amount), Sum).

path(From, To) :- edge(From, To).
path(From, To) :- edge(From, Next), path(Next, To).

:- table reach/2.
reach(From, To) :- edge(From, To).
reach(From, To) :- reach(From, Last), edge(Last, To).

% A query that holds, and one that fails.
queries(scan, ( age(Person, _), Person >= 25_000 ), ( age(_, Age), Age > 200 )).
queries(rules, ( eligible(Person), Person > 24_990 ), ( eligible(Other), Other > 30_000 )).
queries(sum, total(_), ( total(Sum), Sum < 0 )).
queries(findall, findall(Person, eligible(Person), _), findall(Other, eligible(Other), [])).
queries(forall, forall(age(_, Age), Age < 90), forall(( age(Person, _), person(Person) ), Person < 25_000)).
queries(recursion, path(1, 25_000), path(1, 0)).
queries(tabling, reach(1, 25_000), reach(1, 0)).
queries(lookup, eligible(4), eligible(1)).

main :-
    add_facts,
    format("~w~t~12|~tquery ms~22|~twhy~30|~tlines~37|~tquery ms~49|~twhy_not~58|~tlines~65|~n", [query]),
    forall(queries(Name, Holding, Failing),
           (   figures(Holding, why(Holding), [Time, Ratio, Lines]),
               figures(Failing, why_not(Failing), Others),
               format("~w~t~12|~t~3f~22|~t~1f~30|~t~d~37|~t~3f~49|~t~1f~58|~t~d~65|~n", [Name, Time, Ratio, Lines|Others])
           )).

figures(Query, Explanation, [Milliseconds, Ratio, Lines]) :-
    least_time(Query, Own, _),
    least_time(Explanation, Longer, Text),
    Milliseconds is 1000 * Own,
    Ratio is Longer / Own,
    aggregate_all(count, sub_string(Text, _, _, _, "\n"), Lines).

least_time(Goal, Seconds, Text) :-
    aggregate_all(min(Time, Output), ( between(1, 7, _), timed(Goal, Time, Output) ), min(Seconds, Text)).

timed(Goal, Seconds, Text) :-
    abolish_all_tables,
    statistics(cputime, Start),
    with_output_to(string(Text), ignore(\+ Goal)),
    statistics(cputime, End),
    Seconds is End - Start.
