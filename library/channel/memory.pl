% What a search with the option memory(Name) hands on to the next one.

% The first three go with its table.
lasting_parts([id, stored, estimates, history, replies]).

% There is one memory, which a search takes for as long as it runs.
recall(Name, Search) :-
    (   nb_current('$search_memory', memory(Known, Earlier))
    ->  nb_setval('$search_memory', none),
        lasting_parts(Parts),
        ( Known == Name -> maplist(taken_over(Earlier, Search), Parts) ; forget_positions(Earlier) ),
        ( shares_table(Search), is_small_table(Search) -> true ; forget_positions(Search) ),
        fade_history(Search)
    ;   true
    ).

% Only searches that take risks anyway share scores, and only where those mean the same in each of them.
shares_table(Search) :- part(manner, Search, selective), part(scale, Search, wins), part(opens, Search, 0).

taken_over(Earlier, Search, Name) :- part(Name, Earlier, Value), set_part(Name, Search, Value).

hand_on(Name, Search) :-
    ( nb_current('$search_memory', memory(_, Inner)) -> forget_positions(Inner) ; true ),
    ( shares_table(Search) -> true ; forget_positions(Search) ),
    functor(Search, Functor, Count),
    functor(Kept, Functor, Count),
    lasting_parts(Parts),
    maplist(shares_part(Search, Kept), Parts),
    nb_setval('$search_memory', memory(Name, Kept)).

shares_part(One, Other, Name) :- part(Name, One, Value), part(Name, Other, Value).
