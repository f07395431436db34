% The options of an explanation, what its parts pass on to one another, and how it is put out.
%
% A view is a dict. These keys change on the way down the tree:
%
%   levels   how many more may be shown
%   spare    how many nodes must be left for later siblings
%   names    Name = Variable for each variable that has been named
%   labels   the names of the variables of the clause that is being shown, in their order
%   voice    `sentences` below a goal that has one, and else `code`
%   callers  the Name/Arity of each failing call above
%   cuts     `noted` in the proofs that gave a failing goal its values, and else `unseen`
%   failure  `wanted` under a negation that holds, and else `unwanted`
%
% These stay: the query's `module` and `variables`; options, inferences, watch and items; and the changing terms `room`,
% `shown`, `redone` and `knowledge`.

lines_on_a_screen(60).

default(depth, 40).
default(nodes, 200).
default(items, 10).
default(inferences, 50_000_000).
default(watch, 2_000).

% The renderers recurse.
most_levels(400).

% Terms up to this size are compared, searched and kept without a second thought.
cells_of_small_term(2_000).

first_view(Qualified, Options, Module:Goal, View) :-
    strip_module(Qualified, Module, Goal),
    '$check_options'(Options, why_option, [depth(_), nodes(_), inferences(_), watch(_)]),
    maplist(default, [depth, nodes, items, inferences, watch],
            [UsualLevels, UsualNodes, UsualItems, UsualLimit, Watch]),
    most_levels(Most),
    option(depth(Levels), Options, UsualLevels), must_be(between(1, Most), Levels),
    option(nodes(Nodes), Options, UsualNodes), must_be(positive_integer, Nodes),
    option(nodes(Items), Options, UsualItems),
    option(inferences(Inferences), Options, UsualLimit), must_be(nonneg, Inferences),
    option(watch(Calls), Options, Watch), ( Calls == all -> true ; must_be(positive_integer, Calls) ),
    query_labels(Goal, Labels, Variables),
    more_names(Labels, Variables, [], Names),
    new_knowledge(Module:Goal, Knowledge),
    nb_setval('$reads_text', unknown),
    dict_pairs(View, view,
               [ levels-Levels, spare-0, names-Names, labels-Labels, voice-code, callers-[], cuts-unseen,
                 failure-unwanted, module-Module, variables-Variables, options-Options, inferences-Inferences,
                 watch-Calls, items-Items, room-room(Nodes), shown-shown(t), redone-redone(false), knowledge-Knowledge
               ]).

% A query that was not typed has no names. Its variables then get letters if they stand twice, and are few.
query_labels(Goal, Labels, Variables) :-
    ( nb_current('$query_names', Typed) -> true ; Typed = [] ),
    term_variables(Goal, All),
    first_few(All, 26, Few),
    ( acyclic_term(Goal), All == Few -> term_singletons(Goal, Single) ; Single = Few ),
    foldl(query_label(Typed, Single), Few, Labels, 0'A, _),
    Variables =.. [variables|Few].

query_label(Typed, Single, Variable, Label, Letter, Next) :-
    (   member(Label = Other, Typed), Other == Variable -> Next = Letter
    ;   is_among(Single, Variable) -> Label = '_', Next = Letter
    ;   char_code(Label, Letter), Next is Letter + 1
    ).

names_one_of(Variables, _ = Variable) :- is_among(Variables, Variable).

is_among(Terms, Term) :- member(Other, Terms), Other == Term, !.

% The nodes for some items, as far as there is room. Each item keeps a node for those after it.
item_nodes([], _, _, []).
item_nodes([Item|Items], Maker, View, Nodes) :-
    get_dict(room, View, Room),
    get_dict(spare, View, Spare),
    get_dict(levels, View, Levels),
    arg(1, Room, Left),
    (   Levels =< 0
    ->  Nodes = [node("…", "deeper than depth(Levels) allows", faint, [])]
    ;   Left =< Spare
    ->  Nodes = [node("…", "more than nodes(Count) allows", faint, [])]
    ;   Fewer is Left - 1,
        setarg(1, Room, Fewer),
        '$skip_list'(Later, Items, _),
        Kept is Spare + min(Later, (Fewer - Spare) // 2),
        put_dict(spare, View, Kept, Own),
        once(call(Maker, Item, Own, Made)),
        append(Made, More, Nodes),
        item_nodes(Items, Maker, View, More)
    ).

below(View, Deeper) :- get_dict(levels, View, Levels), Fewer is Levels - 1, put_dict(levels, View, Fewer, Deeper).

% Succeeds if no variant of Key has been noted before. A term too large to compare always counts as new.
is_first_showing(Key, View) :-
    cells_of_small_term(Cells),
    '$abridged'(Key, Cells, Copy, Fidelity),
    (   Fidelity == exact, is_whole(Copy)
    ->  numbervars(Copy, 0, _),
        get_dict(shown, View, Shown),
        arg(1, Shown, Keys),
        \+ get_assoc(Copy, Keys, _),
        put_assoc(Copy, Keys, true, More),
        setarg(1, Shown, More)
    ;   true
    ).

was_shown(Key, View) :- \+ is_first_showing(Key, View).

% With side effects, the same goal may have gone another way.
goes_the_same_way(View) :- get_dict(knowledge, View, Knowledge), query_is_repeatable(Knowledge).

show(Subject, Goal, View, Nodes, Given) :-
    title(Subject, Goal, View, Title),
    (   get_dict(redone, View, redone(true))
    ->  append(Given, ["Some proofs were found again for the values shown. The option watch(all) keeps the run's own."],
               Closing)
    ;   Closing = Given
    ),
    get_dict(options, View, Options),
    (   \+ memberchk(nodes(_), Options), \+ memberchk(depth(_), Options), Subject \== search,
        lines_on_a_screen(Most), lines(Nodes, inf, Lines), Lines > Most
    ->  open_levels(Nodes, Most, 1, Levels),
        maplist(folded(Levels), Nodes, Folded),
        Remark = "What is marked with … is folded. A page of HTML opens it, and so does the option nodes(Count).",
        append(Closing, [Remark], Remarks)
    ;   Folded = Nodes,
        Remarks = Closing
    ),
    '$show_outline'(outline(Title, Folded, Remarks, false), Options).

lines(Nodes, Levels, Lines) :- foldl(add_lines(Levels), Nodes, 0, Lines).

add_lines(Levels, node(_, _, _, Children), Before, After) :-
    ( Levels =< 1 -> Inner = 0 ; Fewer is Levels - 1, lines(Children, Fewer, Inner) ),
    After is Before + 1 + Inner.

open_levels(Nodes, Most, Fitting, Levels) :-
    More is Fitting + 1,
    lines(Nodes, More, Lines),
    ( Lines > Most -> Levels = Fitting ; open_levels(Nodes, Most, More, Levels) ).

folded(Levels, node(Text, Note, Style, Children), Node) :-
    (   Levels =< 1, Children \== []
    ->  string_concat(Note, " …", Marked),
        Node = node(Text, Marked, folded, Children)
    ;   Fewer is Levels - 1,
        maplist(folded(Fewer), Children, Inner),
        Node = node(Text, Note, Style, Inner)
    ).
