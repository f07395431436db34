% The depth-first search itself. Each node has the goals that remain, and the edge to it has the clause and the unifier.
%
% The tree grows past backtracking: a fork is fork(Text, Note, Style, Children, Untried), with the newest child first,
% and the labels of the alternatives that it has yet to try. Those that are left at the end were pruned.
%
% The observer's state is a dict: the last `fork`, the `labels` and the `own` variables for the edge that leaves it, the
% `names` so far, the goals that are `pending` in the callers, and how many more `levels` may be shown.

most_pruned(5).

%!  search_tree(:Goal) is det.
%!  search_tree(:Goal, +Options) is det.
%   Draws the whole search for Goal's answers, with the branches that cuts prune. Options are those of why/2 but
%   watch/1.
search_tree(Goal) :- search_tree(Goal, []).

search_tree(Qualified, Options) :-
    first_view(Qualified, Options, Goal, View),
    '$refuse_options'(Options, [watch(_)], search_tree/2),
    maplist(get_in(View), [names, levels, room, inferences], [Names, Levels, Room, Limit]),
    Root = fork("", "", plain, [], []),
    dict_pairs(Start, search, [fork-Root, labels-[], own-[], names-Names, pending-[], levels-Levels]),
    Search = forall('$interpret'(Goal, why:draw(Room), Start, End), add_answer(Names, Room, End)),
    catch(call_with_inference_limit(Search, Limit, Outcome), Ball, true),
    (   var(Ball), Outcome \== inference_limit_exceeded
    ->  Ending = finished, Closing = []
    ;   Ending = stopped, stop_reason(Ball, Reason),
        format(string(Line), "The search stopped here; ~s.", [Reason]), Closing = [Line]
    ),
    fork_children(Ending, Root, Nodes),
    show(search, Goal, View, Nodes, Closing),
    ( ( var(Ball) ; Ball == '$observer'(full) ) -> true ; throw(Ball) ).

get_in(Dict, Key, Value) :- get_dict(Key, Dict, Value).

stop_reason(Ball, Reason) :-
    (   var(Ball) -> Reason = "the option inferences(Count) allows more"
    ;   Ball == '$observer'(full) -> Reason = "the option nodes(Count) allows more"
    ;   '$stops_run'(Ball) -> '$throw_again'(Ball)
    ;   Reason = "its first goal raised an error"
    ).

draw(Room, Step, State0, State) :- Step = step(Goal, Module, Kind, Definition, Rest), !,
    get_dict(pending, State0, Pending),
    foldl(conjuncts, Rest, Qualified, []),
    maplist(arg(2), Qualified, Following),
    append(Following, Pending, Later),
    (   ( memberchk(Kind, [group, first, phrase, condition(_)]) ; is_idle(Goal) )
    ->  ( Kind = condition(_) -> labelled("if", State0, Entered) ; Entered = State0 )
    ;   ( Module == user -> Shown = Goal ; with_module(Goal, Module, Shown) ),
        descend([Shown|Later], Room, State0, Entered),
        get_dict(fork, Entered, Fork),
        note_alternatives(Kind, Definition, Room, Fork)
    ),
    put_dict(pending, Entered, Later, Inner),
    '$take'(Step, why:draw(Room), Inner, Taken),
    ( Kind == condition(false) -> State = State0 ; put_dict(pending, Taken, Pending, State) ).
draw(_, clause(Origin, Variables, _), State0, State) :-
    origin_text(Origin, Place),
    tried(Place, State0),
    origin_labels(Origin, Labels),
    get_dict(names, State0, Known),
    more_names(Labels, Variables, Known, Names),
    put_dict(names, State0, Names, Named),
    labelled(Place, Named, State).
draw(_, branch(Which), State0, State) :-
    get_dict(fork, State0, Fork),
    (   Which == either -> push(5, Fork, "or")
    ;   Which == or -> tried("or", State0)
    ;   true
    ),
    atom_string(Which, Label),
    labelled(Label, State0, State).
draw(Room, cut(Rest), State0, State) :-
    get_dict(pending, State0, Pending),
    foldl(conjuncts, Rest, Qualified, []),
    maplist(arg(2), Qualified, Following),
    append([!|Following], Pending, Goals),
    descend(Goals, Room, State0, Entered),
    labelled("cut", Entered, State).
draw(_, caught(Ball), State0, State) :-
    term_text(Ball, [], Text),
    string_concat("caught ", Text, Label),
    labelled(Label, State0, State).
