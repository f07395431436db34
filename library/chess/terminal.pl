% A game against a person. A table is table(Start, Moves, Colour, Limits), where Colour is the person's.

terminal_game(Start, Moves, Colour, Limits) :-
    format("You play ~w. Type a move, such as e4, Nf3 or g1f3, or help.~n", [Colour]),
    prompt(_, 'Your move: '),
    next_turn(table(Start, Moves, Colour, Limits)).

table_position(table(Start, Moves, _, _), Position) :- last_position(Start, Moves, Position).

with_moves(table(Start, _, Colour, Limits), Moves, table(Start, Moves, Colour, Limits)).

next_turn(Table) :-
    Table = table(Start, Moves, Colour, Limits),
    table_position(Table, Position),
    game_status(Start, Moves, Status),
    (   Status == ongoing, \+ side_to_move(Position, Colour)
    ->  (   catch(best_chess_move(Start, Moves, [memory(play)|Limits], Move), '$aborted', fail)
        ->  moves_text(Position, [Move], Text),
            format("Ponens plays ~w~n", [Text]),
            after_move(Table, Move)
        ;   leave(Table)
        )
    ;   show_table(Table),
        (   Status == ongoing
        ->  ( in_check(Position) -> writeln('Check.') ; true )
        ;   table_result(Table, Result), ending_words(Status, Words),
            format("~w: ~w. You can undo, save or quit.~n", [Words, Result])
        ),
        listen(Table)
    ).

after_move(Table, Move) :-
    arg(2, Table, Moves),
    append(Moves, [Move], Longer),
    with_moves(Table, Longer, Next),
    next_turn(Next).

show_table(Table) :-
    Table = table(_, Moves, Colour, _),
    table_position(Table, Position),
    ( last(Moves, Move), ( Move = From-To ; Move = (From-To = _) ) -> Marks = [From, To] ; Marks = [] ),
    show_board(Position, [from(Colour), marks(Marks)]).

ending_words(checkmate, 'Checkmate').
ending_words(stalemate, 'Stalemate').
ending_words(insufficient_material, 'Neither side can mate').
ending_words(fifty_moves, 'Fifty moves without a capture or a pawn\'s move').
ending_words(repetition, 'The same position for the third time').

table_result(Table, Result) :-
    Table = table(Start, Moves, _, _),
    game_status(Start, Moves, Status),
    (   Status == ongoing -> Result = (*)
    ;   Status == checkmate -> table_position(Table, Position), side_to_move(Position, Loser), loses(Loser, Result)
    ;   Result = '1/2-1/2'
    ).

loses(white, '0-1').
loses(black, '1-0').

listen(Table) :-
    catch(input_line(Line), '$aborted', Line = end_of_file),
    ( Line == end_of_file -> Words = [quit] ; words(Line, Words) ),
    (   Words == [quit] -> leave(Table)
    ;   Words == [resign], table_result(Table, *)
    ->  arg(3, Table, Colour), loses(Colour, Result), write_table(user_output, Table, Result)
    ;   Words == [undo] -> undo(Table)
    ;   answered(Words, Table) -> listen(Table)
    ;   \+ table_result(Table, *) -> writeln('The game is over. You can undo, save or quit.'), listen(Table)
    ;   table_position(Table, Position),
        atomic_list_concat(Words, Text),
        reason_against(text_move(Position, Text, Move), Reason),
        ( var(Reason) -> after_move(Table, Move) ; format(user_error, "~q: ~w~n", [Text, Reason]), listen(Table) )
    ).

% Back to the person's last turn.
undo(Table) :-
    Table = table(_, Moves, Colour, _),
    (   between(1, 2, Count), length(Dropped, Count), append(Kept, Dropped, Moves),
        with_moves(Table, Kept, Earlier), table_position(Earlier, Position), side_to_move(Position, Colour)
    ->  next_turn(Earlier)
    ;   writeln('You have no move to take back.'), listen(Table)
    ).

answered([], _).
answered([help], _) :-
    writeln('hint, moves, undo, board, fen, pgn, save FILE (adds the game to FILE), resign, quit').
answered([board], Table) :- show_table(Table).
answered([fen], Table) :- table_position(Table, Position), fen_position(Fen, Position), writeln(Fen).
answered([pgn], Table) :- table_result(Table, Result), write_table(user_output, Table, Result).
answered([moves], Table) :-
    table_position(Table, Position),
    findall(San, move_san(Position, _, San), Sans),
    msort(Sans, Sorted),
    atomic_list_concat(Sorted, ' ', Line),
    writeln(Line).
answered([hint], Table) :-
    Table = table(Start, Moves, _, Limits),
    catch(best_chess_move(Start, Moves, [line(Events)|Limits], Move), '$aborted', fail),
    table_position(Table, Position),
    move_san(Position, Move, San),
    line_moves(Events, Line),
    moves_text(Position, Line, Text),
    format("Try ~w, with the idea ~w~n", [San, Text]).
answered([save], _) :- writeln('Name a file: save game.pgn').
answered([save, First|Others], Table) :-
    atomic_list_concat([First|Others], ' ', File),
    table_result(Table, Result),
    catch(( setup_call_cleanup(open(File, append, Stream), write_table(Stream, Table, Result), close(Stream)),
            format("Saved in ~q. ponens chess play --pgn FILE goes on with it.~n", [File])
          ),
          error(_, context(_, Reason)),
          format(user_error, "~q: ~w~n", [File, Reason])).

line_moves(Events, Moves) :-
    findall(Move, ( member(Event, Events), ( Event = send(Move) ; Event = receive(Move) ) ), Moves).

% The game is printed, so that leaving loses nothing.
leave(Table) :- ( arg(2, Table, []) -> true ; format("~N~n"), answered([pgn], Table) ).

write_table(Stream, table(Start, Moves, Colour, _), Result) :-
    get_time(Now),
    format_time(atom(Date), '%Y.%m.%d', Now),
    ( Colour == white -> Players = ['White'-'You', 'Black'-'Ponens'] ; Players = ['White'-'Ponens', 'Black'-'You'] ),
    write_pgn(Stream, pgn(['Event'-'Casual game', 'Date'-Date|Players], Start, Moves, Result)).
