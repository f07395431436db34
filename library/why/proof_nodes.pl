% Proofs as the nodes of an outline.

proof_nodes(Proofs, View, Nodes) :-
    exclude(is_unseen, Proofs, Seen),
    item_nodes(Seen, proof_node, View, Nodes).

% The words of a grammar rule stand in the rule itself.
is_unseen(proof(Goal, _, Kind, _)) :-
    Kind \= caught(_),
    ( Goal == ! ; Kind == terminals ; Goal == true ; is_internal(Goal) ), !.

proof_node(proof(Goal, Module, Kind, Detail), Outer, Nodes) :-
    voiced(Goal, Module, Outer, View),
    (   Kind == condition(false)
    ->  proof_node(proof(\+ Goal, Module, negated, Detail), View, Nodes)
    ;   Kind = caught(Origin)
    ->  get_dict(names, View, Names),
        term_text(Goal, Names, Ball),
        string_concat(Ball, " is thrown and caught", Text),
        ( Origin == none -> Place = "" ; origin_text(Origin, Place) ),
        Nodes = [node(Text, Place, faint, [])]
    ;   Detail = by(Origin, Variables, Newest)
    ->  reverse(Newest, Proofs),
        (   Origin = origin(_, _, _)
        ->  clause_node(Goal, Module, Origin, Variables, Proofs, View, Node),
            Nodes = [Node]
        ;   inner_nodes(Goal, Module, Kind, Proofs, View, Nodes)
        )
    ;   Detail = logged(Log)
    ->  Nodes = [Node],
        (   Kind == negated
        ->  negation_node(Goal, Module, Log, View, Node)
        ;   answers_node(Goal, Module, Kind, Log, View, Node)
        )
    ;   unwatched_nodes(Goal, Module, Kind, Detail, View, Nodes)
    ).

clause_node(Goal, Module, Origin, Variables, All, Outer, node(Text, Note, Style, Children)) :-
    with_names_of(Origin, Variables, Outer, View),
    origin_text(Origin, Place),
    (   Goal = '$nonterminal'(_), \+ sentence(Goal, Module, [], _), rule_instance(Origin, Variables, Rule)
    ->  get_dict(names, View, Names),
        goal_text(Rule, Names, Text)
    ;   claim_text(Goal, Module, View, Text)
    ),
    (   nonvar(Rule), Rule = (_ --> Words), ( is_list(Words) ; string(Words) )
    ->  Source = Place
    ;   with_words_covered(Goal, Place, Source)
    ),
    (   get_dict(cuts, View, noted), memberchk(proof(_, _, cut, _), All), \+ is_single_sided(Origin)
    ->  string_concat(Source, ", whose cut drops the alternatives", Found)
    ;   Found = Source
    ),
    % The last goal of such a rule puts its words back.
    ( nonvar(Rule), Rule = ((_, _) --> _) -> once(append(Proofs, [_], All)) ; Proofs = All ),
    (   maplist(is_unseen, Proofs)
    ->  Note = Found, Style = success, Children = []
    ;   ( is_first_showing(proof(Module:Goal), View) ; \+ goes_the_same_way(View) )
    ->  Note = Found, Style = plain,
        below(View, Deeper),
        proof_nodes(Proofs, Deeper, Children)
    ;   Note = "as above", Style = faint, Children = []
    ).

is_single_sided(origin(_, _, Reference)) :- Reference \== [], '$is_single_sided'(Reference).

rule_instance(origin(_, _, Reference), Variables, (Head --> Body)) :-
    Reference \== [],
    '$written_clause'(Reference, (Head --> Body), Variables, _).

with_words_covered(Goal, Note, Longer) :-
    (   Goal = '$nonterminal'(Call), nonterminal_parts(Call, _, Before, After),
        '$skip_list'(All, Before, End), '$skip_list'(Left, After, Same), End == Same, All >= Left
    ->  most_words_shown(Most),
        Count is min(All - Left, Most + 1),
        first_few(Before, Count, Words),
        words_text(Words, Text),
        format(string(Longer), "~s, ~s", [Text, Note])
    ;   Longer = Note
    ).

% A group of goals and a lambda are no steps of their own.
inner_nodes(Goal, Module, Kind, Proofs, View, Nodes) :-
    (   is_transparent(Goal, Kind)
    ->  proof_nodes(Proofs, View, Nodes)
    ;   claim_text(Goal, Module, View, Text),
        below(View, Deeper),
        length(Proofs, Count),
        get_dict(items, View, Most),
        first_few(Proofs, Most, Few),
        proof_nodes(Few, Deeper, Shown),
        with_others(Shown, Count - Most, "more", Children),
        Nodes = [node(Text, "", plain, Children)]
    ).

is_transparent(Qualified, Kind) :-
    (   memberchk(Kind, [group, first, phrase, condition(_)])
    ->  true
    ;   Kind == each,
        strip_module(Qualified, _, Goal),
        functor(Goal, Name, _),
        memberchk(Name, [>>, /, once, catch, catch_with_backtrace, call_cleanup, setup_call_cleanup])
    ).

with_others(Nodes, Expression, Words, All) :-
    Count is Expression,
    (   Count > 0
    ->  format(string(Text), "… and ~D ~s", [Count, Words]),
        append(Nodes, [node(Text, "", faint, [])], All)
    ;   All = Nodes
    ).

