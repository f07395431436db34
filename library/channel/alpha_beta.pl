% The score of a position to a depth: alpha-beta pruning, a table of transpositions, killer moves, late move
% reductions, and a quiescence search of urgent moves.

% known(Key, Search, Depth, Bound, Score, Best): Score is exact, or a lower or an upper bound, for a search so deep.
:- dynamic known/6.

max_urgent_depth(12).
max_extended_ply(16).
max_known(250_000).

% Against the clock, a move that is late in the order and said to be quiet is first searched less deep.
late_gain(Move, Place, Sign, Depth, Ply, Floor, Ceiling, Search, Gain, Line) :-
    (   Depth >= 2, Place > 3,
        arg(2, Search, limits(none, Seconds, _, _, _, _)), Seconds \== none,
        arg(3, Move, Position), noted(4, Position, 0), \+ is_forcing(Position),
        ( Depth >= 4, Place > 9 -> Reduced is Depth - 2 ; Reduced is Depth - 1 ),
        gain(Move, Sign, Reduced, Ply, Floor, Ceiling, Search, Gain, Line),
        Gain =< Floor
    ->  true
    ;   gain(Move, Sign, Depth, Ply, Floor, Ceiling, Search, Gain, Line)
    ).

gain(move(_, _, Position), Sign, Depth, Ply, Floor, Ceiling, Search, Gain, Line) :-
    (   Position = [over(_, _)|_]
    ->  final_score(Position, Ply, Score), Line = []
    ;   ( Sign =:= 1 -> Alpha = Floor, Beta = Ceiling ; Alpha is -Ceiling, Beta is -Floor ),
        max_extended_ply(Most),
        ( Depth > 0, Ply < Most, is_forcing(Position) -> Below = Depth ; Below is Depth - 1 ),
        Later is Ply + 1,
        score(Position, Below, Later, Alpha, Beta, Search, Score, Line)
    ),
    Gain is Sign * Score.

final_score(Position, Ply, Score) :-
    final_outcome(Position, Outcome),
    win_score(Win),
    ( Outcome == win -> Score is Win - Ply ; Outcome == draw -> Score = 0 ; Score is Ply - Win ).

without_moves(stuck, Ply, _, Score) :- win_score(Win), Score is Ply - Win.
without_moves(open, _, Search, 0) :- count(3, Search).

%   score(+Position, +Depth, +Ply, +Alpha, +Beta, +Search, -Score, -Line) is det.
%   Score is exact if it lies between Alpha and Beta, and otherwise a bound.
score(Position, Depth, Ply, Alpha, Beta, Search, Score, Line) :-
    win_score(Win),
    (   Win - Ply =< Alpha -> Score is Win - Ply, Line = []
    ;   Ply - Win >= Beta -> Score is Ply - Win, Line = []
    ;   only_closes(Position) -> expanded(Position, 1, Ply, Alpha, Beta, Search, none, Score, Line)
    ;   Depth =< 0, \+ ( is_forcing(Position), max_urgent_depth(Most), -Depth < Most )
    ->  at_horizon(Position, Depth, Ply, Alpha, Beta, Search, Score, Line)
    ;   Depth > 0, table_key(Position, Search, Key)
    ->  remembered(Key, Position, Depth, Ply, Alpha, Beta, Search, Score, Line)
    ;   expanded(Position, Depth, Ply, Alpha, Beta, Search, none, Score, Line)
    ).

only_closes([]).
only_closes([Derivation|Derivations]) :- closes(Derivation), only_closes(Derivations).

closes(thread([], _, _, _)).
closes(ready([close], _, _)).

% The first derivation that has such a note speaks for the position.
noted(Place, [Derivation|Derivations], Note) :-
    arg(2, Derivation, Notes),
    arg(Place, Notes, Own),
    ( Own == none, Derivations \== [] -> noted(Place, Derivations, Note) ; Note = Own ).

