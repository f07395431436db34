% The state of one search: a term with named parts. Those that change keep their values past backtracking.

search_place(id, 1).
search_place(depth, 2).         % The limits, or none.
search_place(seconds, 3).
search_place(stop, 4).
search_place(start, 5).
search_place(report, 6).
search_place(line, 7).          % line(Events) if that is asked for, or none.
search_place(manner, 8).        % exact; full, to a depth; or selective, with the short cuts of short_cuts.pl.
search_place(scale, 9).         % wins, until the game turns out to have scores, or chance.
search_place(nodes, 10).
search_place(most_nodes, 11).   % Where the present attempt ends, or none.
search_place(horizons, 12).     % How often the depth has run out.
search_place(estimates, 13).    % How often there was an estimate then.
search_place(opens, 14).
search_place(stored, 15).
search_place(reached, 16).      % The depth that has been finished.
search_place(killers, 17).
search_place(history, 18).
search_place(candidate, 19).    % best(Number, Score, Line) of the present attempt.
search_place(best, 20).         % What to answer if time runs out now.
search_place(node_limit, 21).   % The option nodes(Count), or none.
search_place(path, 22).
search_place(replies, 23).
search_place(leaders, 24).      % The events at the root that have been the best.

part(Name, Search, Value) :- search_place(Name, Place), arg(Place, Search, Value).

set_part(Name, Search, Value) :- search_place(Name, Place), nb_setarg(Place, Search, Value).

count(Name, Search) :- part(Name, Search, Earlier), Count is Earlier + 1, set_part(Name, Search, Count).

with_search(Options, Search, Goal) :-
    new_search(Options, Search),
    strip_module(Options, _, Plain),
    (   memberchk(memory(Name), Plain)
    ->  recall(Name, Search),
        call_cleanup(once(Goal), hand_on(Name, Search))
    ;   call_cleanup(once(Goal), forget_positions(Search))
    ).

new_search(Qualified, Search) :-
    strip_module(Qualified, Module, Options),
    must_be(list, Options),
    forall(member(Option, Options), must_be_search_option(Option)),
    get_time(Start),
    option(depth(Depth), Options, none),
    option(time(Seconds), Options, none),
    option(nodes(Limit), Options, none),
    ( memberchk(stop(Goal), Options) -> Stop = Module:Goal ; Stop = none ),
    ( memberchk(report(Closure), Options) -> Report = Module:Closure ; Report = none ),
    ( memberchk(line(Events), Options) -> Line = line(Events) ; Line = none ),
    ( Depth \== none -> Manner = full ; Seconds-Stop-Limit == none-none-none -> Manner = exact ; Manner = selective ),
    flag('$searches', Id, Id + 1),
    new_memory_of_moves(OfMoves),
    Nothing = best(0, 0, []),
    Parts = [ id-Id, depth-Depth, seconds-Seconds, stop-Stop, start-Start, report-Report, line-Line, manner-Manner,
              scale-wins, nodes-0, most_nodes-none, horizons-0, estimates-0, opens-0, stored-0, reached-0,
              candidate-Nothing, best-Nothing, node_limit-Limit, leaders-[]
            | OfMoves
            ],
    length(Parts, Count),
    length(Values, Count),
    maplist(placed_part(Values), Parts),
    Search =.. [search|Values].

placed_part(Values, Name-Value) :- search_place(Name, Place), nth1(Place, Values, Value).

must_be_search_option(Option) :-
    (   var(Option) -> instantiation_error(Option)
    ;   Option = depth(Depth) -> must_be(nonneg, Depth)
    ;   Option = nodes(Count) -> must_be(positive_integer, Count)
    ;   Option = time(Seconds) -> must_be(number, Seconds), must_be(between(0.0, 1.0e9), Seconds)
    ;   Option = memory(Name) -> must_be(ground, Name)
    ;   memberchk(Option, [line(_), report(_), stop(_)]) -> true
    ;   domain_error(search_option, Option)
    ).

wants_line(Search) :- \+ ( part(report, Search, none), part(line, Search, none) ).

give_line(Search, Line) :- ( part(line, Search, line(Given)) -> Given = Line ; true ).

nodes_between_polls(32).

% Counts a position whose moves are made.
visit(Search) :-
    count(nodes, Search),
    part(nodes, Search, Nodes),
    part(id, Search, Id),
    part(most_nodes, Search, Most),
    part(stop, Search, Stop),
    nodes_between_polls(Interval),
    (   Stop \== none, Nodes mod Interval =:= 0, \+ \+ call(Stop)
    ->  throw(search_stopped(Id))
    ;   part(node_limit, Search, Limit), Limit \== none, Nodes >= Limit
    ->  throw(search_stopped(Id))
    ;   Most \== none, Nodes > Most
    ->  throw(nodes_spent(Id))
    ;   true
    ).

% Calls Goal, but fails if it takes more than so many nodes.
attempt(Goal, Nodes, Search) :-
    part(nodes, Search, Before),
    part(id, Search, Id),
    Most is Before + Nodes,
    set_part(most_nodes, Search, Most),
    catch(Goal, nodes_spent(Id), Spent = true),
    set_part(most_nodes, Search, none),
    var(Spent).

% What an attempt finds counts only if it gets to its end.
note_best(Search, Best) :-
    set_part(candidate, Search, Best),
    ( part(most_nodes, Search, none) -> set_part(best, Search, Best) ; true ).

% The search starts again when the game turns out to have scores, and again when it has chance.
needs_scale(Needed, Search) :-
    part(scale, Search, Scale),
    ( ( Scale == Needed ; Scale == chance ) -> true ; part(id, Search, Id), throw(new_scale(Id, Needed)) ).
