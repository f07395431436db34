% The score of a position to a depth: alpha-beta pruning, averages over chance, and a quiescence search of urgent moves.
%
%   node(Search, Depth, Ply, Alpha, Beta)   where a position stands in the search, and the scores that matter
%   turn(Sign, Node, Ceiling)               the side to move there, and the gain that would refute the move before
%   found(Gain, Line)                       the best so far. A gain is a score as the side to move sees it.

max_urgent_depth(12).
max_extended_ply(16).

%   score(+Position, +Node, -Result) is det.
%   Result is Score-Line. Score is exact if it lies between Alpha and Beta, and otherwise a bound.
score(Position, Node, Result) :-
    Node = node(Search, Depth, Ply, Alpha, Beta),
    win_score(Win),
    (   Win - Ply =< Alpha -> Best is Win - Ply, Result = Best-[]
    ;   Ply - Win >= Beta -> Worst is Ply - Win, Result = Worst-[]
    ;   ( only_closes(Position) ; Depth =< 0, knows_chance(Position) )
    ->  at_depth(1, Node, Shallow),
        expanded(Position, none, Shallow, Result)
    ;   Depth =< 0, \+ ( is_forcing(Position), max_urgent_depth(Most), -Depth < Most )
    ->  at_horizon(Position, Node, Result)
    ;   is_far_ahead(Position, Node, Score)
    ->  Result = Score-[]
    ;   Depth > 0, table_key(Position, Search, Key)
    ->  remembered(Key, Position, Node, Result)
    ;   expanded(Position, none, Node, Result)
    ).

at_depth(Depth, node(Search, _, Ply, Alpha, Beta), node(Search, Depth, Ply, Alpha, Beta)).

final_score(Position, Ply, Search, Score) :- final_outcome(Position, Outcome), outcome_at(Outcome, Ply, Search, Score).

outcome_at(Outcome, Ply, Search, Score) :-
    (   number(Outcome)
    ->  needs_scale(scores, Search),
        Score = Outcome
    ;   outcome_score(Outcome, Unit),
        win_score(Win),
        ( part(scale, Search, wins) -> Score is Unit * (Win - Ply) ; Score = Unit )
    ).

without_moves(stuck, Ply, Search, Score) :- outcome_at(loss, Ply, Search, Score).
without_moves(open, _, Search, 0) :- count(opens, Search).

% First is the event that was best here before, or none.
expanded(Position, First, Node, Result) :-
    Node = node(Search, _, Ply, _, _),
    visit(Search),
    (   \+ noted(urgency, Position, none), \+ part(manner, Search, exact), by_offers(Position, First, Node, Found)
    ->  Result = Found
    ;   choices(Position, all, Mover, Moves),
        (   sign(Mover, Sign)
        ->  nothing_found(Nothing),
            among(Moves, First, Sign, Node, Nothing, Result)
        ;   ( Mover == chance -> averaged(Moves, Node, Score) ; without_moves(Mover, Ply, Search, Score) ),
            Result = Score-[]
        )
    ).

nothing_found(found(Gain, [])) :- win_score(Win), Gain is -2 * Win.

new_turn(Sign, Node, turn(Sign, Node, Ceiling)) :- bounds(Sign, Node, _, Ceiling).

% The bounds on what the side to move gains.
bounds(1, node(_, _, _, Alpha, Beta), Alpha, Beta).
bounds(-1, node(_, _, _, Alpha, Beta), Floor, Ceiling) :- Floor is -Beta, Ceiling is -Alpha.

result(turn(Sign, _, _), found(Gain, Line), Score-Line) :- Score is Sign * Gain.

among(Moves, First, Sign, Node, SoFar, Result) :-
    killer(Node, Killer),
    ordered(Moves, Sign, First, Killer, Ordered),
    new_turn(Sign, Node, Turn),
    best_of(Ordered, 1, Turn, made, SoFar, Best),
    result(Turn, Best, Result).

% Where the program says what is urgent, moves are put in order before they are made, and in stages, as one of the first
% often decides.
by_offers(Position, First, Node, Result) :-
    Position = [thread([_|Later], _, _, _)],
    var(Later),
    turn_sign(Position, Sign),
    new_turn(Sign, Node, Turn),
    thrift(Position, Turn, Thrift, Start),
    (   Thrift = thrift(0, _)
    ->  Stages = [event(First), urgent]
    ;   killer(Node, Killer),
        usual_reply(Node, Reply),
        Stages = [event(First), urgent, event(Killer), event(Reply), all]
    ),
    in_stages(Stages, [], Turn, offered(Position, Thrift), Start, Best),
    \+ nothing_found(Best),
    result(Turn, Best, Result).

in_stages([], _, _, _, Best, Best).
in_stages([Stage|Stages], Tried, Turn, Source, SoFar, Best) :-
    length([_|Tried], Place),
    (   Stage = event(Event)
    ->  (   nonvar(Event), Event \== none, \+ is_tried(Tried, Event), taken(Source, Event, Place, Turn, SoFar, Found)
        ->  Better = Found, All = [Event|Tried]
        ;   Better = SoFar, All = Tried
        )
    ;   Source = offered(Position, _),
        Turn = turn(_, Node, _),
        offers(Position, Stage, Offers),
        ordered_offers(Offers, Tried, Node, Candidates),
        ( Stages == [] -> All = Tried ; foldl(with_offer, Candidates, Tried, All) ),
        best_of(Candidates, Place, Turn, Source, SoFar, Better)
    ),
    ( is_refutation(Better, Turn) -> Best = Better ; in_stages(Stages, All, Turn, Source, Better, Best) ).

with_offer(offer(Event, _, _, _), Events, [Event|Events]).

is_refutation(found(Gain, _), turn(_, _, Ceiling)) :- Gain >= Ceiling.

