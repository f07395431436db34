% What the pieces do: where they can go, what they attack, and how near the other king that is.
%
% A piece's reach is counted in one integer, with a byte for each of these: the squares that it can go to, those of them
% near the king, and the pawns, the minor pieces, the rooks and the queens on them.

% For an enemy: one square, and one piece of its kind.
prey(pawn, 0x1_00_01).
prey(knight, 0x1_00_00_01).
prey(bishop, 0x1_00_00_01).
prey(rook, 0x1_00_00_00_01).
prey(queen, 0x1_00_00_00_00_01).
prey(king, 1).

% 256 for a square that is at most one file and two ranks from the king. The bits are the differences of such squares.
nearness(Square, King, Near) :- Near is (0b1_1111_0000_0111 >> min(abs(Square - King), 13) /\ 1) << 8.

% The state is activity(Value, Pressure, Bishops, Queens), where Pressure is that on the other king. It has 256 more for
% each of the side's pieces that a pawn attacks, and 65,536 for each dearer piece that it attacks.
activity([], _, _, _, _, Activity, Activity).
activity([Square|Squares], Colour, Board, Pawns, King, Activity0, Activity) :-
    at(Board, Square, Letter),
    piece(Letter, Its, Kind),
    (   Its == Colour
    ->  officer(Kind, Square, view(Colour, Board, Pawns, King), Activity0, Activity1)
    ;   Activity1 = Activity0
    ),
    activity(Squares, Colour, Board, Pawns, King, Activity1, Activity).

officer(knight, Square, View, activity(Value0, Pressure0, Bishops, Queens),
        activity(Value, Pressure, Bishops, Queens)) :-
    View = view(Colour, Board, _, King),
    opponent(Colour, Them),
    leaps([12, 21, 19, 8, -12, -21, -19, -8], Board, Them, Square, King, 0, Reach),
    Moves is Reach /\ 255,
    for_knight_move(Moves, Value0, Value1),
    KnightCramped is max(0, 3 - Moves), for_knight_cramped(KnightCramped, Value1, Value2),
    own_rank(Colour, Square, Rank),
    ( Rank > 3, pawn_attacks(Board, Colour, Square) -> for_knight_outpost(1, Value2, Value3) ; Value3 = Value2 ),
    distance(Square, King, Distance),
    for_knight_away_from_king(Distance, Value3, Value4),
    minor_threats(Reach, Value4, Value),
    harassed(Board, Them, Square, Harassed),
    Pressure is Pressure0 + 3 * (Reach >> 8 /\ 255) + Harassed + ((Reach >> 32 /\ 255) + Reach >> 40) << 16.
officer(bishop, Square, View, activity(Value0, Pressure0, Fewer, Queens), activity(Value, Pressure, Bishops, Queens)) :-
    View = view(Colour, Board, Pawns, King),
    opponent(Colour, Them),
    diagonals(Board, Them, Square, King, 0, Reach),
    Moves is Reach /\ 255,
    for_bishop_move(Moves, Value0, Value1),
    BishopCramped is max(0, 4 - Moves), for_bishop_cramped(BishopCramped, Value1, Value2),
    sides_pawns(Colour, Pawns, Own, _),
    on_shade(Own, Square, InTheWay),
    PawnOnBishopsShade is popcount(InTheWay), for_pawn_on_bishops_shade(PawnOnBishopsShade, Value2, Value3),
    minor_threats(Reach, Value3, Value),
    harassed(Board, Them, Square, Harassed),
    Bishops is Fewer + 1,
    Pressure is Pressure0 + 2 * (Reach >> 8 /\ 255) + Harassed + ((Reach >> 32 /\ 255) + Reach >> 40) << 16.
