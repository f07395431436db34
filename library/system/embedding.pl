% What the Rust API asks of a machine. The last argument of each predicate is its result.

:- module('$embedding',
          [ '$host_goal'/2, '$host_idle'/1, '$answer_text'/2, '$exception_text'/2, '$host_load'/4,
            '$host_diagnostics'/1, '$host_converse'/4, '$host_conversation'/3
          ]).

:- dynamic noted/1.

'$host_goal'(Typed, Names) :-
    ( nonvar(Typed), Typed = (?- Query) -> true ; Query = Typed ),
    expand_goal(Query, Goal),
    b_setval('$query_names', Names),
    % An older query may wait at an undefined answer.
    '$delays'(_, []),
    call(user:Goal).

% Any call is a chance to collect garbage.
'$host_idle'(Result) :- call(=, Result, done).

'$answer_text'(Names, Text) :- with_output_to(string(Text), '$write_answer'(current_output, Names)).

'$exception_text'(Ball, Text-Location) :-
    '$backtrace'(Sites),
    '$message_text'(unhandled_exception(Ball), Sites, Text),
    (   subsumes_term(error(_, text(_, _, _, _, _)), Ball), Ball = error(_, text(File, Line, Before, _, _))
    ->  ( File == [] -> Source = '' ; Source = File ),
        Column is Before + 1,
        Location = some(location(Source, Line, Column))
    ;   subsumes_term(error(_, _), Ball), Sites = [site(_, File, Line)|_]
    ->  Location = some(location(File, Line, 0))
    ;   Location = none
    ).

'$host_load'(Name, Stream, Manner, done) :-
    retractall(noted(_)),
    ( Manner == replace -> '$unload'(Name, [Name]) ; true ),
    abolish_all_tables,
    setup_call_cleanup(asserta((user:message_hook(Message, Kind, _) :- '$embedding':note(Kind, Message, Name)), Hook),
                       '$load_more'(Name, Stream),
                       ( erase(Hook), close(Stream, [force(true)]) )).

'$host_diagnostics'(Diagnostics) :- findall(Diagnostic, retract(noted(Diagnostic)), Diagnostics).

note(Kind, Placed, Name) :-
    memberchk(Kind-IsError, [error-true, warning-false]),
    '$backtrace'(Sites),
    (   subsumes_term(error(_, text(_, _, _, _, _)), Placed),
        Placed = error(Formal, text(File, Line, Before, Text, Hint)), File \== []
    ->  Column is Before + 1,
        Message = error(Formal, text([], Line, Before, Text, Hint))
    ;   Column = 0,
        (   subsumes_term(at(_:_, _), Placed) -> Placed = at(File:Line, Message)
        ;   Message = Placed,
            ( source_location(File, Line) -> true ; File = Name, Line = 0 )
        )
    ),
    '$message_text'(Message, Sites, Words),
    ( nb_current('$warning_places', Places), is_list(Places) -> true ; Places = [] ),
    assertz(noted(diagnostic(IsError, File, Line, Column, Words, Places))).

% A conversation's position is kept in a global variable.
'$host_converse'(Number, Channel, Goal, done) :-
    channel:reached(Channel, user:Goal, [], Position),
    keep_position(Number, Position).

'$host_conversation'(Request, Number, Reply) :-
    position_name(Number, Name),
    nb_getval(Name, Position),
    reply(Request, Number, Position, Reply).

position_name(Number, Name) :- atom_concat('$conversation', Number, Name).

keep_position(Number, Position) :- position_name(Number, Name), nb_setval(Name, Position).

reply(turn(Options), Number, Position, Reply) :-
    channel:turn(Position, user:Options, Turn),
    (   Turn = happens(Event, Next) -> keep_position(Number, Next), Reply = Event
    ;   Turn = ends(Score), number(Score) -> Reply = scores(Score)
    ;   Reply = Turn
    ).
reply(receive(Message), Number, Position, done) :-
    ground(Message),
    channel:happened(Position, receive(Message), Next),
    keep_position(Number, Next).
reply(allowed, _, Position, Messages) :-
    findall(Message, limit(10_000, distinct(Message, channel:generated(Position, Message))), Messages).
