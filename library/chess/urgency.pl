% Which moves a search should try first, and follow past its depth.

% The most valuable victim first, and the cheapest attacker. A capture that loses the exchange is not urgent.
% Quiet moves come after that, by what the piece gains by its new square. Gain allows for a victim that stands well.
move_urgency(position(Board, Side, _, _, _, _, _, _), move(Letter, From, To, Manner), Urgency, Gain) :-
    at(Board, To, Content),
    piece(Letter, _, Kind),
    opponent(Side, Them),
    (   Content \== empty
    ->  piece(Content, _, Victim), worth(Victim, Gained), worth(Kind, Risked),
        (   Loss is Gained + 51, \+ \+ wins_back(Board, From, To, Them, Risked, Loss)
        ->  Urgency = -100
        ;   Urgency is 10 * Gained - Risked
        ),
        ( Manner == plain -> Gain is Gained * 4 // 3 + 40 ; Gain = 2000 )
    ;   Manner == promotion(queen) -> Urgency = 8000, Gain = 1200
    ;   Manner == en_passant -> Urgency = 900, Gain = 170
    ;   ( Manner = promotion(_) ; Kind \== pawn, pawn_attacks(Board, Them, To) ) -> Urgency = -400, Gain = 0
    ;   placed_value(Kind, Side, From, EarlyBefore, LateBefore),
        placed_value(Kind, Side, To, Early, Late),
        ( Kind \== pawn, pawn_attacks(Board, Them, From) -> Escape = 100 ; Escape = 0 ),
        Urgency is min(0, (Early + Late - EarlyBefore - LateBefore) // 2 + Escape - 150),
        Gain = 0
    ).

% A piece that is worth Prize has taken on Square, and Colour gains at least Needed by the captures that follow there,
% each with the cheapest piece. It empties the squares that they leave, so it must be called under a negation.
wins_back(Board, Left, Square, Colour, Prize, Needed) :-
    Prize >= Needed,
    setarg(Left, Board, empty),
    once(attacker(Board, Colour, Square, From, Kind)),
    ( Kind == king -> Risked = 10_000 ; worth(Kind, Risked) ),
    opponent(Colour, Them),
    Spoiling is Prize - Needed + 1,
    \+ wins_back(Board, From, Square, Them, Risked, Spoiling).

% The cheapest comes first.
attacker(Board, Colour, Square, From, pawn) :-
    pawn_letter(Colour, Pawn), pawn_capture(Colour, Step), From is Square - Step, at(Board, From, Pawn).
attacker(Board, Colour, Square, From, Kind) :-
    officer_letter(Kind, Colour, Letter), takes(Kind, Board, Square, From, Found), Found == Letter.

officer_letter(Kind, Colour, Letter) :- member(Kind, [knight, bishop, rook, queen, king]), piece(Letter, Colour, Kind).

% The legal moves that may be urgent, found without the others.
sharp_move(Position, balance(_, _, _, Officers, Pawns, _), Move) :-
    Position = position(Board, Side, _, _, King-_, _, _, _),
    Move = move(Letter, From, To, Manner),
    (   member(From, [King|Officers]),
        at(Board, From, Letter),
        piece(Letter, Colour, Kind),
        Colour == Side,
        takes(Kind, Board, From, To, Victim),
        is_enemy(Victim, Side),
        Manner = plain
    ;   sides_pawns(Side, Pawns, Own, _),
        pawn_letter(Side, Letter),
        square_in(Own, From),
        (   own_rank(Side, From, 7)
        ->  reaches(pawn, Position, Board, Side, From, To, Manner)
        ;   pawn_takes(Position, Board, Side, From, To, Manner)
        )
    ),
    keeps_king_safe(Move, Position).

takes(knight, Board, From, To, Victim) :- jump(Step), To is From + Step, at(Board, To, Victim).
takes(king, Board, From, To, Victim) :- direction(_, Step), To is From + Step, at(Board, To, Victim).
takes(bishop, Board, From, To, Victim) :- direction(bishop, Step), first_piece(Board, From, From, Step, To, Victim).
takes(rook, Board, From, To, Victim) :- direction(rook, Step), first_piece(Board, From, From, Step, To, Victim).
takes(queen, Board, From, To, Victim) :- direction(_, Step), first_piece(Board, From, From, Step, To, Victim).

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
