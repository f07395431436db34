% Noughts and crosses, as rules only. The squares are 1 to 9, in reading order.
%
%     ponens play examples/noughts_and_crosses.pl first       (or second, to move first yourself)

first(Channel) :- our_turn(Channel, [], []).
second(Channel) :- their_turn(Channel, [], []).

our_turn(Channel, Ours, Theirs) :-
    Channel{send Square}Rest,
    takes(Square, Ours, Theirs, More),
    (   has_line(More) -> Rest{}
    ;   is_full(More, Theirs) -> Rest{}, outcome(draw)
    ;   their_turn(Rest, More, Theirs)
    ).

their_turn(Channel, Ours, Theirs) :-
    Channel{receive Square}Rest,
    takes(Square, Theirs, Ours, More),
    (   has_line(More) -> Rest{}, outcome(loss)
    ;   is_full(Ours, More) -> Rest{}, outcome(draw)
    ;   our_turn(Rest, Ours, More)
    ).

% The lists are ordered, so the search knows a position again however it came about.
takes(Square, Own, Other, More) :-
    between(1, 9, Square),
    \+ memberchk(Square, Own),
    \+ memberchk(Square, Other),
    ord_add_element(Own, Square, More).

is_full(Ours, Theirs) :- append(Ours, Theirs, All), length(All, 9).

has_line(Squares) :- line(A, B, C), memberchk(A, Squares), memberchk(B, Squares), memberchk(C, Squares).

line(1, 2, 3).  line(4, 5, 6).  line(7, 8, 9).
line(1, 4, 7).  line(2, 5, 8).  line(3, 6, 9).
line(1, 5, 9).  line(3, 5, 7).

main :-
    game_value(Channel, first(Channel), [], [], Value),
    format("With best play it is a ~w.~n", [Value]),
    writeln("After a corner, an answer on the edge loses:"),
    print_strategy(Channel, first(Channel), [send(1), receive(2)], []).
