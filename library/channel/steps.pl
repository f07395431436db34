% Positions, and the moves between them.
%
% A position is a list of the derivations that agree with the transcript. Each is suspended, and is one of:
%
%   thread(Events, Notes, Channel, Goal)   Goal has yet to run the step whose events start Channel. Events is the part
%                                          of Channel that has not happened.
%   ready(Events, Notes, Next)             Its step is complete. After Events it is the derivation Next.
%   over([], Notes)                        It has closed the channel and succeeded.
%
% Derivations only run under findall/3 or \+, so a position can be used again.

% Position is refused(Event) if no derivation agrees with that event of the transcript.
reached(Channel, Goal, Transcript, Position) :-
    ( var(Channel) -> true ; uninstantiation_error(Channel) ),
    must_be(list, Transcript),
    maplist(must_be_event, Transcript),
    first_notes(First),
    findall(Derivation,
            ( step(thread(Channel, First, Channel, Goal), all, Events, Notes, Next),
              after(Events, Notes, Next, Derivation)
            ),
            Start),
    followed(Transcript, Start, Position).

must_be_event(Event) :-
    must_be(ground, Event),
    ( memberchk(Event, [send(_), receive(_), chance(_), close]) -> true ; domain_error(channel_event, Event) ).

must_be_sendable(Event) :-
    (   ground(Event)
    ->  must_be_event(Event)
    ;   format(atom(Message), "a message must be ground by the end of its step, and ~p is not", [Event]),
        throw(error(instantiation_error, context(_, Message)))
    ).

followed([], Position, Position).
followed([Event|Events], Position, Last) :-
    ( happened(Position, Event, Next) -> followed(Events, Next, Last) ; Last = refused(Event) ).

% Runs a step, to the next channel goal or to the end. Wanted is all; or urgent, to leave out the quiet moves; or
% forcing, to keep only those of them that force.
step(thread(Events, Earlier, Channel, Goal), Wanted, Completed, Notes, Next) :-
    lasting_notes(Earlier, Notes),
    b_setval('$channel', live(Channel, Wanted, Notes)),
    reset(Goal, '$step'(Coming, Out), Rest),
    (   Rest == 0
    ->  split_channel(Events, Completed, [close], []),
        Next = over([], Notes)
    ;   split_channel(Events, Completed, [], End),
        append(Coming, Out, End),
        Next = thread(End, Notes, End, Rest)
    ).

split_channel(Channel, Events, Tail, End) :-
    (   nonvar(Channel), Channel = [Event|Rest]
    ->  Events = [Event|Later],
        split_channel(Rest, Later, Tail, End)
    ;   Events = Tail,
        End = Channel
    ).

after([], _, Next, Next).
after([Event|Events], Notes, Next, ready([Event|Events], Within, Next)) :- notes_within_step(Notes, Within).

awaits_message(Derivation) :- arg(1, Derivation, [receive(_)|_]).

% A later event of the same step is a receive. The step must then run again when that message is known.
is_unfinished(thread([_|Later], _, _, _)) :- nonvar(Later), has_receive(Later).

has_receive([Event|Events]) :- ( Event = receive(_) -> true ; nonvar(Events), has_receive(Events) ).

halfway(thread([_|Later], Earlier, Channel, Goal), thread(Later, Notes, Channel, Goal)) :-
    lasting_notes(Earlier, Notes).

is_halfway(thread(Events, _, Channel, _)) :- Events \== Channel.

%   move(+Position, +Wanted, -Event, -Derivation) is nondet.
%   Some derivation has Event next, and goes on as Derivation. Event is open if a receive cannot be enumerated.
%   If the program generates no reply at all, the sends that are already ground are moves too.
move(Position, Wanted, Event, Derivation) :-
    Replies = replies(none),
    (   member(Before, Position),
        (   is_unfinished(Before)
        ->  first_event(Before, Event),
            nb_setarg(1, Replies, some),
            ( Event == open -> true ; arg(1, Before, [Event|_]), halfway(Before, Derivation) )
        ;   awaits_message(Before)
        ->  catch(completed(Before, Wanted, Event, Derivation), error(instantiation_error, _), Event = open)
        ;   completed(Before, Wanted, Event, Derivation)
        )
    ;   Replies = replies(none),
        member(Before, Position),
        is_unfinished(Before),
        arg(1, Before, [Event|_]),
        ground(Event),
        halfway(Before, Derivation)
    ).

completed(ready([Event|Events], Notes, Next), _, Event, Derivation) :- after(Events, Notes, Next, Derivation).
completed(Thread, Wanted, Event, Derivation) :-
    Thread = thread(_, _, _, _),
    step(Thread, Wanted, [Event|Events], Notes, Next),
    after(Events, Notes, Next, Derivation).

