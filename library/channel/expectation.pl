% The exact value of a game with chance. Such a game may come back to a position and still end, so it is solved as a
% graph.
%
% A vertex is vertex(Value, Turn, Edges, Mark), and an edge is edge(Number, Event, Vertex), numbered as its move is.
% Without a cycle, each value follows from those below it, as a fraction. With one, all are worked out again and again,
% in floats, until none changes. Play that never ends counts as 0.

max_vertices(250_000).
max_sweeps(100_000).
tolerance(1.0e-13).

% Values that differ by less than this count as equal, once they have been found by iteration.
rounding(1.0e-9).

% Graph is graph(Search, Vertices by their keys, Count, IsCyclic, Vertices in the order in which they were finished).
expectation(root(Turn, Moves, _), Search, Top) :-
    Graph = graph(Search, t, 0, false, []),
    edges(Turn, Moves, Graph, Edges),
    Top = vertex(0, Turn, Edges, _),
    Graph = graph(_, _, _, IsCyclic, Newest),
    reverse([Top|Newest], Vertices),
    (   IsCyclic == true
    ->  maplist(in_floats, Vertices),
        iterated(Vertices, 1, Search)
    ;   maplist(evaluated(0), Vertices, _)
    ),
    Top = vertex(Value, _, _, _),
    ( best_edge(Top, edge(Number, _, _)) -> true ; Number = 0 ),
    max_depth(Longest),
    best_line(Top, Longest, Line),
    note_best(Search, best(Number, Value, Line)).

edges(Turn, Moves, Graph, Edges) :-
    ( Turn == chance -> InOrder = Moves ; sort(1, @<, Moves, InOrder) ),
    maplist(edge(Graph), InOrder, Edges).

edge(Graph, move(Number, Event, Position), edge(Number, Event, Vertex)) :-
    Graph = graph(Search, Known, _, _, _),
    (   Position = [over(_, _)|_]
    ->  final_score(Position, 0, Search, Score),
        Vertex = vertex(Score, over, [], _)
    ;   table_key(Position, Search, Key)
    ->  (   get_assoc(Key, Known, Vertex)
        ->  ( arg(3, Vertex, Edges), var(Edges) -> setarg(4, Graph, true) ; true )
        ;   Vertex = vertex(0, _, _, _),
            put_assoc(Key, Known, Vertex, More),
            setarg(2, Graph, More),
            explored(Position, Graph, Vertex)
        )
    ;   Vertex = vertex(0, _, _, _),
        explored(Position, Graph, Vertex)
    ).

% The edges stay unbound until all below them is explored.
explored(Position, Graph, Vertex) :-
    Graph = graph(Search, _, Earlier, _, _),
    visit(Search),
    Count is Earlier + 1,
    setarg(3, Graph, Count),
    ( max_vertices(Most), Count > Most -> too_large(Search, "the game has more than ~D positions", Most) ; true ),
    choices(Position, all, Turn, Moves),
    ( Moves == [] -> without_moves(Turn, 0, Search, Score), setarg(1, Vertex, Score) ; true ),
    edges(Turn, Moves, Graph, Edges),
    Vertex = vertex(_, Turn, Edges, _),
    arg(5, Graph, Finished),
    setarg(5, Graph, [Vertex|Finished]).

too_large(Search, Format, Most) :-
    (   part(manner, Search, exact)
    ->  format(atom(Message), "~@; give a limit", [format(Format, [Most])]),
        throw(error(resource_error(search_size), context(_, Message)))
    ;   part(id, Search, Id),
        throw(nodes_spent(Id))
    ).

in_floats(Vertex) :-
    (   Vertex = vertex(_, chance, Edges, _)
    ->  maplist(float_edge, Edges, Floats), setarg(3, Vertex, Floats)
    ;   true
    ).

float_edge(edge(Probability, Event, Vertex), edge(Float, Event, Vertex)) :- Float is float(Probability).

iterated(Vertices, Sweep, Search) :-
    visit(Search),
    rounding(Rounding),
    maplist(evaluated(Rounding), Vertices, Changes),
    max_list(Changes, Largest),
    tolerance(Tolerance),
    max_sweeps(Most),
    (   Largest =< Tolerance, all_earned(Vertices, Search) -> true
    ;   Sweep >= Most -> too_large(Search, "the values have not settled in ~D rounds", Most)
    ;   Next is Sweep + 1, iterated(Vertices, Next, Search)
    ).

