% Conversations, and the four kinds of peer. What a peer sends is only ever read and unified.

max_line_length(65_536).
max_listed_messages(20).

converse(Position, Options, Peer, Transcript, Outcome) :-
    turn(Position, Options, Turn),
    (   Turn = sends(Message, Next)
    ->  (   told(Peer, Message, Told)
        ->  Transcript = [send(Message)|Later],
            converse(Next, Options, Told, Later, Outcome)
        ;   Transcript = [], Outcome = peer_left
        )
    ;   Turn = ends(Outcome)
    ->  Transcript = [],
        hang_up(Peer)
    ;   heard(Peer, Heard, Rest),
        reply(Heard, Position, Options, Rest, Transcript, Outcome)
    ).

% Turn is sends(Message, Next), waits or ends(Outcome).
turn(Position, Options, Turn) :-
    own_moves(Position, Moves),
    (   Moves = [_|_]
    ->  (   Moves = [Move]
        ->  true
        ;   findall(Best, with_search(Options, Search, best_move(Moves, Search, move(Best, _, _))), [Number]),
            Move = move(Number, _, _),
            memberchk(Move, Moves)
        ),
        ( Move = move(_, send(Message), Next) -> Turn = sends(Message, Next) ; closing(Move, Turn) )
    ;   member(Derivation, Position), awaits_message(Derivation)
    ->  Turn = waits
    ;   Turn = ends(loss)
    ).

closing(move(_, close, Over), ends(Outcome)) :- final_outcome(Over, Outcome).

reply(Heard, Position, Options, Peer, Transcript, Outcome) :-
    (   Heard == left
    ->  Transcript = [], Outcome = peer_left
    ;   Heard = message(Message), ground(Message), happened(Position, receive(Message), Next)
    ->  Transcript = [receive(Message)|Later],
        converse(Next, Options, Peer, Later, Outcome)
    ;   Peer == console
    ->  correct(Heard, Position),
        heard(console, Again, _),
        reply(Again, Position, Options, Peer, Transcript, Outcome)
    ;   Transcript = [],
        ( Heard = message(Message) -> Outcome = peer_fault(Message) ; Outcome = peer_fault(Heard) )
    ).

connect(Qualified, Options, Connection) :-
    strip_module(Qualified, Module, Peer),
    (   var(Peer) -> instantiation_error(Peer)
    ;   Peer == console -> Connection = console
    ;   Peer = messages(List) -> must_be(list, List), Connection = Peer
    ;   Peer = streams(In, Out) -> line_count(In, _), line_count(Out, _), Connection = Peer
    ;   Peer = program(Channel, Goal)
    ->  reached(Channel, Module:Goal, [], Position),
        Connection = program(Position, Options, Empty-Empty)
    ;   domain_error(channel_peer, Peer)
    ).

% Fails if the peer has gone.
told(console, Message, console) :- format("~q~n", [Message]), flush_output.
told(messages(List), _, messages(List)).
told(streams(In, Out), Message, streams(In, Out)) :-
    catch(( write_term(Out, Message, [quoted(true), fullstop(true), nl(true)]), flush_output(Out) ),
          error(io_error(_, _), _),
          fail).
told(program(Position, Options, Front-[Message|Back]), Message, program(Position, Options, Front-Back)).

% A program's inbox is a difference list.
oldest_message(Front-Back, Message, Rest-Back) :- nonvar(Front), Front = [Message|Rest].

