% Failures as the nodes of an outline.
%
% A setting tells what the examples of a try belong to: query(Labels), clause(Labels, Origin, Call), case(Labels) of
% forall/2, elements(Labels) of a list, or another goal's inner(Labels). Labels are the names of a situation's
% variables.

try_failures(Try, Setting, View, Nodes) :-
    try_slots(Try, Slots),
    foldl(slot_nodes(Setting, View), Slots, Nodes, []).

% Only the first example says where its values came from, and what else is unmet.
slot_nodes(Setting, View, Slot, Nodes, Later) :-
    Slot = slot(_, _, Count, _),
    slot_examples(Slot, [First|Others]),
    item_nodes([First], supported_failure(Setting, full), View, Main),
    item_nodes(Others, supported_failure(Setting, short), View, Further),
    append(Main, Further, Shown),
    length([First|Others], Kept),
    with_others(Shown, Count - Kept, "more that fail at the same goal", Counted),
    other_conditions(First, Setting, View, Unmet),
    append([Counted, Unmet, Later], Nodes).

supported_failure(Setting, Extent, Example, Outer, Nodes) :-
    Example = example(situation(_, Variables, _, _, _), _, _, _),
    arg(1, Setting, Labels),
    put_dict(names, Outer, [], Unnamed),
    with_labels(Labels, Variables, Unnamed, View),
    support_nodes(Example, Setting, Extent, View, Support),
    failure_nodes(Example, Labels, View, Failure),
    append(Support, Failure, Nodes).

failure_nodes(Example, Labels, Outer, Nodes) :-
    Example = example(situation(Module:Goal, Variables, _, _, Constraints), _, Kind, Detail),
    voiced(Goal, Module, Outer, View),
    (   Detail = logged(Log), is_transparent(Goal, Kind), log_tries(Log, _, _, [Try])
    ->  try_failures(Try, inner(Labels), View, Inner),
        with_reach(Log, View, Inner, Nodes)
    ;   recursion_skipped(Example, View, Count, Last)
    ->  skipped_node(Goal, Count, Last, View, Node),
        Nodes = [Node]
    ;   ( has_clauses(Kind) ; is_tabled(Kind) ; Kind == facts ), was_shown(failure(Module:Goal), View),
        ( is_tabled(Kind) -> true ; goes_the_same_way(View) )
    ->  failure_node(Goal, Module, ", as above", [], View, Node),
        Nodes = [Node]
    ;   Detail == unwatched, get_dict(levels, View, Levels), Levels > 1,
        failure_of_unwatched(Example, Variables, View, Again)
    ->  Again = example(situation(_, Fresh, _, _, _), _, _, _),
        put_dict(names, View, [], Unnamed),
        with_labels(Labels, Fresh, Unnamed, Renamed),
        failure_nodes(Again, Labels, Renamed, Nodes)
    ;   ignore(is_first_showing(failure(Module:Goal), View)),
        below(View, Deeper),
        reason(Kind, Detail, Module:Goal, Labels, Deeper, Reason, Children),
        get_dict(names, View, Names),
        constraints_text(Constraints, Names, Where),
        place_in_words(Goal, At),
        atomics_to_string([At, Reason, Where], Remark),
        failure_node(Goal, Module, Remark, Children, View, Node),
        ( Detail = logged(Log) -> with_reach(Log, View, [Node], Nodes) ; Nodes = [Node] )
    ).

failure_node(Goal, Module, Remark, Children, View, node(Text, Note, Style, Children)) :-
    (   subsumes_term('$terminals'([], _, _), Goal)
    ->  Text = "the end of the rule"
    ;   denial_text(Goal, Module, View, Text)
    ),
    ( get_dict(failure, View, wanted) -> Verdict = "no proof", Style = plain ; Verdict = "fails", Style = failure ),
    string_concat(Verdict, Remark, Note).

