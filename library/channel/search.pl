% Minimax over the program's derivations, with alpha-beta pruning, iterative deepening, a table of transpositions,
% killer moves, and a quiescence search of urgent moves. It knows nothing of any game.
%
% A score is always the program's. An estimate lies within 10^9; a win scores 10^12 less the events before it.
%
% A search is search(Id, Limits, Counts, Killers, Best). Counts is counts(Nodes, Horizons, Opens, Stored, Plunged),
% where Horizons counts the positions at which the depth ran out. Best is what to answer if time runs out now.

% known(Key, Search, Depth, Bound, Score, Best): Score is exact, or a lower or an upper bound, for a search so deep.
:- dynamic known/6.

win_score(1_000_000_000_000).
decisive_score(100_000_000_000).
max_depth(10_000).
max_urgent_depth(12).
max_known(250_000).

with_search(Qualified, Search, Goal) :-
    strip_module(Qualified, Module, Options),
    must_be(list, Options),
    forall(member(Option, Options), must_be_search_option(Option)),
    get_time(Start),
    option(depth(Depth), Options, none),
    option(time(Seconds), Options, none),
    ( memberchk(stop(Stop), Options) -> Stopper = Module:Stop ; Stopper = fail ),
    ( memberchk(report(Report), Options) -> Reporter = Module:Report ; Reporter = none ),
    ( memberchk(line(Line), Options) -> Wanted = line(Line) ; Wanted = none ),
    flag('$searches', Id, Id + 1),
    functor(Killers, killers, 64),
    Limits = limits(Depth, Seconds, Start, Stopper, Reporter, Wanted),
    Search = search(Id, Limits, counts(0, 0, 0, 0, 0), Killers, best(0, 0, [])),
    call_cleanup(once(Goal), retractall(known(_, Id, _, _, _, _))).

must_be_search_option(Option) :-
    (   var(Option) -> instantiation_error(Option)
    ;   Option = depth(Depth) -> must_be(nonneg, Depth)
    ;   Option = time(Seconds) -> must_be(number, Seconds), must_be(between(0.0, 1.0e9), Seconds)
    ;   memberchk(Option, [line(_), report(_), stop(_)]) -> true
    ;   domain_error(search_option, Option)
    ).

is_exact(search(_, limits(none, none, _, fail, _, _), _, _, _)).

wants_line(search(_, limits(_, _, _, _, Reporter, Wanted), _, _, _)) :- Reporter-Wanted \== none-none.

give_line(search(_, limits(_, _, _, _, _, Wanted), _, _, _), Line) :- ( Wanted = line(Given) -> Given = Line ; true ).

count(Place, search(_, _, Counts, _, _)) :-
    arg(Place, Counts, Earlier),
    Count is Earlier + 1,
    nb_setarg(Place, Counts, Count).

counted(Place, search(_, _, Counts, _, _), Count) :- arg(Place, Counts, Count).

verdict(Position, Search, Value) :-
    (   Position = [over(_, _)|_]
    ->  final_outcome(Position, Value), Line = []
    ;   choices(Position, all, Turn, Moves),
        (   Moves == []
        ->  without_moves(Turn, 0, Search, Score), Line = [], Cut = false
        ;   ( wants_line(Search) -> win_score(Window) ; decisive_score(Window) ),
            deepened(Turn, Moves, Window, Search, best(_, Score, Line), Cut)
        ),
        value_of(Score, Cut, Search, Value),
        (   Value = estimate(_), is_exact(Search)
        ->  throw(error(instantiation_error,
                        context(game_value/5, 'the program does not generate what it may receive; give a limit')))
        ;   true
        )
    ),
    give_line(Search, Line).

value_of(Score, Cut, Search, Value) :-
    decisive_score(Decisive),
    (   Score >= Decisive -> Value = win
    ;   Score =< -Decisive -> Value = loss
    ;   Cut == false, counted(3, Search, 0) -> Value = draw
    ;   Value = estimate(Score)
    ).

best_move(Moves, Search, Move) :-
    (   Moves = [Move], \+ wants_line(Search)
    ->  true
    ;   Moves = [_|_],
        win_score(Window),
        deepened(program, Moves, Window, Search, best(Number, _, Line), _),
        Move = move(Number, _, _),
        memberchk(Move, Moves),
        give_line(Search, Line)
    ).

