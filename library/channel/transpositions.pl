% What a search remembers of positions that it has scored.

% known(Key, Search, Depth, Bound, Score, Best): Score is exact, or a lower or an upper bound, for a search so deep.
:- dynamic known/6.

max_known(250_000).

% Without a key from the program, positions are the same if their derivations are.
table_key(Position, search(Id, _, _, _, _), Key) :-
    (   noted(key, Position, key(Given))
    ->  turn_sign(Position, Sign),
        '$fingerprint'(key(Id, Sign, Given), Key)
    ;   '$fingerprint'(Id-Position, Key)
    ).

remembered(Key, Position, Depth, Ply, Alpha, Beta, Search, Score, Line) :-
    max_depth(Unlimited),
    ( known(Key, _, Searched, Bound, Stored, First) -> true ; Searched = -1, First = none ),
    (   Searched >= Depth,
        moved_by(Stored, -Ply, Known),
        ( Known >= Beta, Bound \== upper ; Known =< Alpha, Bound \== lower )
    ->  ( Searched > Unlimited -> true ; count(horizons, Search) ),
        Score = Known,
        Line = []
    ;   counted(horizons, Search, Horizons),
        expanded(Position, Depth, Ply, Alpha, Beta, Search, First, Score, Line),
        ( Line = [Best|_] -> true ; Best = none ),
        ( counted(horizons, Search, Horizons) -> Reach is 4 * Unlimited ; Reach = Depth ),
        ( Score >= Beta -> Kind = lower ; Score =< Alpha -> Kind = upper ; Kind = exact ),
        moved_by(Score, Ply, Relative),
        arg(1, Search, Id),
        ( Searched >= 0 -> retractall(known(Key, _, _, _, _, _)) ; make_room(Search) ),
        assertz(known(Key, Id, Reach, Kind, Relative, Best))
    ).

% The table counts the distance of a win from its own position.
moved_by(Score, Plies, Moved) :-
    decisive_score(Decisive),
    ( abs(Score) > Decisive -> Moved is Score + sign(Score) * Plies ; Moved = Score ).

make_room(Search) :-
    count(stored, Search),
    max_known(Most),
    Search = search(Id, _, counts(_, _, _, Stored, _), _, _),
    ( Stored mod Most =:= 0 -> retractall(known(_, Id, _, _, _, _)) ; true ).
