% The interactive reading of programs with channel goals: what may happen next, what is best, and whole conversations.
%
% In every predicate, Channel is the variable that stands for the channel in Goal, and Transcript is a list of
% send(Message), receive(Message) and chance(Value). The options of a search are:
%
%   depth(Events)    look no further ahead, but for urgent and forcing moves
%   time(Seconds)    answer by then
%   nodes(Count)     answer when the moves of so many positions have been made
%   among(Messages)  only for best_send/5: choose one of these
%   memory(Name)     start from what the last search with this option has learned, if that had the same Name. Use one
%                    Name only for one game, played for one side
%   line(-Events)    the principal line: what both sides do best
%   report(:Goal)    calls Goal with progress(Depth, Value, Line, Nodes, Seconds) whenever a depth is finished
%   stop(:Goal)      calls Goal now and then, and answers at once if it succeeds
%
% Without depth, time, nodes and stop, the search is exact. With one of the last three alone, a game without estimates
% gets a Monte Carlo tree search.

:- module(channel,
          [ allowed/4, game_value/5, best_send/5, play/5, strategy/5, print_strategy/4,
            outcome/1, estimate/1, estimate/2, position_key/1, urgency/1, urgency/2, forcing/0, weight/1,
            position_display/1, '$play_command'/3
          ]).

:- common_names([weight/1]).
:- meta_predicate allowed(?, 0, +, ?), game_value(?, 0, +, :, -), best_send(?, 0, +, :, -), play(?, 0, :, :, -),
                  strategy(?, 0, +, :, -), print_strategy(?, 0, +, :), position_display(0).

%!  allowed(?Channel, :Goal, +Transcript, ?Event) is nondet.
%   Event may come after Transcript: send(Message), receive(Message), chance(Value) or close. Each comes once, in the
%   program's order.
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
%   Value is win, draw or loss for the program after Transcript, or expected(Number) where there are chance events or
%   scores. It is estimate(Number) if a limit cut the search short.
game_value(Channel, Goal, Transcript, Options, Value) :-
    position_after(Channel, Goal, Transcript, Position),
    with_search(Options, Search, verdict(Position, Search, Found)),
    ( memberchk(chance(_), Transcript), outcome_score(Found, Score) -> Value = expected(Score) ; Value = Found ).

%!  best_send(?Channel, :Goal, +Transcript, :Options, -Message) is semidet.
%   Message is the best to send after Transcript: the quickest win, the slowest loss, or the best expected score.
%   Fails if none is allowed.
best_send(Channel, Goal, Transcript, Options, Message) :-
    position_after(Channel, Goal, Transcript, Position),
    moves_without_peer(Position, program, Moves),
    strip_module(Options, Module, Plain),
    must_be(list, Plain),
    (   maplist(nonvar, Plain), selectchk(among(Messages), Plain, Others)
    ->  must_be(list(ground), Messages)
    ;   Others = Plain
    ),
    include(sends_one_of(Messages), Moves, Sends),
    with_search(Module:Others, Search, best_move(Sends, Search, move(_, send(Best), _))),
    Message = Best.

sends_one_of(Messages, move(_, send(Message), _)) :- ( var(Messages) -> true ; memberchk(Message, Messages) ).

%!  play(?Channel, :Goal, :Peer, :Options, -Result) is det.
%   Holds a whole conversation. Peer is console, messages(List), streams(In, Out) or program(Channel2, Goal2).
%   Result is result(Outcome, Transcript), and Outcome is win, draw, loss, a score, peer_fault(Message) or peer_left.
%   Chance events are drawn with random/1.
%   The options hold for each search, so memory(Name) and line(Events) are refused; report(Goal) gives the lines.
play(Channel, Goal, Peer, Options, Result) :-
    new_search(Options, _),
    strip_module(Options, _, Plain),
    '$refuse_options'(Plain, [line(_), memory(_)], play/5),
    connect(Peer, Options, Connection),
    reached(Channel, Goal, [], Position),
    converse(Position, Options, Connection, Transcript, Outcome),
    Result = result(Outcome, Transcript).

%!  outcome(+Outcome) is det.
%   Says how the conversation counts for the program, once it closes: win, draw, loss, or a score in -10^9..10^9.
%   Beside scores, the first three count 1, 0 and -1.
outcome(Outcome) :-
    largest_estimate(Most),
    (   number(Outcome)
    ->  ( abs(Outcome) =< Most -> true ; domain_error(between(-Most, Most), Outcome) )
    ;   must_be(oneof([win, draw, loss]), Outcome)
    ),
    note(outcome, Outcome).

%!  weight(+Expression) is semidet.
%   Says how likely this step's chance event is, beside its other values, whose weight is 1 unless they say otherwise.
%   Several weights in a step are multiplied. Fails for 0, as that value never comes.
weight(Expression) :-
    Weight is Expression,
    (   Weight > 0, Weight < inf
    ->  (   nb_current('$channel', live(_, _, Notes))
        ->  note_in(weight, Notes, Earlier),
            Product is Earlier * rationalize(Weight),
            set_note(weight, Notes, Product)
        ;   true
        )
    ;   Weight =\= 0,
        domain_error(weight, Weight)
    ).

%!  position_display(:Goal) is det.
%   Says that Goal writes the position at the end of this step. play/5 calls it for a person at the console.
position_display(Goal) :- note(display, Goal).

%!  estimate(+Expression) is det.
%   Says how good the position after this step is for the program. 0 is even, and the range is -10^9..10^9. Where
%   there are chance events or scores, it is the score to be expected.
estimate(Expression) :-
    largest_estimate(Most),
    Estimate is max(-Most, min(Most, Expression)),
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
%   Says how early this step's move should be tried. Above 0 it is urgent, and is searched past the depth limit; else it
%   is quiet. A search with a limit makes this goal fail in a quiet step that it does not need. Once the message is
%   known, it may also leave the step here, and run it again for the moves that it wants.
urgency(Urgency) :-
    ( nb_current('$channel', live(Channel, Wanted, Notes)) -> urgency(Channel, Wanted, Notes, Urgency) ; true ).

urgency(Channel, Wanted, Notes, Urgency) :-
    ( Urgency > 0 -> true ; wants_quiet(Wanted, Notes) ),
    set_note(urgency, Notes, Urgency),
    ( Wanted = offers(_), Channel = [Event|_], ground(Event) -> shift('$step'([], [])) ; true ).

%!  urgency(+Number, +Gain) is semidet.
%   Like urgency/1, and says that the move raises the estimate by about Gain for the side that makes it. A search
%   against the clock then leaves it out where that is far too little.
urgency(Urgency, Gain) :-
    (   nb_current('$channel', live(Channel, Wanted, Notes))
    ->  set_note(gain, Notes, Gain),
        urgency(Channel, Wanted, Notes, Urgency)
    ;   true
    ).

wants_quiet(all, _).
wants_quiet(forcing, Notes) :- note_in(forcing, Notes, true).
wants_quiet(offers(Wanted), Notes) :- wants_quiet(Wanted, Notes).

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
:- include(channel/chance).
:- include(channel/search_state).
:- include(channel/memory).
:- include(channel/search).
:- include(channel/alpha_beta).
:- include(channel/short_cuts).
:- include(channel/expectation).
:- include(channel/monte_carlo).
:- include(channel/playouts).
:- include(channel/ordering).
:- include(channel/transpositions).
:- include(channel/strategy).
:- include(channel/conversation).
:- include(channel/console).
