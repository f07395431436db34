% The Universal Chess Interface. A game is Start-Moves, or none after a bad position.

% Commands that came during a search, and wait for its end.
:- dynamic waiting/1.

% The search is on the opponent's time; or it was, until then.
:- dynamic pondering/0, hit_at/1.

% The option Ponder is set, so the best move comes with the reply that is expected.
:- dynamic may_ponder/0.

% Seconds that are kept back for ending the search and for the way to the GUI.
move_overhead(0.03).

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

% Words before the first command, and a line without any, are skipped.
read_command(Command) :-
    input_line(Line),
    (   Line == end_of_file
    ->  Command = [quit, end_of_file]
    ;   words(Line, Words),
        (   append(_, [Word|Rest], Words), is_command(Word)
        ->  Command = [Word|Rest]
        ;   Command = [unknown|Words]
        )
    ).

is_command(Word) :-
    memberchk(Word, [uci, debug, isready, setoption, register, ucinewgame, position, go, stop, ponderhit, quit]).

say(Format, Arguments) :- format(Format, Arguments), nl, flush_output.

uci_command([uci|_], _) :-
    say("id name Ponens~nid author The Ponens contributors~noption name Ponder type check default false~nuciok", []).
uci_command([isready|_], _) :- say("readyok", []).
uci_command([ucinewgame|_], _) :- flag('$uci_games', Count, Count + 1).
uci_command([go|Words], Game) :-
    ( memberchk(ponder, Words) -> assertz(pondering) ; true ),
    (   Game = Start-Moves,
        last_position(Start, Moves, Position),
        go_options(Words, Position, Options),
        flag('$uci_games', Count, Count),
        best_chess_move(Start, Moves, [line(Line), memory(uci(Count))|Options], Move)
    ->  move_uci(Move, Text),
        (   ( may_ponder ; memberchk(ponder, Words) ), Line = [_, receive(Reply)|_]
        ->  move_uci(Reply, Expected), atom_concat(' ponder ', Expected, Ponder)
        ;   Ponder = ''
        )
    ;   Text = '0000', Ponder = ''
    ),
    await_release(Words),
    ignore(retract(waiting([stop|_]))),
    retractall(pondering),
    retractall(hit_at(_)),
    say("bestmove ~w~w", [Text, Ponder]).
uci_command([setoption|Words], _) :-
    append(_, [name, Name, value, Value|_], Words),
    downcase_atom(Name, ponder),
    retractall(may_ponder),
    ( downcase_atom(Value, true) -> assertz(may_ponder) ; true ).
uci_command([setoption|_], _) :- say("info string there is no such option", []).
uci_command([unknown, Word|_], _) :- say("info string unknown command ~q", [Word]).
uci_command(_, _).

uci_position(Words, Game) :-
    ( append(Place, [moves|Texts], Words) -> true ; Place = Words, Texts = [] ),
    (   append(_, [fen|Later], Place) -> ( length(Fields, 6), append(Fields, _, Later) -> true ; Fields = Later )
    ;   memberchk(startpos, Place) -> Fields = [startpos]
    ;   Fields = Place
    ),
    atomic_list_concat(Fields, ' ', Fen),
    catch(( ( Fen == (-) -> bad_input("bad FEN", []) ; given_position(Fen, Start) ),
            foldl(uci_move, Texts, Moves, Start, _),
            Game = Start-Moves
          ),
          bad_input(Message),
          ( say("info string ~w", [Message]), Game = none )).

uci_move(Text, Move, Position, Next) :-
    reason_against(text_move(Position, Text, Move), Reason),
    ( var(Reason) -> legal_move(Position, Move, Next) ; bad_input("bad move ~q: ~w", [Text, Reason]) ).

setting(Name, Words, Number) :- nextto(Name, Word, Words), atom_number(Word, Number), integer(Number), !.

% While it ponders, its time does not run. That starts at `ponderhit`.
go_options(Words, Position, [report(uci_report), stop(told_to_stop(Limits))|Options]) :-
    findall(Limit, ( \+ memberchk(infinite, Words), go_limit(Words, Position, Limit) ), Limits),
    ( pondering -> exclude([time(_)]>>true, Limits, Applied) ; Applied = Limits ),
    (   append(_, [searchmoves|Later], Words),
        convlist(listed_move(Position), Later, Moves), Moves \== []
    ->  Options = [among(Moves)|Applied]
    ;   memberchk(searchmoves, Words)
    ->  say("info string searchmoves names no legal move, so all are searched", []),
        Options = Applied
    ;   Options = Applied
    ).

listed_move(Position, Text, Move) :- once(( legal_move(Position, Move), move_uci(Move, Text) )).

go_limit(Words, _, depth(Depth)) :-
    ( setting(depth, Words, Given) -> true ; setting(mate, Words, Count), Given is 2 * Count - 1 ),
    Depth is max(1, Given).
go_limit(Words, _, nodes(Count)) :- setting(nodes, Words, Given), Count is max(1, Given).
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
    (   waiting([Word|Rest]), ( Word == stop ; Word == quit, ( Rest \== [end_of_file] ; Limits == [] ; pondering ) )
    ->  true
    ;   hit_at(Start), memberchk(time(Seconds), Limits), get_time(Now), Now >= Start + Seconds
    ->  true
    ;   \+ waiting([quit|_]),
        wait_for_input([user_input], [_], 0),
        take_command,
        told_to_stop(Limits)
    ).

take_command :-
    read_command(Words),
    (   Words = [isready|_] -> say("readyok", [])
    ;   Words = [ponderhit|_], retract(pondering) -> get_time(Now), assertz(hit_at(Now))
    ;   assertz(waiting(Words))
    ).

% A search that is infinite, or that ponders, keeps its move until it is told.
await_release(Words) :-
    (   ( pondering ; memberchk(infinite, Words) ), \+ ( waiting([Word|_]), memberchk(Word, [stop, quit]) )
    ->  take_command, await_release(Words)
    ;   true
    ).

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
