% The score of a position to a depth: alpha-beta pruning, and a quiescence search of urgent moves.
%
% Against the clock it also takes risks to get deeper: late move reductions, and pruning by the program's margin.

max_urgent_depth(12).
max_extended_ply(16).
max_margin_depth(3).

% Against the clock, a move after the first only has to show that it is no better: in a narrow window, and less deep if
% it is late in the order and said to be quiet.
placed_gain(Move, Place, Sign, Depth, Ply, Floor, Ceiling, Search, Gain, Line) :-
    (   Depth >= 2, Place > 1, is_timed(Search),
        reduction(Move, Place, Depth, Reduction),
        Reduced is Depth - Reduction,
        Narrow is min(Floor + 1, Ceiling),
        Reduction + Ceiling > Narrow,
        gain(Move, Sign, Reduced, Ply, Floor, Narrow, Search, Gain, Line),
        Gain =< Floor
    ->  true
    ;   gain(Move, Sign, Depth, Ply, Floor, Ceiling, Search, Gain, Line)
    ).

reduction(move(_, _, Position), Place, Depth, Reduction) :-
    (   Place > 3, noted(urgency, Position, 0), \+ is_forcing(Position)
    ->  ( Depth >= 4, Place > 9 -> Reduction = 2 ; Reduction = 1 )
    ;   Reduction = 0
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
without_moves(open, _, Search, 0) :- count(opens, Search).

%   score(+Position, +Depth, +Ply, +Alpha, +Beta, +Search, -Score, -Line) is det.
%   Score is exact if it lies between Alpha and Beta, and otherwise a bound.
score(Position, Depth, Ply, Alpha, Beta, Search, Score, Line) :-
    win_score(Win),
    (   Win - Ply =< Alpha -> Score is Win - Ply, Line = []
    ;   Ply - Win >= Beta -> Score is Ply - Win, Line = []
    ;   only_closes(Position) -> expanded(Position, 1, Ply, Alpha, Beta, Search, none, Score, Line)
    ;   Depth =< 0, \+ ( is_forcing(Position), max_urgent_depth(Most), -Depth < Most )
    ->  at_horizon(Position, Depth, Ply, Alpha, Beta, Search, Score, Line)
    ;   beyond_margin(Position, Depth, Ply, Alpha, Beta, Search, Score, Line)
    ->  true
    ;   Depth > 0, table_key(Position, Search, Key)
    ->  remembered(Key, Position, Depth, Ply, Alpha, Beta, Search, Score, Line)
    ;   expanded(Position, Depth, Ply, Alpha, Beta, Search, none, Score, Line)
    ).

% Near the horizon, a side that is far ahead of what it needs is taken to stay so. One that is far behind gets only its
% urgent and forcing moves.
beyond_margin(Position, Depth, Ply, Alpha, Beta, Search, Score, Line) :-
    max_margin_depth(Most),
    Depth =< Most,
    is_timed(Search),
    noted(margin, Position, Margin), Margin \== none,
    \+ is_forcing(Position),
    \+ may_close(Position),
    decisive_score(Decisive),
    noted(estimate, Position, Estimate),
    turn_sign(Position, Sign),
    window(Sign, Alpha, Beta, Floor, Ceiling),
    (   Sign * Estimate - Margin * Depth >= Ceiling
    ->  Ceiling > -Decisive, count(horizons, Search), Score is Estimate - Sign * Margin * Depth, Line = []
    ;   Sign * Estimate + Margin * (2 * Depth - 1) =< Floor, Floor < Decisive,
        settled(Position, Estimate, 0, Ply, Alpha, Beta, Search, Score, Line),
        ( Depth =:= 1 -> true ; Sign * Score =< Floor )
    ).

% The bounds on what the side to move gains.
window(1, Alpha, Beta, Alpha, Beta).
window(-1, Alpha, Beta, Floor, Ceiling) :- Floor is -Beta, Ceiling is -Alpha.

visit(Search) :-
    count(nodes, Search),
    Search = search(Id, limits(_, _, _, Stopper, _, _), counts(Nodes, _, _, _, _), _, _),
    ( Nodes /\ 31 =:= 0, Stopper \== fail, \+ \+ call(Stopper) -> throw(search_stopped(Id)) ; true ).

% Where the program says what is urgent, the likely moves are made first, as one of them often decides.
expanded(Position, Depth, Ply, Alpha, Beta, Search, First, Score, Line) :-
    visit(Search),
    Node = node(Depth, Ply, Alpha, Beta, First),
    (   Depth > 0, \+ noted(urgency, Position, none), \+ is_forcing(Position), \+ is_exact(Search),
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

% The Score-Line of the best of Moves, or the one so far if that is better.
among(Moves, Place, Sign, node(Depth, Ply, Alpha, Beta, First), Search, SoFar-Earlier, Score-Line) :-
    killer(Search, Ply, Killer),
    ordered(Moves, Sign, First, Killer, Ordered),
    window(Sign, Alpha, Beta, Floor, Ceiling),
    Least is Sign * SoFar,
    best_of(Ordered, Place, Sign, Depth, Ply, Floor, Ceiling, Search, found(Least, none, Earlier), Best),
    Best = found(Gain, Move, Line),
    Score is Sign * Gain,
    ( Gain >= Ceiling, Move \== none -> note_refutation(Move, Ply, Search) ; true ).

best_of([], _, _, _, _, _, _, _, Best, Best).
best_of([Move|Moves], Place, Sign, Depth, Ply, Floor, Ceiling, Search, SoFar, Best) :-
    SoFar = found(Most, _, _),
    Raised is max(Floor, Most),
    placed_gain(Move, Place, Sign, Depth, Ply, Raised, Ceiling, Search, Gain, Line),
    Move = move(_, Event, _),
    ( Gain > Most -> Better = found(Gain, Move, [Event|Line]) ; Better = SoFar ),
    ( Gain >= Ceiling -> Rest = [] ; Rest = Moves ),
    Next is Place + 1,
    best_of(Rest, Next, Sign, Depth, Ply, Floor, Ceiling, Search, Better, Best).

% The depth has run out. The game may still be over; otherwise the side to move takes the estimate or an urgent move.
at_horizon(Position, Depth, Ply, Alpha, Beta, Search, Score, Line) :-
    noted(estimate, Position, Estimate),
    (   Estimate \== none, \+ may_close(Position)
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
    count(horizons, Search),
    turn_sign(Position, Sign),
    (   ( Sign =:= 1 -> Estimate < Beta ; Estimate > Alpha ),
        \+ noted(urgency, Position, none),
        max_urgent_depth(Most),
        -Depth < Most
    ->  visit(Search),
        ( Depth =:= 0 -> Wanted = likely([]) ; Wanted = urgent ),
        choices(Position, Wanted, _, Moves),
        include(is_sharp(Wanted), Moves, Urgent),
        among(Urgent, 1, Sign, node(Depth, Ply, Alpha, Beta, none), Search, Estimate-[], Score-Line)
    ;   Score = Estimate,
        Line = []
    ).

is_sharp(Wanted, move(_, _, Position)) :-
    urgency_of(Position, Urgency),
    ( Urgency > 0 -> true ; Wanted \== urgent, is_forcing(Position) ).