place_in_words(Goal, Text) :-
    (   Goal = '$nonterminal'(_), words_before(Goal, grammar, Words), nonvar(Words)
    ->  ( Words == [] -> Text = " at the end" ; words_text(Words, Left), string_concat(" at ", Left, Text) )
    ;   Text = ""
    ).

constraints_text(Constraints, Names, Text) :-
    first_few(Constraints, inf, Known),
    (   Known == []
    ->  Text = ""
    ;   maplist([Qualified, Goal]>>strip_module(Qualified, _, Goal), Known, Goals),
        comma_list(All, Goals),
        goal_text(All, Names, Listed),
        string_concat(", where ", Listed, Text)
    ).

with_reach(Log, View, Nodes, All) :-
    (   log_reach(Log, reach(Stop)), Stop \== none, get_dict(failure, View, unwanted)
    ->  stop_text(Stop, Text),
        All = [node(Text, "", failure, [])|Nodes]
    ;   All = Nodes
    ).

failure_of_unwatched(example(situation(Module:Goal, _, _, _, _), _, Kind, _), Variables, View, Again) :-
    Kind \== leaf, Kind \== terminals,
    is_whole(Goal),
    is_repeatable(Module:Goal, View),
    ( is_tabled(Kind) -> Runner = by_its_clauses(Goal, Module) ; Runner = '$inner_step'(Module:Goal) ),
    failed_again(Runner, Variables, View, Again),
    ( arg(4, Again, unwatched) -> \+ arg(3, Again, Kind) ; true ).

% Reason goes into the note, after the verdict.
reason(Kind, Detail, Call, Labels, View, Reason, Children) :-
    (   ( Detail == unmatched ; has_clauses(Kind), Detail = logged(Log), log_tries(Log, 0, _, _) )
    ->  no_match(Call, View, Reason, Children)
    ;   Detail = logged(Log)
    ->  logged_reason(Kind, Log, Call, Labels, View, Reason, Children)
    ;   leaf_reason(Call, View, Reason, Children)
    ).

logged_reason(Kind, Log, Call, _, View, Reason, Children) :- has_clauses(Kind), !,
    log_tries(Log, Count, WasCut, Tries),
    call_indicator(Call, Indicator),
    get_dict(callers, View, Callers),
    put_dict(callers, View, [Indicator|Callers], Inner),
    (   get_dict(voice, View, sentences), Count =:= 1, Tries = [Try]
    ->  arg(1, Try, Origin), origin_text(Origin, Place), string_concat(", ", Place, Reason),
        clause_failures(Try, Call, Inner, Tried)
    ;   Reason = "",
        item_nodes(Tries, try_node(Call), Inner, Tried)
    ),
    length(Tries, Kept),
    with_others(Tried, Count - Kept, "more clauses, which fail too", All),
    (   WasCut == true, matches_more_than(Count, Call)
    ->  (   last(Tries, try(Last, _)), is_single_sided(Last)
        ->  Cause = "not tried, as this rule has matched"
        ;   Cause = "not tried, because of the cut"
        ),
        Cut = [node("the clauses after it", Cause, faint, [])]
    ;   Cut = []
    ),
    unmatched_nodes(Call, View, Unmatched),
    append([All, Cut, Unmatched], Children).
logged_reason(negated, Log, _, Labels, Outer, Reason, Children) :- !,
    log_items(Log, _, [item(_, Variables, Proofs)|_]),
    put_dict(failure, Outer, unwanted, Unwanted),
    with_labels(Labels, Variables, Unwanted, View),
    proof_nodes(Proofs, View, Children),
    (   Proofs = [proof(Goal, _, _, _)], get_dict(voice, View, code)
    ->  get_dict(names, View, Names), goal_text(Goal, Names, Text), format(string(Reason), ", as ~s holds", [Text])
    ;   Reason = ""
    ).
logged_reason(collected, Log, Call, _, View, Reason, Children) :- !,
    Call = _:Goal,
    answer_nodes(Goal, collected, Log, View, Found, Children),
    other_result(Call, View, Result),
    format(string(Reason), ", with ~s~s", [Found, Result]).
