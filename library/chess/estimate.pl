% How good a position looks, in about hundredths of a pawn.
%
% It is a sum of features, each with a weight for the opening and one for the ending. The force on the board blends the
% two. Such a pair is one integer, so that a single addition serves both.

full_force(6520).
late_bits(24).      % weights.pl has this number too.

pair(Early, Late, Pair) :- late_bits(Bits), Pair is Early << Bits + Late.

unpaired(Pair, Early, Late) :- late_bits(Bits), Early is (Pair + 1 << (Bits - 1)) >> Bits, Late is Pair - Early << Bits.

% A position that has stood before is on its way to a draw, and so is one in which nothing has happened for long.
advantage(Us, Position, History, Balance, Estimate) :-
    (   is_repeated(History)
    ->  Estimate = 0
    ;   lead(Position, Balance, Pair),
        unpaired(Pair, Early, Late),
        Balance = balance(_, Force, Excess, _, Pawns, _),
        full_force(Full),
        Phase is min(Force, Full),
        Lead is (Early * Phase + Late * (Full - Phase)) // Full,
        Position = position(_, Side, _, _, Kings, _, Clock, _),
        kings_of(Side, Kings, WhiteAndBlack),
        ending(Lead, Force, Excess, Pawns, WhiteAndBlack, Judged),
        forward(Us, Sign),
        Estimate is Sign * Judged * (220 - max(Clock, 20)) // 200
    ).

% White's lead. It is linear in the weights, which bench/chess/tune.py relies on.
lead(position(Board, Side, _, _, Own-Other, _, _, _), Balance, Lead) :-
    opponent(Side, Them),
    assets(Side, Board, Balance, Own-Other, Ours, OurThreats-Harassed),
    assets(Them, Board, Balance, Other-Own, Theirs, TheirThreats-Harassing),
    % The side to move can carry out a threat, and can meet one, but seldom two.
    Made is OurThreats + Harassing,
    Faced is TheirThreats + Harassed,
    Further is max(0, Faced - 1),
    for_the_move(1, Ours, Value1),
    for_threat_made(Made, Value1, Value2),
    for_threat_faced(Faced, Value2, Value3),
    for_further_threat_faced(Further, Value3, Value),
    forward(Side, Sign),
    arg(1, Balance, Placed),
    Lead is Placed + Sign * (Value - Theirs).

assets(Colour, Board, balance(_, _, _, Officers, Pawns, _), Kings, Value, Threats-Harassed) :-
    Kings = Own-Other,
    structure(Colour, Board, Pawns, Kings, Value0),
    shelter(Colour, Board, Own, Value0, Value1),
    activity(Officers, Colour, Board, Pawns, Other, activity(Value1, 0, 0, 0),
             activity(Value2, Counts, Bishops, Queens)),
    Pressure is Counts /\ 255, Harassed is Counts >> 8 /\ 255, Threats is Counts >> 16,
    ( Bishops > 1 -> for_bishop_pair(1, Value2, Value3) ; Value3 = Value2 ),
    (   Queens > 0
    ->  Capped is min(Pressure, 40),
        for_pressure_with_queen(Capped, Value3, Value4),
        Squared is Capped * Capped >> 4,
        for_pressure_squared(Squared, Value4, Value5),
        openness(Board, Colour, Other, Lines),
        for_open_line_to_king(Lines, Value5, Value)
    ;   for_pressure_without_queen(Pressure, Value3, Value)
    ).

% The squares from which a queen of Colour could give check.
openness(Board, Colour, King, Lines) :-
    diagonals(Board, Colour, King, King, 0, Half),
    straights(Board, Colour, King, King, Half, Reach),
    Lines is Reach /\ 255.

% Without pawns, one minor piece more seldom wins. Whoever is far ahead drives the other king to the edge, and follows
% it.
ending(Lead, Force, Excess, Pawns, White-Black, Judged) :-
    ( Lead > 0 -> Leader = white, Hunted = Black ; Leader = black, Hunted = White ),
    sides_pawns(Leader, Pawns, Own, _),
    worth(rook, Rook),
    (   Own =:= 0, sign(Lead) * Excess < Rook - 100
    ->  Judged is Lead // 8
    ;   abs(Lead) > Rook, Force =< 5 * Rook
    ->  File is Hunted // 10, Rank is Hunted mod 10,
        Central is min(File - 1, 8 - File) + min(Rank - 1, 8 - Rank),
        Apart is abs(White // 10 - Black // 10) + abs(White mod 10 - Black mod 10),
        Judged is Lead + sign(Lead) * (220 - 15 * Central - 9 * Apart)
    ;   Judged = Lead
    ).

% In moves of a king.
distance(From, To, Distance) :- Distance is max(abs(From // 10 - To // 10), abs(From mod 10 - To mod 10)).

% Turns a side's Own-Other into White-Black.
kings_of(white, Kings, Kings).
kings_of(black, Black-White, White-Black).
