% Connect Four without its estimate: the search of one build against that of another, at equal time.
%
%     ponens bench/connect_four.pl -g "match('OTHER/ponens', 40, 0.3)" -t halt
%
% The other build runs this file too. The sides take turns to start, and each pair of games has its own first move.

:- use_module(library(process)).

% The example's estimate and display are dropped as it is loaded.
goal_expansion(judge(_, _), true).
goal_expansion(position_display(_), true).

:- include('../examples/connect_four').

:- dynamic own_file/1.
:- prolog_load_context(file, File), assertz(own_file(File)).

match(Other, Games, Seconds) :-
    aggregate_all(sum(Points), ( between(1, Games, Number), game(Other, Number, Seconds, Points) ), Total),
    format("~w of ~d~n", [Total, Games]).

game(Other, Number, Seconds, Points) :-
    Column is (Number - 1) // 2 mod 7 + 1,
    (   Number mod 2 =:= 1
    ->  Own = started(Column), Theirs = second(Column)
    ;   Own = second(Column), Theirs = started(Column)
    ),
    own_file(File),
    format(atom(Goal), "converse(~q, ~w, user_input, user_output, _)", [Theirs, Seconds]),
    process_create(Other, [File, '-g', Goal, '-t', halt], [stdin(pipe(Out)), stdout(pipe(In))]),
    converse(Own, Seconds, In, Out, Outcome),
    close(In), close(Out),
    memberchk(Outcome-Points, [win-1, draw-0.5, loss-0]),
    format("game ~d: ~w~n", [Number, Outcome]).

converse(Side, Seconds, In, Out, Outcome) :-
    prompt(_, ''),
    play(Channel, after_opening(Side, Channel), streams(In, Out), [time(Seconds)], result(Outcome, _)).

after_opening(started(Column), Channel) :- drop(Column, 0, 0, Discs), their_turn(Channel, Discs, 0).
after_opening(second(Column), Channel) :- drop(Column, 0, 0, Discs), our_turn(Channel, 0, Discs).
