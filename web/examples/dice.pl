% Twenty-one with a die. You roll as often as you dare, and
% then the program does. Whoever passes the limit loses, and
% otherwise the higher sum wins.
%
% These are only the rules. The board plays game/1, and the
% program finds its own strategy.

game(Channel) :- play_to(21, Channel).

play_to(Limit, Channel) :- yours(Channel, Limit, 0).

yours(Channel, Limit, Sum) :-
    position_display(format("You have ~d of ~d.", [Sum, Limit])),
    Channel{receive Choice}Rest,
    (   Choice = roll,
        rolled(Rest, Sum, More, Later),
        (   More > Limit
        ->  Later{}, outcome(win)
        ;   yours(Later, Limit, More)
        )
    ;   Choice = stay,
        mine(Rest, Limit, Sum, 0)
    ).

mine(Channel, Limit, Yours, Sum) :-
    position_display(format("You have ~d, and the program ~d.", [Yours, Sum])),
    Channel{send Choice}Rest,
    (   Choice = roll,
        rolled(Rest, Sum, More, Later),
        (   More > Limit
        ->  Later{}, outcome(loss)
        ;   mine(Later, Limit, Yours, More)
        )
    ;   Choice = stay,
        Rest{},
        compare(Order, Sum, Yours),
        verdict(Order, Outcome),
        outcome(Outcome)
    ).

rolled(Channel, Sum, More, Rest) :-
    Channel{chance Die}Rest,
    between(1, 6, Die),
    More is Sum + Die.

verdict(>, win).
verdict(=, draw).
verdict(<, loss).

% The program's score, from -1 to 1, if both sides play best.
expected_score(Limit, Score) :-
    game_value(Channel, play_to(Limit, Channel), [], [], expected(Score)).

% What the program does with Sum, when you have stayed at Yours.
choice(Yours, Sum, Choice) :-
    best_send(Channel, mine(Channel, 21, Yours, Sum), [], [], Choice).
