% The risks that a selective search takes to get deeper. They rest on what the program says of urgency and of its
% margin.

max_margin_depth(6).
max_pruned_depth(4).
least_probed_depth(4).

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
    (   Place > 2, noted(urgency, Position, Urgency), Urgency \== none, Urgency =< 0, \+ is_forcing(Position)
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

% Near the horizon, a side that is far ahead of what it needs is taken to stay so. Further from it, a shallow search
% must agree.
is_far_ahead(Position, Node, Score) :-
    Node = node(Search, Depth, Ply, Alpha, Beta),
    Beta - Alpha =< 1,
    trusted_estimate(Position, Node, Sign, Standing, Margin),
    bounds(Sign, Node, _, Ceiling),
    Standing >= Ceiling,
    decisive_score(Decisive),
    Ceiling > -Decisive,
    max_margin_depth(Deepest),
    least_probed_depth(Least),
    (   Depth =< Deepest, Standing - Margin * Depth >= Ceiling
    ->  Score is Sign * (Standing - Margin * Depth)
    ;   Depth >= Least,
        Shallow is Depth - Least + 1,
        Bar is Ceiling + ceiling(Margin / 2),
        ( Sign =:= 1 -> Low is Bar - 1, High = Bar ; Low is -Bar, High is 1 - Bar ),
        score(Position, node(Search, Shallow, Ply, Low, High), Probed-_),
        Sign * Probed >= Bar,
        Score is Sign * Ceiling
    ),
    count(horizons, Search).

%   thrift(+Position, +Turn, -Thrift, -Start) is det.
%   Near the horizon, quiet moves are tried only if they come early in the order, and not at all by a side far behind.
%   Thrift is thrift(Places, Needed): the last place for a quiet move, and the least that a move must gain; each may be
%   `any`. Start is what the side gets if it has no other move.
thrift(Position, turn(Sign, Node, _), thrift(Places, Needed), Start) :-
    arg(2, Node, Depth),
    max_pruned_depth(Deepest),
    (   Depth =< Deepest, trusted_estimate(Position, Node, Sign, Standing, Margin)
    ->  bounds(Sign, Node, Floor, _),
        Hope is Standing + Margin * (max(0, Depth) + 1),
        decisive_score(Decisive),
        (   Hope =< Floor, Floor < Decisive
        ->  Places = 0, Needed is Floor - Hope, Start = found(Hope, []),
            arg(1, Node, Search),
            count(horizons, Search)
        ;   Places is 4 + 2 * Depth * Depth, Needed = any, nothing_found(Start)
        )
    ;   Places = any, Needed = any, nothing_found(Start)
    ).

is_spared(thrift(Places, Needed), offer(_, Urgency, Forcing, Gain), Place) :-
    Forcing \== true,
    ( Urgency > 0 -> Needed \== any, Gain \== none, Gain < Needed ; Places \== any, Place > Places ).
