% The part of the module playground that plays a channel program.

% A board keeps the events of a game as texts, so nothing of it lives here between two questions.

% Turn is happens(Text), waits(Texts, Display), ends(Outcome, Display), or misfit(Text) for an event that is refused.
turn(Channel, Goal, Texts, Limits, Turn) :-
    functor(Goal, Name, Arity),
    blaming(Name/Arity, next_turn(Channel, Goal, Texts, Limits, Turn)).

next_turn(Channel, Goal, Texts, limits(Seconds, Choices), Turn) :-
    maplist(text_event, Texts, Events),
    channel:reached(Channel, user:Goal, Events, Position),
    (   Position = refused(Event)
    ->  event_text(Event, Text),
        Turn = misfit(Text)
    ;   channel:turn(Position, user:[time(Seconds)], Next),
        told(Next, Position, Choices, Turn)
    ).

told(happens(Event, _), _, _, happens(Text)) :- event_text(Event, Text).
told(ends(Outcome), Position, _, ends(Outcome, Display)) :- display_text(Position, Display).
told(waits, Position, Choices, waits(Texts, Display)) :-
    findall(receive(Message), limit(Choices, distinct(Message, channel:generated(Position, Message))), Events),
    maplist(event_text, Events, Texts),
    display_text(Position, Display).

display_text(Position, Text) :- with_output_to(atom(Text), ignore(channel:displayed(Position))).

event_text(Event, Text) :- format(atom(Text), "~q", [Event]).

text_event(Text, Event) :- term_to_atom(Event, Text).
