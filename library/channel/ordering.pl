% The order in which a search tries moves.

remembered_plies(64).
remembered_events(4096).

% The history of an event stays within this, on either side of 0.
most_history(200).

% A killer is the quiet move that last refuted another position at the same distance from the root. The history of a
% quiet move says how often it has done so anywhere. Both are unbound until then.
new_memory_of_moves(Killers, History) :-
    remembered_plies(Plies), functor(Killers, killers, Plies),
    remembered_events(Events), functor(History, history, Events).

killer_place(node(Search, _, Ply, _, _), Killers, Place) :-
    part(killers, Search, Killers),
    remembered_plies(Plies),
    Place is Ply mod Plies + 1.

killer(Node, Killer) :- killer_place(Node, Killers, Place), arg(Place, Killers, Killer).

history(Event, History, Place, Merit) :-
    term_hash(Event, Hash),
    remembered_events(Events),
    Place is Hash mod Events + 1,
    arg(Place, History, Known),
    ( var(Known) -> Merit = 0 ; Merit = Known ).

note_refutation(Move, Node) :-
    Move = move(_, Event, Next),
    (   urgency_of(Next, Urgency), Urgency =< 0, \+ ( killer(Node, Killer), Killer == Event )
    ->  killer_place(Node, Killers, Place),
        nb_setarg(Place, Killers, Event)
    ;   true
    ),
    shift_history(Move, Node, 8).

note_failed_try(Move, Node) :- shift_history(Move, Node, -1).

% A change counts for more at a greater depth, and for less as the merit nears its bound.
shift_history(move(_, Event, Next), node(Search, Depth, _, _, _), Step) :-
    (   Depth > 0, noted(urgency, Next, Urgency), Urgency \== none, Urgency =< 0
    ->  part(history, Search, History),
        history(Event, History, Place, Merit),
        most_history(Most),
        Change is Step * min(Depth, 8),
        Shifted is Merit + Change - Merit * abs(Change) // Most,
        nb_setarg(Place, History, Shifted)
    ;   true
    ).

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
