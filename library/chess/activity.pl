% What the pieces do: where they can go, what they attack, and how near the other king that is. Each rule adds its
% features to a sum.
%
% A camp is camp(Colour, Army, King, Spot, Men, Officers, Guarded): the king's square and its geometry, and the sets
% of all its men, of its officers, and of the squares that its pawns attack.
%
% Its attacks are attacks(Leaps, Diagonal, Straight, Threats, Pressure): what its knights attack, what the pieces attack
% that can check along either kind of line, how often they attack a dearer piece, and their weight near the other king.

camp(Colour, Army, King, Geometry, camp(Colour, Army, King, Spot, Men, Officers, Guarded)) :-
    Army = army(_, Pawns, Knights, Bishops, Rooks, Queens),
    arg(King, Geometry, Spot),
    arg(1, Spot, Bit),
    as_squares(Pawns, PawnSet),
    Officers is Knights \/ Bishops \/ Rooks \/ Queens,
    Men is Officers \/ PawnSet \/ Bit,
    guarded(Colour, Pawns, Squares),
    as_squares(Squares, Guarded).

% The officers of one camp, against the other.
activity(Own, Other, Geometry, Outposts, Attacks) -->
    { Own = camp(_, army(Officers, Pawns, _, _, _, _), _, _, Men, _, _),
      Other = camp(_, _, _, _, Enemies, _, Unsafe),
      Occupied is Men \/ Enemies,
      Free is \ (Men \/ Unsafe),
      Surplus is popcount(Pawns) - 5
    },
    officers(Officers, view(Own, Other, Geometry, Occupied, Free, Outposts, Surplus), attacks(0, 0, 0, 0, 0), Attacks).

officers([], _, Attacks, Attacks) --> [].
officers([Kind-Square|Later], View, Attacks0, Attacks) -->
    officer(Kind, Square, Later, View, Attacks0, Attacks1),
    officers(Later, View, Attacks1, Attacks).

% Free is where a piece can go without being taken by a pawn, and Surplus how many pawns above five its side has.
officer(knight, Square, _, View, attacks(Leaps0, Diagonal, Straight, Threats0, Pressure0), Attacks) -->
    { View = view(_, camp(_, _, King, _, _, _, _), Geometry, _, Free, _, Surplus),
      arg(Square, Geometry, spot(Bit, Reach, _, _, _, _)),
      Moves is popcount(Reach /\ Free), Cramped is max(0, 3 - Moves),
      distance(Square, King, Distance)
    },
    for_knight_move(Moves), for_knight_cramped(Cramped), for_knight_away_from_king(Distance), for_knight_pawn(Surplus),
    minor(Square, Bit, Reach, View, Dearer, Near),
    { Leaps is Leaps0 \/ Reach, Threats is Threats0 + Dearer, Pressure is Pressure0 + 3 * Near,
      Attacks = attacks(Leaps, Diagonal, Straight, Threats, Pressure)
    }.
officer(bishop, Square, Later, View, attacks(Leaps, Diagonal0, Straight, Threats0, Pressure0), Attacks) -->
    { View = view(camp(_, army(_, Pawns, _, _, _, _), _, _, _, _, _), _, Geometry, Occupied, Free, _, Surplus),
      arg(Square, Geometry, spot(Bit, _, _, _, Rays, _)),
      sweep(Rays, Occupied, Reach),
      Moves is popcount(Reach /\ Free), Cramped is max(0, 4 - Moves),
      on_shade(Pawns, Square, OnShade), InTheWay is popcount(OnShade)
    },
    for_bishop_move(Moves), for_bishop_cramped(Cramped), for_pawn_on_bishops_shade(InTheWay), for_bishop_pawn(Surplus),
    ( { has_officer(Later, bishop) } -> for_bishop_pair(1) ; [] ),
    minor(Square, Bit, Reach, View, Dearer, Near),
    { Diagonal is Diagonal0 \/ Reach, Threats is Threats0 + Dearer, Pressure is Pressure0 + 2 * Near,
      Attacks = attacks(Leaps, Diagonal, Straight, Threats, Pressure)
    }.
officer(rook, Square, Later, View, attacks(Leaps, Diagonal, Straight0, Threats0, Pressure0), Attacks) -->
    { View = view(camp(_, army(_, Pawns, _, _, _, _), _, _, _, _, _), Other, Geometry, Occupied, Free, _, Surplus),
      Other = camp(_, army(_, Theirs, Knights, Bishops, _, Queens), _, spot(_, _, _, Zone, _, _), _, _, _),
      arg(Square, Geometry, spot(_, _, _, _, _, Rays)),
      sweep(Rays, Occupied, Reach),
      Moves is popcount(Reach /\ Free), Cramped is max(0, 4 - Moves),
      Minors is popcount(Reach /\ (Knights \/ Bishops))
    },
    for_rook_move(Moves), for_rook_cramped(Cramped), for_rook_attacks_minor(Minors), for_rook_pawn(Surplus),
    (   { on_file(Pawns, Square, 0) }
    ->  ( { on_file(Theirs, Square, 0) } -> for_rook_on_open_file(1) ; for_rook_on_half_open_file(1) )
    ;   []
    ),
    ( { has_officer(Later, rook) } -> for_rook_pair(1) ; [] ),
    { Straight is Straight0 \/ Reach,
      Threats is Threats0 + min(1, Reach /\ Queens),
      Pressure is Pressure0 + 2 * popcount(Reach /\ Zone),
      Attacks = attacks(Leaps, Diagonal, Straight, Threats, Pressure)
    }.
officer(queen, Square, _, View, attacks(Leaps, Diagonal0, Straight0, Threats, Pressure0), Attacks) -->
    { View = view(_, camp(_, _, King, spot(_, _, _, Zone, _, _), _, _, _), Geometry, Occupied, Free, _, _),
      arg(Square, Geometry, spot(_, _, _, _, Diagonals, Straights)),
      sweep(Diagonals, Occupied, Half), sweep(Straights, Occupied, OtherHalf),
      Reach is Half \/ OtherHalf,
      Moves is popcount(Reach /\ Free), Cramped is max(0, 8 - Moves),
      distance(Square, King, Distance)
    },
    for_queen_move(Moves), for_queen_cramped(Cramped), for_queen_away_from_king(Distance),
    { Diagonal is Diagonal0 \/ Reach, Straight is Straight0 \/ Reach,
      Pressure is Pressure0 + 2 * popcount(Reach /\ Zone),
      Attacks = attacks(Leaps, Diagonal, Straight, Threats, Pressure)
    }.

% What knights and bishops have in common.
minor(Square, Bit, Reach, view(Own, Other, _, _, _, Outposts, _), Dearer, Near) -->
    { Own = camp(_, _, King, _, _, _, _),
      Other = camp(_, army(_, _, Knights, Bishops, Rooks, Queens), _, spot(_, _, _, Zone, _, _), _, _, _),
      Minors is popcount(Reach /\ (Knights \/ Bishops)),
      Dearer is popcount(Reach /\ (Rooks \/ Queens)),
      Near is popcount(Reach /\ Zone),
      OnOutpost is min(1, Bit /\ Outposts),
      distance(Square, King, Distance)
    },
    for_minor_attacks_minor(Minors), for_minor_on_outpost(OnOutpost), for_minor_away_from_own_king(Distance).

has_officer([Own-_|Officers], Kind) :- ( Own == Kind -> true ; has_officer(Officers, Kind) ).
