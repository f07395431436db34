% Each letter stands for a different digit:  SEND + MORE = MONEY.
% `main` solves it, and `reasons` argues it column by column.

:- use_module(library(clpfd)).

main :-
    puzzle(Letters),
    label(Letters),
    Letters = [S,E,N,D,M,O,R,Y],
    format("~d~d~d~d + ~d~d~d~d = ~d~d~d~d~d~n", [S,E,N,D, M,O,R,E, M,O,N,E,Y]).

reasons :-
    explain(puzzle([S,E,N,D,M,O,R,Y]), [names(['S'=S, 'E'=E, 'N'=N, 'D'=D, 'M'=M, 'O'=O, 'R'=R, 'Y'=Y])]).

puzzle(Letters) :-
    Letters = [S,E,N,D,M,O,R,Y],
    Letters ins 0..9,
    because("the letters differ", all_different(Letters)),
    because("no number starts with 0", ( S #\= 0, M #\= 0 )),
              1000*S + 100*E + 10*N + D
    +         1000*M + 100*O + 10*R + E
    #= 10000*M + 1000*O + 100*N + 10*E + Y.