% The distinct first events of an unfinished step, which stays as it is.
first_event(Thread, Event) :-
    copy_term(Thread, Trial),
    arg(1, Trial, [First|_]),
    (   ground(First)
    ->  \+ \+ catch(step(Trial, all, _, _, _), error(instantiation_error, _), true),
        Event = First
    ;   distinct(Event, catch(( step(Trial, all, _, _, _), Event = First ),
                              error(instantiation_error, Context),
                              before_error(Thread, error(instantiation_error, Context), Event)))
    ).

before_error(Thread, Error, Event) :-
    (   awaits_message(Thread) -> Event = open
    ;   bound_in_time(Thread, [], Send) *-> Event = Send
    ;   throw(Error)
    ).

% The sends that a step has bound by the time that it needs the reply.
bound_in_time(Thread, Known, Send) :-
    arg(1, Thread, [First|_]),
    Latest = latest(none),
    \+ \+ catch(( when(ground(First), watch(First, Known, Latest)), step(Thread, all, _, _, _) ),
                error(instantiation_error, _),
                true),
    Latest = latest(send(Message)),
    ( Send = send(Message) ; bound_in_time(Thread, [send(Message)|Known], Send) ).

watch(Send, Known, Latest) :-
    \+ memberchk(Send, Known),
    ( nb_setarg(1, Latest, Send) ; nb_setarg(1, Latest, none), fail ).

%   happened(+Position, +Event, -Next) is semidet.
%   Binds the event first, and then checks it. A message that the program's tests cannot even take does not pass.
happened(Position, Event, Next) :-
    findall(Derivation,
            ( member(Before, Position),
              catch(agrees(Before, Event, Derivation), error(Formal, Context), misfit(Formal, Context))
            ),
            Derivations),
    Derivations = [_|_],
    without_repeats(Derivations, Next).

agrees(Before, Event, Derivation) :-
    (   is_unfinished(Before)
    ->  copy_term(Before, Bound),
        arg(1, Bound, [Event|_]),
        halfway(Bound, Derivation),
        (   first_event(Bound, _)
        ->  true
        ;   \+ first_event(Before, _),
            \+ ( arg(1, Derivation, [send(Message)|_]), \+ ground(Message) )
        )
    ;   ( Event == close -> true ; arg(1, Before, [Event|_]) ),
        ( Event == close -> \+ awaits_message(Before) ; true ),
        completed(Before, all, Event, Derivation)
    ).

misfit(Formal, Context) :-
    \+ memberchk(Formal, [type_error(_, _), domain_error(_, _), evaluation_error(_)]),
    throw(error(Formal, Context)).

% Rules that derive one thing in several ways would otherwise multiply the derivations at every move.
without_repeats(Derivations, Distinct) :-
    (   Derivations = [_, _, _|_]
    ->  without_repeats(Derivations, [], Distinct)
    ;   Distinct = Derivations
    ).

without_repeats([], _, []).
without_repeats([Derivation|Derivations], Seen, Distinct) :-
    (   '$fingerprint'(Derivation, Print)
    ->  ( memberchk(Print, Seen) -> Distinct = Rest ; Distinct = [Derivation|Rest] ),
        without_repeats(Derivations, [Print|Seen], Rest)
    ;   Distinct = [Derivation|Rest],
        without_repeats(Derivations, Seen, Rest)
    ).

%   choices(+Position, +Wanted, -Turn, -Moves) is det.
%   Turn is program, peer, chance, open or stuck. Each move is move(Number, Event, Next), numbered in the program's
%   order. A move of chance has its probability for a number.
choices(Position, Wanted, Turn, Moves) :-
    findall(Event-Derivation, move(Position, Wanted, Event, Derivation), Pairs),
    sides(Pairs, 1, Own, Theirs, Open),
    (   Own = [Send-_|_]
    ->  ( Theirs = [Receive-_|_] -> both_choose(Send, Receive) ; grouped(Own, Grouped) ),
        (   member(Derivation, Position), has_chance_ahead(Derivation)
        ->  with_chance(Position, Grouped, Turn, Moves)
        ;   Turn = program, Moves = Grouped
        )
    ;   Theirs = [_|_], var(Open)
    ->  Turn = peer, grouped(Theirs, Moves)
    ;   Moves = [],
        (   ( nonvar(Open) ; member(Derivation, Position), awaits_message(Derivation) ) -> Turn = open
        ;   Wanted == all, awaits_chance(Position) -> no_chance_value
        ;   Turn = stuck
        )
    ).

% The peer's moves, and all others.
sides([], _, [], [], _).
sides([Event-Derivation|Pairs], Number, Own, Theirs, Open) :-
    Next is Number + 1,
    (   Event = receive(Message)
    ->  ( ground(Message) -> true ; Open = true ),
        Theirs = [Event-(Number-Derivation)|Others],
        sides(Pairs, Next, Own, Others, Open)
    ;   Event == open
    ->  Open = true,
        sides(Pairs, Next, Own, Theirs, Open)
    ;   ( Event = send(Message), ground(Message) -> true ; must_be_sendable(Event) ),
        Own = [Event-(Number-Derivation)|Others],
        sides(Pairs, Next, Others, Theirs, Open)
    ).

