% The proof tree of an answer.

%!  why(:Goal) is nondet.
%!  why(:Goal, +Options) is nondet.
%   Shows the proof of each answer: the clauses that were used, with their files and lines. Options are depth(Levels),
%   nodes(Count), inferences(Count), format(text|json|dot|svg|html) and to(File).
why(Goal) :- why(Goal, []).

why(Qualified, Options) :-
    limits(Options, Limits),
    Limits = limits(Depth, Nodes, Inferences),
    strip_module(Qualified, Module, Goal),
    (   call_with_inference_limit(opaque(Goal, Module, Proofs, []), Inferences, Outcome)
    *-> (   Outcome == inference_limit_exceeded
        ->  gave_up(Limits, Goal, Options), fail
        ;   proof_nodes(Proofs, Depth, Shown, shown(Nodes, t), _),
            show("Why ~s:", Goal, Shown, [], Options)
        )
    ;   show("~s has no proof; why_not/1 says why.", Goal, [], [], Options), fail
    ).

% A proof is by(Goal, Clause, Proofs), or fact(Goal, Note) for a goal that is not looked into.
opaque(Goal, Module, Proofs, Rest) :- '$cutting'(Cut, prove(Goal, Module, Cut, Proofs, Rest)).

prove(Goal, Module, Cut) -->
    (   { Goal == true } -> []
    ;   { Goal == ! } -> { '$cut'(Cut) }
    ;   { nonvar(Goal), Goal = Context:Inner } -> prove(Inner, Context, Cut)
    ;   { unwrapped(Goal, Module, Inner, Context) } -> opaque(Inner, Context)
    ;   { Goal = (A, B) } -> prove(A, Module, Cut), prove(B, Module, Cut)
    ;   { Goal = (If -> Then ; Else) }
    ->  ( opaque(If, Module) -> prove(Then, Module, Cut) ; [fact(\+ If, "no proof")], prove(Else, Module, Cut) )
    ;   { Goal = (If *-> Then ; Else) }
    ->  ( opaque(If, Module) *-> prove(Then, Module, Cut) ; [fact(\+ If, "no proof")], prove(Else, Module, Cut) )
    ;   { Goal = (A ; B) } -> ( prove(A, Module, Cut) ; prove(B, Module, Cut) )
    ;   { Goal = (If -> Then) } -> ( opaque(If, Module) -> prove(Then, Module, Cut) )
    ;   { Goal = (If *-> Then) } -> opaque(If, Module), prove(Then, Module, Cut)
    ;   { Goal = once(Inner) } -> ( opaque(Inner, Module) -> [] )
    ;   { '$program_goal'(Module:Goal, Home) }
    ->  { '$cutting'(Own, ( clause(Home:Goal, Body, Clause), prove(Body, Home, Own, Proofs, []) )) },
        [by(Goal, Clause, Proofs)]
    ;   { call(Module:Goal),
          (   Goal = (\+ _) -> Note = "no proof"
          ;   predicate_property(Module:Goal, tabled) -> Note = "tabled"
          ;   predicate_property(Module:Goal, built_in) -> Note = "built in"
          ;   Note = "library"
          )
        },
        [fact(Goal, Note)]
    ).

% The state has how many more nodes may be shown, and the goals whose proofs have been.
proof_nodes([], _, []) --> [].
proof_nodes([Proof|Proofs], Depth, Nodes, shown(Left, Seen), State) :-
    (   Left =< 0
    ->  Nodes = [node("…", "more than nodes(Count) allows", faint, [])],
        State = shown(Left, Seen)
    ;   Fewer is Left - 1,
        Nodes = [Node|More],
        proof_node(Proof, Depth, Node, shown(Fewer, Seen), Next),
        proof_nodes(Proofs, Depth, More, Next, State)
    ).

proof_node(fact(Goal, Note), _, node(Text, Note, faint, []), State, State) :- term_text(Goal, Text).
proof_node(by(Goal, Clause, Proofs), Depth, Node, shown(Left, Seen), State) :-
    term_text(Goal, Text),
    place_text(Clause, Place),
    copy_term_nat(Goal, Key),
    numbervars(Key, 0, _),
    (   Proofs == [] -> Node = node(Text, Place, success, []), State = shown(Left, Seen)
    ;   get_assoc(Key, Seen, _) -> Node = node(Text, "as above", faint, []), State = shown(Left, Seen)
    ;   Depth =< 1 -> Node = node(Text, Place, plain, [node("…", "deeper than depth(Levels) allows", faint, [])]),
        State = shown(Left, Seen)
    ;   Deeper is Depth - 1,
        proof_nodes(Proofs, Deeper, Children, shown(Left, Seen), shown(After, Inner)),
        put_assoc(Key, Inner, true, More),
        Node = node(Text, Place, plain, Children),
        State = shown(After, More)
    ).
