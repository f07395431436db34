% The depth-first search itself. Each node has the goals that remain, and the edge to it has the clause and the unifier.

:- dynamic branch/5,    % Node, Parent, Text, Note, Style
           untried/3.   % Parent, Number, Note

%!  search_tree(:Goal) is det.
%!  search_tree(:Goal, +Options) is det.
%   Draws the whole search for Goal's answers, with the branches that cuts prune. Options are those of why/2.
search_tree(Goal) :- search_tree(Goal, []).

search_tree(Qualified, Options) :-
    limits(Options, limits(Depth, Nodes, Inferences)),
    strip_module(Qualified, Module, Goal),
    retractall(branch(_, _, _, _, _)),
    retractall(untried(_, _, _)),
    query_names(Typed),
    term_variables(Goal, Variables),
    include(is_among(Variables), Typed, Query),
    Search = search(0, Nodes, Query),
    Run = ( '$cutting'(Cut, ( goals(Goal, Module, Cut, Goals, []), visit(Goals, root, "", Query, Depth, Search) )), fail
          ; true ),
    catch(call_with_inference_limit(Run, Inferences, Outcome), '$enough', Outcome = full),
    (   memberchk(Outcome-Option, [full-'nodes(Count)', inference_limit_exceeded-'inferences(Count)'])
    ->  format(string(Line), "The search stopped here; the option ~w allows more.", [Option]),
        Closing = [Line]
    ;   Closing = []
    ),
    subtrees(root, Trees),
    show("The search for ~s:", Goal, Trees, Closing, Options).

is_among(Variables, _ = Variable) :- member(Other, Variables), Other == Variable, !.

subtrees(Parent, Trees) :-
    findall(node(Text, Note, Style, Children), ( branch(Node, Parent, Text, Note, Style), subtrees(Node, Children) ),
            Trees).

% A goal that remains is goal(Module, Goal, Cut), where Cut is what a cut in it belongs to.
goals(Body, Module, Cut) -->
    (   { nonvar(Body), Body = (A, B) } -> goals(A, Module, Cut), goals(B, Module, Cut)
    ;   { Body == true } -> []
    ;   [goal(Module, Body, Cut)]
    ).

add_branch(Parent, Text, Note, Style, Search, Node) :-
    Search = search(Node, Most, _),
    ( Node >= Most -> throw('$enough') ; Next is Node + 1, nb_setarg(1, Search, Next) ),
    assertz(branch(Node, Parent, Text, Note, Style)).

% Never succeeds. Names has a Name = Variable for each variable that has been shown.
visit([], Parent, Note, Names, _, Search) :-
    arg(3, Search, Query),
    bindings_text(Query, Names, Bindings),
    ( Bindings == "" -> Text = "true" ; Text = Bindings ),
    add_branch(Parent, Text, Note, success, Search, _),
    fail.
visit([First|Rest], Parent, Note, Names0, Depth, Search) :-
    maplist(arg(2), [First|Rest], Shown),
    term_variables(Shown, Variables),
    foldl(name_new, Variables, Names0, Names),
    maplist(named_text(Names), Shown, Texts),
    atomics_to_string(Texts, ", ", Text),
    add_branch(Parent, Text, Note, plain, Search, Node),
    Deeper is Depth - 1,
    (   Depth =< 0
    ->  add_branch(Node, "…", "deeper than depth(Levels) allows", faint, Search, _)
    ;   expand(First, Rest, Node, Names, Deeper, Search)
    ;   \+ branch(_, Node, _, _, _),
        add_branch(Node, "false", "", failure, Search, _)
    ),
    fail.

named_text(Names, Term, Text) :- term_text(Term, Names, Text).

name_new(Variable, Names, More) :-
    (   member(_ = Known, Names), Known == Variable
    ->  More = Names
    ;   length(Names, Count), atom_concat('_', Count, Name), append(Names, [Name = Variable], More)
    ).

bindings_text(Bindings, Names, Text) :-
    convlist(binding_text(Names), Bindings, Texts), atomics_to_string(Texts, ", ", Text).

binding_text(Names, Name = Value, Text) :-
    term_text(Value, Names, Shown),
    \+ atom_string(Name, Shown),
    format(string(Text), "~w = ~s", [Name, Shown]).

expand(goal(Module, Goal, Cut), Rest, Node, Names, Depth, Search) :-
    term_variables(Goal, Variables),
    include(is_among(Variables), Names, Own),
    Descend = descend(Rest, Node, Own, Names, Depth, Search),
    (   Goal == !
    ->  ( call(Descend, "cut", []) ; throw('$cut'(Cut)) )
    ;   alternatives(Goal, Module, Cut, Inner, Alternatives)
    ->  forall(nth1(Number, Alternatives, Label-_), assertz(untried(Node, Number, Label))),
        catch(( '$cutting'(Inner, try_each(Alternatives, Node, Descend)) ; prune(Node, Search), fail ),
              '$cut'(Outer),
              ( prune(Node, Search), throw('$cut'(Outer)) ))
    ;   call(Module:Goal),
        call(Descend, "", [])
    ).

try_each(Alternatives, Node, Descend) :-
    nth1(Number, Alternatives, Label-(Prepare-Goals)),
    retractall(untried(Node, Number, _)),
    call(Prepare),
    call(Descend, Label, Goals).

prune(Node, Search) :-
    forall(retract(untried(Node, _, Label)), add_branch(Node, "pruned by the cut", Label, faint, Search, _)).

descend(Rest, Node, Own, Names, Depth, Search, Label, Goals) :-
    bindings_text(Own, Names, Unifier),
    exclude(==(""), [Label, Unifier], Parts),
    atomics_to_string(Parts, ", ", Note),
    append(Goals, Rest, All),
    visit(All, Node, Note, Names, Depth, Search).

% Each alternative is Label-(Prepare-Goals), where calling Prepare finds its Goals. Inner is the cut that prunes them.
alternatives(Goal, Module, Cut, Inner, Alternatives) :-
    (   unwrapped(Goal, Module, Called, Context)
    ->  Alternatives = [""-(goals(Called, Context, Inner, Gs, [])-Gs)]
    ;   ( Goal = (If -> Then ; Else) ; Goal = (If -> Then), Else = fail ; Goal = (\+ If), Then = fail, Else = true )
    ->  ( sub_var(!, If) -> Test = call(If) ; Test = If ),
        Alternatives = [ "if"-(( goals((Test, !), Module, Inner, Gs, Ts), goals(Then, Module, Cut, Ts, []) )-Gs),
                         "else"-(goals(Else, Module, Cut, Es, [])-Es)
                       ]
    ;   Goal = (A ; B), A \= (_ *-> _)
    ->  Alternatives = ["either"-(goals(A, Module, Cut, As, [])-As), "or"-(goals(B, Module, Cut, Bs, [])-Bs)]
    ;   '$program_goal'(Module:Goal, Home),
        findall(Clause, clause(Home:Goal, _, Clause), Clauses),
        maplist(by_clause(Home, Goal, Inner), Clauses, Alternatives)
    ).

by_clause(Module, Goal, Cut, Clause,
          Place-(( clause(Module:Goal, Body, Clause), goals(Body, Module, Cut, Goals, []) )-Goals)) :-
    place_text(Clause, Place).