draw(Room, answer, State, State) :-
    add_fork("an answer of the inner goal", faint, Room, State, _).

labelled(Label, State0, State) :- get_dict(labels, State0, Labels), put_dict(labels, State0, [Label|Labels], State).

note_alternatives(Kind, Definition, room(Left), Fork) :-
    (   ( Kind == facts ; has_clauses(Kind) )
    ->  most_pruned(Most),
        Count is Left + Most + 1,
        findall(Place, ( limit(Count, '$matching_clause'(Definition, clause(Origin, _, _))),
                         origin_text(Origin, Place) ), Places),
        nb_setarg(5, Fork, Places)
    ;   true
    ).

tried(Label, State) :-
    get_dict(fork, State, Fork),
    arg(5, Fork, Untried),
    ( selectchk(Label, Untried, Others) -> nb_setarg(5, Fork, Others) ; true ).

% Fails below the last level.
descend(All, Room, State0, State) :-
    exclude([Goal]>>( Goal == true ; is_idle(Goal) ), All, Goals),
    maplist(get_in(State0), [names, levels], [Names, Levels]),
    first_few(Goals, 12, Few),
    maplist(remaining_text(Names), Few, Texts),
    ( Few == Goals -> Parts = Texts ; append(Texts, ["…"], Parts) ),
    atomics_to_string(Parts, ", ", Text),
    add_fork(Text, plain, Room, State0, Fork),
    All = [First|_],
    term_variables(First, Variables),
    include(names_one_of(Variables), Names, Own),
    Deeper is Levels - 1,
    put_dict([fork-Fork, labels-[], own-Own, levels-Deeper], State0, State),
    ( Levels > 0 -> true ; push(4, Fork, fork("…", "deeper than depth(Levels) allows", faint, [], [])), fail ).

% A nonterminal is shown with the words that are left for it, once those are known.
remaining_text(Names, Goal, Text) :-
    goal_text((Goal, true), Names, Followed),
    string_concat(Plain, ", true", Followed),
    (   ( subsumes_term('$terminals'(_, _, _), Goal) -> arg(2, Goal, Words)
        ; subsumes_term('$nonterminal'(_), Goal), words_before(Goal, grammar, Words)
        ),
        nonvar(Words)
    ->  words_text(Words, Left), format(string(Text), "~s on ~s", [Plain, Left])
    ;   Text = Plain
    ).

add_answer(Query, Room, State) :-
    get_dict(names, State, Names),
    bindings_text(Query, Names, Bindings),
    ( Bindings == "" -> Text = "true" ; Text = Bindings ),
    add_fork(Text, success, Room, State, _).

add_fork(Text, Style, Room, State, Fork) :-
    ( arg(1, Room, 0) -> throw('$observer'(full)) ; increase(1, Room, -1) ),
    maplist(get_in(State), [fork, labels, own, names], [Parent, Newest, Own, Names]),
    bindings_text(Own, Names, Unifier),
    reverse([Unifier|Newest], Parts),
    exclude(==(""), Parts, Said),
    atomics_to_string(Said, ", ", Note),
    duplicate_term(fork(Text, Note, Style, [], []), Fork),
    push(4, Parent, Fork).

bindings_text(Bindings, Names, Text) :-
    convlist(binding_text(Names), Bindings, Texts), atomics_to_string(Texts, ", ", Text).

binding_text(Names, Name = Value, Text) :-
    term_text(Value, Names, Shown),
    \+ atom_string(Name, Shown),
    format(string(Text), "~w = ~s", [Name, Shown]).

% Where the search has stopped, the forks on its way there have not had their turn.
fork_children(Ending, fork(_, _, Style, Newest, Untried), Nodes) :-
    (   Newest = [Last|Earlier]
    ->  fork_node(Ending, Last, LastNode),
        maplist(fork_node(finished), Earlier, Others),
        reverse([LastNode|Others], Tried)
    ;   Style == plain, Ending == finished
    ->  Tried = [node("false", "", failure, [])]
    ;   Tried = []
    ),
    most_pruned(Most),
    ( Ending == finished -> first_few(Untried, Most, Labels) ; Labels = [] ),
    findall(node("pruned by the cut", Label, faint, []), member(Label, Labels), Pruned),
    ( Ending == finished, Labels \== Untried -> More = [node("…", "and more", faint, [])] ; More = [] ),
    append([Tried, Pruned, More], Nodes).

fork_node(Ending, Fork, node(Text, Note, Style, Children)) :-
    Fork = fork(Text, Note, Style, _, _),
    fork_children(Ending, Fork, Children).
