% The structure of the pawns.
%
% It is pawns(White, Black, Verdict). A side's pawns are a set of bits, with six for each file: the ranks 2 to 7.
% Verdict is verdict(Lead, Passed), with the squares of the passed pawns, or `changed` in the middle of a move.

no_pawns(pawns(0, 0, verdict(0, []))).

pawn_toggled(Colour, Square, pawns(White0, Black0, _), pawns(White, Black, changed)) :-
    Bit is 1 << (6 * (Square // 10 - 1) + Square mod 10 - 2),
    ( Colour == white -> White is White0 xor Bit, Black = Black0 ; White = White0, Black is Black0 xor Bit ).

% The six bits of a file. Beside the board there are none.
on_file(Set, File, Bits) :- Bits is Set << 6 >> (6 * File) /\ 0b111111.

has_open_file(white, File, pawns(White, _, _)) :- on_file(White, File, 0).
has_open_file(black, File, pawns(_, Black, _)) :- on_file(Black, File, 0).

judged(pawns(White, Black, Known), pawns(White, Black, Verdict)) :-
    (   Known == changed
    ->  judged_files(1, white, White, Black, verdict(0, []), Half),
        judged_files(1, black, Black, White, Half, Verdict)
    ;   Verdict = Known
    ).

judged_files(File, Colour, Own, Theirs, Verdict0, Verdict) :-
    (   File > 8
    ->  Verdict = Verdict0
    ;   on_file(Own, File, Here),
        ( Here =:= 0 -> Verdict1 = Verdict0 ; judged_file(File, Here, Colour, Own, Theirs, Verdict0, Verdict1) ),
        Next is File + 1,
        judged_files(Next, Colour, Own, Theirs, Verdict1, Verdict)
    ).

% Pawns are weak when they are doubled or isolated, and strong with a neighbour beside or behind them.
judged_file(File, Here, Colour, Own, Theirs, verdict(Lead0, Passed0), verdict(Lead, Passed)) :-
    Left is File - 1, Right is File + 1,
    on_file(Own, Left, A), on_file(Own, Right, B),
    on_file(Theirs, Left, C), on_file(Theirs, File, D), on_file(Theirs, Right, E),
    Beside is A \/ B,
    (   Colour == white
    ->  Front is msb(Here), Guarded is Beside << 1, Stoppers is (C \/ D \/ E) >> (Front + 1)
    ;   Front is lsb(Here), Guarded is Beside >> 1, Stoppers is (C \/ D \/ E) /\ ((1 << Front) - 1)
    ),
    ( Here =:= 1 << Front -> Doubled = 0 ; Doubled = -18 ),
    ( Beside =:= 0 -> Support = -10 ; Here /\ (Beside \/ Guarded) =:= 0 -> Support = 0 ; Support = 14 ),
    forward(Colour, Sign),
    Lead is Lead0 + Sign * (Doubled + Support),
    ( Stoppers =:= 0 -> Square is 10 * File + Front + 2, Passed = [Square|Passed0] ; Passed = Passed0 ).
