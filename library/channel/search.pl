% The value of a position and its best move: which method finds them, and iterative deepening. It knows nothing of any
% game.
%
% A score is always the program's. An estimate and an outcome lie within 10^9. On the scale of `wins`, a win scores
% 10^12 less the events before it; on the others it scores 1.
%
% A root is root(Turn, Moves, Window), for scores between -Window and Window. A method's Cut tells whether a limit has
% ended it.

largest_estimate(1_000_000_000).
decisive_score(100_000_000_000).
win_score(1_000_000_000_000).
max_depth(10_000).

first_effort(64).

% For each node of either attempt to solve the game, the tree search gets so many.
share_of_tree_search(16).

verdict(Position, Search, Value) :-
    (   Position = [over(_, _)|_]
    ->  final_outcome(Position, Outcome),
        ( number(Outcome) -> Value = expected(Outcome) ; Value = Outcome ),
        Line = []
    ;   choices(Position, all, Turn, Moves),
        (   Moves == []
        ->  without_moves(Turn, 0, Search, Score), Line = [], Cut = false
        ;   ( wants_line(Search) -> win_score(Window) ; decisive_score(Window) ),
            searched(root(Turn, Moves, Window), Search, best(_, Score, Line), Cut)
        ),
        value_of(Score, Cut, Search, Value),
        (   Value = estimate(_), part(manner, Search, exact)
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
    ;   ( Cut == true ; \+ part(opens, Search, 0) ) -> plain_number(Score, Number), Value = estimate(Number)
    ;   part(scale, Search, wins) -> Value = draw
    ;   plain_number(Score, Number), Value = expected(Number)
    ).

% Averages are exact fractions on the way, so that equal ones tie.
plain_number(Score, Number) :- ( integer(Score) -> Number = Score ; Number is float(Score) ).

best_move(Moves, Search, Move) :-
    (   Moves = [Move], \+ wants_line(Search)
    ->  true
    ;   Moves = [_|_],
        win_score(Window),
        searched(root(program, Moves, Window), Search, best(Number, _, Line), _),
        Move = move(Number, _, _),
        memberchk(Move, Moves),
        give_line(Search, Line)
    ).

searched(Root, Search, Best, Cut) :-
    Root = root(Turn, Moves, _),
    (   sign(Turn, Sign)
    ->  ordered(Moves, Sign, none, none, [move(Number, Event, _)|_]),
        note_best(Search, best(Number, 0, [Event]))
    ;   set_part(scale, Search, chance)
    ),
    part(id, Search, Id),
    part(seconds, Search, Seconds),
    Solve = on_its_scale(Root, Search, Cut),
    (   Seconds == none
    ->  Timed = Solve
    ;   get_time(Now),
        part(start, Search, Start),
        Left is max(0.001, Start + Seconds - Now),
        Timed = setup_call_cleanup('$alarm'(Left, search_stopped(Id), Alarm), Solve, '$cancel_alarm'(Alarm))
    ),
    catch(Timed, search_stopped(Id), Cut = true),
    part(best, Search, Best).

sign(program, 1).
sign(peer, -1).

on_its_scale(Root, Search, Cut) :-
    part(id, Search, Id),
    catch(by_some_method(Root, Search, Cut), new_scale(Id, Scale), true),
    (   var(Scale)
    ->  true
    ;   forget_positions(Search),
        part(best, Search, best(Number, _, Line)),
        forall(member(Name-Value, [scale-Scale, reached-0, most_nodes-none]), set_part(Name, Search, Value)),
        note_best(Search, best(Number, 0, Line)),
        on_its_scale(Root, Search, Cut)
    ).

by_some_method(Root, Search, Cut) :-
    part(manner, Search, Manner),
    (   ( Manner == full ; Manner == selective, has_estimates(Root) )
    ->  deepen(Root, Search, Cut)
    ;   Manner == exact, part(scale, Search, chance)
    ->  expectation(Root, Search, _),
        Cut = false
    ;   first_effort(Effort),
        new_tree(Root, Search, Tree),
        rounds(Effort, Root, Tree, Search, Cut)
    ).

has_estimates(root(_, Moves, _)) :- member(move(_, _, Position), Moves), \+ noted(estimate, Position, none).

% The methods take turns, with more nodes in each round. Deepening finds a near win in an endless game, but a long
% finite game is solved far sooner in one plunge. What either solves stays in the table. Where the game is too large for
% both, the tree search has a move ready.
rounds(Effort, Root, Tree, Search, Cut) :-
    part(manner, Search, Manner),
    (   ( attempt(deepen(Root, Search, Cut), Effort, Search) ; attempt(plunge(Root, Search, Cut), Effort, Search) )
    ->  part(candidate, Search, Best),
        note_best(Search, Best)
    ;   Manner == selective, \+ part(estimates, Search, 0)
    ->  deepen(Root, Search, Cut)
    ;   share_of_tree_search(Share),
        Nodes is Share * Effort,
        ( Manner == selective -> grown(Tree, Nodes, Search) ; true ),
        (   is_proven(Tree)
        ->  Cut = false
        ;   More is Effort * 3 // 2,
            rounds(More, Root, Tree, Search, Cut)
        )
    ).

deepen(Root, Search, Cut) :-
    part(reached, Search, Reached),
    Depth is Reached + 1,
    part(depth, Search, Limit),
    max_depth(Most),
    (   settles(Depth, Root, Search)
    ->  Cut = false
    ;   ( Depth >= Most ; Limit \== none, Depth >= Limit )
    ->  unsettled(Search, Cut)
    ;   set_part(reached, Search, Depth),
        deepen(Root, Search, Cut)
    ).

plunge(Root, Search, Cut) :-
    (   part(scale, Search, chance)
    ->  expectation(Root, Search, _),
        Cut = false
    ;   max_depth(Depth),
        ( settles(Depth, Root, Search) -> Cut = false ; unsettled(Search, Cut) )
    ).

unsettled(Search, true) :-
    (   part(manner, Search, exact)
    ->  throw(error(resource_error(search_depth), context(_, 'the game may go on for ever; give a limit')))
    ;   true
    ).

% Searches to one depth, and succeeds if no deeper search could change the answer.
settles(Depth, root(Turn, Moves, Window), Search) :-
    part(horizons, Search, Horizons),
    Floor is -Window,
    Node = node(Search, Depth, 0, Floor, Window),
    (   sign(Turn, Sign)
    ->  part(candidate, Search, best(_, _, [First|_])),
        root_order(Moves, Sign, First, Search, Ordered),
        nothing_found(found(Worst, _)),
        root_moves(Ordered, 1, Sign, Node, Worst-0)
    ;   averaged(Moves, Node, Mean),
        note_best(Search, best(0, Mean, []))
    ),
    ( part(horizons, Search, Horizons) -> Cut = false ; Cut = true ),
    part(candidate, Search, best(_, Score, Line)),
    win_score(Win),
    ( ( Cut == false ; abs(Score) >= min(Window, Win - Depth) ) -> Settled = true ; Settled = false ),
    max_depth(Plunge),
    (   Depth < Plunge, ( Settled == true ; part(manner, Search, exact) ; part(most_nodes, Search, none) )
    ->  report(Search, Depth, best(_, Score, Line), Cut)
    ;   true
    ),
    Settled == true.

report(Search, Depth, best(_, Score, Line), Cut) :-
    part(report, Search, Report),
    (   Report == none
    ->  true
    ;   value_of(Score, Cut, Search, Value),
        get_time(Now),
        part(start, Search, Start),
        part(nodes, Search, Nodes),
        Seconds is Now - Start,
        ignore(\+ \+ call(Report, progress(Depth, Value, Line, Nodes, Seconds)))
    ).

% Gains are scores as the side to move sees them. Of equally good moves, the program's first is taken.
root_moves([], _, _, _, _).
root_moves([Move|Moves], Place, Sign, Node, Best-BestNumber) :-
    Move = move(Number, Event, _),
    Node = node(Search, _, _, _, Window),
    ( Number < BestNumber -> Floor is max(-Window, Best - 1) ; Floor is max(-Window, Best) ),
    note_path(Move, Node),
    root_gain(Move, Place, turn(Sign, Node, Window), Floor, found(Gain, Line)),
    Next is Place + 1,
    (   ( Gain > Best ; Gain =:= Best, Number < BestNumber )
    ->  Score is Sign * Gain,
        note_best(Search, best(Number, Score, [Event|Line])),
        ( Gain >= Window -> true ; root_moves(Moves, Next, Sign, Node, Gain-Number) )
    ;   root_moves(Moves, Next, Sign, Node, Best-BestNumber)
    ).
