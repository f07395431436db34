% Squares, pieces and positions.
%
% Inside, squares are numbered as in correspondence chess: the file and then the rank, so a1 is 11 and e4 is 54.
% A board is a term whose argument of that number is a piece's letter, or empty. The other arguments are edge.
%
% A position is position(Board, Side, Rights, Passed, Kings, Threats, Clock, Number):
%
%   Rights    the castling rights, as the letters of FEN
%   Passed    the square where a pawn can be taken en passant, or none
%   Kings     Own-Other, the squares of the kings
%   Threats   the checks and pins against the side to move
%   Clock     the moves since a capture or a pawn's move, counting both sides
%   Number    the number of the move

opponent(white, black).
opponent(black, white).

piece('K', white, king).    piece(k, black, king).
piece('Q', white, queen).   piece(q, black, queen).
piece('R', white, rook).    piece(r, black, rook).
piece('B', white, bishop).  piece(b, black, bishop).
piece('N', white, knight).  piece(n, black, knight).
piece('P', white, pawn).    piece(p, black, pawn).

letters(white, 'P', 'N', 'B', 'R', 'Q', 'K').
letters(black, p, n, b, r, q, k).

file(1, a).  file(2, b).  file(3, c).  file(4, d).  file(5, e).  file(6, f).  file(7, g).  file(8, h).

square(a1, 11). square(a2, 12). square(a3, 13). square(a4, 14). square(a5, 15). square(a6, 16). square(a7, 17).
square(a8, 18). square(b1, 21). square(b2, 22). square(b3, 23). square(b4, 24). square(b5, 25). square(b6, 26).
square(b7, 27). square(b8, 28). square(c1, 31). square(c2, 32). square(c3, 33). square(c4, 34). square(c5, 35).
square(c6, 36). square(c7, 37). square(c8, 38). square(d1, 41). square(d2, 42). square(d3, 43). square(d4, 44).
square(d5, 45). square(d6, 46). square(d7, 47). square(d8, 48). square(e1, 51). square(e2, 52). square(e3, 53).
square(e4, 54). square(e5, 55). square(e6, 56). square(e7, 57). square(e8, 58). square(f1, 61). square(f2, 62).
square(f3, 63). square(f4, 64). square(f5, 65). square(f6, 66). square(f7, 67). square(f8, 68). square(g1, 71).
square(g2, 72). square(g3, 73). square(g4, 74). square(g5, 75). square(g6, 76). square(g7, 77). square(g8, 78).
square(h1, 81). square(h2, 82). square(h3, 83). square(h4, 84). square(h5, 85). square(h6, 86). square(h7, 87).
square(h8, 88).

% The rank of a square, counted from a side's own end of the board.
own_rank(white, Square, Rank) :- Rank is Square mod 10.
own_rank(black, Square, Rank) :- Rank is 9 - Square mod 10.

% Fails, or gives edge, for what is not a square.
at(Board, Square, Content) :- Square > 0, arg(Square, Board, Content).

stands(Board, Square, Colour, Kind) :- square(_, Square), at(Board, Square, Letter), piece(Letter, Colour, Kind).

empty_board(Board) :-
    findall(Content, ( between(1, 88, Number), ( square(_, Number) -> Content = empty ; Content = edge ) ), Contents),
    Board =.. [board|Contents].

% Changes is a list of Square-Content.
changed_board(Board, Changes, Changed) :-
    duplicate_term(Board, Changed),
    put_contents(Changes, Changed).

put_contents([], _).
put_contents([Square-Content|Changes], Board) :- setarg(Square, Board, Content), put_contents(Changes, Board).

% Makes a position from the parts that the rest follows from.
position(Board, Side, Rights, Passed, Own-Other, Clock, Number, Position) :-
    threats(Board, Side, Own, Threats),
    (   Passed \== none, can_take_en_passant(Board, Side, Passed, Own) -> Open = Passed ; Open = none ),
    Position = position(Board, Side, Rights, Open, Own-Other, Threats, Clock, Number).

kings(Board, Side, Own-Other) :-
    opponent(Side, Them),
    king(Board, Side, Own),
    king(Board, Them, Other).

% Of several kings, only the one nearest to its own end of the board can be checked.
king(Board, Colour, King) :-
    aggregate_all(min(Rank, Square), ( stands(Board, Square, Colour, king), own_rank(Colour, Square, Rank) ),
                  min(_, King)).

% Why no game can reach this board with Side to move.
impossible(Board, _, Reason) :- wrong_king_count(Board, _, Reason).
impossible(Board, Side, Reason) :- unplayable(Board, Side, Reason).

wrong_king_count(Board, Count, "~w has ~d kings"-[Colour, Count]) :-
    opponent(Colour, _),
    aggregate_all(count, stands(Board, _, Colour, king), Count),
    Count =\= 1.
unplayable(Board, _, Reason) :- wrong_king_count(Board, 0, Reason).
unplayable(Board, _, "a pawn stands on ~w"-[Name]) :-
    stands(Board, Square, _, pawn),
    own_rank(_, Square, 1),
    square(Name, Square).
unplayable(Board, Side, "~w is in check, but it is ~w's move"-[Them, Side]) :-
    kings(Board, Side, _-King),
    attacked(Board, Side, King, King),
    opponent(Side, Them).

must_be_position(Position) :-
    ( nonvar(Position), Position = position(_, _, _, _, _, _, _, _) -> true ; type_error(chess_position, Position) ).

% The error for a text that cannot be read, or a position that cannot be.
refuse(Domain, Culprit, Format-Arguments) :-
    format(atom(Reason), Format, Arguments),
    throw(error(domain_error(Domain, Culprit), context(_, Reason))).

%!  initial_position(-Position) is det.
%   Position is the start of a game.
initial_position(Position) :- fen_position('rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', Position).

%!  side_to_move(+Position, ?Colour) is semidet.
%   It is Colour's move: white or black.
side_to_move(Position, Colour) :- must_be_position(Position), arg(2, Position, Colour).

%!  piece_at(+Position, ?Piece) is nondet.
%   Piece, which is piece(Colour, Kind, Square), is on the board.
piece_at(Position, piece(Colour, Kind, Name)) :-
    must_be_position(Position),
    arg(1, Position, Board),
    square(Name, Square),
    stands(Board, Square, Colour, Kind).

%!  position_pieces(?Position, ?Colour, ?Pieces) is semidet.
%   Position has these Pieces, with Colour to move. One that is made from pieces has no castling rights.
position_pieces(Position, Side, Pieces) :-
    (   nonvar(Position)
    ->  side_to_move(Position, Side),
        findall(Piece, piece_at(Position, Piece), Pieces)
    ;   must_be(oneof([white, black]), Side),
        must_be(list(ground), Pieces),
        empty_board(Empty),
        foldl(placed, Pieces, Empty, Board),
        ( impossible(Board, Side, Reason) -> refuse(chess_position, Pieces, Reason) ; true ),
        kings(Board, Side, Kings),
        position(Board, Side, [], none, Kings, 0, 1, Position)
    ).

placed(Piece, Board, Changed) :-
    (   Piece = piece(Colour, Kind, Name), piece(Letter, Colour, Kind), square(Name, Square)
    ->  ( at(Board, Square, empty) -> true ; refuse(chess_piece, Piece, "~w is taken"-[Name]) ),
        changed_board(Board, [Square-Letter], Changed)
    ;   type_error(chess_piece, Piece)
    ).