both_choose(Own, Theirs) :-
    (   Own = chance(_) -> Message = 'chance decides where the peer may choose too'
    ;   Theirs = chance(_) -> format(atom(Message), "the program may ~p where chance decides too", [Own])
    ;   format(atom(Message), "the program may ~p where the peer may choose too", [Own])
    ),
    throw(error(permission_error(choose, contested_event, Theirs), context(_, Message))).

grouped(Pairs, Moves) :-
    keysort(Pairs, Sorted),
    groups(Sorted, Moves).

groups([], []).
groups([Event-(Number-Derivation)|Pairs], [move(Number, Event, Position)|Moves]) :-
    same_event(Pairs, Event, Derivations, Rest),
    without_repeats([Derivation|Derivations], Position),
    groups(Rest, Moves).

same_event(Pairs, Event, Derivations, Rest) :-
    (   Pairs = [Other-(_-Derivation)|More], Other == Event
    ->  Derivations = [Derivation|Others],
        same_event(More, Event, Others, Rest)
    ;   Derivations = [],
        Rest = Pairs
    ).

% The moves of the program or of chance. A step that waits for a message is not run, unless it could contest one of
% them.
moves_without_peer(Position, Mover, Moves) :-
    partition(awaits_message, Position, Waiting, Others),
    choices(Others, all, Turn, Moves),
    (   Moves = [move(_, Own, _)|_], findall(Event, once(( move(Waiting, all, Event, _), Event \== open )), [Theirs])
    ->  both_choose(Own, Theirs)
    ;   Mover = Turn
    ).

%   offers(+Position, +Wanted, -Offers) is semidet.
%   Each is offer(Event, Urgency, Forcing, Gain), from a step that has run only as far as urgency/1. Fails unless the
%   position is one step with one message, and that is generated.
offers([Thread], Wanted, Offers) :-
    Thread = thread([Event|Later], Earlier, Channel, Goal),
    var(Later),
    Event \= chance(_),
    catch(findall(offer(Event, Urgency, Forcing, Gain),
                  ( lasting_notes(Earlier, Notes),
                    b_setval('$channel', live(Channel, offers(Wanted), Notes)),
                    reset(Goal, '$step'(_, _), _),
                    note_in(urgency, Notes, Note),
                    ( Note == none -> Urgency = 0 ; Urgency = Note ),
                    note_in(forcing, Notes, Forcing),
                    note_in(gain, Notes, Gain)
                  ),
                  Offers),
          error(instantiation_error, _),
          fail),
    ground(Offers).

% The move for an event in such a position. If its step has one derivation, that keeps the position's variables bound
% until backtracking, which spares a copy.
offer_taken([Thread], Event, move(0, Event, Next)) :-
    Choices = choices(none),
    (   first_taken(Thread, Event, Derivation, IsOnly),
        ( IsOnly == true -> true ; nb_setarg(1, Choices, some), fail )
    ->  b_setval('$channel', none),
        Next = [Derivation]
    ;   Choices = choices(some),
        findall(Derivation, ( arg(1, Thread, [Event|_]), completed(Thread, all, Event, Derivation) ), All),
        without_repeats(All, Next)
    ).

first_taken(Thread, Event, Derivation, IsOnly) :-
    arg(1, Thread, [Event|_]),
    '$choice_count'(Before),
    completed(Thread, all, Event, Derivation),
    '$choice_count'(After),
    !,
    ( Before == After -> IsOnly = true ; IsOnly = false ).

% The best outcome of a position in which the channel is closed.
final_outcome(Position, Outcome) :-
    (   Position = [over(_, Notes)]
    ->  note_in(outcome, Notes, Outcome)
    ;   aggregate_all(max(Score, Said),
                      ( member(over(_, Notes), Position), note_in(outcome, Notes, Said), outcome_score(Said, Score) ),
                      max(_, Outcome))
    ).

outcome_score(Outcome, Score) :-
    ( number(Outcome) -> Score = Outcome ; memberchk(Outcome-Score, [win-1, draw-0, loss-(-1)]) ).

only_closes([]).
only_closes([Derivation|Derivations]) :- closes(Derivation), only_closes(Derivations).

closes(thread([], _, _, _)).
closes(ready([close], _, _)).

may_close(Position) :- member(Derivation, Position), closes(Derivation), !.

turn_sign(Position, Sign) :- ( member(Derivation, Position), awaits_message(Derivation) -> Sign = -1 ; Sign = 1 ).