% The candidates are moves that have been `made`, or else offered(Position, Thrift).
best_of([], _, _, _, Best, Best).
best_of([Candidate|Later], Place, Turn, Source, SoFar, Best) :-
    (   tried(Source, Candidate, Place, Turn, SoFar, Better)
    ->  Next is Place + 1,
        ( is_refutation(Better, Turn) -> Best = Better ; best_of(Later, Next, Turn, Source, Better, Best) )
    ;   best_of(Later, Place, Turn, Source, SoFar, Best)
    ).

tried(made, Move, Place, Turn, SoFar, Better) :- bettered(Move, Place, Turn, SoFar, Better).
tried(offered(Position, Thrift), Offer, Place, Turn, SoFar, Better) :-
    SoFar = found(Most, _),
    (   is_spared(Thrift, Offer, Place), decisive_score(Decisive), Most > -Decisive
    ->  Turn = turn(_, node(Search, _, _, _, _), _),
        count(horizons, Search),
        fail
    ;   arg(1, Offer, Event),
        taken(offered(Position, Thrift), Event, Place, Turn, SoFar, Better)
    ).

% The move is made and searched under one findall/3, so only the result is copied. Fails if the event is not allowed.
taken(offered(Position, _), Event, Place, Turn, SoFar, Better) :-
    findall(Found, ( offer_taken(Position, Event, Move), bettered(Move, Place, Turn, SoFar, Found) ), [Better]).

bettered(Move, Place, Turn, SoFar, Better) :-
    Turn = turn(Sign, Node, _),
    SoFar = found(Most, _),
    bounds(Sign, Node, Floor, _),
    Raised is max(Floor, Most),
    note_path(Move, Node),
    placed_gain(Move, Place, Turn, Raised, found(Gain, Line)),
    Move = move(_, Event, _),
    ( Gain > Most -> Better = found(Gain, [Event|Line]) ; Better = SoFar ),
    ( is_refutation(Better, Turn) -> note_refutation(Move, Node) ; note_failed_try(Move, Node) ),
    !.

% What a move gains, if it is searched Depth deep between these bounds.
gain(move(_, _, Position), turn(Sign, Node, _), Depth, Floor-Ceiling, found(Gain, Line)) :-
    Node = node(Search, _, Ply, _, _),
    (   Position = [over(_, _)|_]
    ->  final_score(Position, Ply, Search, Score), Line = []
    ;   ( Sign =:= 1 -> Alpha = Floor, Beta = Ceiling ; Alpha is -Ceiling, Beta is -Floor ),
        max_extended_ply(Most),
        ( Depth > 0, Ply < Most, is_forcing(Position) -> Below = Depth ; Below is Depth - 1 ),
        Later is Ply + 1,
        score(Position, node(Search, Below, Later, Alpha, Beta), Score-Line)
    ),
    Gain is Sign * Score.

averaged(Moves, Node, Mean) :-
    arg(1, Node, Search),
    needs_scale(chance, Search),
    foldl(add_share(Node), Moves, 0, Mean).

add_share(Node, Move, Before, After) :-
    Node = node(_, Depth, _, _, _),
    win_score(Ceiling),
    Floor is -Ceiling,
    gain(Move, turn(1, Node, Ceiling), Depth, Floor-Ceiling, found(Score, _)),
    Move = move(Probability, _, _),
    After is Before + Probability * Score.

% The depth has run out. The game may still be over; otherwise the side to move takes the estimate or an urgent move.
at_horizon(Position, Node, Result) :-
    Node = node(Search, _, Ply, _, _),
    noted(estimate, Position, Estimate),
    ( Estimate == none -> Even = 0 ; Even = Estimate, count(estimates, Search) ),
    (   Estimate \== none, \+ may_close(Position)
    ->  settled(Position, Estimate, Node, Result)
    ;   partition(closes, Position, Closing, Others),
        (   \+ ( move(Others, all, Event, _), Event \== open )
        ->  at_depth(1, Node, Shallow),
            expanded(Position, none, Shallow, Result)
        ;   settled(Others, Even, Node, Settled-Later),
            (   choices(Closing, all, _, [move(_, close, Over)]), final_score(Over, Ply, Search, Final), Final > Settled
            ->  Result = Final-[close]
            ;   Result = Settled-Later
            )
        )
    ).

settled(Position, Estimate, Node, Result) :-
    Node = node(Search, Depth, _, Alpha, Beta),
    count(horizons, Search),
    turn_sign(Position, Sign),
    (   ( Sign =:= 1 -> Estimate < Beta ; Estimate > Alpha ),
        \+ noted(urgency, Position, none),
        max_urgent_depth(Most),
        -Depth < Most,
        \+ ( member(Derivation, Position), has_chance_ahead(Derivation) )
    ->  visit(Search),
        ( Depth =:= 0, \+ part(manner, Search, selective) -> Wanted = forcing ; Wanted = urgent ),
        Standing is Sign * Estimate,
        (   offers(Position, Wanted, Offers)
        ->  ordered_offers(Offers, [], Node, Ordered),
            new_turn(Sign, Node, Turn),
            thrift(Position, Turn, thrift(_, Needed), _),
            best_of(Ordered, 1, Turn, offered(Position, thrift(0, Needed)), found(Standing, []), Best),
            result(Turn, Best, Result)
        ;   choices(Position, Wanted, _, Moves),
            include(is_sharp(Wanted), Moves, Sharp),
            among(Sharp, none, Sign, Node, found(Standing, []), Result)
        )
    ;   Result = Estimate-[]
    ).

is_sharp(Wanted, move(_, _, Position)) :-
    urgency_of(Position, Urgency),
    ( Urgency > 0 -> true ; Wanted == forcing, is_forcing(Position) ).
