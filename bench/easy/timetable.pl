% A sports timetable: all teams meet, and none has three games in a row at home or away.

:- use_module(library(clpfd)).

main :-
    timetable(18, Opponents),
    last(Opponents, Row),
    write(Row), nl.

timetable(Count, Opponents) :-
    numlist(1, Count, Teams),
    maplist(season(Count), Teams, Opponents, Homes),
    transpose(Opponents, Weeks),
    transpose(Homes, Venues),
    maplist(week(Teams), Weeks, Venues),
    append(Opponents, Games),
    append(Homes, Places),
    labeling([ff], Games),
    label(Places).

season(Count, Team, Opponents, Homes) :-
    Weeks is Count - 1,
    length(Opponents, Weeks),
    Opponents ins 1..Count,
    all_different([Team|Opponents]),
    length(Homes, Weeks),
    Homes ins 0..1,
    varied(Homes).

varied([A, B, C|Homes]) :- !, A + B + C #>= 1, A + B + C #=< 2, varied([B, C|Homes]).
varied(_).

week([], [], []).
week([Team|Teams], [Opponent|Opponents], [Home|Homes]) :-
    maplist(match(Team, Opponent, Home), Teams, Opponents, Homes),
    week(Teams, Opponents, Homes).

match(A, OfA, HomeA, B, OfB, HomeB) :-
    OfA #= B #<==> OfB #= A,
    OfA #= B #==> HomeA #\= HomeB.
