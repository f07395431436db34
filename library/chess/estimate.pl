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
        arg(2, Balance, Force),
        full_force(Full),
        Phase is min(Force, Full),
        Lead is (Early * Phase + Late * (Full - Phase)) // Full,
        Position = position(_, Side, _, _, Kings, _, Clock, _),
        kings_of(Side, Kings, WhiteAndBlack),
        ending(Lead, Balance, WhiteAndBlack, Judged),
        forward(Us, Sign),
        Estimate is Sign * Judged * (220 - max(Clock, 20)) // 200
    ).

% White's lead. It is linear in the weights, which bench/chess/tune.py relies on.
lead(Position, Balance, Lead) :-
    Position = position(_, Side, _, _, King-OtherKing, _, _, _),
    opponent(Side, Them),
    geometry(Geometry),
    armies(Side, Balance, Army, OtherArmy),
    camp(Side, Army, King, Geometry, Own),
    camp(Them, OtherArmy, OtherKing, Geometry, Other),
    assets(Position, Own, Other, Geometry, Attacks, 0, Ours1),
    assets(Position, Other, Own, Geometry, Counters, 0, Theirs1),
    covered(Own, Attacks, Held, Covered),
    covered(Other, Counters, OtherHeld, Defended),
    siege(Own, Other, Attacks, Covered, OtherHeld, Defended, Ours1, Ours2),
    siege(Other, Own, Counters, Defended, Held, Covered, Theirs1, Theirs),
    prey(Own, Other, Attacks, Covered, Defended, Made),
    prey(Other, Own, Counters, Defended, Covered, Faced),
    initiative(Made, Faced, Ours2, Ours),
    forward(Side, Sign),
    arg(1, Balance, Placed),
    Lead is Placed + Sign * (Ours - Theirs).

% What a camp has, before it is known what the other attacks.
assets(position(Board, Side, Rights, _, _, _, _, _), Own, Other, Geometry, Attacks) -->
    { Own = camp(Colour, army(_, Pawns, _, _, _, _), King, _, _, _, _),
      Other = camp(_, army(Stoppers, Theirs, _, _, _, _), OtherKing, _, _, _, _),
      ( Stoppers \== [] -> Lead = none ; Colour == Side -> Lead = 1 ; Lead = 0 )
    },
    structure(Colour, Pawns, Theirs, race(Board, King-OtherKing, Lead), Outposts),
    shelter(Colour, Board, King, Pawns),
    ( { may_castle(Rights, Colour) } -> for_right_to_castle(1) ; [] ),
    pawn_play(Own, Other),
    activity(Own, Other, Geometry, Outposts, Attacks).

may_castle([Right|Rights], Colour) :- piece(Right, Owner, _), ( Owner == Colour -> true ; may_castle(Rights, Colour) ).

% Without pawns, one minor piece more seldom wins. Whoever is far ahead drives the other king to the edge, and follows
% it.
ending(Lead, Balance, White-Black, Judged) :-
    Balance = balance(_, Force, Excess, _, _, _),
    ( Lead > 0 -> Leader = white, Hunted = Black ; Leader = black, Hunted = White ),
    armies(Leader, Balance, army(_, Own, _, _, _, _), _),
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
