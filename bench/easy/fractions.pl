% A cryptarithm with products: A/BC + D/EF + G/HI = 1 in nine different digits.

:- use_module(library(clpfd)).

main :-
    findall(Digits, fractions(Digits), Solutions),
    write(Solutions), nl.

fractions(Digits) :-
    Digits = [A, B, C, D, E, F, G, H, I],
    Digits ins 1..9,
    all_different(Digits),
    BC #= 10 * B + C,
    EF #= 10 * E + F,
    HI #= 10 * H + I,
    A * EF * HI + D * BC * HI + G * BC * EF #= BC * EF * HI,
    A #< D,
    D #< G,
    label(Digits).
