% Why a goal fails.

%!  why_not(:Goal) is det.
%!  why_not(:Goal, +Options) is det.
%   Shows each clause that a failing goal tries, and the goal in it that was the furthest to fail. Options are those of
%   why/2.
why_not(Goal) :- why_not(Goal, []).

why_not(Qualified, Options) :-
    limits(Options, Limits),
    Limits = limits(Depth, Nodes, Inferences),
    strip_module(Qualified, Module, Goal),
    Levels is Depth // 2,
    (   call_with_inference_limit(\+ Module:Goal, Inferences, _),
        call_with_inference_limit(body_failure(Goal, Module, Levels, left(Nodes), Node, _), Inferences, Outcome),
        Outcome \== inference_limit_exceeded
    ->  show("Why not ~s:", Goal, [Node], [], Options)
    ;   call_with_inference_limit(\+ \+ Module:Goal, Inferences, Outcome), Outcome \== inference_limit_exceeded
    ->  show("~s does hold; why/1 says why.", Goal, [], [], Options)
    ;   gave_up(Limits, Goal, Options)
    ).

% Explains a body that fails. WasCut tells whether it passed a cut.
body_failure(Body, Module, Depth, Budget, Node, WasCut) :-
    Furthest = furthest(-1, Module:fail, false),
    \+ '$cutting'(Cut, walk(Body, Module, Cut, Furthest, 0, _)),
    Furthest = furthest(_, Context:Copy, WasCut),
    goal_failure(Copy, Context, Depth, Budget, Node).

% Runs a body, counts the goals that succeed, and notes the goal that fails after the most of them.
walk(Goal, Module, Cut, Furthest, Count, After) :-
    (   Goal == ! -> nb_setarg(3, Furthest, true), '$cut'(Cut), After = Count
    ;   nonvar(Goal), Goal = Context:Inner -> walk(Inner, Context, Cut, Furthest, Count, After)
    ;   unwrapped(Goal, Module, Inner, Context) -> '$cutting'(Own, walk(Inner, Context, Own, Furthest, Count, After))
    ;   Goal = (A, B) -> walk(A, Module, Cut, Furthest, Count, Middle), walk(B, Module, Cut, Furthest, Middle, After)
    ;   Goal = (If -> Then ; Else)
    -> ( Module:If -> Next = Then ; Next = Else ), walk(Next, Module, Cut, Furthest, Count, After)
    ;   Goal = (If *-> Then ; Else)
    -> ( Module:If *-> Next = Then ; Next = Else ), walk(Next, Module, Cut, Furthest, Count, After)
    ;   Goal = (If -> Then) -> ( walk(call(If), Module, Cut, Furthest, Count, Middle)
                               -> walk(Then, Module, Cut, Furthest, Middle, After) )
    ;   Goal = (A ; B) -> ( walk(A, Module, Cut, Furthest, Count, After)
                          ; walk(B, Module, Cut, Furthest, Count, After) )
    ;   call(Module:Goal) *-> After is Count + 1
    ;   arg(1, Furthest, Best), Count > Best,
        nb_setarg(1, Furthest, Count), nb_setarg(2, Furthest, Module:Goal),
        fail
    ).

goal_failure(Goal, Module, Depth, Budget, node(Text, Note, failure, Children)) :-
    term_text(Goal, Text),
    (   Goal = (\+ Inner), findall(Answer, ( once(Module:Inner), term_text(Inner, Answer) ), [Found])
    ->  format(string(Note), "fails, as ~s holds", [Found]), Children = []
    ;   \+ '$program_goal'(Module:Goal, _)
    ->  Note = "fails", Children = []
    ;   Depth =< 0
    ->  Note = "fails, deeper than depth(Levels) allows", Children = []
    ;   '$program_goal'(Module:Goal, Home),
        findall(Clause, clause(Home:Goal, _, Clause), Matching),
        predicate_property(Home:Goal, number_of_clauses(Count)),
        (   Count =< 6 -> '$predicate'(Home:Goal, _, General), findall(Clause, clause(Home:General, _, Clause), Clauses)
        ;   Clauses = Matching
        ),
        ( Matching == [] -> format(string(Note), "fails: no clause matches, out of ~D", [Count]) ; Note = "fails" ),
        Deeper is Depth - 1,
        clause_failures(Clauses, Goal, Home, Deeper, Budget, Children)
    ).

clause_failures([], _, _, _, _, []).
clause_failures([Clause|Clauses], Goal, Module, Depth, Budget, Nodes) :-
    arg(1, Budget, Left),
    Fewer is Left - 2,
    nb_setarg(1, Budget, Fewer),
    (   Left =< 0
    ->  Nodes = [node("…", "more than nodes(Count) allows", faint, [])]
    ;   clause(Module:Head, Body, Clause),
        clause_text(Head, Body, Text),
        place_text(Clause, Place),
        (   findall(Node-WasCut, ( Head = Goal, body_failure(Body, Module, Depth, Budget, Node, WasCut) ),
                    [Node-WasCut])
        ->  Nodes = [node(Text, Place, plain, [Node])|More]
        ;   string_concat(Place, ", the head does not match", Note),
            Nodes = [node(Text, Note, faint, [])|More]
        ),
        (   WasCut == true, Clauses \== []
        ->  More = [node("the clauses after it", "not tried, because of the cut", faint, [])]
        ;   clause_failures(Clauses, Goal, Module, Depth, Budget, More)
        )
    ).

clause_text(Head, Body, Text) :-
    copy_term_nat(Head-Body, H-B),
    numbervars(H-B, 0, _),
    Options = [quoted(true), numbervars(true), spacing(next_argument), max_depth(12)],
    ( B == true -> format(string(Text), "~W.", [H, Options])
    ; format(string(Text), "~W :- ~W.", [H, Options, B, Options]) ).
