% Pig, as rules only. On your turn, roll a die as often as you dare: hold to bank the sum, or lose it with a 1.
% Whoever first has the target wins.
%
%     ponens play examples/pig.pl 'pig(C, 50)' --time 0.5

pig(Channel, Target) :- turn(Channel, us, Target, Target, 0).

% Own and Other are the points that the side to move and its opponent still need.
turn(Channel, Side, Own, Other, Sum) :-
    position_display(show(Side, Own, Other, Sum)),
    chooses(Side, Channel, Choice, Rest),
    choice(Choice, Rest, Side, Own, Other, Sum).

chooses(us, Channel, Choice, Rest) :- Channel{send Choice}Rest.
chooses(them, Channel, Choice, Rest) :- Channel{receive Choice}Rest.

choice(roll, Channel, Side, Own, Other, Sum) :-
    Channel{chance Die}Rest,
    between(1, 6, Die),
    Total is Sum + Die,
    (   Die =:= 1 -> passes(Rest, Side, Own, Other)
    ;   Total >= Own -> Rest{}, wins(Side)
    ;   turn(Rest, Side, Own, Other, Total)
    ).
choice(hold, Channel, Side, Own, Other, Sum) :-
    Sum > 0,
    Left is Own - Sum,
    passes(Channel, Side, Left, Other).

passes(Channel, us, Own, Other) :- turn(Channel, them, Other, Own, 0).
passes(Channel, them, Own, Other) :- turn(Channel, us, Other, Own, 0).

wins(us) :- outcome(win).
wins(them) :- outcome(loss).

show(them, Own, Other, Sum) :- format("You need ~d points and the program ~d. This turn has ~d.~n", [Own, Other, Sum]).

main :-
    game_value(Channel, pig(Channel, 10), [], [], expected(Score)),
    Percent is 50 * (1 + Score),
    format("In a game to 10, whoever starts wins ~2f% of the time.~n", [Percent]).
