% The goals around one that fails: those before it that gave it its values, and those after it that fail as well.

% Where a value came from is shown to so many levels.
levels_of_support(4).

support_nodes(example(Situation, _, _, _), Setting, Extent, Outer, Nodes) :-
    '$abridged'(Situation, 2_000, Brief, Fidelity),
    ( Fidelity == abridged -> Known = Brief ; Known = Situation ),
    Known = situation(_:Goal, Variables, Newest, _, _),
    first_few(Newest, inf, Listed),
    include([Proof]>>( Proof = proof(_, _, _, _) ), Listed, Done),
    supporters(Setting, Goal, Variables, Done, Chosen),
    reverse(Chosen, Proofs),
    get_dict(levels, Outer, Left),
    levels_of_support(Most),
    Levels is min(Left, Most),
    put_dict(levels, Outer, Levels, Shallow),
    put_dict(failure, Shallow, unwanted, View),
    item_nodes(Proofs, support_node(Extent), View, Nodes).

support_node(Extent, Proof, View, Nodes) :-
    Proof = proof(Goal, Module, Kind, _),
    (   Kind == cut
    ->  Nodes = [node("!", "so the goals before it get no other answer", faint, [])]
    ;   Extent == short, Kind \== facts, Kind \= condition(_)
    ->  claim_text(Goal, Module, View, Text),
        Nodes = [node(Text, "holds", faint, [])]
    ;   proof_nodes([Proof], View, Nodes)
    ).

% Done and Chosen are newest first. In a loop such as maplist/2, the earlier elements have no bearing.
supporters(Setting, Goal, Variables, Done, Chosen) :-
    (   Setting = elements(_)
    ->  Chosen = []
    ;   Setting = case(_)
    ->  Chosen = Done
    ;   own_values(Setting, Variables, Values),
        include(occurs_in(Goal), Values, Wanted),
        sources(Done, Values, Wanted, Found),
        without_idle_cuts(Found, Chosen)
    ).

% The values that the variables of a clause have got in its body.
own_values(Setting, Variables, Values) :-
    ( compound(Variables) -> Variables =.. [_|All] ; All = [] ),
    (   Setting = clause(_, origin(_, _, Reference), Module:Call),
        '$written_clause'(Reference, Clause, Fresh, _), compound(Fresh),
        Fresh =.. [_|Initial], same_length(Initial, All),
        clause_head(Clause, Head),
        '$abridged'(Call, 256, Copy, _),
        compared_goal(Copy, Module, Clause, Entered),
        Entered = Head
    ->  pairs_keys_values(Pairs, Initial, All),
        convlist([Before-Value, Value]>>( \+ ground(Before), nonvar(Value) ), Pairs, Values)
    ;   include(nonvar, All, Values)
    ).

occurs_in(Term, Value) :- sub_term(Part, Term), Part == Value, !.

% A goal is a source if it is the first to mention a value that is wanted. Then its other values are wanted too.
sources([], _, _, []).
sources([Proof|Earlier], Values, Wanted, Chosen) :-
    Proof = proof(Goal, _, Kind, _),
    (   ( Kind == cut ; Kind = condition(_) ; Kind \== terminals, is_first_to_mention(Goal, Earlier, Wanted) )
    ->  Chosen = [Proof|More],
        include(occurs_in(Goal), Values, Its),
        append(Its, Wanted, All),
        sources(Earlier, Values, All, More)
    ;   sources(Earlier, Values, Wanted, Chosen)
    ).

is_first_to_mention(Goal, Earlier, Wanted) :-
    member(Value, Wanted),
    occurs_in(Goal, Value),
    \+ ( member(proof(Other, _, _, _), Earlier), occurs_in(Other, Value) ).

without_idle_cuts(Proofs, Kept) :- ( append(Later, [proof(_, _, cut, _)], Proofs) -> Kept = Later ; Kept = Proofs ).

% The goals after a failing one are tried as far as they share no unbound variable with it, and have no side effect.
% What follows a cut, and a recursion, are taken to rest on the goals before them.
other_conditions(Example, Setting, View, Nodes) :-
    Example = example(situation(_:Goal, Variables, Done, Rest, _), _, _, _),
    (   get_dict(failure, View, unwanted),
        is_list(Rest), is_list(Done),
        foldl(conjuncts, Rest, Goals, []),
        term_variables(Goal, Open),
        apart(Goals, Open, View, Apart), Apart \== [],
        comma_list(Body, Apart),
        first_state(none, Variables, Done, Start),
        inferences_for_diagnosis(Limit),
        put_dict(inferences, View, Limit, Limited),
        \+ \+ ( run_again('$interpret'(Body), failure, Start, [], Limited, failed(_)) ),
        state_try(Start, Try)
    ->  try_failures(Try, Setting, View, Nodes)
    ;   Nodes = []
    ).

conjuncts(Qualified, Goals, Later) :-
    strip_module(Qualified, Module, Goal),
    (   nonvar(Goal), Goal = (First, Second)
    ->  conjuncts(Module:First, Goals, Middle),
        conjuncts(Module:Second, Middle, Later)
    ;   Goals = [Module:Goal|Later]
    ).

apart([], _, _, []).
apart([Qualified|Goals], Open, View, Apart) :-
    Qualified = _:Goal,
    (   occurs_in(Goal, !)
    ->  Apart = []
    ;   \+ mentions_any(Open, Goal), \+ memberchk(Goal, [fail, false]), \+ is_recursive(Goal, View),
        is_whole(Goal), is_repeatable(Qualified, View)
    ->  Apart = [Qualified|More],
        apart(Goals, Open, View, More)
    ;   term_variables(Open-Goal, Unknown),
        apart(Goals, Unknown, View, Apart)
    ).

is_recursive(Goal, View) :-
    get_dict(callers, View, Callers),
    sub_term(Part, Goal), callable(Part),
    functor(Part, Name, Arity),
    memberchk(Name/Arity, Callers).
