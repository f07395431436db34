% Othello, as rules only. A move is a square such as d3, or `pass` where there is no other.
%
%     ponens play examples/othello.pl 'othello(C, white)'      (the program's colour; black starts)
%
% A board is a term with an argument for each square, in rows of nine: one more than the squares, so no line wraps
% around.

othello(Channel, Us) :-
    findall(Content, ( between(1, 72, Place), first_content(Place, Content) ), Contents),
    Board =.. [board|Contents],
    turn(Channel, Us, black, Board).

first_content(Place, Content) :-
    (   square(Name, Place)
    ->  ( memberchk(Name-Disc, [d4-white, e5-white, d5-black, e4-black]) -> Content = Disc ; Content = empty )
    ;   Content = edge
    ).

square(Name, Place) :-
    (   atom(Name)
    ->  atom_codes(Name, [Letter, Digit]),
        between(0'a, 0'h, Letter), between(0'1, 0'8, Digit),
        Place is 9 * (Digit - 0'1) + Letter - 0'a + 1
    ;   Place mod 9 > 0,
        Letter is 0'a + Place mod 9 - 1, Digit is 0'1 + Place // 9,
        atom_codes(Name, [Letter, Digit])
    ).

other(black, white).
other(white, black).

turn(Channel, Us, Side, Board) :-
    position_display(show(Board)),
    other(Side, Next),
    (   can_move(Board, Side)
    ->  announces(Us, Side, Channel, Name, Rest),
        (   atom(Name)
        ->  square(Name, Place), move(Board, Side, Place, Turned)
        ;   move(Board, Side, Place, Turned), square(Name, Place)
        ),
        duplicate_term(Board, After),
        maplist(put(After, Side), [Place|Turned]),
        turn(Rest, Us, Next, After)
    ;   can_move(Board, Next)
    ->  announces(Us, Side, Channel, pass, Rest),
        turn(Rest, Us, Next, Board)
    ;   Channel{},
        result(Board, Us)
    ).

announces(Us, Side, Channel, Move, Rest) :- ( Side == Us -> Channel{send Move}Rest ; Channel{receive Move}Rest ).

can_move(Board, Side) :- \+ \+ move(Board, Side, _, _).

% A disc on Place turns the rows of the other side's that end in one of its own.
move(Board, Side, Place, Turned) :-
    arg(Place, Board, empty),
    other(Side, Other),
    foldl(row(Board, Side, Other, Place), [-10, -9, -8, -1, 1, 8, 9, 10], Turned, []),
    Turned \== [].

row(Board, Side, Other, Place, Step, Turned, Rest) :-
    ( enclosed(Board, Side, Other, Place, Step, Row, Rest) -> Turned = Row ; Turned = Rest ).

enclosed(Board, Side, Other, From, Step, Row, Rest) :-
    Place is From + Step,
    Place > 0,
    arg(Place, Board, Content),
    (   Content == Other
    ->  Row = [Place|More], enclosed(Board, Side, Other, Place, Step, More, Rest)
    ;   Content == Side, Row = Rest
    ).

put(Board, Side, Place) :- setarg(Place, Board, Side).

result(Board, Us) :-
    other(Us, Them),
    discs(Board, Us, Ours),
    discs(Board, Them, Theirs),
    ( Ours > Theirs -> outcome(win) ; Ours < Theirs -> outcome(loss) ; outcome(draw) ).

discs(Board, Side, Count) :- aggregate_all(count, arg(_, Board, Side), Count).

show(Board) :-
    writeln('  a b c d e f g h'),
    forall(between(1, 8, Row),
           (   write(Row),
               forall(( between(1, 8, Column), Place is 9 * (Row - 1) + Column, arg(Place, Board, Content) ),
                      ( memberchk(Content-Sign, [black-x, white-o, empty-'.']), format(" ~w", [Sign]) )),
               nl
           )),
    discs(Board, black, Black),
    discs(Board, white, White),
    format("Black (x) has ~d, and White (o) ~d.~n", [Black, White]).

main :-
    findall(Move, allowed(Channel, othello(Channel, black), [], send(Move)), Moves),
    best_send(Channel, othello(Channel, black), [send(d3), receive(c3)], [nodes(2000)], Best),
    format("Black can open with ~w. After d3 and c3, it would play ~w.~n", [Moves, Best]).
