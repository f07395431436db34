% Chess's part of the module playground, which follows conversation.pl.

:- use_module(library(chess), [fen_position/2, legal_move/3, in_check/1, side_to_move/2, game_status/3, text_move/3]).

% It changes when the program's start does.
origin(Origin) :-
    (   after_moves([], _, Start)
    ->  fen_position(Origin, Start)
    ;   program(board([], Pieces, _)), term_to_atom(Pieces, Origin)
    ).

% Checked is a colour or none, and Status is that of game_status/3. Nothing is shown of moves that do not fit.
look(Texts, Look) :-
    text_moves(Texts, Moves),
    (   ( Moves == [] ; after_moves(Moves, _, _) )
    ->  program(board(Moves, Pieces, Record))
    ;   ignore(catch(user:board(Moves, Pieces, Record), error(_, _), fail))
    ),
    (   var(Pieces)
    ->  Look = none
    ;   after_moves(Moves, Start, Position)
    ->  ( in_check(Position) -> side_to_move(Position, Checked) ; Checked = none ),
        game_status(Start, Moves, Status),
        Look = look(Pieces, Record, Checked, Status)
    ;   Look = look(Pieces, Record, none, ongoing)
    ).

% Why the move that is written as Text is not allowed.
objection(Texts, Text, Result) :-
    text_moves(Texts, Moves),
    (   after_moves(Moves, _, Position)
    ->  unless_refused(text_move(Position, Text, _), none, Result)
    ;   Result = none
    ).

text_moves(Texts, Moves) :- maplist(text_event, Texts, Events), maplist(arg(1), Events, Moves).

% Fails if the program has no start/1, or has rules of its own.
after_moves(Moves, Start, Position) :-
    current_predicate(user:start/1),
    blaming(start/1, ( user:start(Start), side_to_move(Start, _) )),
    foldl(after, Moves, Start, Position).

after(Move, Position, Next) :- legal_move(Position, Move, Next).
