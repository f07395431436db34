% Sets of squares as integers, and the squares that a piece attacks.
%
% A small integer has 60 bits, so the four corners are in no set. They never block a line. The other squares are
% numbered rank by rank from b1. A set of pawns has only the ranks 2 to 7, a byte for each.

square_bit(Square, Bit) :-
    File is Square // 10, Rank is Square - 10 * File,
    (   Rank > 1, Rank < 8 -> Bit is 1 << (8 * Rank + File - 11)
    ;   File > 1, File < 8 -> ( Rank =:= 1 -> Bit is 1 << (File - 2) ; Bit is 1 << (File + 52) )
    ;   Bit = 0
    ).

pawn_bit(Square, Bit) :- Bit is 1 << (8 * (Square mod 10) + Square // 10 - 17).

% The same squares, as a set of pawns and as a whole set.
as_squares(Pawns, Set) :- Set is Pawns << 6.

% For each square it has spot(Bit, Jumps, Neighbours, Near, Diagonals, Straights). Near is at most a file and two ranks
% away. The last two are rays(Up1, Up2, Down1, Down2): the squares along each line, towards higher and lower bits.
geometry(Geometry) :-
    (   nb_current('$chess_geometry', Known)
    ->  Geometry = Known
    ;   findall(Spot, ( between(1, 88, Square), ( square(_, Square) -> spot(Square, Spot) ; Spot = edge ) ), Spots),
        Geometry =.. [geometry|Spots],
        nb_setval('$chess_geometry', Geometry)
    ).

spot(Square, spot(Bit, Jumps, Neighbours, Near, Diagonals, Straights)) :-
    square_bit(Square, Bit),
    set_of(To, ( jump(Step), To is Square + Step ), Jumps),
    set_of(To, ( direction(_, Step), To is Square + Step ), Neighbours),
    set_of(To, ( between(-1, 1, Files), between(-2, 2, Ranks), To is Square + 10 * Files + Ranks,
                 abs(To mod 10 - Square mod 10) =< 2 ),
           Near),
    rays(Square, [11, -9, -11, 9], Diagonals),
    rays(Square, [1, 10, -1, -10], Straights).

rays(Square, Steps, Rays) :-
    findall(Set, ( member(Step, Steps), set_of(To, along(Square, Step, To), Set) ), Sets),
    Rays =.. [rays|Sets].

along(From, Step, To) :- Next is From + Step, square(_, Next), ( To = Next ; along(Next, Step, To) ).

set_of(Square, Goal, Set) :- aggregate_all(sum(Bit), ( Goal, square(_, Square), square_bit(Square, Bit) ), Set).

% Each ray is cut off behind its first piece.
sweep(rays(Up1, Up2, Down1, Down2), Occupied, Set) :-
    Met1 is Up1 /\ Occupied, Met2 is Up2 /\ Occupied,
    Set is (Up1 /\ (Met1 xor (Met1 - 1))) \/ (Up2 /\ (Met2 xor (Met2 - 1)))
           \/ (Down1 /\ -1 << msb(Down1 /\ Occupied \/ 1)) \/ (Down2 /\ -1 << msb(Down2 /\ Occupied \/ 1)).
