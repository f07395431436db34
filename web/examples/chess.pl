% Each move that you click is a message on Channel. The
% program receives it, checks it by the rules, and sends
% its reply.

:- use_module(library(chess)).

% For another start, use fen_position(Fen, Position).
start(Position) :-
    initial_position(Position).

% The program plays Colour, after Moves.
game(Channel, Colour, Moves) :-
    start(Start),
    chess(Channel, Colour, Start, Moves).

% What the board shows.
board(Moves, Pieces, Text) :-
    start(Start),
    foldl(after, Moves, Start, Position),
    findall(Piece, piece_at(Position, Piece), Pieces),
    moves_text(Start, Moves, Text).

after(Move, Position, Next) :-
    legal_move(Position, Move, Next).

mate(Fen, Count, Text) :-
    fen_position(Fen, Position),
    mate_in(Position, Count, Move),
    move_san(Position, Move, Text).