negation_node(Goal, Module, Log, Outer, node(Text, Note, plain, Children)) :-
    put_dict(failure, Outer, wanted, View),
    claim_text(Goal, Module, View, Text),
    log_tries(Log, _, _, Tries),
    (   Tries = [Try], try_examples(Try, [example(_, _, Kind, _)]), Kind \== group,
        inner_failures(Log, View, [node(_, Note, _, Children)])
    ->  true
    ;   below(View, Deeper),
        inner_failures(Log, Deeper, Children),
        Note = "no proof"
    ).

inner_failures(Log, View, Nodes) :-
    get_dict(labels, View, Labels),
    ( log_tries(Log, _, _, [Try]) -> try_failures(Try, inner(Labels), View, Nodes) ; Nodes = [] ).

% For findall/3, forall/2 and their like.
answers_node(Goal, Module, Kind, Log, View, node(Text, Note, plain, Children)) :-
    claim_text(Goal, Module, View, Text),
    below(View, Deeper),
    answer_nodes(Goal, Kind, Log, Deeper, Note, Children).

answer_nodes(Goal, Kind, Log, View, Note, Nodes) :-
    log_items(Log, Count, All),
    ( Kind == forall -> Noun = "case" ; Noun = "answer" ),
    (   Count =:= 0
    ->  format(string(Note), "no ~s", [Noun]),
        put_dict(failure, View, wanted, Wanted),
        inner_failures(Log, Wanted, Nodes)
    ;   include(belongs_to(Goal), All, Items),
        item_nodes(Items, answer_node(Noun), View, Shown),
        length(All, Kept),
        (   Items == All
        ->  counted(Count, Noun, Note),
            with_others(Shown, Count - Kept, "more", Nodes)
        ;   Note = "one of several groups: each value of a variable outside the template makes one, but for Var^",
            with_others(Shown, Count - Kept, "more, of this group or of others", Nodes)
        )
    ).

% bagof/3 and its like find the answers of all groups at once.
belongs_to(Qualified, item(Found, _, _)) :-
    strip_module(Qualified, _, Goal),
    functor(Goal, Name, Arity),
    (   memberchk(Name, [bagof, setof, aggregate]), strip_module(Found, _, Answer), is_whole(Answer)
    ->  Position is Arity - 1,
        \+ \+ ( arg(Position, Goal, Inner), arg(Position, Answer, Inner) )
    ;   true
    ).

answer_node(Noun, item(Goal, Variables, Proofs), Outer, Nodes) :-
    get_dict(labels, Outer, Labels),
    put_dict(names, Outer, [], Unnamed),
    with_labels(Labels, Variables, Unnamed, View),
    proof_nodes(Proofs, View, Parts),
    (   Parts = [_]
    ->  Nodes = Parts
    ;   (   Noun == "answer", collected_value(Goal, Value)
        ->  get_dict(names, View, Names), term_text(Value, Names, Text), Note = "an answer"
        ;   ( Noun == "case" -> Text = "a case" ; Text = "an answer" ), Note = ""
        ),
        Nodes = [node(Text, Note, plain, Parts)]
    ).

collected_value(Qualified, Value) :-
    strip_module(Qualified, _, Goal),
    Goal =.. [Name, First|_],
    (   memberchk(Name, [findall, bagof, setof])
    ->  Value = First
    ;   compound(First), First \= [_|_], arg(1, First, Value)
    ).

% A step that the engine took is run again, unless there is nothing in it to see.
unwatched_nodes(Goal, Module, Kind, Detail, View, Nodes) :-
    (   get_dict(levels, View, Levels), Levels > 0,
        proof_of_unwatched(Goal, Module, Kind, Detail, View, Proof)
    ->  proof_node(Proof, View, Nodes)
    ;   claim_text(Goal, Module, View, Text),
        unwatched_note(Goal, Module, Kind, Source),
        with_words_covered(Goal, Source, Note),
        Nodes = [node(Text, Note, faint, [])]
    ).

proof_of_unwatched(Goal, Module, Kind, Detail, View, Proof) :-
    (   is_tabled(Kind)
    ->  ( Detail = derived(Answer) -> true ; true ),
        is_whole(Goal),
        tabled_proof(Goal, Module, Answer, View, Proof)
    ;   Kind == leaf
    ->  strip_module(Module:Goal, Home, Negation),
        ( Negation = tnot(Negated) ; Negation = not_exists(Negated) ),
        proved_again(Home:(\+ Negated), View, proof(_, _, _, Logged)),
        Proof = proof(Goal, Module, negated, Logged)
    ;   proved_again(Module:Goal, View, Proof),
        ( arg(4, Proof, unwatched) -> \+ arg(3, Proof, Kind) ; true ),
        ( has_clauses(Kind) -> get_dict(redone, View, Redone), setarg(1, Redone, true) ; true )
    ).

unwatched_note(Shown, Module, Kind, Note) :-
    '$unmarked'(Shown, Goal),
    (   Kind == moded
    ->  Note = "tabled, and made of several answers"
    ;   ( Kind == tabled ; subsumes_term(tnot(_), Goal) ; Goal == undefined )
    ->  ( is_undefined(Module:Goal) -> Note = "neither true nor false" ; Note = "tabled" )
    ;   Kind == negated
    ->  Note = "no proof"
    ;   Kind \== leaf
    ->  Note = "holds"
    ;   predicate_property(Module:Goal, built_in)
    ->  Note = "built in"
    ;   is_shipped(Module:Goal)
    ->  Note = "library"
    ;   Note = "holds"
    ).

is_undefined(Goal) :- is_whole(Goal), \+ has_effects(Goal), \+ call_delays(Goal, true).
