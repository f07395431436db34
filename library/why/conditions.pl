% The goals around one that fails: those before it that gave it its values, and those after it that fail as well.

% Where a value came from is shown to so many levels.
levels_of_support(4).

support_nodes(example(Situation, _, _, _), Setting, Extent, Outer, Nodes) :-
    cells_of_situation(with_proofs, Cells),
    '$abridged'(Situation, Cells, Brief, Fidelity),
    ( Fidelity == abridged -> Known = Brief ; Known = Situation ),
    Known = situation(_:Goal, Variables, Newest, _, _),
    first_few(Newest, inf, Listed),
    include([Proof]>>( Proof = proof(_, _, _, _) ), Listed, Done),
    supporters(Setting, Goal, Variables, Done, Chosen),
    reverse(Chosen, Proofs),
    get_dict(levels, Outer, Left),
    levels_of_support(Most),
    Levels is min(Left, Most),
    put_dict([levels-Levels, failure-unwanted, cuts-noted], Outer, View),
    item_nodes(Proofs, support_node(Extent), View, Nodes).

support_node(Extent, Proof, View, Nodes) :-
    Proof = proof(Goal, Module, Kind, _),
    (   Kind == cut
    ->  Nodes = [node("!", "so the goals before it get no other answer", faint, [])]
    ;   Extent == short, \+ memberchk(Kind, [facts, condition(_), caught(_)])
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
        (   Setting = clause(_, Origin, _), is_single_sided(Origin)
        ->  exclude([proof(_, _, cut, _)]>>true, Found, Chosen)
        ;   without_idle_cuts(Found, Chosen)
        )
    ).

% The values that the variables of a clause have got in its body.
own_values(Setting, Variables, Values) :-
    ( compound(Variables) -> Variables =.. [_|All] ; All = [] ),
    (   Setting = clause(_, origin(_, _, Reference), Module:Call),
        '$written_clause'(Reference, Clause, Fresh, _), compound(Fresh),
        Fresh =.. [_|Initial], same_length(Initial, All),
        clause_head(Clause, Head),
        cells_of_call(Cells),
        '$abridged'(Call, Cells, Copy, _),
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
    (   ( memberchk(Kind, [cut, caught(_)]) ; Kind = condition(_)
        ; Kind \== terminals, is_first_to_mention(Goal, Earlier, Values, Wanted)
        )
    ->  Chosen = [Proof|More],
        include(occurs_in(Goal), Values, Its),
        append(Its, Wanted, All),
        sources(Earlier, Values, All, More)
    ;   sources(Earlier, Values, Wanted, Chosen)
    ).

% Where several variables have the same value, so many goals count as the first.
is_first_to_mention(Goal, Earlier, Values, Wanted) :-
    member(Value, Wanted),
    occurs_in(Goal, Value),
    aggregate_all(count, ( member(Same, Values), Same == Value ), Variables),
    aggregate_all(count, ( member(proof(Other, _, _, _), Earlier), once(occurs_in(Other, Value)) ), Mentions),
    Mentions < Variables.

without_idle_cuts(Proofs, Kept) :- ( append(Later, [proof(_, _, cut, _)], Proofs) -> Kept = Later ; Kept = Proofs ).

% The goals after a failing one are tried as far as they share no unbound variable with it, and have no side effect.
% What follows a cut, and a recursion, are taken to rest on the goals before them.
other_conditions(Example, Setting, View, Nodes) :-
    Example = example(situation(_:Goal, Variables, Done, Rest, _), _, _, _),
    (   get_dict(failure, View, unwanted),
        is_list(Rest), is_list(Done),
        foldl(conjuncts, Rest, Goals, []),
        term_variables(Goal, Open),
        inferences_for_diagnosis(Limit),
        put_dict(inferences, View, Limit, Limited),
        unmet(Goals, Open, Variables-Done, Limited, Try)
    ->  try_failures(Try, Setting, View, Nodes)
    ;   Nodes = []
    ).

% A goal that raises an error or does not end is left out, like one with a side effect.
unmet(Goals, Open, Around, View, Try) :-
    apart(Goals, Open, View, Apart),
    Apart \== [],
    judged(Apart, Around, View, Verdict),
    (   Verdict == stopped
    ->  once(( append(Before, [Culprit|_], Apart),
               append(Before, [Culprit], Start),
               judged(Start, Around, View, stopped)
             )),
        maplist(left_out_if(Culprit), Goals, Others),
        unmet(Others, Open, Around, View, Try)
    ;   Verdict = failed(Try)
    ).

left_out_if(Culprit, Module:Goal, Kept) :-
    ( Module:Goal == Culprit -> Kept = Module:'$left_out'(Goal) ; Kept = Module:Goal ).

judged(Goals, Variables-Done, View, Verdict) :-
    comma_list(Body, Goals),
    first_state(none, Variables, Done, Start),
    state_try(Start, Try),
    Held = held(false),
    (   \+ \+ ( run_again('$interpret'(Body), failure, Start, [], View, Outcome),
                ( Outcome = proved(_) -> nb_setarg(1, Held, true) ; true ) )
    ->  ( Held = held(true) -> Verdict = holds ; Verdict = failed(Try) )
    ;   Verdict = stopped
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
    ;   \+ mentions_any(Open, Goal), \+ memberchk(Goal, [fail, false, '$left_out'(_)]), \+ is_recursive(Goal, View),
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
