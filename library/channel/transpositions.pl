% What a search remembers of positions that it has scored.

% known(Key, Search, Depth, Bound, Score, Best): Score is exact, or a lower or an upper bound, for a search so deep.
:- dynamic known/6.

max_known(250_000).

% A position that no search has yet found a move for is unlikely to matter, so from this depth on it gets one less.
least_reduced_depth(2).

% Nothing interrupts the forgetting of a table, so a search takes over only one that is quickly dropped.
max_taken_over(20_000).

is_small_table(Search) :- part(stored, Search, Stored), max_taken_over(Most), Stored =< Most.

forget_positions(Search) :- part(id, Search, Id), retractall(known(_, Id, _, _, _, _)), set_part(stored, Search, 0).

% Without a key from the program, positions are the same if their derivations are.
table_key(Position, Search, Key) :-
    part(id, Search, Id),
    (   noted(key, Position, key(Given))
    ->  ( awaits_chance(Position) -> Mover = chance ; turn_sign(Position, Mover) ),
        '$fingerprint'(key(Id, Mover, Given), Key)
    ;   '$fingerprint'(Id-Position, Key)
    ).

remembered(Key, Position, Node, Score-Line) :-
    Node = node(Search, Depth, Ply, Alpha, Beta),
    max_depth(Unlimited),
    ( known(Key, _, Searched, Bound, Stored, First) -> true ; Searched = -1, First = none ),
    (   Searched >= Depth,
        moved_by(Stored, -Ply, Known),
        is_enough(Bound, Known, Node)
    ->  ( Searched > Unlimited -> true ; count(horizons, Search) ),
        Score = Known,
        Line = []
    ;   part(horizons, Search, Horizons),
        (   First == none, least_reduced_depth(Least), Depth >= Least, trusted_estimate(Position, Node, _, _, _)
        ->  Taken is Depth - 1
        ;   Taken = Depth
        ),
        at_depth(Taken, Node, Own),
        expanded(Position, First, Own, Score-Line),
        ( part(horizons, Search, Horizons) -> Reach is 4 * Unlimited ; Reach = Taken ),
        ( Score >= Beta -> Kind = lower ; Score =< Alpha -> Kind = upper ; Kind = exact ),
        ( Line = [Best|_], \+ has_fallen_short(Kind, Position) -> true ; Best = First ),
        moved_by(Score, Ply, Relative),
        part(id, Search, Id),
        ( Searched >= 0 -> retractall(known(Key, _, _, _, _, _)) ; make_room(Search) ),
        assertz(known(Key, Id, Reach, Kind, Relative, Best))
    ).

% No move was good enough for the side to move, so nothing is known of which is the best.
has_fallen_short(upper, Position) :- turn_sign(Position, 1).
has_fallen_short(lower, Position) :- turn_sign(Position, -1).

% A position inside the window is searched again, for its line. Below chance all windows are wide, and there is no line.
is_enough(Bound, Known, node(Search, _, _, Alpha, Beta)) :-
    ( Known >= Beta, Bound \== upper ; Known =< Alpha, Bound \== lower ; Bound == exact, part(scale, Search, chance) ),
    !.

% The table counts the distance of a win from its own position.
moved_by(Score, Plies, Moved) :-
    decisive_score(Decisive),
    ( abs(Score) > Decisive -> Moved is Score + sign(Score) * Plies ; Moved = Score ).

make_room(Search) :-
    count(stored, Search),
    max_known(Most),
    part(stored, Search, Stored),
    ( Stored >= Most -> forget_positions(Search) ; true ).
