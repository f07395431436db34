% Pictures of a board.

symbol('K', ♔).  symbol('Q', ♕).  symbol('R', ♖).  symbol('B', ♗).  symbol('N', ♘).  symbol('P', ♙).
symbol(k, ♚).    symbol(q, ♛).    symbol(r, ♜).    symbol(b, ♝).    symbol(n, ♞).    symbol(p, ♟).

% The filled symbol of a piece, which takes colour well. The selector keeps it from being drawn as an emoji.
solid_symbol(Kind, Text) :-
    once(piece(Letter, black, Kind)), symbol(Letter, Symbol), atom_concat(Symbol, '\xfe0e\', Text).

%!  print_board(+Position) is det.
%!  print_board(+Position, +Options) is det.
%   Draws the board. Options are style(Style), for text, unicode or colour; from(Colour), the side at the bottom; and
%   marks(Squares), which the style colour highlights.
print_board(Position) :- print_board(Position, []).

print_board(Position, Options) :-
    view(Position, Options, Board, Files, Ranks, Marks),
    option(style(Style), Options, text),
    must_be(oneof([text, unicode, colour]), Style),
    forall(member(Rank, Ranks),
           ( format("~d ", [Rank]),
             forall(member(File, Files), ( Square is 10 * File + Rank, print_square(Style, Board, Marks, Square) )),
             nl
           )),
    write('  '),
    forall(( member(File, Files), file(File, Name) ),
           ( Style == colour -> format(" ~w ", [Name]) ; format(" ~w", [Name]) )),
    nl.

view(Position, Options, Board, Files, Ranks, Marks) :-
    must_be_position(Position),
    arg(1, Position, Board),
    option(from(Side), Options, white),
    must_be(oneof([white, black]), Side),
    option(marks(Names), Options, []),
    findall(Square, ( member(Name, Names), square(Name, Square) ), Marks),
    numlist(1, 8, Up),
    reverse(Up, Down),
    ( Side == white -> Files = Up, Ranks = Down ; Files = Down, Ranks = Up ).

print_square(text, Board, _, Square) :-
    at(Board, Square, Content),
    ( Content == empty -> write(' .') ; format(" ~w", [Content]) ).
print_square(unicode, Board, _, Square) :-
    at(Board, Square, Content),
    ( symbol(Content, Symbol) -> format(" ~w", [Symbol]) ; write(' ·') ).
print_square(colour, Board, Marks, Square) :-
    ground_colour(Square, Marks, Paper, _),
    ( stands(Board, Square, Colour, Kind) -> solid_symbol(Kind, Text) ; Text = ' ' ),
    ( Colour == white -> Ink = 231 ; Ink = 16 ),
    format("\e[48;5;~d;38;5;~dm ~w \e[0m", [Paper, Ink, Text]).

% For a terminal, and for SVG.
ground_colour(Square, Marks, Number, Hex) :-
    (   memberchk(Square, Marks) -> Number = 143, Hex = '#c9c35a'
    ;   shade(Square, dark) -> Number = 137, Hex = '#a9805b'
    ;   Number = 180, Hex = '#ead7b5'
    ).

%!  board_svg(+Position, +Options, -Svg) is det.
%   Svg is a string with a picture of the board. Options are from(Colour) and marks(Squares).
board_svg(Position, Options, Svg) :-
    view(Position, Options, Board, Files, Ranks, Marks),
    fen_position(Fen, Position),
    with_output_to(string(Svg),
                   ( format("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 420 420\" role=\"img\" \c
                             font-family=\"sans-serif\" text-anchor=\"middle\"><title>~w</title>~n\c
                             <rect width=\"420\" height=\"420\" fill=\"#fff\"/>~n", [Fen]),
                     forall(( nth0(Column, Files, File), nth0(Row, Ranks, Rank) ),
                            svg_square(Board, Marks, File-Rank, Column-Row)),
                     format("</svg>~n")
                   )).

svg_square(Board, Marks, File-Rank, Column-Row) :-
    Square is 10 * File + Rank,
    X is 20 + 50 * Column,
    Y is 50 * Row,
    ground_colour(Square, Marks, _, Hex),
    format("<rect x=\"~d\" y=\"~d\" width=\"50\" height=\"50\" fill=\"~w\"/>~n", [X, Y, Hex]),
    (   stands(Board, Square, Colour, Kind)
    ->  solid_symbol(Kind, Symbol),
        format(atom(Paint), "font-size=\"44\" stroke=\"black\" fill=\"~w\"", [Colour]),
        svg_text(X + 25, Y + 41, Paint, Symbol)
    ;   true
    ),
    ( Column =:= 0 -> svg_text(10, Y + 30, 'font-size="13"', Rank) ; true ),
    ( Row =:= 7, file(File, Name) -> svg_text(X + 25, 415, 'font-size="13"', Name) ; true ).

svg_text(Across, Down, Attributes, Text) :-
    X is Across, Y is Down,
    format("<text x=\"~d\" y=\"~d\" ~w>~w</text>~n", [X, Y, Attributes, Text]).
