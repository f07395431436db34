% The order in which a search tries moves.

remembered_plies(64).
remembered_events(4096).

% The history of an event stays within this, on either side of 0.
most_history(200).

% How far a refutation and a failed try shift it, for each level of depth up to the most.
history_steps(20, -1, 8).

% A killer is the quiet move that last refuted another position at the same distance from the root, and a usual reply
% the one that last refuted the same event. The history of a quiet move says how often it has refuted anything. The path
% has the place of the event that is being tried at each distance. All are unbound until then.
new_memory_of_moves([killers-Killers, path-Path, history-History, replies-Replies]) :-
    remembered_plies(Plies), functor(Killers, killers, Plies), functor(Path, path, Plies),
    remembered_events(Events), functor(History, history, Events), functor(Replies, replies, Events).

ply_place(Ply, Place) :- remembered_plies(Plies), Place is Ply mod Plies + 1.

event_place(Event, Place) :- term_hash(Event, Hash), remembered_events(Events), Place is Hash mod Events + 1.

killer_place(node(Search, _, Ply, _, _), Killers, Place) :- part(killers, Search, Killers), ply_place(Ply, Place).

killer(Node, Killer) :- killer_place(Node, Killers, Place), arg(Place, Killers, Killer).

% Past the horizon, no reply is quiet.
note_path(move(_, Event, _), node(Search, Depth, Ply, _, _)) :-
    (   Depth > 0
    ->  part(path, Search, Path), ply_place(Ply, Step), event_place(Event, Place), nb_setarg(Step, Path, Place)
    ;   true
    ).

reply_place(node(Search, Depth, Ply, _, _), Replies, Place) :-
    Depth > 0,
    part(path, Search, Path),
    Before is Ply - 1,
    ply_place(Before, Step),
    arg(Step, Path, Place),
    nonvar(Place),
    part(replies, Search, Replies).

usual_reply(Node, Reply) :- ( reply_place(Node, Replies, Place) -> arg(Place, Replies, Reply) ; Reply = none ).

history(Event, History, Place, Merit) :-
    event_place(Event, Place),
    arg(Place, History, Known),
    ( var(Known) -> Merit = 0 ; Merit = Known ).

note_refutation(Move, Node) :-
    Move = move(_, Event, Next),
    (   urgency_of(Next, Urgency), Urgency =< 0
    ->  killer_place(Node, Killers, Step),
        put_event(Step, Killers, Event),
        ( reply_place(Node, Replies, Place) -> put_event(Place, Replies, Event) ; true )
    ;   true
    ),
    history_steps(Rise, _, _),
    shift_history(Move, Node, Rise).

% It spares the copy of one that is there already.
put_event(Place, Events, Event) :-
    arg(Place, Events, Known),
    ( Known == Event -> true ; nb_setarg(Place, Events, Event) ).

note_failed_try(Move, Node) :- history_steps(_, Fall, _), shift_history(Move, Node, Fall).

% A change counts for more at a greater depth, and for less as the merit nears its bound.
shift_history(move(_, Event, Next), node(Search, Depth, _, _, _), Step) :-
    (   Depth > 0, noted(urgency, Next, Urgency), Urgency \== none, Urgency =< 0
    ->  part(history, Search, History),
        history(Event, History, Place, Merit),
        most_history(Most),
        history_steps(_, _, Deepest),
        Change is Step * min(Depth, Deepest),
        Shifted is Merit + Change - Merit * abs(Change) // Most,
        nb_setarg(Place, History, Shifted)
    ;   true
    ).

% What earlier searches have learned counts half.
fade_history(Search) :-
    part(history, Search, History),
    forall(( arg(Place, History, Merit), nonvar(Merit) ), ( Half is Merit // 2, nb_setarg(Place, History, Half) )).

% The urgent ones come first, and then the quiet ones by their urgency and history. Those of the events Tried are left
% out.
ordered_offers(Offers, Tried, node(Search, _, _, _, _), Ordered) :-
    part(history, Search, History),
    ranked_offers(Offers, Tried, History, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Ordered).

ranked_offers([], _, _, []).
ranked_offers([Offer|Offers], Tried, History, Pairs) :-
    Offer = offer(Event, Urgency, _, _),
    (   is_tried(Tried, Event)
    ->  Pairs = Later
    ;   (   Urgency > 0
        ->  most_history(Most), Rank is -Urgency - Most
        ;   history(Event, History, _, Merit), Rank is -Urgency - Merit
        ),
        Pairs = [Rank-Offer|Later]
    ),
    ranked_offers(Offers, Tried, History, Later).

is_tried([First|Others], Event) :- ( First == Event -> true ; is_tried(Others, Event) ).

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
        noted(estimate, Position, Estimate),
        ( Estimate == none -> Within = 0 ; Within is -Sign * Estimate )
    ),
    ranked(Moves, Sign, First, Killer, Pairs).

% The moves that were the best at earlier depths come before the others, the latest first.
root_order(Moves, Sign, First, Search, Ordered) :-
    part(leaders, Search, Earlier),
    exclude(==(First), Earlier, Others),
    set_part(leaders, Search, [First|Others]),
    ordered(Moves, Sign, First, none, Usual),
    map_list_to_pairs(leading_place([First|Others]), Usual, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Ordered).

leading_place(Leaders, move(_, Event, _), Place) :- ( nth1(Found, Leaders, Event) -> Place = Found ; Place = later ).
