% What one camp's attacks threaten: the other's men, and its king. Each rule adds its features to a sum.

% All squares that a camp attacks: without its king, and with it.
covered(Camp, attacks(Leaps, Diagonal, Straight, _, _), ByOthers, Covered) :-
    Camp = camp(_, _, _, spot(_, _, Neighbours, _, _, _), _, _, Guarded),
    ByOthers is Leaps \/ Diagonal \/ Straight \/ Guarded,
    Covered is ByOthers \/ Neighbours.

% The attacks on dearer pieces, and the officers and the pawns that are attacked and not defended.
prey(Own, Other, Attacks, Covered, Defended, prey(Threats, Officers, Pawns)) :-
    Own = camp(_, _, _, _, _, _, Guarded),
    Other = camp(_, army(_, Theirs, _, _, _, _), _, _, _, Targets, _),
    arg(4, Attacks, ByOfficers),
    as_squares(Theirs, PawnSet),
    Loose is Covered /\ \ Defended,
    Threats is ByOfficers + popcount(Guarded /\ Targets),
    Officers is popcount(Loose /\ Targets),
    Pawns is popcount(Loose /\ PawnSet).

% The side to move can carry out a threat, and can meet one, but seldom two.
initiative(prey(Made, LooseOfficers, LoosePawns), prey(Faced, OwnOfficers, OwnPawns)) -->
    for_the_move(1),
    for_threat_made(Made), for_loose_officer_attacked(LooseOfficers), for_loose_pawn_attacked(LoosePawns),
    for_threat_faced(Faced), for_own_officer_loose(OwnOfficers), for_own_pawn_loose(OwnPawns),
    { Further is max(0, Faced + OwnOfficers - 1) }, for_further_threat_faced(Further).

% The pawns that are blocked, those that can step up to attack an officer, and how the king stands to all pawns.
pawn_play(Own, Other) -->
    { Own = camp(Colour, army(_, Pawns, Knights, Bishops, _, _), _, spot(_, _, Neighbours, Zone, _, _), Men, _, _),
      Other = camp(_, army(_, Theirs, _, _, _, _), _, _, Enemies, Targets, Unsafe),
      ahead(Colour, Pawns, Next), as_squares(Next, Steps),
      Pushed is (Steps /\ \ (Men \/ Enemies \/ Unsafe)) >> 6,
      guarded(Colour, Pushed, Reached), as_squares(Reached, Threatened),
      opponent(Colour, Them), ahead(Them, Pawns, Back), as_squares(Back, Sheltered),
      as_squares(Pawns, OwnSet), as_squares(Theirs, TheirSet)
    },
    { Blocked is popcount(Steps /\ (Men \/ Enemies)) }, for_blocked_pawn(Blocked),
    { Pushes is popcount(Threatened /\ Targets) }, for_pawn_push_threat(Pushes),
    { Screened is popcount(Sheltered /\ (Knights \/ Bishops)) }, for_minor_behind_pawn(Screened),
    { Storming is popcount(Zone /\ TheirSet) }, for_enemy_pawn_near_king(Storming),
    { Escorted is popcount(Neighbours /\ OwnSet) }, for_pawn_beside_king(Escorted).

% The attack on the other king. The other men defend the squares Held, and with their king Defended.
siege(Own, Other, attacks(Leaps, Diagonal, Straight, _, Pressure), Covered, Held, Defended) -->
    { Own = camp(_, army(Officers, _, _, Bishops, Rooks, Queens), _, _, Men, _, _),
      Other = camp(_, _, _, spot(_, Jumps, Neighbours, _, Diagonals, Straights), Enemies, Shields, _),
      Occupied is Men \/ Enemies,
      sweep(Diagonals, Occupied, Aslant), sweep(Straights, Occupied, Across),
      Safe is \ (Defended \/ Men),
      DiagonalSliders is Bishops \/ Queens, StraightSliders is Rooks \/ Queens,
      pins(Diagonals, Aslant, Occupied, Shields, DiagonalSliders, Some),
      pins(Straights, Across, Occupied, Shields, StraightSliders, Others)
    },
    { Pins is Some + Others }, for_pin(Pins),
    { Checks is popcount(Safe /\ ((Aslant /\ Diagonal) \/ (Across /\ Straight))) }, for_safe_check(Checks),
    { KnightChecks is popcount(Safe /\ Jumps /\ Leaps) }, for_safe_knight_check(KnightChecks),
    (   { has_officer(Officers, queen) }
    ->  { Capped is min(Pressure, 40), Squared is Capped * Capped >> 4 },
        for_pressure(Capped), for_pressure_squared(Squared),
        { Lines is popcount((Aslant \/ Across) /\ \ Enemies) }, for_open_line_to_king(Lines),
        { Weak is popcount(Neighbours /\ Covered /\ \ Held) }, for_weak_square_at_king(Weak)
    ;   []
    ).

% The sliders that would see the king along these rays, but for one of its officers.
pins(Rays, Seen, Occupied, Shields, Sliders, Count) :-
    Rays = rays(Up1, Up2, Down1, Down2),
    (   (Up1 \/ Up2 \/ Down1 \/ Down2) /\ Sliders =:= 0
    ->  Count = 0
    ;   Without is Occupied xor (Seen /\ Shields),
        sweep(Rays, Without, Behind),
        Count is popcount(Behind /\ \ Seen /\ Sliders)
    ).