%   deepened(+Turn, +Moves, +Window, +Search, -Best, -Cut) is det.
%   Searches deeper and deeper, for scores between -Window and Window. Cut tells whether a limit ended it.
deepened(Turn, Moves, Window, Search, Best, Cut) :-
    Search = search(Id, limits(_, Seconds, Start, _, _, _), _, _, _),
    sign(Turn, Sign),
    ordered(Moves, Sign, 0, none, [move(Number, Event, _)|_]),
    nb_setarg(5, Search, best(Number, 0, [Event])),
    Deepen = deepen(1, root(Sign, Moves, Window), Search, Cut),
    (   Seconds == none
    ->  Timed = Deepen
    ;   get_time(Now),
        Left is max(0.001, Start + Seconds - Now),
        Timed = setup_call_cleanup('$alarm'(Left, search_stopped(Id), Alarm), Deepen, '$cancel_alarm'(Alarm))
    ),
    catch(Timed, search_stopped(Id), Cut = true),
    arg(5, Search, Best).

sign(program, 1).
sign(peer, -1).

deepen(Depth, Root, Search, Cut) :-
    Search = search(_, limits(Limit, _, _, _, _, _), _, _, _),
    max_depth(Most),
    (   settles(Depth, Root, Search)
    ->  Cut = false
    ;   ( Depth >= Most ; Limit \== none, Depth >= Limit )
    ->  unsettled(Search, Cut)
    ;   Limit == none, ( is_exact(Search) ; \+ has_estimates(Root) ), plunged(Root, Search, Settled)
    ->  ( Settled == true -> Cut = false ; unsettled(Search, Cut) )
    ;   Deeper is Depth + 1,
        deepen(Deeper, Root, Search, Cut)
    ).

unsettled(Search, true) :-
    (   is_exact(Search)
    ->  throw(error(resource_error(search_depth), context(_, 'the game may go on for ever; give a limit')))
    ;   true
    ).

has_estimates(root(_, Moves, _)) :- member(move(_, _, Position), Moves), \+ noted(2, Position, none).

% Searches to one depth, and succeeds if no deeper search could change the answer.
settles(Depth, root(Sign, Moves, Window), Search) :-
    Search = search(_, _, counts(_, Horizons, _, _, _), _, best(First, _, _)),
    ordered(Moves, Sign, First, none, Ordered),
    win_score(Win),
    Worst is -2 * Win,
    root_moves(Ordered, Sign, Depth, Window, Search, Worst, 0),
    ( counted(2, Search, Horizons) -> Cut = false ; Cut = true ),
    report(Search, Depth, Cut),
    arg(5, Search, best(_, Score, _)),
    ( Cut == false -> true ; abs(Score) >= min(Window, Win - Depth) ).

% Deepening finds a near win in an endless game, but a long finite game is solved far sooner in one plunge. So plunges
% are tried in between, each with twice the nodes of the deepening so far. What they solve stays in the table.
plunged(Root, Search, Settled) :-
    Search = search(Id, limits(Limit, Seconds, Start, Stopper, _, Wanted), Counts, Killers, Best),
    Counts = counts(Nodes, _, _, _, Plunged),
    Allowed is Nodes + 2 * (Nodes - Plunged) + 64,
    Limits = limits(Limit, Seconds, Start, ( Stopper ; must_stay_below(Counts, Allowed, Id) ), none, Wanted),
    Plunge = search(Id, Limits, Counts, Killers, Best),
    max_depth(Depth),
    catch(( settles(Depth, Root, Plunge) -> Settled = true ; Settled = false ), nodes_spent(Id), true),
    counted(1, Search, Later),
    Total is Plunged + Later - Nodes,
    nb_setarg(5, Counts, Total),
    nonvar(Settled),
    arg(5, Plunge, Found),
    nb_setarg(5, Search, Found).

must_stay_below(counts(Nodes, _, _, _, _), Allowed, Id) :- Nodes > Allowed, throw(nodes_spent(Id)).

report(Search, Depth, Cut) :-
    Search = search(_, limits(_, _, Start, _, Reporter, _), counts(Nodes, _, _, _, _), _, best(_, Score, Line)),
    (   Reporter == none
    ->  true
    ;   value_of(Score, Cut, Search, Value),
        get_time(Now),
        Seconds is Now - Start,
        ignore(\+ \+ call(Reporter, progress(Depth, Value, Line, Nodes, Seconds)))
    ).

% Gains are scores as the side to move sees them. Of equally good moves, the program's first is taken.
root_moves([], _, _, _, _, _, _).
root_moves([Move|Moves], Sign, Depth, Window, Search, Best, BestNumber) :-
    Move = move(Number, Event, _),
    ( Number < BestNumber -> Floor is max(-Window, Best - 1) ; Floor is max(-Window, Best) ),
    gain(Move, Sign, Depth, 0, Floor, Window, Search, Gain, Line),
    (   ( Gain > Best ; Gain =:= Best, Number < BestNumber )
    ->  Score is Sign * Gain,
        nb_setarg(5, Search, best(Number, Score, [Event|Line])),
        ( Gain >= Window -> true ; root_moves(Moves, Sign, Depth, Window, Search, Gain, Number) )
    ;   root_moves(Moves, Sign, Depth, Window, Search, Best, BestNumber)
    ).

