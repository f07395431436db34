% What a person at the console is shown, and `ponens play`.

max_listed_messages(40).

% Without a display, only a terminal gets the list, so that the output stays one term a line.
invite(Position) :-
    (   once(( displayed(Position) ; stream_property(user_input, tty(true)) )), allowed_text(Position, Allowed)
    ->  format("~N~w~n", [Allowed])
    ;   true
    ),
    flush_output.

displayed(Position) :- noted(display, Position, Goal), Goal \== none, ignore(\+ Goal), format("~N").

% Tells a person what went wrong, and what would have been allowed.
correct(Heard, Position) :-
    (   Heard = message(Message), ground(Message) -> format(user_error, "~q is not allowed here.", [Message])
    ;   Heard = message(_) -> format(user_error, "A message has no variables: quote a word with a capital.", [])
    ;   Heard = unreadable(Text) -> format(user_error, "~q is not one Prolog term.", [Text])
    ;   Heard = too_long(Most), format(user_error, "A line may have ~D characters.", [Most])
    ),
    ( allowed_text(Position, Allowed) -> format(user_error, " ~w~n", [Allowed]) ; nl(user_error) ).

% Fails if the program generates no message.
allowed_text(Position, Text) :-
    max_listed_messages(Listed),
    Enough is Listed + 1,
    findall(Allowed, limit(Enough, distinct(Allowed, generated(Position, Allowed))), Messages),
    Messages \== [],
    ( length(Shown, Listed), append(Shown, [_], Messages) -> Ending = ', ...' ; Shown = Messages, Ending = '.' ),
    maplist([Term, Word]>>format(atom(Word), "~W", [Term, [quoted(true), priority(999)]]), Shown, Words),
    atomic_list_concat(Words, ', ', List),
    format(atom(Text), "You may send ~w~w", [List, Ending]).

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

outcome_words(Score, Words) :- number(Score), format(atom(Words), "The program scores ~w.", [Score]).
outcome_words(win, 'The program wins.').
outcome_words(draw, 'It is a draw.').
outcome_words(loss, 'The program loses.').
outcome_words(peer_left, 'You have left.').
