% `ponens chess`.

:- module(chess_commands, ['$chess'/1]).

:- use_module(library(chess)).

'$chess'(perft(Fen, Depth)) :-
    given_position(Fen, Position),
    perft(Position, Depth, Count),
    writeln(Count).
'$chess'(status(Fen)) :-
    given_position(Fen, Position),
    position_status(Position, Status),
    ( stream_property(user_output, tty(true)) -> show_board(Position, []) ; true ),
    writeln(Status).
'$chess'(show(Fen, Format, Side)) :-
    given_position(Fen, Position),
    (   Format == svg -> board_svg(Position, [from(Side)], Svg), write(Svg)
    ;   Format == auto -> show_board(Position, [from(Side)])
    ;   print_board(Position, [style(Format), from(Side)])
    ).
'$chess'(replay(File)) :-
    opened(File, Stream),
    replay(Stream, File, 1, 0, Status),
    halt(Status).
'$chess'(mate(Fen, Count, Format)) :-
    given_position(Fen, Position),
    findall(Text,
            ( mate_in(Position, Count, Move),
              ( Format == uci -> move_uci(Move, Text) ; move_san(Position, Move, Text) ) ),
            Texts),
    (   Texts == []
    ->  format(user_error, "There is no mate in ~d.~n", [Count]), halt(1)
    ;   msort(Texts, Sorted), atomic_list_concat(Sorted, ' ', Line), writeln(Line)
    ).
'$chess'(play(From, Colour, Limits)) :-
    first_moves(From, Start, Moves),
    terminal_game(Start, Moves, Colour, Limits).
'$chess'(uci) :- uci.

bad_input(Format, Arguments) :- format(atom(Message), Format, Arguments), throw(bad_input(Message)).

% Calls Goal, and says Reason where it raises one of the library's errors about input.
reason_against(Goal, Reason) :- catch(Goal, error(domain_error(_, _), context(_, Reason)), true).

% A line of standard input, or end_of_file. One that is too long ends the command.
input_line(Line) :-
    chess:max_line_length(Most),
    '$read_line'(user_input, Most, Line),
    ( Line == too_long -> bad_input("a line of input may have at most ~D characters", [Most]) ; true ).

next_game(Stream, File, Game) :-
    catch(read_pgn(Stream, Game), error(representation_error(pgn_size), context(_, Reason)),
          bad_input("~q, ~w", [File, Reason])).

given_position(Fen, Position) :-
    (   Fen == startpos -> initial_position(Position)
    ;   Fen == (-)
    ->  input_line(Line), ( Line == end_of_file -> Text = "" ; Text = Line ), given_position(Text, Position)
    ;   reason_against(fen_position(Fen, Position), Reason),
        ( var(Reason) -> true ; bad_input("bad FEN: ~w", [Reason]) )
    ).

opened(File, Stream) :-
    (   File == (-)
    ->  Stream = user_input
    ;   catch(open(File, read, Stream), error(_, context(_, Reason)), bad_input("~q: ~w", [File, Reason]))
    ).

show_board(Position, Options) :-
    (   \+ stream_property(user_output, tty(true)) -> Style = text
    ;   getenv('NO_COLOR', Value), Value \== '' -> Style = unicode
    ;   Style = colour
    ),
    print_board(Position, [style(Style)|Options]).

last_position(Start, Moves, Position) :-
    foldl([Move, Before, After]>>legal_move(Before, Move, After), Moves, Start, Position).

% A bad game is reported, and the others are still replayed.
replay(Stream, File, Number, Status, Last) :-
    reason_against(next_game(Stream, File, Game), Reason),
    Next is Number + 1,
    (   nonvar(Reason)
    ->  format(user_error, "~q, game ~d, ~w~n", [File, Number, Reason]),
        replay(Stream, File, Next, 2, Last)
    ;   Game = pgn(_, Start, Moves, _)
    ->  last_position(Start, Moves, Position),
        fen_position(Fen, Position),
        writeln(Fen),
        replay(Stream, File, Next, Status, Last)
    ;   Number =:= 1
    ->  bad_input("~q has no game", [File])
    ;   Last = Status
    ).

first_moves(fen(Fen), Start, []) :- given_position(Fen, Start).
first_moves(pgn(File), Start, Moves) :-
    opened(File, Stream),
    reason_against(last_game(Stream, File, none, Game), Reason),
    (   nonvar(Reason) -> bad_input("~q, ~w", [File, Reason])
    ;   Game = pgn(_, Start, Moves, _) -> true
    ;   bad_input("~q has no game", [File])
    ).

last_game(Stream, File, Latest, Last) :-
    next_game(Stream, File, Game),
    ( Game == end_of_file -> Last = Latest ; last_game(Stream, File, Game, Last) ).

words(Line, Words) :-
    split_string(Line, " \t\r", " \t\r", Parts),
    exclude(==(""), Parts, Strings),
    maplist(atom_string, Words, Strings).

:- include(chess/terminal).
:- include(chess/uci).