logged_reason(Kind, Log, Call, Labels, View, Reason, Children) :-
    (   log_tries(Log, _, _, [Try]), try_slots(Try, [slot(_, Held, _, _)|_])
    ->  call_indicator(Call, Name/_),
        (   Kind == forall
        ->  Reason = " in this case", Setting = case(Labels)
        ;   memberchk(Name, [maplist, foldl, scanl])
        ->  Position is Held + 1, format(string(Reason), " at element ~D", [Position]), Setting = elements(Labels)
        ;   Reason = "", Setting = inner(Labels)
        ),
        try_failures(Try, Setting, View, Children)
    ;   Children = [],
        ( lengths_differ(Call, Reason) -> true ; other_result(Call, View, Reason) )
    ).

call_indicator(_:Shown, Name/Arity) :-
    '$unmarked'(Shown, Qualified),
    strip_module(Qualified, _, Goal),
    ( callable(Goal) -> functor(Goal, Name, Arity) ; Name/Arity = call/1 ).

written_indicator(Goal, Indicator) :-
    call_indicator(user:Goal, Name/Arity),
    ( Goal = '$nonterminal'(_) -> Visible is Arity - 2, Indicator = Name//Visible ; Indicator = Name/Arity ).

try_node(Call, Try, View, [node(Text, Note, plain, Children)]) :-
    arg(1, Try, Origin),
    origin_text(Origin, Place),
    (   get_dict(voice, View, code), clause_text(Origin, Text)
    ->  Note = Place
    ;   Text = "by one rule", Note = Place
    ),
    below(View, Deeper),
    clause_failures(Try, Call, Deeper, Children).

clause_failures(Try, Call, View, Nodes) :-
    arg(1, Try, Origin),
    origin_labels(Origin, Labels),
    put_dict(labels, View, Labels, Inner),
    try_failures(Try, clause(Labels, Origin, Call), Inner, Nodes).

matches_more_than(Count, Module:Goal) :-
    is_whole(Goal),
    definition(Goal, Module, Definition),
    Next is Count + 1,
    \+ \+ call_nth('$matching_clause'(Definition, _), Next).

lengths_differ(_:Qualified, Reason) :-
    strip_module(Qualified, _, Goal),
    Goal =.. [maplist, _|Lists],
    findall(Length, ( member(List, Lists), is_list(List), length(List, Length) ), Lengths),
    sort(Lengths, [Shorter, Longer|_]),
    format(string(Reason), ": the lists have the lengths ~D and ~D", [Shorter, Longer]).

leaf_reason(Module:Qualified, View, Reason, Children) :-
    strip_module(Module:Qualified, Home, Goal),
    (   Goal = '$terminals'(Words, Before, After)
    ->  terminals_reason(Words, Before, After, Reason), Children = []
    ;   ( Goal = tnot(Negated) ; Goal = not_exists(Negated) ), proved_again(Home:Negated, View, Proof)
    ->  Reason = "", proof_nodes([Proof], View, Children)
    ;   Goal = group_member(Perm, Group), '$predicate'(Home:Goal, perm_group, _), ground(Goal), is_whole(Goal),
        catch('$membership_obstacle'(Perm, Group, Sentence), error(_, _), fail)
    ->  Reason = "", Children = [node(Sentence, "", failure, [])]
    ;   Goal =.. [Name, Left, Right], memberchk(Name, [=, ==]), is_unevaluated(Left, Right)
    ->  format(string(Reason), ": ~w does not evaluate; is and =:= do", [Name]), Children = []
    ;   other_result(Home:Goal, View, Reason), Children = []
    ).

is_unevaluated(Left, Right) :-
    ( number(Left) -> Expression = Right ; number(Right), Expression = Left ),
    compound(Expression), Expression \= [_|_],
    catch(_ is Expression, error(_, _), fail).

terminals_reason(Words, Before, After, Reason) :-
    (   \+ append(Words, _, Before)
    ->  Left = Before, Format = ": what comes next is ~s"
    ;   After == [], copy_term(Words, Copy), append(Copy, Left, Before)
    ->  Format = ": ~s is left over"
    ),
    !,
    (   Left == []
    ->  Reason = ": nothing is left to read"
    ;   words_text(Left, Text), format(string(Reason), Format, [Text])
    ).
terminals_reason(_, _, _, "").

% What a goal gives if its result is left open.
other_result(Module:Qualified, View, Reason) :-
    (   strip_module(Module:Qualified, Home, Goal),
        compound(Goal), is_whole(Goal),
        (   Goal = (Given is Expression)
        ->  Open = (Result is Expression)
        ;   compound_name_arguments(Goal, Name, Arguments), \+ current_op(_, xfx, Name),
            append([First|Inputs], [Given], Arguments),
            append([First|Inputs], [Result], Opened),
            compound_name_arguments(Open, Name, Opened)
        ),
        nonvar(Given),
        \+ has_effects(Home:Open),
        get_dict(inferences, View, Limit),
        catch(silently(findall(Result, limit(2, within(Limit, Home:Open)), [Only])), error(_, _), fail),
        ground(Only)
    ->  term_text(Only, [], Text),
        string_concat(": the result is ", Text, Reason)
    ;   Reason = ""
    ).

within(Limit, Goal) :-
    inferences_for_diagnosis(Enough),
    Most is min(Limit, Enough),
    call_with_inference_limit(Goal, Most, Outcome),
    ( Outcome == inference_limit_exceeded -> resource_error(inferences) ; true ).

% A recursion fails at its far end. After two of its calls, the explanation goes on at the last one.
recursion_skipped(Example, View, Count, Last) :-
    example_indicator(Example, Indicator),
    get_dict(callers, View, Callers),
    include(==(Indicator), Callers, [_, _]),
    last_recursion(Example, Indicator, 0-Example, Count-Last),
    Count > 2.

example_indicator(example(situation(Call, _, _, _, _), _, _, _), Indicator) :- call_indicator(Call, Indicator).

last_recursion(Example, Indicator, Known, Found) :-
    (   largest_part(Example, Next)
    ->  ( example_indicator(Next, Indicator) -> Known = Count-_, More is Count + 1, Newer = More-Next ; Newer = Known ),
        last_recursion(Next, Indicator, Newer, Found)
    ;   Found = Known
    ).

% Among equals it is the last, as the recursive clause tends to be.
largest_part(example(_, _, _, logged(Log)), Largest) :-
    log_tries(Log, _, _, Tries),
    maplist(try_examples, Tries, Lists),
    append(Lists, Examples),
    map_list_to_pairs(example_size, Examples, Pairs),
    keysort(Pairs, Sorted),
    last(Sorted, _-Largest).

example_size(example(_, _, Kind, Detail), Size) :-
    ( Detail = logged(Log) -> log_size(Log, Below), Size is Below + 1 ; has_clauses(Kind) -> Size = inf ; Size = 0 ).

skipped_node(Goal, Count, Last, Outer, node(Text, Note, faint, Children)) :-
    call_indicator(user:Goal, Name/Arity),
    written_indicator(Goal, Indicator),
    format(string(Text), "… ~D more calls of ~q", [Count, Indicator]),
    Last = example(situation(Module:Final, _, _, _, _), _, _, Detail),
    get_dict(callers, Outer, Callers),
    put_dict(callers, Outer, [Name/Arity|Callers], View),
    (   Detail == unwatched
    ->  Note = "the option watch(all) follows them to their end",
        failure_node(Final, Module, "", [], View, Node),
        Children = [Node]
    ;   Note = "",
        below(View, Deeper),
        put_dict(names, Deeper, [], Unnamed),
        item_nodes([Last], [Example, Own, Nodes]>>failure_nodes(Example, [], Own, Nodes), Unnamed, Children)
    ).
