% How good a position looks, in hundredths of a pawn.
%
% A balance is balance(Lead, Officers, Pawns, Hash): White's lead without the kings, the worth of all pieces but
% the pawns, the number of pawns, and a hash of the board. A move only changes it by the squares that it touches.

worth(pawn, 100).  worth(knight, 310).  worth(bishop, 325).  worth(rook, 500).  worth(queen, 950).  worth(king, 0).

% The same for what a square adds to a piece. Rank counts from the piece's own side.
placement(pawn, File, Rank, Bonus) :-
    Steps is Rank - 2,
    Bonus is Steps * Steps * Steps * 2 // 3 + 5 * min(Steps, 2) * (min(File, 9 - File) - 2).
placement(knight, File, Rank, Bonus) :- centrality(File, Rank, Central), Bonus is 10 * Central - 35.
placement(bishop, File, Rank, Bonus) :- centrality(File, Rank, Central), Bonus is 4 * Central + 12 * min(Rank, 2) - 35.
placement(rook, File, Rank, Bonus) :- ( Rank =:= 7 -> Bonus = 25 ; Bonus is 4 * min(File, 9 - File) - 8 ).
placement(queen, File, Rank, Bonus) :- centrality(File, Rank, Central), Bonus is 2 * Central.
placement(king, _, _, 0).

% From 0 in a corner to 6 in the centre.
centrality(File, Rank, Central) :- Central is min(File - 1, 8 - File) + min(Rank - 1, 8 - Rank).

balance(position(Board, _, _, _, _, _, _, _), Balance) :-
    findall(Square-Content, ( square(_, Square), at(Board, Square, Content) ), Contents),
    empty_board(Empty),
    rebalanced(Contents, Empty, balance(0, 0, 0, 0), Balance).

balance_after(position(Board, _, _, _, _, _, _, _), Move, Balance, Shifted) :-
    changes(Move, Changes),
    rebalanced(Changes, Board, Balance, Shifted).

rebalanced([], _, Balance, Balance).
rebalanced([Square-New|Changes], Board, Balance, Shifted) :-
    at(Board, Square, Old),
    counted(Old, Square, -1, Balance, Without),
    counted(New, Square, 1, Without, With),
    rebalanced(Changes, Board, With, Shifted).

counted(Content, Square, Times, Balance, Shifted) :-
    (   Content == empty
    ->  Shifted = Balance
    ;   piece(Content, Colour, Kind),
        worth(Kind, Worth),
        File is Square // 10,
        own_rank(Colour, Square, Rank),
        placement(Kind, File, Rank, Bonus),
        forward(Colour, Sign),
        Balance = balance(Lead, Officers, Pawns, Hash),
        wide_hash(Content-Square, Own),
        NextHash is Hash xor Own,
        NextLead is Lead + Times * Sign * (Worth + Bonus),
        (   Kind == pawn
        ->  NextPawns is Pawns + Times, Shifted = balance(NextLead, Officers, NextPawns, NextHash)
        ;   NextOfficers is Officers + Times * Worth, Shifted = balance(NextLead, NextOfficers, Pawns, NextHash)
        )
    ).

may_lack_material(balance(_, _, 0, _)).

% A position that has stood before is on its way to a draw.
advantage(Us, game(Position, History, balance(Lead, Officers, _, _)), Estimate) :-
    (   is_repeated(History)
    ->  Estimate = 0
    ;   Position = position(Board, Side, _, _, Own-Other, _, Clock, _),
        ( Side == white -> White = Own, Black = Other ; White = Other, Black = Own ),
        king_bonus(Board, white, White, Officers, ForWhite),
        king_bonus(Board, black, Black, Officers, ForBlack),
        hunt(Lead, Officers, White, Black, Hunt),
        forward(Us, Sign),
        Estimate is Sign * (Lead + ForWhite - ForBlack + Hunt) * (220 - max(Clock, 20)) // 200
    ).

% A king hides near a corner and behind its pawns while many pieces are left, and then comes out.
king_bonus(Board, Colour, Square, Officers, Bonus) :-
    File is Square // 10,
    own_rank(Colour, Square, Rank),
    (   Officers > 2700
    ->  ( abs(2 * File - 9) >= 5 -> Corner = 35 ; File =:= 3 -> Corner = 25 ; Corner = 0 ),
        forward(Colour, Step),
        Ahead is Square + Step, Left is Ahead - 10, Right is Ahead + 10,
        exposure(Board, Colour, Left, A), exposure(Board, Colour, Ahead, B), exposure(Board, Colour, Right, C),
        Bonus is Corner - 25 * min(Rank, 5) - A - 2 * B - C - (A + B + C) * (A + B + C) // 70
    ;   centrality(File, Rank, Central), Bonus is 8 * Central
    ).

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
hunt(Lead, Officers, White, Black, Hunt) :-
    (   abs(Lead) < 250
    ->  Hunt = 0
    ;   Officers > 2700
    ->  Hunt is sign(Lead) * (6500 - Officers) // 50
    ;   ( Lead > 0 -> Hunted = Black ; Hunted = White ),
        File is Hunted // 10, Rank is Hunted mod 10,
        centrality(File, Rank, Central),
        Distance is abs(White // 10 - Black // 10) + abs(White mod 10 - Black mod 10),
        Hunt is sign(Lead) * (220 - 10 * Central - 7 * Distance)
    ).

% The most valuable victim first, and the cheapest attacker. To take a guarded piece with a dearer one is not urgent.
move_urgency(position(Board, _, _, _, _, _, _, _), move(Letter, From, To, Manner), Urgency) :-
    at(Board, To, Content),
    (   Content \== empty
    ->  piece(Content, Them, Victim), worth(Victim, Gained),
        piece(Letter, _, Attacker), worth(Attacker, Risked),
        ( Risked > Gained + 50, attacked(Board, Them, To, From) -> Urgency = 0 ; Urgency is 10 * Gained - Risked )
    ;   Manner == promotion(queen) -> Urgency = 8000
    ;   Manner == en_passant -> Urgency = 900
    ;   Urgency = 0
    ).

% The moved piece itself gives check, from a square where at most the king could take it.
is_safe_check(position(Board, Side, _, _, _-King, _, _, _), move(Letter, From, To, _)) :-
    piece(Letter, _, Kind),
    aims_at(Kind, Board, Side, From, To, King),
    opponent(Side, Them),
    ( direction(_, Step), King =:= To + Step -> true ; \+ attacked(Board, Them, To, From) ).

aims_at(Kind, Board, Side, From, To, King) :-
    Offset is King - To,
    (   Kind == knight -> jump(Offset)
    ;   Kind == pawn -> pawn_capture(Side, Offset)
    ;   Files is King // 10 - To // 10, Ranks is King mod 10 - To mod 10,
        ( Files * Ranks =:= 0 -> Line = rook ; abs(Files) =:= abs(Ranks), Line = bishop ),
        ( Kind == Line -> true ; Kind == queen ),
        Step is 10 * sign(Files) + sign(Ranks),
        first_piece(Board, From, To, Step, King, _)
    ).
