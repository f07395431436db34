% The order in which a search tries moves.

% A killer is the quiet move that last refuted another position at the same distance from the root.
killer(search(_, _, _, Killers, _), Ply, Killer) :- Place is Ply /\ 63 + 1, arg(Place, Killers, Killer).

note_refutation(move(_, Event, Next), Ply, Search) :-
    (   urgency_of(Next, 0), \+ killer(Search, Ply, Event)
    ->  Place is Ply /\ 63 + 1, arg(4, Search, Killers), nb_setarg(Place, Killers, Event)
    ;   true
    ).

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
