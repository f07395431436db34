% The Universal Chess Interface. A game is Start-Moves, or none after a bad position.

% Commands that came during a search, and wait for its end.
:- dynamic waiting/1.

% Seconds that are kept back for the way to the GUI.
move_overhead(0.015).

uci :-
    prompt(_, ''),
    initial_position(Start),
    uci_loop(Start-[]).

uci_loop(Game) :-
    ( retract(waiting(Words)) -> true ; read_command(Words) ),
    (   Words = [quit|_] -> true
    ;   Words = [position|Given] -> uci_position(Given, Next), uci_loop(Next)
    ;   forall(once(uci_command(Words, Game)), true), uci_loop(Game)
    ).

read_command(Words) :-
    input_line(Line),
    ( Line == end_of_file -> Words = [quit, end_of_file] ; words(Line, Words) ).

say(Format, Arguments) :- format(Format, Arguments), nl, flush_output.

uci_command([uci|_], _) :- say("id name Ponens~nid author The Ponens contributors~nuciok", []).
uci_command([isready|_], _) :- say("readyok", []).
uci_command([go|Words], Game) :-
    forall(( member(Word, Words), unsupported(Word, Instead) ),
           say("info string ~w is not supported: ~w", [Word, Instead])),
    (   Game = Start-Moves,
        last_position(Start, Moves, Position),
        go_limits(Words, Position, Limits),
        best_chess_move(Start, Moves, [report(uci_report), stop(told_to_stop(Limits))|Limits], Move)
    ->  move_uci(Move, Text)
    ;   Text = '0000'
    ),
    ( is_endless(Words) -> await_stop ; true ),
    ignore(retract(waiting([stop|_]))),
    say("bestmove ~w", [Text]).
uci_command([setoption|_], _) :- say("info string setoption is not supported: there are no options", []).
uci_command([Word|_], _) :- memberchk(Word, [ucinewgame, stop, debug, register, ponderhit]).
uci_command([Word|_], _) :- say("info string unknown command ~q", [Word]).

unsupported(searchmoves, 'every move is searched').
unsupported(nodes, 'the search is limited by time').

uci_position(Words, Game) :-
    ( append(Place, [moves|Texts], Words) -> true ; Place = Words, Texts = [] ),
    catch(( ( Place = [fen|Fields] -> atomic_list_concat(Fields, ' ', Fen) ; atomic_list_concat(Place, ' ', Fen) ),
            ( Fen == (-) -> bad_input("bad FEN", []) ; given_position(Fen, Start) ),
            foldl(uci_move, Texts, Moves, Start, _),
            Game = Start-Moves
          ),
          bad_input(Message),
          ( say("info string ~w", [Message]), Game = none )).

uci_move(Text, Move, Position, Next) :-
    reason_against(text_move(Position, Text, Move), Reason),
    ( var(Reason) -> legal_move(Position, Move, Next) ; bad_input("bad move ~q: ~w", [Text, Reason]) ).

is_endless(Words) :- ( memberchk(infinite, Words) -> true ; memberchk(ponder, Words) ).

setting(Name, Words, Number) :- nextto(Name, Word, Words), atom_number(Word, Number), integer(Number), !.

go_limits(Words, Position, Limits) :-
    findall(Limit, ( \+ is_endless(Words), go_limit(Words, Position, Limit) ), Limits).

go_limit(Words, _, depth(Depth)) :-
    ( setting(depth, Words, Given) -> true ; setting(mate, Words, Count), Given is 2 * Count - 1 ),
    Depth is max(1, Given).
go_limit(Words, _, time(0.1)) :- setting(nodes, Words, _), \+ setting(movetime, Words, _).
go_limit(Words, Position, time(Seconds)) :-
    (   setting(movetime, Words, Milliseconds)
    ->  true
    ;   ( side_to_move(Position, white) -> Clock = wtime, Gain = winc ; Clock = btime, Gain = binc ),
        setting(Clock, Words, Left),
        ( setting(Gain, Words, Increment) -> true ; Increment = 0 ),
        ( setting(movestogo, Words, ToGo) -> Share is min(30, max(1, ToGo) + 1) ; Share = 30 ),
        Milliseconds is min(Left / 2, Left / Share + 0.75 * Increment)
    ),
    move_overhead(Overhead),
    Seconds is min(1.0e6, max(0.001, Milliseconds / 1000 - Overhead)).

% The end of the input lets a search with a limit finish.
told_to_stop(Limits) :-
    (   waiting([Word|Rest]), ( Word == stop ; Word == quit, ( Rest \== [end_of_file] ; Limits == [] ) )
    ->  true
    ;   \+ waiting([quit|_]),
        wait_for_input([user_input], [_], 0),
        take_command,
        told_to_stop(Limits)
    ).

take_command :-
    read_command(Words),
    ( Words = [isready|_] -> say("readyok", []) ; assertz(waiting(Words)) ).

await_stop :- ( waiting([Word|_]), memberchk(Word, [stop, quit, ponderhit]) -> true ; take_command, await_stop ).

uci_report(progress(Depth, Value, Events, Nodes, Seconds)) :-
    line_moves(Events, Moves),
    maplist(move_uci, Moves, Texts),
    atomic_list_concat(Texts, ' ', Line),
    length(Moves, Length),
    uci_score(Value, Length, Kind, Score),
    Milliseconds is round(1000 * Seconds),
    say("info depth ~d score ~w ~d nodes ~d time ~d pv ~w", [Depth, Kind, Score, Nodes, Milliseconds, Line]).

uci_score(win, Length, mate, Moves) :- Moves is (Length + 1) // 2.
uci_score(loss, Length, mate, Moves) :- Moves is -(Length // 2).
uci_score(draw, _, cp, 0).
uci_score(estimate(Estimate), _, cp, Estimate).
