% A forced win, spelled out.

max_strategy_events(20_000).

%!  strategy(?Channel, :Goal, +Transcript, :Options, -Tree) is semidet.
%   Tree wins by force after Transcript. It is a list of Event-Tree: the program's best event, or all of the peer's.
%   Fails if the search finds no forced win. Its limits apply to each of the program's choices.
strategy(Channel, Goal, Transcript, Module:Given, Tree) :-
    position_after(Channel, Goal, Transcript, Position),
    with_search(Module:Given, Search, verdict(Position, Search, Value)),
    Value == win,
    exclude([line(_)]>>true, Given, Options),
    branches(Position, Module:Options, size(0), Found),
    Tree = Found.

branches(Position, Options, Size, Tree) :-
    (   Position = [over(_, _)|_]
    ->  final_outcome(Position, win), Tree = []
    ;   choices(Position, all, Turn, Moves),
        (   Turn == program
        ->  with_search(Options, Search, best_move(Moves, Search, Move)), Shown = [Move]
        ;   Turn == peer, msort(Moves, Shown)
        ),
        maplist(branch(Options, Size), Shown, Tree)
    ).

branch(Options, Size, move(_, Event, Position), Event-Tree) :-
    arg(1, Size, Earlier),
    max_strategy_events(Most),
    (   Earlier < Most
    ->  Count is Earlier + 1, nb_setarg(1, Size, Count)
    ;   format(atom(Message), "the strategy has more than ~D events; ask for line(Events) instead", [Most]),
        throw(error(resource_error(strategy_size), context(strategy/5, Message)))
    ),
    branches(Position, Options, Size, Tree).

%!  print_strategy(?Channel, :Goal, +Transcript, :Options) is semidet.
%   Prints what strategy/5 finds. The options format(Format) and to(File) are those of why/2.
print_strategy(Channel, Goal, Transcript, Module:Options) :-
    must_be(list(nonvar), Options),
    partition([Option]>>memberchk(Option, [format(_), to(_)]), Options, Output, Limits),
    strategy(Channel, Goal, Transcript, Module:Limits, Tree),
    maplist(strategy_node, Tree, Nodes),
    '$show_outline'(outline("The program wins by force.", Nodes, [], false), Output).

strategy_node(Event-Tree, node(Text, "", plain, Nodes)) :-
    one_line(Event-Tree, Words, Rest),
    atomic_list_concat(Words, ', ', Text),
    maplist(strategy_node, Rest, Nodes).

% The program's own events stay on the line of what they answer.
one_line(Event-Tree, [Word|Words], Rest) :-
    event_words(Event, Word),
    (   Tree = [Own-Later], Own \= receive(_)
    ->  one_line(Own-Later, Words, Rest)
    ;   Words = [], Rest = Tree
    ).

event_words(send(Message), Words) :- format(atom(Words), "send ~q", [Message]).
event_words(receive(Message), Words) :- format(atom(Words), "on ~q", [Message]).
event_words(close, 'and win').
