% Why a goal holds, why it does not, and how Prolog searches. Each runs the goal, with its side effects.

:- module(why, [why/1, why/2, why_not/1, why_not/2, search_tree/1, search_tree/2]).

:- meta_predicate why(0), why(0, +), why_not(0), why_not(0, +), search_tree(0), search_tree(0, +).

% The options of all three. Limits is limits(Depth, Nodes, Inferences).
limits(Options, limits(Depth, Nodes, Inferences)) :-
    '$check_options'(Options, why_option, [depth(_), nodes(_), inferences(_)]),
    option(depth(Depth), Options, 40), must_be(between(1, 400), Depth),
    option(nodes(Nodes), Options, 200), must_be(positive_integer, Nodes),
    option(inferences(Inferences), Options, 10_000_000).

query_names(Names) :-
    ( nb_current('$query_names', Typed) -> include([_ = Term]>>var(Term), Typed, Names) ; Names = [] ).

term_text(Term, Text) :- query_names(Names), term_text(Term, Names, Text).

term_text(Term, Given, Text) :-
    term_variables(Term, Variables),
    maplist([Variable, '_' = Variable]>>true, Variables, Anonymous),
    append(Given, Anonymous, Names),
    format(string(Text), "~W", [Term, [quoted(true), spacing(next_argument), max_depth(12), variable_names(Names)]]).

place_text(Reference, Text) :-
    (   '$clause_place'(Reference, File, Line)
    ->  '$short_path'(File, Path), format(string(Text), "~w:~d", [Path, Line])
    ;   Text = "asserted"
    ).

show(Format, Goal, Nodes, Closing, Options) :-
    strip_module(Goal, _, Plain),
    term_text(Plain, Text),
    format(string(Title), Format, [Text]),
    '$show_outline'(outline(Title, Nodes, Closing, false), Options).

gave_up(limits(_, _, Inferences), Goal, Options) :-
    format(string(Line), "The search stopped after ~D inferences; the option inferences(Count) allows more.",
           [Inferences]),
    show("No verdict on ~s.", Goal, [], [Line], Options).

% The goal inside Module:Goal or call/N.
unwrapped(Goal, Module, Inner, Context) :-
    (   var(Goal) -> instantiation_error(Goal)
    ;   Goal = Context:Inner -> true
    ;   Goal =.. [call, Closure|Extra]
    ->  strip_module(Module:Closure, Context, Plain), must_be(callable, Plain),
        Plain =.. Parts, append(Parts, Extra, All), Inner =.. All
    ).

:- include(why/proof_tree).
:- include(why/failure).
:- include(why/search_tree).
