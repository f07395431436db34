% The structure of the pawns.
%
% A side's pawns are a set of bits, with six for each file: the ranks 2 to 7. So in octal, a file is two digits.

pawn_toggled(Colour, Square, pawns(White0, Black0), pawns(White, Black)) :-
    Bit is 1 << (6 * (Square // 10 - 1) + Square mod 10 - 2),
    ( Colour == white -> White is White0 xor Bit, Black = Black0 ; White = White0, Black is Black0 xor Bit ).

sides_pawns(white, pawns(White, Black), White, Black).
sides_pawns(black, pawns(White, Black), Black, White).

lowest_square(Set, Square) :- Bit is lsb(Set), Square is 10 * (Bit // 6) + Bit mod 6 + 12.

square_in(Set, Square) :- Set > 0, ( lowest_square(Set, Square) ; Rest is Set /\ (Set - 1), square_in(Rest, Square) ).

on_file(Set, Square, Bits) :- Bits is Set >> (6 * (Square // 10 - 1)) /\ 0o77.

% The pawns on squares of the same shade as Square.
on_shade(Set, Square, Own) :-
    ( (Square // 10 + Square) /\ 1 =:= 0 -> Own is Set /\ 0o2552255225522552 ; Own is Set /\ 0o5225522552255225 ).

beside(Set, Neighbours) :- Neighbours is (Set << 6 \/ Set >> 6) /\ 0o7777777777777777.

ahead(white, Set, Next) :- Next is (Set /\ 0o3737373737373737) << 1.
ahead(black, Set, Next) :- Next is Set >> 1 /\ 0o3737373737373737.

% All squares before the pawns of a set.
span(white, Set, Span) :-
    One is (Set /\ 0o3737373737373737) << 1,
    Two is One \/ (One /\ 0o3737373737373737) << 1,
    Four is Two \/ (Two /\ 0o1717171717171717) << 2,
    Span is Four \/ (Four /\ 0o0303030303030303) << 4.
span(black, Set, Span) :-
    One is Set >> 1 /\ 0o3737373737373737,
    Two is One \/ (One >> 1 /\ 0o3737373737373737),
    Four is Two \/ (Two >> 2 /\ 0o1717171717171717),
    Span is Four \/ (Four >> 4 /\ 0o0303030303030303).

far_half(white, 0o7070707070707070).
far_half(black, 0o0707070707070707).

% A pawn is backward without a neighbour beside or behind it, and exposed without an enemy pawn before it.
structure(Colour, Board, Pawns, Kings, Value) :-
    sides_pawns(Colour, Pawns, Own, Theirs),
    opponent(Colour, Them),
    span(Colour, Own, Before), span(Them, Own, Behind), span(Them, Theirs, Opposed),
    beside(Own, Level), ahead(Colour, Level, Guarded),
    beside(Before, Followed), beside(Behind, Led), beside(Opposed, Watched),
    far_half(Colour, Far),
    Backward is Own /\ \ (Level \/ Followed),
    DoubledPawn is popcount(Own /\ Behind), for_doubled_pawn(DoubledPawn, 0, Value1),
    IsolatedPawn is popcount(Backward /\ \ Led), for_isolated_pawn(IsolatedPawn, Value1, Value2),
    BackwardPawn is popcount(Backward), for_backward_pawn(BackwardPawn, Value2, Value3),
    ExposedBackwardPawn is popcount(Backward /\ \ Opposed),
    for_exposed_backward_pawn(ExposedBackwardPawn, Value3, Value4),
    GuardedPawn is popcount(Own /\ Guarded), for_guarded_pawn(GuardedPawn, Value4, Value5),
    PawnAbreast is popcount(Own /\ Level), for_pawn_abreast(PawnAbreast, Value5, Value6),
    AdvancedLinkedPawn is popcount(Own /\ Far /\ (Level \/ Guarded)),
    for_advanced_linked_pawn(AdvancedLinkedPawn, Value6, Value7),
    Passed is Own /\ \ (Opposed \/ Watched \/ Behind),
    passed_pawns(Passed, Colour, Board, Kings, Value7, Value).

% A passed pawn grows as it advances, and more so with its own king near, the other one far, and its way free.
passed_pawns(Set, Colour, Board, Kings, Value0, Value) :-
    (   Set =:= 0
    ->  Value = Value0
    ;   lowest_square(Set, Square),
        own_rank(Colour, Square, Rank),
        forward(Colour, Step),
        Ahead is Square + Step,
        Kings = Own-Other,
        distance(Own, Ahead, Escort),
        distance(Other, Ahead, Chaser),
        Steps is max(0, Rank - 3),
        ( at(Board, Ahead, empty) -> Free = Steps ; Free = 0 ),
        for_passed_pawn(1, Value0, Value1),
        for_passed_step(Steps, Value1, Value2),
        PassedStepSquared is Steps * Steps, for_passed_step_squared(PassedStepSquared, Value2, Value3),
        PassedFree is Free * Free, for_passed_free(PassedFree, Value3, Value4),
        PassedEscortAway is Steps * min(Escort, 5), for_passed_escort_away(PassedEscortAway, Value4, Value5),
        PassedChaserAway is Steps * min(Chaser, 5), for_passed_chaser_away(PassedChaserAway, Value5, Value6),
        Rest is Set /\ (Set - 1),
        passed_pawns(Rest, Colour, Board, Kings, Value6, Value)
    ).

% A king wants its pawns before it, on its own file and on those beside.
shelter(Colour, Board, King, Value0, Value) :-
    forward(Colour, Step),
    pawn_letter(Colour, Pawn),
    Middle is max(2, min(7, King // 10)) * 10 + King mod 10 + Step,
    Left is Middle - 10, Right is Middle + 10,
    cover(Board, Pawn, Left, Step, Value0, Value1),
    cover(Board, Pawn, Middle, Step, Value1, Value2),
    cover(Board, Pawn, Right, Step, Value2, Value).

cover(Board, Pawn, Square, Step, Value0, Value) :-
    Beyond is Square + Step,
    (   at(Board, Square, Pawn) -> Value = Value0
    ;   at(Board, Beyond, Pawn) -> for_shelter_advanced(1, Value0, Value)
    ;   for_shelter_missing(1, Value0, Value)
    ).

pawn_letter(white, 'P').
pawn_letter(black, p).

% A pawn of Colour attacks Square.
pawn_attacks(Board, Colour, Square) :-
    pawn_letter(Colour, Pawn),
    forward(Colour, Step),
    Left is Square - Step - 10, Right is Square - Step + 10,
    ( at(Board, Left, Pawn) -> true ; at(Board, Right, Pawn) ).
