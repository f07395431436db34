% Floating point: counts the points of a grid that stay in the Mandelbrot set.

main :-
    aggregate_all(count,
                  ( between(0, 299, Row), between(0, 299, Column),
                    X is Column / 100.0 - 2.0, Y is Row / 100.0 - 1.5,
                    stays(200, 0.0, 0.0, X, Y)
                  ),
                  Count),
    writeln(mandelbrot(Count)).

stays(0, _, _, _, _) :- !.
stays(Left, A, B, X, Y) :-
    A * A + B * B < 4.0,
    NextA is A * A - B * B + X,
    NextB is 2.0 * A * B + Y,
    Fewer is Left - 1,
    stays(Fewer, NextA, NextB, X, Y).