% A circle of moves can keep up a value that an early round gave it, though no play gets that value. Such values go back
% to 0, and then this fails.
all_earned(Vertices, Search) :-
    foldl(unearned(Vertices, Search), [1, -1], Unearned, []),
    forall(member(Vertex, Unearned), nb_setarg(1, Vertex, 0)),
    Unearned == [].

% The vertices that favour the side with this Sign, but from which it cannot get nearer to an end and keep the value.
unearned(Vertices, Search, Sign, Unearned, Tail) :-
    include(marked_in_doubt(Sign), Vertices, Doubtful),
    still_in_doubt(Doubtful, Sign, Search, Left),
    append(Left, Tail, Unearned).

marked_in_doubt(Sign, Vertex) :-
    rounding(Rounding),
    Vertex = vertex(Value, _, Edges, _),
    Edges \== [],
    Sign * Value > Rounding,
    setarg(4, Vertex, doubtful).

% Each round is one step further from an end. So a best move gets nearer to one, wherever the search has started.
still_in_doubt(Doubtful, Sign, Search, Left) :-
    visit(Search),
    partition(earns(Sign), Doubtful, Earned, Fewer),
    maplist(mark_earned, Earned),
    ( Earned == [] -> Left = Fewer ; still_in_doubt(Fewer, Sign, Search, Left) ).

mark_earned(Vertex) :- setarg(4, Vertex, earned).

% The move that earns the value becomes the best one.
earns(Sign, Vertex) :-
    Vertex = vertex(Value, Turn, Edges, _),
    (   Turn == chance
    ->  once(( member(Edge, Edges), is_earned(Edge) ))
    ;   sign(Turn, Sign)
    ->  once(( select(Edge, Edges, Others), keeps_value(Value, Edge), is_earned(Edge) )),
        setarg(3, Vertex, [Edge|Others])
    ;   forall(( member(Edge, Edges), keeps_value(Value, Edge) ), is_earned(Edge))
    ).

is_earned(edge(_, _, vertex(_, _, _, Mark))) :- Mark \== doubtful.

keeps_value(Value, Edge) :-
    edge_value(Edge, Its), rounding(Rounding), abs(Its - Value) =< Rounding * max(1.0, abs(Value)).

% The best edge moves to the front, but only if it is better by more than Margin. So a move that only goes round in a
% circle never takes the place of the one that it owes its value to. Change is relative for large values.
evaluated(Margin, Vertex, Change) :-
    Vertex = vertex(Old, Turn, Edges, _),
    (   Turn == chance
    ->  foldl(add_expected, Edges, 0, New)
    ;   sign(Turn, Sign)
    ->  Edges = [First|Others],
        foldl(better_edge(Sign), Others, First, Best),
        edge_value(Best, New),
        edge_value(First, Present),
        (   Sign * (New - Present) > Margin
        ->  exclude(same_term(Best), Edges, Rest), setarg(3, Vertex, [Best|Rest])
        ;   true
        )
    ;   New = Old
    ),
    nb_setarg(1, Vertex, New),
    Change is abs(New - Old) / max(1.0, abs(New)).

edge_value(edge(_, _, vertex(Value, _, _, _)), Value).

add_expected(Edge, Before, After) :-
    Edge = edge(Probability, _, _), edge_value(Edge, Value), After is Before + Probability * Value.

better_edge(Sign, Edge, Known, Better) :-
    edge_value(Edge, Value),
    edge_value(Known, Best),
    ( Sign * Value > Sign * Best -> Better = Edge ; Better = Known ).

best_edge(vertex(_, Turn, [Edge|_], _), Edge) :- sign(Turn, _).

% It ends where chance decides.
best_line(Vertex, Room, Line) :-
    (   Room > 0, best_edge(Vertex, edge(_, Event, Next))
    ->  Line = [Event|Later], Left is Room - 1, best_line(Next, Left, Later)
    ;   Line = []
    ).