officer(rook, Square, View, activity(Value0, Pressure0, Bishops, Queens), activity(Value, Pressure, Bishops, Queens)) :-
    View = view(Colour, Board, Pawns, King),
    opponent(Colour, Them),
    straights(Board, Them, Square, King, 0, Reach),
    Moves is Reach /\ 255,
    for_rook_move(Moves, Value0, Value1),
    RookCramped is max(0, 4 - Moves), for_rook_cramped(RookCramped, Value1, Value2),
    sides_pawns(Colour, Pawns, Own, Theirs),
    (   on_file(Own, Square, 0)
    ->  ( on_file(Theirs, Square, 0) -> for_rook_on_open_file(1, Value2, Value3)
        ; for_rook_on_half_open_file(1, Value2, Value3) )
    ;   Value3 = Value2
    ),
    RookAttacksPawn is Reach >> 16 /\ 255, for_rook_attacks_pawn(RookAttacksPawn, Value3, Value4),
    RookAttacksMinor is Reach >> 24 /\ 255, for_rook_attacks_minor(RookAttacksMinor, Value4, Value),
    harassed(Board, Them, Square, Harassed),
    Pressure is Pressure0 + 2 * (Reach >> 8 /\ 255) + Harassed + (Reach >> 40) << 16.
officer(queen, Square, View, activity(Value0, Pressure0, Bishops, Fewer), activity(Value, Pressure, Bishops, Queens)) :-
    View = view(Colour, Board, _, King),
    opponent(Colour, Them),
    diagonals(Board, Them, Square, King, 0, Half),
    straights(Board, Them, Square, King, Half, Reach),
    Moves is Reach /\ 255,
    for_queen_move(Moves, Value0, Value1),
    QueenCramped is max(0, 8 - Moves), for_queen_cramped(QueenCramped, Value1, Value2),
    distance(Square, King, Distance),
    for_queen_away_from_king(Distance, Value2, Value),
    harassed(Board, Them, Square, Harassed),
    Queens is Fewer + 1,
    Pressure is Pressure0 + 2 * (Reach >> 8 /\ 255) + Harassed.

minor_threats(Reach, Value0, Value) :-
    Pawns is Reach >> 16 /\ 255, for_minor_attacks_pawn(Pawns, Value0, Value1),
    Minors is Reach >> 24 /\ 255, for_minor_attacks_minor(Minors, Value1, Value).

harassed(Board, Them, Square, Harassed) :- ( pawn_attacks(Board, Them, Square) -> Harassed = 256 ; Harassed = 0 ).

% An empty square that a pawn attacks is of no use to a knight.
leaps([], _, _, _, _, Reach, Reach).
leaps([Step|Steps], Board, Them, From, King, Reach0, Reach) :-
    To is From + Step,
    (   at(Board, To, Content), Content \== edge
    ->  nearness(To, King, Near),
        (   Content == empty
        ->  ( pawn_attacks(Board, Them, To) -> Reach1 is Reach0 + Near ; Reach1 is Reach0 + Near + 1 )
        ;   hit(Content, Them, Gain),
            Reach1 is Reach0 + Near + Gain
        )
    ;   Reach1 = Reach0
    ),
    leaps(Steps, Board, Them, From, King, Reach1, Reach).

diagonals(Board, Them, From, King, Reach0, Reach) :-
    ray(Board, Them, From, 9, King, Reach0, Reach1), ray(Board, Them, From, -9, King, Reach1, Reach2),
    ray(Board, Them, From, 11, King, Reach2, Reach3), ray(Board, Them, From, -11, King, Reach3, Reach).

straights(Board, Them, From, King, Reach0, Reach) :-
    ray(Board, Them, From, 1, King, Reach0, Reach1), ray(Board, Them, From, -1, King, Reach1, Reach2),
    ray(Board, Them, From, 10, King, Reach2, Reach3), ray(Board, Them, From, -10, King, Reach3, Reach).

ray(Board, Them, From, Step, King, Reach0, Reach) :-
    To is From + Step,
    (   at(Board, To, Content), Content \== edge
    ->  nearness(To, King, Near),
        (   Content == empty
        ->  Reach1 is Reach0 + Near + 1,
            ray(Board, Them, To, Step, King, Reach1, Reach)
        ;   hit(Content, Them, Gain),
            Reach is Reach0 + Near + Gain
        )
    ;   Reach = Reach0
    ).

hit(Letter, Them, Gain) :- piece(Letter, Colour, Kind), ( Colour == Them -> prey(Kind, Gain) ; Gain = 0 ).
