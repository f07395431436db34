% The interactive reading of programs with channel goals: what may happen next, what is best, and whole conversations.
%
% In every predicate, Channel is the variable that stands for the channel in Goal, and Transcript is a list of
% send(Message) and receive(Message). The options of a search are:
%
%   depth(Events)    look no further ahead, but for urgent and forcing moves
%   time(Seconds)    answer by then
%   line(-Events)    the principal line: what both sides do best
%   report(:Goal)    calls Goal with progress(Depth, Value, Line, Nodes, Seconds) whenever a depth is finished
%   stop(:Goal)      calls Goal now and then, and answers at once if it succeeds
%
% Without depth, time and stop, the search is exact.

:- module(channel,
          [ allowed/4, game_value/5, best_send/5, play/5, strategy/5, print_strategy/4,
            outcome/1, estimate/1, estimate/2, position_key/1, urgency/1, forcing/0, '$play_command'/3
          ]).

:- meta_predicate allowed(?, 0, +, ?), game_value(?, 0, +, :, -), best_send(?, 0, +, :, -), play(?, 0, :, :, -),
                  strategy(?, 0, +, :, -), print_strategy(?, 0, +, :).

%!  allowed(?Channel, :Goal, +Transcript, ?Event) is nondet.
%   Event may come after Transcript: send(Message), receive(Message) or close. Each comes once, in the program's order.
allowed(Channel, Goal, Transcript, Event) :-
    reached(Channel, Goal, Transcript, Position),
    Position = [_|_],
    ( nb_current('$channel', Outer) -> true ; Outer = none ),
    distinct(Next, move(Position, all, Next, _)),
    b_setval('$channel', Outer),
    Next \== open,
    ( Next = receive(_) -> true ; must_be_sendable(Next) ),
    Event = Next.

%!  game_value(?Channel, :Goal, +Transcript, :Options, -Value) is det.
%   Value is win, draw or loss for the program after Transcript, or estimate(Number) if a limit cut the search short.
game_value(Channel, Goal, Transcript, Options, Value) :-
    position_after(Channel, Goal, Transcript, Position),
    with_search(Options, Search, verdict(Position, Search, Found)),
    Value = Found.

%!  best_send(?Channel, :Goal, +Transcript, :Options, -Message) is semidet.
%   Message is the best to send after Transcript: the quickest win, or the slowest loss. Fails if none is allowed.
best_send(Channel, Goal, Transcript, Options, Message) :-
    position_after(Channel, Goal, Transcript, Position),
    own_moves(Position, Moves),
    exclude([move(_, close, _)]>>true, Moves, Sends),
    with_search(Options, Search, best_move(Sends, Search, move(_, send(Best), _))),
    Message = Best.

%!  play(?Channel, :Goal, :Peer, :Options, -Result) is det.
%   Holds a whole conversation. Peer is console, messages(List), streams(In, Out) or program(Channel2, Goal2).
%   Result is result(Outcome, Transcript), and Outcome is win, draw, loss, peer_fault(Message) or peer_left.
%   The options hold for each search, so line(Events) is refused; report(Goal) gives the lines.
play(Channel, Goal, Peer, Options, Result) :-
    with_search(Options, _, true),
    strip_module(Options, _, Plain),
    '$refuse_options'(Plain, [line(_)], play/5),
    connect(Peer, Options, Connection),
    reached(Channel, Goal, [], Position),
    converse(Position, Options, Connection, Transcript, Outcome),
    Result = result(Outcome, Transcript).

%!  outcome(+Outcome) is det.
%   Says how the conversation counts for the program, once it closes: win, draw or loss.
outcome(Outcome) :-
    must_be(oneof([win, draw, loss]), Outcome),
    note(outcome, Outcome).

%!  estimate(+Expression) is det.
%   Says how good the position after this step is for the program. 0 is even, and the range is -10^9..10^9.
estimate(Expression) :-
    Estimate is max(-1_000_000_000, min(1_000_000_000, Expression)),
    note(estimate, Estimate).

%!  estimate(+Expression, +Margin) is det.
%   Like estimate/1, and says that a quiet move seldom changes it by more than Margin. A search against the clock then
%   spends little on positions that are far better or worse than it needs.
estimate(Expression, Margin) :-
    estimate(Expression),
    Most is max(0, Margin),
    note(margin, Most).

%!  position_key(+Key) is det.
%   Says that positions with this Key and the same side to move have the same future, so one search serves for all.
position_key(Key) :- note(key, key(Key)).

%!  urgency(+Number) is semidet.
%   Says that this step's move is quiet, with 0, or else how early it should be tried. Urgent moves are searched past
%   the depth limit. A search with a limit makes this goal fail in a quiet step that it does not need.
urgency(Urgency) :-
    (   nb_current('$channel', live(Channel, Wanted, Notes))
    ->  ( Urgency > 0 -> true ; wants_quiet(Wanted, Channel, Notes) ),
        set_note(urgency, Notes, Urgency)
    ;   true
    ).

wants_quiet(all, _, _).
wants_quiet(likely(Events), Channel, Notes) :-
    ( note_in(forcing, Notes, true) -> true ; \+ \+ ( Channel = [Event|_], memberchk(Event, Events) ) ).

%!  forcing is det.
%   Says that this step's move must be answered, as a check must. The search then looks one event further. Said before
%   urgency/1, it also keeps a quiet move in the search up to the depth limit.
forcing :- note(forcing, true).

note(Name, Value) :- ( nb_current('$channel', live(_, _, Notes)) -> set_note(Name, Notes, Value) ; true ).

position_after(Channel, Goal, Transcript, Position) :-
    reached(Channel, Goal, Transcript, Reached),
    (   Reached = refused(Event)
    ->  throw(error(domain_error(allowed_event, Event), context(_, 'the program does not allow it in this transcript')))
    ;   Position = Reached
    ).

:- include(channel/notes).
:- include(channel/steps).
:- include(channel/search).
:- include(channel/alpha_beta).
:- include(channel/ordering).
:- include(channel/transpositions).
:- include(channel/strategy).
:- include(channel/conversation).