% Heard is message(Term), left, unreadable(Text) or too_long(Limit).
heard(console, Heard, console) :-
    setup_call_cleanup(prompt(Usual, '> '), read_message(user_input, Heard), prompt(_, Usual)),
    ( Heard = too_long(_) -> skip(user_input, 0'\n) ; true ).
heard(messages(List), Heard, messages(Rest)) :- ( List = [Message|Rest] -> Heard = message(Message) ; Heard = left ).
heard(streams(In, Out), Heard, streams(In, Out)) :-
    catch(read_message(In, Heard), error(io_error(_, _), _), Heard = left).
heard(program(Position, Options, Inbox), Heard, Peer) :-
    turn(Position, Options, Turn),
    (   Turn = sends(Message, Next)
    ->  Heard = message(Message), Peer = program(Next, Options, Inbox)
    ;   Turn == waits, oldest_message(Inbox, Message, Rest), happened(Position, receive(Message), Next)
    ->  heard(program(Next, Options, Rest), Heard, Peer)
    ;   Heard = left
    ).

% A program still gets the last messages.
hang_up(Peer) :-
    (   Peer = program(Position, Options, Inbox), oldest_message(Inbox, Message, Rest),
        happened(Position, receive(Message), Next)
    ->  hang_up(program(Next, Options, Rest))
    ;   true
    ).

% One term a line, with or without its full stop. Blank lines do not count.
read_message(Stream, Heard) :-
    max_line_length(Most),
    line_codes(Stream, Most, Codes, End),
    split_string(Codes, "", " \t\r\xfeff\", [Text]),
    (   End == too_long -> Heard = too_long(Most)
    ;   Text == "" -> ( End == left -> Heard = left ; read_message(Stream, Heard) )
    ;   sole_term(Text, Term) -> Heard = message(Term)
    ;   Heard = unreadable(Text)
    ).

line_codes(Stream, Room, Codes, End) :-
    get_code(Stream, Code),
    (   Code =:= -1 -> Codes = [], End = left
    ;   Code =:= 0'\n -> Codes = [], End = line
    ;   Room =:= 0 -> Codes = [], End = too_long
    ;   Codes = [Code|More], Left is Room - 1, line_codes(Stream, Left, More, End)
    ).

sole_term(Text, Term) :-
    member(Ending, ["", "\n."]),
    string_concat(Text, Ending, Clause),
    catch(setup_call_cleanup(open_string(Clause, Stream),
                             ( read_term(Stream, Term, [module(user)]), read_term(Stream, end_of_file, []) ),
                             close(Stream)),
          error(_, _),
          fail),
    ( Term == end_of_file -> sub_string(Text, 0, _, _, "end_of_file") ; true ),
    !.

% Tells a person what went wrong, and what would have been allowed.
correct(Heard, Position) :-
    (   Heard = message(Message), ground(Message) -> format(user_error, "~q is not allowed here.", [Message])
    ;   Heard = message(_) -> format(user_error, "A message has no variables: quote a word with a capital.", [])
    ;   Heard = unreadable(Text) -> format(user_error, "~q is not one Prolog term.", [Text])
    ;   Heard = too_long(Most), format(user_error, "A line may have ~D characters.", [Most])
    ),
    max_listed_messages(Listed),
    Enough is Listed + 1,
    findall(Allowed, limit(Enough, distinct(Allowed, generated(Position, Allowed))), Messages),
    (   Messages == []
    ->  nl(user_error)
    ;   ( length(Shown, Listed), append(Shown, [_], Messages) -> Ending = ', ...' ; Shown = Messages, Ending = '.' ),
        maplist([Term, Word]>>format(atom(Word), "~W", [Term, [quoted(true), priority(999)]]), Shown, Words),
        atomic_list_concat(Words, ', ', List),
        format(user_error, " You may send ~w~w~n", [List, Ending])
    ).

generated(Position, Message) :-
    call_with_inference_limit(catch(move(Position, all, Event, _), error(_, _), fail), 1_000_000, _),
    nonvar(Event),
    Event = receive(Message),
    ground(Message).

% `ponens play`. The channel is the first variable that the goal has only once, or else a further first argument.
'$play_command'(File, Text, Options) :-
    consult(user:File),
    term_string(Given, Text),
    must_be(callable, Given),
    (   term_variables(Given, Variables), term_singletons(Given, Singletons),
        member(Channel, Variables), member(Singleton, Singletons), Singleton == Channel
    ->  Goal = Given
    ;   Given =.. [Name|Arguments],
        Goal =.. [Name, Channel|Arguments]
    ),
    play(Channel, user:Goal, console, Options, result(Outcome, _)),
    ( stream_property(user_output, tty(true)) -> outcome_words(Outcome, Words) ; Words = Outcome ),
    format("~N~w~n", [Words]).

outcome_words(win, 'The program wins.').
outcome_words(draw, 'It is a draw.').
outcome_words(loss, 'The program loses.').
outcome_words(peer_left, 'You have left.').
