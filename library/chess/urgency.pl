% Which moves a search should try first, and follow past its depth.

% The most valuable victim first, and the cheapest attacker. A capture that loses the exchange is not urgent.
% Quiet moves come after that, by what the piece gains by its new square. Gain allows for a victim that stands well.
move_urgency(position(Board, Side, _, _, _, _, _, _), move(Letter, From, To, Manner), Urgency, Gain) :-
    at(Board, To, Content),
    piece(Letter, _, Kind),
    opponent(Side, Them),
    (   Content \== empty
    ->  piece(Content, _, Victim), worth(Victim, Gained), worth(Kind, Risked),
        (   least_lost_exchange(Least), Loss is Gained + Least, \+ \+ wins_back(Board, From, To, Them, Risked, Loss)
        ->  losing_capture_urgency(Urgency)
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

% A bishop for a knight is still an even exchange.
least_lost_exchange(51).

% Behind the best of the quiet moves.
losing_capture_urgency(-20).

% More than any exchange can gain.
king_worth(10_000).

% A piece that is worth Prize has taken on Square, and Colour gains at least Needed by the captures that follow there,
% each with the cheapest piece. It empties the squares that they leave, so it must be called under a negation.
wins_back(Board, Left, Square, Colour, Prize, Needed) :-
    Prize >= Needed,
    setarg(Left, Board, empty),
    attacker(Board, Colour, Square, Left, From),
    at(Board, From, Letter),
    piece(Letter, _, Kind),
    ( Kind == king -> king_worth(Risked) ; worth(Kind, Risked) ),
    opponent(Colour, Them),
    Spoiling is Prize - Needed + 1,
    \+ wins_back(Board, From, Square, Them, Risked, Spoiling).

% The legal moves that may be urgent, found without the others.
sharp_move(Position, Balance, Move) :-
    Position = position(Board, Side, _, _, King-_, _, _, _),
    Move = move(Letter, From, To, Manner),
    armies(Side, Balance, army(Officers, Pawns, _, _, _, _), _),
    (   member(Kind-From, [king-King|Officers]),
        at(Board, From, Letter),
        victims(Kind, Board, Side, From, Squares),
        member(To, Squares),
        Manner = plain
    ;   pawn_letter(Side, Letter),
        square_in(Pawns, From),
        (   own_rank(Side, From, 7)
        ->  reaches(pawn, Position, Board, Side, From, To, Manner)
        ;   pawn_takes(Position, Board, Side, From, To, Manner)
        )
    ),
    keeps_king_safe(Move, Position).

% The squares of the enemies that a piece attacks.
victims(Kind, Board, Side, From, Squares) :-
    (   Kind == knight -> steps(knight, Jumps), leap_victims(Jumps, Board, Side, From, Squares)
    ;   Kind == king -> steps(queen, Steps), leap_victims(Steps, Board, Side, From, Squares)
    ;   steps(Kind, Steps), line_victims(Steps, Board, Side, From, Squares)
    ).

leap_victims([], _, _, _, []).
leap_victims([Step|Steps], Board, Side, From, Squares) :-
    To is From + Step,
    ( at(Board, To, Content), Content \== empty, is_enemy(Content, Side) -> Squares = [To|Others] ; Squares = Others ),
    leap_victims(Steps, Board, Side, From, Others).

line_victims([], _, _, _, []).
line_victims([Step|Steps], Board, Side, From, Squares) :-
    (   first_piece(Board, From, From, Step, To, Letter), is_enemy(Letter, Side)
    ->  Squares = [To|Others]
    ;   Squares = Others
    ),
    line_victims(Steps, Board, Side, From, Others).

% The moved piece itself gives check, from a square where at most the king could take it.
is_safe_check(position(Board, Side, _, _, _-King, _, _, _), move(Letter, From, To, _)) :-
    piece(Letter, _, Kind),
    aims_at(Kind, Board, Side, From, To, King),
    opponent(Side, Them),
    ( distance(King, To, 1) -> true ; \+ attacked(Board, Them, To, From) ).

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
