% Which moves a search should try first, and follow past its depth.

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
