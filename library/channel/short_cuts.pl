% The risks that a selective search takes to get deeper. They rest on what the program says of urgency and of its
% margin.

max_margin_depth(12).
max_pruned_depth(7).
least_aspiring_depth(4).

is_selective(node(Search, _, _, _, _)) :- part(manner, Search, selective).

% A move after the first only has to show that it is no better: in a narrow window, and less deep if it is late in the
% order and said to be quiet.
placed_gain(Move, Place, Turn, Floor, Found) :-
    Turn = turn(_, Node, Ceiling),
    arg(2, Node, Depth),
    (   Depth >= 2, Place > 1, is_selective(Node),
        reduction(Move, Place, Depth, Reduction),
        Narrow is min(Floor + 1, Ceiling),
        Reduction + Ceiling > Narrow,
        Reduced is Depth - Reduction,
        gain(Move, Turn, Reduced, Floor-Narrow, Found),
        Found = found(Gain, _),
        Gain =< Floor
    ->  true
    ;   gain(Move, Turn, Depth, Floor-Ceiling, Found)
    ).

% It grows with the logarithms of the depth and of the place.
reduction(move(_, _, Position), Place, Depth, Reduction) :-
    (   Place > 2, Depth > 2, noted(urgency, Position, Urgency), Urgency \== none, Urgency =< 0, \+ is_forcing(Position)
    ->  Reduction is min(Depth - 1, max(1, (msb(Depth * Depth) * msb(Place * Place) + 6) // 11))
    ;   Reduction = 0
    ).

% The margin and the estimate, as the side to move sees it, of a position that is calm enough to trust them.
trusted_estimate(Position, Node, Sign, Standing, Margin) :-
    is_selective(Node),
    noted(margin, Position, Margin), Margin \== none,
    \+ is_forcing(Position),
    \+ may_close(Position),
    \+ ( member(Derivation, Position), has_chance_ahead(Derivation) ),
    noted(estimate, Position, Estimate),
    turn_sign(Position, Sign),
    Standing is Sign * Estimate.

% What each further level of depth is taken to change. A whole margin gives a whole number, which keeps scores exact.
two_thirds(Margin, Step) :- ( integer(Margin) -> Step is (2 * Margin + 2) // 3 ; Step is 2 * Margin / 3 ).

% Near the horizon, a side that is far ahead of what it needs is taken to stay so.
is_far_ahead(Position, Node, Score) :-
    Node = node(Search, Depth, _, Alpha, Beta),
    Beta - Alpha =< 1,
    max_margin_depth(Deepest),
    Depth =< Deepest,
    trusted_estimate(Position, Node, Sign, Standing, Margin),
    bounds(Sign, Node, _, Ceiling),
    two_thirds(Margin, Step),
    Least is Standing - Step * Depth,
    Least >= Ceiling,
    decisive_score(Decisive),
    Ceiling > -Decisive,
    Score is Sign * Least,
    count(horizons, Search).

% A move at the root is first searched in a window around what is expected: the gain of the last depth for the first
% move, and a little over the best so far for the others. One that rises above it is the best until more is known.
root_gain(Move, Place, Turn, Floor, Found) :-
    Turn = turn(Sign, Node, Window),
    Node = node(Search, Depth, _, _, _),
    Move = move(Number, Event, Position),
    part(candidate, Search, best(_, Score, _)),
    (   least_aspiring_depth(Least), Depth >= Least, is_selective(Node),
        noted(margin, Position, Margin), Margin \== none,
        Expected is Sign * Score,
        decisive_score(Decisive), abs(Expected) < Decisive
    ->  Width is 1 + ceiling(Margin) // 3,
        ( Place =:= 1 -> Low is Expected - Width ; Low = Floor ),
        High is max(Expected, Low) + Width,
        placed_gain(Move, Place, turn(Sign, Node, High), Low, Tried),
        Tried = found(Gain, _),
        (   Gain >= High
        ->  Raised is Sign * High,
            part(candidate, Search, Before),
            note_best(Search, best(Number, Raised, [Event])),
            gain(Move, Turn, Depth, Floor-Window, Found),
            note_best(Search, Before)
        ;   Gain =< Low, Place =:= 1
        ->  gain(Move, Turn, Depth, Floor-Window, Found)
        ;   Found = Tried
        )
    ;   placed_gain(Move, Place, Turn, Floor, Found)
    ).

%   thrift(+Position, +Turn, -Thrift, -Start) is det.
%   Near the horizon, quiet moves are tried only if they come early in the order, and not at all by a side far behind.
%   Thrift is thrift(Places, Needed): the last place for a quiet move, and the least that a move must gain; each may be
%   `any`. Start is what the side gets if it has no other move.
thrift(Position, turn(Sign, Node, _), thrift(Places, Needed), Start) :-
    arg(2, Node, Depth),
    max_pruned_depth(Deepest),
    (   Depth =< Deepest, trusted_estimate(Position, Node, Sign, Standing, Margin)
    ->  bounds(Sign, Node, Floor, _),
        two_thirds(Margin, Step),
        Hope is Standing + 2 * Margin + Step * max(0, Depth),
        decisive_score(Decisive),
        (   Hope =< Floor, Floor < Decisive
        ->  Places = 0, Needed is Floor - Hope, Start = found(Hope, []),
            arg(1, Node, Search),
            count(horizons, Search)
        ;   Places is 10 + 2 * Depth * Depth, Needed = any, nothing_found(Start)
        )
    ;   Places = any, Needed = any, nothing_found(Start)
    ).

is_spared(thrift(Places, Needed), offer(_, Urgency, Forcing, Gain), Place) :-
    Forcing \== true,
    ( Urgency > 0 -> Needed \== any, Gain \== none, Gain < Needed ; Places \== any, Place > Places ).
