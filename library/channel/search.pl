% Minimax over the program's derivations: its options, and iterative deepening. It knows nothing of any game.
%
% A score is always the program's. An estimate lies within 10^9; a win scores 10^12 less the events before it.
%
% A search is search(Id, Limits, Counts, Killers, Best). Counts is counts(Nodes, Horizons, Opens, Stored, Plunged),
% where Horizons counts the positions at which the depth ran out. Best is what to answer if time runs out now.

win_score(1_000_000_000_000).
decisive_score(100_000_000_000).
max_depth(10_000).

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
    findall(none, between(1, 64, _), Nones),
    Killers =.. [killers|Nones],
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

is_timed(search(_, limits(none, Seconds, _, _, _, _), _, _, _)) :- Seconds \== none.

count_place(nodes, 1).
count_place(horizons, 2).
count_place(opens, 3).
count_place(stored, 4).

count(Name, search(_, _, Counts, _, _)) :-
    count_place(Name, Place),
    arg(Place, Counts, Earlier),
    Count is Earlier + 1,
    nb_setarg(Place, Counts, Count).

counted(Name, search(_, _, Counts, _, _), Count) :- count_place(Name, Place), arg(Place, Counts, Count).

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
    ;   Cut == false, counted(opens, Search, 0) -> Value = draw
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
    ordered(Moves, Sign, none, none, [move(Number, Event, _)|_]),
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

has_estimates(root(_, Moves, _)) :- member(move(_, _, Position), Moves), \+ noted(estimate, Position, none).

% Searches to one depth, and succeeds if no deeper search could change the answer.
settles(Depth, root(Sign, Moves, Window), Search) :-
    Search = search(_, _, counts(_, Horizons, _, _, _), _, best(_, _, [First|_])),
    ordered(Moves, Sign, First, none, Ordered),
    worst(1, Worst-_),
    root_moves(Ordered, 1, Sign, Depth, Window, Search, Worst, 0),
    ( counted(horizons, Search, Horizons) -> Cut = false ; Cut = true ),
    report(Search, Depth, Cut),
    arg(5, Search, best(_, Score, _)),
    win_score(Win),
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
    counted(nodes, Search, Later),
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
root_moves([], _, _, _, _, _, _, _).
root_moves([Move|Moves], Place, Sign, Depth, Window, Search, Best, BestNumber) :-
    Move = move(Number, Event, _),
    ( Number < BestNumber -> Floor is max(-Window, Best - 1) ; Floor is max(-Window, Best) ),
    placed_gain(Move, Place, Sign, Depth, 0, Floor, Window, Search, Gain, Line),
    Next is Place + 1,
    (   ( Gain > Best ; Gain =:= Best, Number < BestNumber )
    ->  Score is Sign * Gain,
        nb_setarg(5, Search, best(Number, Score, [Event|Line])),
        ( Gain >= Window -> true ; root_moves(Moves, Next, Sign, Depth, Window, Search, Gain, Number) )
    ;   root_moves(Moves, Next, Sign, Depth, Window, Search, Best, BestNumber)
    ).
