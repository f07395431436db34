% Questions about chess that run the rules in other directions.

:- use_module(library(chess)).
:- use_module(library(clpfd)).

% From which squares does a knight attack both of these?
fork(First, Second, Square) :-
    square_coordinates(First, A),
    square_coordinates(Second, B),
    attacks(_, knight, File-Rank, A),
    attacks(_, knight, File-Rank, B),
    label([File, Rank]),
    square_coordinates(Square, File-Rank).

% Which moves could have led here?
last_move(Fen, San) :-
    fen_position(Fen, Position),
    previous_move(Position, Move, Before),
    move_san(Before, Move, San).

% Where must a white piece stand to give mate?
mates_from(Fen, Kind, Square) :-
    fen_position(Fen, Position),
    mating_piece(Position, piece(white, Kind, Square)).

main :-
    setof(Square, fork(e8, a8, Square), Forks),
    format("A knight forks e8 and a8 from ~w.~n", [Forks]),
    setof(San, last_move('8/8/3P4/8/8/8/8/K2R2Bk w - - 0 1', San), Black),
    format("Black's last move was one of ~w.~n", [Black]),
    setof(Square, mates_from('6rk/6pp/8/8/8/8/8/K7 b - - 0 1', knight, Square), Mates),
    format("A knight mates from ~w.~n", [Mates]).
