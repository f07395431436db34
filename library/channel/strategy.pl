% The best play, spelled out.

max_strategy_events(20_000).

%!  strategy(?Channel, :Goal, +Transcript, :Options, -Tree) is semidet.
%   Tree wins by force after Transcript. It is a list of Event-Tree: the program's best event, or all of the peer's or
%   of chance. Fails if the search finds no forced win. Where the value is expected(Score), Tree gets that score, and it
%   is empty at a position that it has been through. The limits apply to each of the program's choices.
strategy(Channel, Goal, Transcript, Options, Tree) :-
    strategy(Channel, Goal, Transcript, Options, _, Spelled),
    bare_tree(Spelled, Found),
    Tree = Found.

% A tree is a list of Event-Tree, ends(Outcome), or `again`.
strategy(Channel, Goal, Transcript, Module:Given, Value, Tree) :-
    game_value(Channel, Goal, Transcript, Module:Given, Value),
    ( Value == win -> true ; Value = expected(_) ),
    position_after(Channel, Goal, Transcript, Position),
    exclude([line(_)]>>true, Given, Options),
    branches(Position, plan(Module:Options, Value, size(0), []), Tree).

bare_tree(Tree, Bare) :- ( is_list(Tree) -> maplist(bare_branch, Tree, Bare) ; Bare = [] ).

bare_branch(Event-Tree, Event-Bare) :- bare_tree(Tree, Bare).

branches(Position, plan(Options, Value, Size, Above), Tree) :-
    (   Position = [over(_, _)|_]
    ->  final_outcome(Position, Outcome), Tree = ends(Outcome),
        ( Value == win -> Outcome == win ; true )
    ;   Value \== win, '$fingerprint'(Position, Key), memberchk(Key, Above)
    ->  Tree = again
    ;   choices(Position, all, Turn, Moves),
        (   Turn == program -> with_search(Options, Search, best_move(Moves, Search, Move)), Shown = [Move]
        ;   Turn == peer -> msort(Moves, Shown)
        ;   Value \== win, Shown = Moves
        ),
        ( Value \== win, '$fingerprint'(Position, Key) -> Path = [Key|Above] ; Path = Above ),
        ( Shown == [] -> Tree = ends(loss) ; maplist(branch(plan(Options, Value, Size, Path)), Shown, Tree) )
    ).

branch(Plan, move(_, Event, Position), Event-Tree) :-
    Plan = plan(_, _, Size, _),
    arg(1, Size, Earlier),
    max_strategy_events(Most),
    (   Earlier < Most
    ->  Count is Earlier + 1, nb_setarg(1, Size, Count)
    ;   format(atom(Message), "the strategy has more than ~D events; ask for line(Events) instead", [Most]),
        throw(error(resource_error(strategy_size), context(strategy/5, Message)))
    ),
    branches(Position, Plan, Tree).

%!  print_strategy(?Channel, :Goal, +Transcript, :Options) is semidet.
%   Prints what strategy/5 finds. The options format(Format) and to(File) are those of why/2.
print_strategy(Channel, Goal, Transcript, Module:Options) :-
    must_be(list(nonvar), Options),
    partition([Option]>>memberchk(Option, [format(_), to(_)]), Options, Output, Limits),
    strategy(Channel, Goal, Transcript, Module:Limits, Value, Tree),
    (   Value = expected(Score)
    ->  format(string(Title), "With best play, the program expects a score of ~w.", [Score])
    ;   Title = "The program wins by force."
    ),
    strategy_nodes(Tree, Nodes),
    '$show_outline'(outline(Title, Nodes, [], false), Output).

strategy_nodes(Tree, Nodes) :- ( is_list(Tree) -> maplist(strategy_node, Tree, Nodes) ; Nodes = [] ).

strategy_node(Event-Tree, node(Text, "", plain, Nodes)) :-
    one_line(Event-Tree, Words, Rest),
    atomic_list_concat(Words, ', ', Text),
    strategy_nodes(Rest, Nodes).

% The program's own events stay on the line of what they answer.
one_line(Event-Tree, Words, Rest) :-
    ( Event == close -> Words = Later ; event_words(Event, Word), Words = [Word|Later] ),
    (   Tree = [Own-Next], \+ \+ memberchk(Own, [send(_), close])
    ->  one_line(Own-Next, Later, Rest)
    ;   ending_words(Tree, Last)
    ->  Later = [Last], Rest = []
    ;   Later = [], Rest = Tree
    ).

event_words(send(Message), Words) :- format(atom(Words), "send ~q", [Message]).
event_words(receive(Message), Words) :- format(atom(Words), "on ~q", [Message]).
event_words(chance(Value), Words) :- format(atom(Words), "if chance gives ~q", [Value]).

ending_words(again, 'and go on as above').
ending_words(ends(win), 'and win').
ending_words(ends(draw), 'and draw').
ending_words(ends(loss), 'and lose').
ending_words(ends(Score), Words) :- number(Score), format(atom(Words), "and score ~w", [Score]).