is_forcing(Position) :- noted(5, Position, true).

turn_sign(Position, Sign) :- ( member(Derivation, Position), awaits_message(Derivation) -> Sign = -1 ; Sign = 1 ).

% Without a key from the program, positions are the same if their derivations are.
table_key(Position, search(Id, _, _, _, _), Key) :-
    (   noted(3, Position, key(Given))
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
    ->  ( Searched > Unlimited -> true ; count(2, Search) ),
        Score = Known,
        Line = []
    ;   counted(2, Search, Horizons),
        expanded(Position, Depth, Ply, Alpha, Beta, Search, First, Score, Line),
        ( Line = [Best|_] -> true ; Best = none ),
        ( counted(2, Search, Horizons) -> Reach is 4 * Unlimited ; Reach = Depth ),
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
    count(4, Search),
    max_known(Most),
    Search = search(Id, _, counts(_, _, _, Stored, _), _, _),
    ( Stored mod Most =:= 0 -> retractall(known(_, Id, _, _, _, _)) ; true ).

visit(Search) :-
    count(1, Search),
    Search = search(Id, limits(_, _, _, Stopper, _, _), counts(Nodes, _, _, _, _), _, _),
    ( Nodes /\ 31 =:= 0, Stopper \== fail, \+ \+ call(Stopper) -> throw(search_stopped(Id)) ; true ).

% Where the program says what is urgent, the likely moves are made first, as one of them often decides.
expanded(Position, Depth, Ply, Alpha, Beta, Search, First, Score, Line) :-
    visit(Search),
    Node = node(Depth, Ply, Alpha, Beta, First),
    (   Depth > 0, \+ noted(4, Position, none), \+ is_forcing(Position), \+ is_exact(Search),
        killer(Search, Ply, Killer),
        choices(Position, likely([First, Killer]), Turn, Likely),
        sign(Turn, Sign)
    ->  worst(Sign, Worst),
        among(Likely, 1, Sign, Node, Search, Worst, Early),
        (   Early = Found-_, ( Sign =:= 1 -> Found >= Beta ; Found =< Alpha )
        ->  Score-Line = Early
        ;   choices(Position, all, _, Moves),
            exclude(is_among(Likely), Moves, Others),
            length([_|Likely], Place),
            among(Others, Place, Sign, Node, Search, Early, Score-Line)
        )
    ;   choices(Position, all, Turn, Moves),
        (   sign(Turn, Sign)
        ->  worst(Sign, Worst), among(Moves, 1, Sign, Node, Search, Worst, Score-Line)
        ;   without_moves(Turn, Ply, Search, Score), Line = []
        )
    ).

is_among(Moves, move(_, Event, _)) :- memberchk(move(_, Event, _), Moves).

worst(Sign, Score-[]) :- win_score(Win), Score is -2 * Sign * Win.

killer(search(_, _, _, Killers, _), Ply, Killer) :- Place is Ply /\ 63 + 1, arg(Place, Killers, Killer).

% The Score-Line of the best of Moves, or the one so far if that is better.
among(Moves, Place, Sign, node(Depth, Ply, Alpha, Beta, First), Search, SoFar-Earlier, Score-Line) :-
    killer(Search, Ply, Killer),
    ordered(Moves, Sign, First, Killer, Ordered),
    ( Sign =:= 1 -> Floor = Alpha, Ceiling = Beta ; Floor is -Beta, Ceiling is -Alpha ),
    Least is Sign * SoFar,
    best_of(Ordered, Place, Sign, Depth, Ply, Floor, Ceiling, Search, found(Least, none, Earlier), Best),
    Best = found(Gain, Move, Line),
    Score is Sign * Gain,
    (   Gain >= Ceiling, Move = move(_, Event, Next), Event \== Killer, urgency_of(Next, 0)
    ->  Slot is Ply /\ 63 + 1, arg(4, Search, Killers), nb_setarg(Slot, Killers, Event)
    ;   true
    ).

best_of([], _, _, _, _, _, _, _, Best, Best).
best_of([Move|Moves], Place, Sign, Depth, Ply, Floor, Ceiling, Search, SoFar, Best) :-
    SoFar = found(Most, _, _),
    Raised is max(Floor, Most),
    late_gain(Move, Place, Sign, Depth, Ply, Raised, Ceiling, Search, Gain, Line),
    Move = move(_, Event, _),
    ( Gain > Most -> Better = found(Gain, Move, [Event|Line]) ; Better = SoFar ),
    ( Gain >= Ceiling -> Rest = [] ; Rest = Moves ),
    Next is Place + 1,
    best_of(Rest, Next, Sign, Depth, Ply, Floor, Ceiling, Search, Better, Best).

urgency_of(Position, Urgency) :- noted(4, Position, Note), ( Note == none -> Urgency = 0 ; Urgency = Note ).

% First the move that was best before, then those that end the game, the urgent ones, the killer, and the rest.
ordered(Moves, Sign, First, Killer, Ordered) :-
    (   Moves = [_, _|_]
    ->  ranked(Moves, Sign, First, Killer, Pairs),
        keysort(Pairs, Sorted),
        pairs_values(Sorted, Ordered)
    ;   Ordered = Moves
    ).

ranked([], _, _, _, []).
ranked([Move|Moves], Sign, First, Killer, [rank(Class, Within, Number)-Move|Pairs]) :-
    Move = move(Number, Event, Position),
    (   Event == First -> Class = 0, Within = 0
    ;   only_closes(Position) -> Class = 1, Within = 0
    ;   urgency_of(Position, Urgency), Urgency > 0 -> Class = 2, Within is -Urgency
    ;   Event == Killer -> Class = 3, Within = 0
    ;   Class = 4,
        noted(2, Position, Estimate),
        ( Estimate == none -> Within = 0 ; Within is -Sign * Estimate )
    ),
    ranked(Moves, Sign, First, Killer, Pairs).

% The depth has run out. The game may still be over; otherwise the side to move takes the estimate or an urgent move.
at_horizon(Position, Depth, Ply, Alpha, Beta, Search, Score, Line) :-
    noted(2, Position, Estimate),
    (   Estimate \== none, \+ ( member(Derivation, Position), closes(Derivation) )
    ->  settled(Position, Estimate, Depth, Ply, Alpha, Beta, Search, Score, Line)
    ;   partition(closes, Position, Closing, Others),
        (   \+ ( move(Others, all, Event, _), Event \== open )
        ->  expanded(Position, 1, Ply, Alpha, Beta, Search, none, Score, Line)
        ;   ( Estimate == none -> Even = 0 ; Even = Estimate ),
            settled(Others, Even, Depth, Ply, Alpha, Beta, Search, Settled, Later),
            (   choices(Closing, all, _, [move(_, close, Over)]), final_score(Over, Ply, Final), Final > Settled
            ->  Score = Final, Line = [close]
            ;   Score = Settled, Line = Later
            )
        )
    ).

settled(Position, Estimate, Depth, Ply, Alpha, Beta, Search, Score, Line) :-
    count(2, Search),
    turn_sign(Position, Sign),
    (   ( Sign =:= 1 -> Estimate < Beta ; Estimate > Alpha ),
        \+ noted(4, Position, none),
        max_urgent_depth(Most),
        -Depth < Most
    ->  visit(Search),
        choices(Position, likely([]), _, Moves),
        exclude(is_quiet, Moves, Urgent),
        among(Urgent, 1, Sign, node(Depth, Ply, Alpha, Beta, none), Search, Estimate-[], Score-Line)
    ;   Score = Estimate,
        Line = []
    ).

is_quiet(move(_, _, Position)) :- urgency_of(Position, Urgency), Urgency =< 0.