gain(move(_, _, Position), Sign, Depth, Ply, Floor, Ceiling, Search, Gain, Line) :-
    (   Position = [over(_, _)|_]
    ->  final_score(Position, Ply, Score), Line = []
    ;   ( Sign =:= 1 -> Alpha = Floor, Beta = Ceiling ; Alpha is -Ceiling, Beta is -Floor ),
        Below is Depth - 1,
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
    ;   only_closes(Position) -> expanded(Position, 1, Ply, Alpha, Beta, Search, 0, Score, Line, _)
    ;   Depth =< 0 -> at_horizon(Position, Depth, Ply, Alpha, Beta, Search, Score, Line)
    ;   table_key(Position, Search, Key) -> remembered(Key, Position, Depth, Ply, Alpha, Beta, Search, Score, Line)
    ;   expanded(Position, Depth, Ply, Alpha, Beta, Search, 0, Score, Line, _)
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
    ( known(Key, _, Searched, Bound, Stored, First) -> true ; Searched = -1, First = 0 ),
    (   Searched >= Depth,
        moved_by(Stored, -Ply, Known),
        ( Known >= Beta, Bound \== upper ; Known =< Alpha, Bound \== lower )
    ->  ( Searched > Unlimited -> true ; count(2, Search) ),
        Score = Known,
        Line = []
    ;   counted(2, Search, Horizons),
        expanded(Position, Depth, Ply, Alpha, Beta, Search, First, Score, Line, Best),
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

expanded(Position, Depth, Ply, Alpha, Beta, Search, First, Score, Line, Best) :-
    visit(Search),
    choices(Position, all, Turn, Moves),
    (   sign(Turn, Sign)
    ->  win_score(Win),
        Worst is -2 * Sign * Win,
        among(Moves, Sign, Depth, Ply, Alpha, Beta, Search, First, Worst, Score, Line, Best)
    ;   without_moves(Turn, Ply, Search, Score), Line = [], Best = 0
    ).

% The best of Moves, or Otherwise if that is better.
among(Moves, Sign, Depth, Ply, Alpha, Beta, Search, First, Otherwise, Score, Line, Best) :-
    Place is Ply /\ 63 + 1,
    arg(4, Search, Killers),
    arg(Place, Killers, Killer),
    ordered(Moves, Sign, First, Killer, Ordered),
    ( Sign =:= 1 -> Floor = Alpha, Ceiling = Beta ; Floor is -Beta, Ceiling is -Alpha ),
    Least is Sign * Otherwise,
    best_of(Ordered, Sign, Depth, Ply, Floor, Ceiling, Search, Least, none, [], Gain, Move, Line),
    Score is Sign * Gain,
    (   Move = move(Best, Event, Next)
    ->  ( Gain >= Ceiling, Event \== Killer, urgency_of(Next, 0) -> nb_setarg(Place, Killers, Event) ; true )
    ;   Best = 0
    ).

best_of([], _, _, _, _, _, _, Gain, Move, Line, Gain, Move, Line).
best_of([Move|Moves], Sign, Depth, Ply, Floor, Ceiling, Search, Gain0, Move0, Line0, Gain, Best, Line) :-
    Raised is max(Floor, Gain0),
    gain(Move, Sign, Depth, Ply, Raised, Ceiling, Search, Found, Later),
    (   Found =< Gain0
    ->  best_of(Moves, Sign, Depth, Ply, Floor, Ceiling, Search, Gain0, Move0, Line0, Gain, Best, Line)
    ;   Move = move(_, Event, _),
        ( Found >= Ceiling -> Rest = [] ; Rest = Moves ),
        best_of(Rest, Sign, Depth, Ply, Floor, Ceiling, Search, Found, Move, [Event|Later], Gain, Best, Line)
    ).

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
    (   Number =:= First -> Class = 0, Within = 0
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
        ->  expanded(Position, 1, Ply, Alpha, Beta, Search, 0, Score, Line, _)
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
        choices(Position, urgent, _, Moves),
        exclude(is_quiet, Moves, Urgent),
        among(Urgent, Sign, Depth, Ply, Alpha, Beta, Search, 0, Estimate, Score, Line, _)
    ;   Score = Estimate,
        Line = []
    ).

is_quiet(move(_, _, Position)) :- urgency_of(Position, Urgency), Urgency =< 0.
