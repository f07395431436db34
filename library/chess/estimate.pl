% How good a position looks, in hundredths of a pawn.
%
% Each part has a value for the opening and one for the ending, as Early-Late. The force on the board blends the two.

full_force(6520).

% A position that has stood before is on its way to a draw.
advantage(Us, game(Position, History, balance(Early0, Late0, Force, Officers, Pawns, _)), Estimate) :-
    (   is_repeated(History)
    ->  Estimate = 0
    ;   Position = position(Board, Side, _, _, Own-Other, _, Clock, _),
        kings_of(Side, Own-Other, Kings),
        Kings = White-Black,
        Pawns = pawns(_, _, verdict(Structure, Passed)),
        activity(Officers, Board, Pawns, Kings, 0, Activity),
        promise(Passed, Board, Kings, Early0-Late0, Early-Late),
        (   Force > 1900
        ->  danger(Board, white, White, ToWhite), danger(Board, black, Black, ToBlack)
        ;   ToWhite = 0, ToBlack = 0
        ),
        full_force(Full),
        Phase is min(Force, Full),
        forward(Side, Tempo),
        Lead is ((Early - ToWhite + ToBlack) * Phase + Late * (Full - Phase)) // Full + Structure + Activity,
        hunt(Late, Force, White, Black, Hunt),
        forward(Us, Sign),
        Estimate is Sign * (Lead + Hunt + 12 * Tempo) * (220 - max(Clock, 20)) // 200
    ).

% From 0 in a corner to 6 in the centre.
centrality(File, Rank, Central) :- Central is min(File - 1, 8 - File) + min(Rank - 1, 8 - Rank).

% In moves of a king.
distance(From, To, Distance) :- Distance is max(abs(From // 10 - To // 10), abs(From mod 10 - To mod 10)).

% Turns White-Black into a side's Own-Other, and back.
kings_of(white, Kings, Kings).
kings_of(black, White-Black, Black-White).

% Pieces want room to move, to be near the other king, and to be left alone by pawns.
activity([], _, _, _, Lead, Lead).
activity([Square|Squares], Board, Pawns, Kings, Lead0, Lead) :-
    at(Board, Square, Letter),
    piece(Letter, Colour, Kind),
    kings_of(Colour, Kings, _-Target),
    distance(Square, Target, Distance),
    activity_of(Kind, Board, Pawns, Colour, Square, Distance, Bonus),
    forward(Colour, Sign),
    Left is Square + Sign - 10, Right is Square + Sign + 10,
    opponent(Colour, Them),
    ( ( has_pawn(Board, Them, Left) ; has_pawn(Board, Them, Right) ) -> Threat = 50 ; Threat = 0 ),
    Lead1 is Lead0 + Sign * (Bonus - Threat),
    activity(Squares, Board, Pawns, Kings, Lead1, Lead).

activity_of(knight, _, _, _, _, Distance, Bonus) :- Bonus is 4 * (5 - Distance).
activity_of(bishop, Board, _, _, Square, _, Bonus) :-
    room(Board, Square, 9, -9, 11, -11, Room),
    Bonus is 6 * Room - 15.
activity_of(rook, Board, Pawns, Colour, Square, _, Bonus) :-
    room(Board, Square, 1, -1, 10, -10, Room),
    File is Square // 10,
    ( has_open_file(Colour, File, Pawns) -> Bonus is 3 * Room + 8 ; Bonus is 3 * Room - 12 ).
activity_of(queen, _, _, _, _, Distance, Bonus) :- Bonus is 13 * (6 - Distance).

% The empty squares in four directions.
room(Board, Square, A, B, C, D, Room) :-
    ray(Board, Square, A, 0, One), ray(Board, Square, B, One, Two),
    ray(Board, Square, C, Two, Three), ray(Board, Square, D, Three, Room).

ray(Board, From, Step, Counted, Count) :-
    Next is From + Step,
    ( at(Board, Next, empty) -> More is Counted + 1, ray(Board, Next, Step, More, Count) ; Count = Counted ).

% A passed pawn grows as it advances, and more so with its own king near and the other one far.
promise([], _, _, Lead, Lead).
promise([Square|Squares], Board, Kings, Early0-Late0, Lead) :-
    at(Board, Square, Letter),
    piece(Letter, Colour, _),
    own_rank(Colour, Square, Rank),
    forward(Colour, Sign),
    Ahead is Square + Sign,
    kings_of(Colour, Kings, Own-Other),
    distance(Own, Ahead, Escort),
    distance(Other, Ahead, Chaser),
    Steps is Rank - 2,
    Early is Early0 + Sign * 3 * Steps * Steps,
    Late is Late0 + Sign * (12 + Steps * (5 * Steps + 7 * min(Chaser, 5) - 4 * min(Escort, 5))),
    promise(Squares, Board, Kings, Early-Late, Lead).

% A king wants its pawns before it.
danger(Board, Colour, Square, Danger) :-
    forward(Colour, Step),
    Ahead is Square + Step, Left is Ahead - 10, Right is Ahead + 10,
    exposure(Board, Colour, Left, A), exposure(Board, Colour, Ahead, B), exposure(Board, Colour, Right, C),
    Danger is A + B + C + (A + B + C) * (A + B + C) // 100.

% What it costs that no pawn of the king's stands on the square before it, or on the next.
exposure(Board, Colour, Square, Cost) :-
    forward(Colour, Step),
    Beyond is Square + Step,
    (   ( Square < 11 ; Square > 88 ) -> Cost = 0
    ;   has_pawn(Board, Colour, Square) -> Cost = 0
    ;   has_pawn(Board, Colour, Beyond) -> Cost = 6
    ;   Cost = 22
    ).

has_pawn(Board, Colour, Square) :- at(Board, Square, Letter), piece(Letter, Colour, pawn).

% Whoever is far ahead gains by trading pieces, by driving the other king to the edge, and by following it.
hunt(Lead, Force, White, Black, Hunt) :-
    (   abs(Lead) < 250
    ->  Hunt = 0
    ;   Force > 2700
    ->  Hunt is sign(Lead) * (6500 - Force) // 50
    ;   ( Lead > 0 -> Hunted = Black ; Hunted = White ),
        File is Hunted // 10, Rank is Hunted mod 10,
        centrality(File, Rank, Central),
        Distance is abs(White // 10 - Black // 10) + abs(White mod 10 - Black mod 10),
        Hunt is sign(Lead) * (220 - 10 * Central - 7 * Distance)
    ).
