% Each letter stands for a different digit:  SEND + MORE = MONEY.

:- use_module(library(clpfd)).

main :-
    Words = [[S,E,N,_D], [M,O,_R,E], [M,O,N,E,_Y]],
    term_variables(Words, Letters),
    Letters ins 0..9,
    all_different(Letters),
    S #\= 0, M #\= 0,
    maplist(value, Words, [Send, More, Money]),
    Send + More #= Money,
    label(Letters),
    format("~d + ~d = ~d~n", [Send, More, Money]).

value(Digits, Value) :- foldl(shift_in, Digits, 0, Value).

shift_in(Digit, Before, After) :- After #= 10 * Before + Digit.
