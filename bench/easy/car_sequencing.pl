% Count the orders of cars on an assembly line in which no station is overloaded.

:- use_module(library(clpfd)).

main :-
    findall(x, sequence(_), Xs),
    length(Xs, Count),
    write(car_sequencing(Count)), nl.

% A station fits its option to at most so many of so many cars in a row. The list says which classes have it.
station(1, 2, [1, 0, 0, 0, 1, 1]).
station(2, 3, [0, 0, 1, 1, 0, 1]).
station(1, 3, [1, 0, 0, 0, 1, 0]).
station(2, 5, [1, 1, 0, 1, 0, 0]).
station(1, 5, [0, 0, 1, 0, 0, 0]).

sequence(Cars) :-
    length(Cars, 12),
    global_cardinality(Cars, [1-1, 2-2, 3-2, 4-2, 5-2, 6-3]),
    findall(station(Most, Span, Classes), station(Most, Span, Classes), Stations),
    maplist(not_overloaded(Cars), Stations),
    label(Cars).

not_overloaded(Cars, station(Most, Span, Classes)) :-
    maplist(has_option(Classes), Cars, Options),
    windows(Options, Span, Most).

has_option(Classes, Car, Option) :- element(Car, Classes, Option).

windows(Options, Span, Most) :-
    length(Window, Span),
    (   append(Window, _, Options)
    ->  sum(Window, #=<, Most),
        Options = [_|Later],
        windows(Later, Span, Most)
    ;   true
    ).
