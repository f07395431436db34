% Connect Four on 7 columns and 6 rows. A move is the number of a column.
%
%     ponens play examples/connect_four.pl first
%
% A side's discs are the bits of an integer, 7 to a column. The seventh stays empty, so no line wraps around.

first(Channel) :- our_turn(Channel, 0, 0).
second(Channel) :- their_turn(Channel, 0, 0).

our_turn(Channel, Ours, Theirs) :-
    Channel{send Column}Rest,
    drop(Column, Ours, Theirs, More),
    judge(More, Theirs),
    (   has_four(More) -> Rest{}
    ;   is_full(More, Theirs) -> Rest{}, outcome(draw)
    ;   their_turn(Rest, More, Theirs)
    ).

their_turn(Channel, Ours, Theirs) :-
    position_display(show(Ours, Theirs)),
    Channel{receive Column}Rest,
    drop(Column, Theirs, Ours, More),
    judge(Ours, More),
    (   has_four(More) -> Rest{}, outcome(loss)
    ;   is_full(Ours, More) -> Rest{}, outcome(draw)
    ;   our_turn(Rest, Ours, More)
    ).

drop(Column, Own, Other, More) :-
    member(Column, [4, 3, 5, 2, 6, 1, 7]),
    Bottom is 1 << (7 * (Column - 1)),
    Disc is ((Own \/ Other) + Bottom) /\ (63 * Bottom),
    Disc > 0,
    More is Own \/ Disc.

is_full(Ours, Theirs) :- popcount(Ours \/ Theirs) =:= 42.

% Up, across, and the two diagonals.
direction(1).  direction(7).  direction(6).  direction(8).

has_four(Discs) :-
    direction(Step),
    Pairs is Discs /\ (Discs >> Step),
    Pairs /\ (Pairs >> (2 * Step)) > 0.

show(Ours, Theirs) :-
    forall(member(Row, [5, 4, 3, 2, 1, 0]),
           (   forall(between(0, 6, Column), ( Bit is 7 * Column + Row, show_disc(Ours >> Bit, Theirs >> Bit) )),
               nl
           )),
    writeln(' 1 2 3 4 5 6 7').

show_disc(Ours, Theirs) :- ( Ours /\ 1 =:= 1 -> write(' x') ; Theirs /\ 1 =:= 1 -> write(' o') ; write(' .') ).

% The game is too large to search to its end, so the search gets an estimate: who has more promise.
judge(Ours, Theirs) :-
    promise(Ours, Us),
    promise(Theirs, Them),
    estimate(Us - Them).

% Discs in the middle column, and discs side by side.
promise(Discs, Promise) :-
    Promise is 3 * popcount((Discs >> 21) /\ 63) + popcount(Discs /\ (Discs >> 7))
             + popcount(Discs /\ (Discs >> 6)) + popcount(Discs /\ (Discs >> 8)).

main :-
    Opening = [send(4), receive(4), send(3), receive(3)],
    game_value(Channel, first(Channel), Opening, [depth(5), line([send(Column)|_])], Value),
    format("Column ~d leads to a ~w.~n", [Column, Value]).
