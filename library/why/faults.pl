% A run that ends in an error, in a loop or at a limit, shown with the calls that led there.

% A long path is shown by its ends.
calls_at_start(4).
calls_at_end(6).

% A path this long is taken for a recursion that does not end.
runaway_depth(1_000).

% A ball goes on its way when it has been shown.
show_stop(stopped(Cause, Fault), Goal, View) :-
    \+ \+ ( diagnosis(Cause, Fault, Goal, View, Subject, Nodes, Closing), show(Subject, Goal, View, Nodes, Closing) ),
    ( Cause = thrown(Ball) -> throw(Ball) ; true ).

diagnosis(thrown(Ball), Fault, _, View, error, Nodes, Closing) :- \+ is_overflow(thrown(Ball)), !,
    ( Fault = fault(_, _, _, [Site|_]), subsumes_term(error(_, _), Ball) -> Sites = [Site] ; Sites = [] ),
    '$message_text'(unhandled_exception(Ball), Sites, Message),
    split_string(Message, "\n", " ", Lines),
    (   Fault = fault(_, Situation, Path, _)
    ->  fault_view(Situation, Path, View, Inner),
        Situation = situation(_:Goal, _, _, _, _),
        get_dict(names, Inner, Names),
        goal_text(Goal, Names, Text),
        fault_place(Path, "raises the error", Note),
        path_nodes(Path, View, [node(Text, Note, failure, [])], Nodes),
        unbound_remarks(Ball, Situation, Names, Remarks),
        append(Remarks, Lines, Closing)
    ;   Nodes = [],
        Closing = Lines
    ).
diagnosis(Cause, Fault, Goal, View, Subject, Nodes, Closing) :-
    ( Cause == loop -> Subject = loop, Stop = [] ; Subject = limit, stop_line(Cause, View, Line), Stop = [Line] ),
    (   Fault = fault(_, Situation, Path, _)
    ->  endless(Situation, Path, Cause, Goal, View, Nodes, Remarks),
        append(Stop, Remarks, Closing)
    ;   Nodes = [],
        Closing = Stop
    ).

stop_line(limit, View, Line) :-
    get_dict(inferences, View, Limit),
    format(string(Line), "The search stopped after ~D inferences; the option inferences(Count) allows more.", [Limit]).
stop_line(thrown(_), _, "The search ran out of memory.").

fault_view(situation(_, Variables, _, _, _), Path, Outer, View) :-
    ( last_origin(Path, Origin) -> origin_labels(Origin, Labels) ; get_dict(labels, Outer, Labels) ),
    put_dict(names, Outer, [], Unnamed),
    with_labels(Labels, Variables, Unnamed, View).

last_origin(Path, Origin) :- reverse(Path, Newest), member(_-Origin, Newest), Origin \== inner, !.

fault_place(Path, Words, Note) :-
    (   last_origin(Path, Origin)
    ->  origin_text(Origin, Place), format(string(Note), "~s, at ~s", [Words, Place])
    ;   Note = Words
    ).

unbound_remarks(Ball, situation(_:Goal, _, _, Rest, _), Names, Remarks) :-
    (   subsumes_term(error(instantiation_error, _), Ball)
    ->  ( Goal = (_ is Needed) -> true ; Needed = Goal ),
        term_variables(Needed, Variables),
        include(names_one_of(Variables), Names, Unbound),
        maplist(unbound_remark(Rest, Names), Unbound, Remarks)
    ;   Remarks = []
    ).

unbound_remark(Rest, Names, Name = Variable, Remark) :-
    (   is_list(Rest), foldl(conjuncts, Rest, Goals, []),
        member(_:Later, Goals), mentions_any([Variable], Later)
    ->  goal_text(Later, Names, Text),
        format(string(Remark), "~w is unbound there. The next goal to mention it, ~s, comes later.", [Name, Text])
    ;   format(string(Remark), "~w is unbound there.", [Name])
    ).

