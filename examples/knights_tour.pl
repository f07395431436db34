% A closed knight's tour. The squares are numbered from 1, and each one's variable is the square that comes next.

:- use_module(library(clpfd)).

main :-
    tour(8, Nexts),
    labeling([ff], Nexts),
    same_length(Nexts, Steps),
    number_steps(1, 1, Nexts, Steps),
    forall(nth1(Square, Steps, Step), ( format("~|~t~d~3+", [Step]), ( Square mod 8 =:= 0 -> nl ; true ) )).

tour(Size, Nexts) :-
    Count #= Size * Size,
    numlist(1, Count, Squares),
    maplist(knight_move(Size), Squares, Nexts),
    circuit(Nexts).

knight_move(Size, Square, Next) :-
    findall([To], jump(Size, Square, To), Targets),
    tuples_in([[Next]], Targets).

jump(Size, From, To) :-
    [X, Y, U, V] ins 1..Size,
    From #= Size * (Y - 1) + X,
    To #= Size * (V - 1) + U,
    abs(X - U) * abs(Y - V) #= 2,
    label([U, V]).

number_steps(Square, Step, Nexts, Steps) :-
    (   nth1(Square, Steps, Step)
    ->  nth1(Square, Nexts, Next),
        Later #= Step + 1,
        number_steps(Next, Later, Nexts, Steps)
    ;   true
    ).
