% Conversations, and the four kinds of peer. What a peer sends is only ever read and unified.

max_line_length(65_536).

converse(Position, Options, Peer, Transcript, Outcome) :-
    turn(Position, Options, Turn),
    (   Turn = happens(Event, Next)
    ->  (   told(Peer, Event, Told)
        ->  Transcript = [Event|Later],
            converse(Next, Options, Told, Later, Outcome)
        ;   Transcript = [], Outcome = peer_left
        )
    ;   Turn = ends(Outcome)
    ->  Transcript = [],
        ( Peer == console -> ignore(displayed(Position)) ; hang_up(Peer) )
    ;   ( Peer == console -> invite(Position) ; true ),
        heard(Peer, Heard, Rest),
        reply(Heard, Position, Options, Rest, Transcript, Outcome)
    ).

% Turn is happens(Event, Next) for a send or for chance, waits, or ends(Outcome).
turn(Position, Options, Turn) :-
    moves_without_peer(Position, Mover, Moves),
    (   Moves = [_|_]
    ->  (   Moves = [Move]
        ->  true
        ;   Mover == chance
        ->  drawn(Moves, Move)
        ;   findall(Best, with_search(Options, Search, best_move(Moves, Search, move(Best, _, _))), [Number]),
            Move = move(Number, _, _),
            memberchk(Move, Moves)
        ),
        ( closing(Move, Turn) -> true ; Move = move(_, Event, Next), Turn = happens(Event, Next) )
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

% Fails if the peer has gone. It sees a chance event as the message chance(Value).
told(console, Event, console) :- event_message(Event, Message), format("~q~n", [Message]), flush_output.
told(messages(List), _, messages(List)).
told(streams(In, Out), Event, streams(In, Out)) :-
    event_message(Event, Message),
    catch(( write_term(Out, Message, [quoted(true), fullstop(true), nl(true)]), flush_output(Out) ),
          error(io_error(_, _), _),
          fail).
told(program(Position, Options, Front-[Event|Back]), Event, program(Position, Options, Front-Back)).

event_message(send(Message), Message).
event_message(chance(Value), chance(Value)).

% A program's inbox is a difference list of events. One of chance is its own chance event too, if it has one there; or
% else a message, if it takes that; or else it passes unnoticed.
delivered(Position, Front-Back, Next, Rest-Back) :-
    nonvar(Front),
    Front = [Event|Rest],
    (   Event = send(Message)
    ->  happened(Position, receive(Message), Next)
    ;   member(Own, [Event, receive(Event)]), happened(Position, Own, Next)
    ->  true
    ;   \+ awaits_chance(Position),
        Next = Position
    ).

% Heard is message(Term), left, unreadable(Text) or too_long(Limit).
heard(console, Heard, console) :-
    setup_call_cleanup(prompt(Usual, '> '), read_message(user_input, Heard), prompt(_, Usual)),
    ( Heard = too_long(_) -> skip(user_input, 0'\n) ; true ).
heard(messages(List), Heard, messages(Rest)) :- ( List = [Message|Rest] -> Heard = message(Message) ; Heard = left ).
heard(streams(In, Out), Heard, streams(In, Out)) :-
    catch(read_message(In, Heard), error(io_error(_, _), _), Heard = left).
heard(program(Position, Options, Inbox), Heard, Peer) :-
    (   awaits_chance(Position), Inbox = Front-_, nonvar(Front), Front = [chance(_)|_]
    ->  Turn = waits
    ;   turn(Position, Options, Turn)
    ),
    (   Turn = happens(send(Message), Next)
    ->  Heard = message(Message), Peer = program(Next, Options, Inbox)
    ;   Turn = happens(chance(_), Next)
    ->  heard(program(Next, Options, Inbox), Heard, Peer)
    ;   Turn == waits, delivered(Position, Inbox, Next, Rest)
    ->  heard(program(Next, Options, Rest), Heard, Peer)
    ;   Heard = left
    ).

% A program still gets the last events.
hang_up(Peer) :-
    (   Peer = program(Position, Options, Inbox), delivered(Position, Inbox, Next, Rest)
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