endless(situation(Call, _, _, _, _), Path, Cause, Goal, View, Nodes, Remarks) :-
    append(Path, [Call-inner], All),
    (   first_repeat(All, t, Before, Again)
    ->  Again = Module:Shown,
        member(Earlier-Origin, Before), Earlier =@= Again, !,
        call_text(Again, Origin, View, Text),
        fault_place(Before, "the same call again", Note),
        path_nodes(Before, View, [node(Text, Note, failure, [])], Nodes),
        (   Cause == loop
        ->  format(string(Line), "~s leads to itself before it has an answer, and would go on so for ever.", [Text])
        ;   format(string(Line), "~s leads to itself, so the search may never end.", [Text])
        ),
        cure(Goal, Module, Shown, Cure),
        Remarks = [Line|Cure]
    ;   length(Path, Depth), runaway_depth(Deep), Depth >= Deep
    ->  calls_at_start(Start), calls_at_end(End), Count is Start + End,
        first_few(Path, Count, First),
        path_nodes(First, View, [node("…", "and so on", failure, [])], Nodes),
        last_origin(Path, Origin), origin_text(Origin, Place),
        format(string(Line), "The recursion through ~s went more than ~D calls deep.", [Place, Deep]),
        advice_on_recursion(Advice),
        Remarks = [Line, Advice]
    ;   Call = _:Running, goal_text(Running, [], Text),
        fault_place(Path, "was running", Note),
        path_nodes(Path, View, [node(Text, Note, failure, [])], Nodes),
        Remarks = []
    ).

% Before has the calls up to the first that is a variant of one of them.
first_repeat([Call-Origin|Later], Seen, Before, Again) :-
    copy_term(Call, Key),
    numbervars(Key, 0, _),
    (   get_assoc(Key, Seen, _)
    ->  Before = [], Again = Call
    ;   Before = [Call-Origin|More],
        ( Origin \== inner, is_whole(Call) -> put_assoc(Key, Seen, true, Noted) ; Noted = Seen ),
        first_repeat(Later, Noted, More, Again)
    ).

cure(Goal, Module, Shown, Lines) :-
    definition(Shown, Module, Home:Head),
    functor(Head, Name, Arity),
    (   outcome_if_tabled(Goal, Home:Name/Arity, Outcome)
    ->  written_indicator(Shown, Indicator),
        format(string(Line), "Tabling cures that: with  :- table ~q.  the query ends, and ~w.", [Indicator, Outcome]),
        Lines = [Line]
    ;   advice_on_recursion(Advice),
        Lines = [Advice]
    ).

advice_on_recursion("Each call must come nearer to an end: look at the tests, and at the order of goals.").

path_nodes(Path, View, End, Nodes) :-
    exclude(is_passed_over, Path, Calls),
    calls_at_start(Start), calls_at_end(Last),
    length(Calls, Count),
    Skipped is Count - Start - Last,
    (   Skipped > 1
    ->  length(First, Start), length(Middle, Skipped),
        append([First, Middle, Final], Calls),
        append(First, [skipped(Skipped)|Final], Shown)
    ;   Shown = Calls
    ),
    reverse(Shown, Newest),
    foldl(path_node(View), Newest, End, Nodes).

is_passed_over((Module:Goal)-inner) :-
    '$unmarked'(Goal, Plain),
    '$goal_kind'(Module, Plain, shipped, _:Called),
    functor(Called, Name, _),
    '$looked_into'(Name, Kind),
    is_transparent(Called, Kind).

path_node(_, skipped(Count), Below, [node(Text, "", faint, Below)]) :- format(string(Text), "… ~D more calls", [Count]).
path_node(View, Call-Origin, Below, [node(Text, Place, plain, Below)]) :-
    call_text(Call, Origin, View, Text),
    ( Origin == inner -> Place = "" ; origin_text(Origin, Place) ).

% A call's variables are named as in the head of its clause.
call_text(Module:Shown, Origin, Outer, Text) :-
    put_dict(names, Outer, [], Unnamed),
    (   Origin = origin(_, _, Reference), Reference \== [], '$written_clause'(Reference, Clause, Variables, Labels),
        clause_head(Clause, Head),
        compared_goal(Shown, Module, Clause, Entered),
        Head =.. [_|Patterns], Entered =.. [_|Arguments], same_length(Patterns, Arguments),
        with_labels(Labels, Variables, Unnamed, Named)
    ->  get_dict(names, Named, Own),
        foldl(argument_name(Own), Patterns, Arguments, Names, [])
    ;   Names = []
    ),
    goal_text(Shown, Names, Text).

argument_name(Own, Pattern, Argument) -->
    ( { var(Argument), member(Name = Variable, Own), Variable == Pattern } -> [Name = Argument] ; [] ).
