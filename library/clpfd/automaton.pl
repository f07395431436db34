% Automata, as a chain of tables: one for each step, on its two states, its label and, for counters, the number of its arc.

%!  automaton(+Signature, +Nodes, +Arcs) is semidet.
%!  automaton(+Sequence, ?Template, +Signature, +Nodes, +Arcs, +Counters, +Initials, ?Finals) is semidet.
%   The integers of Signature label a path of arc(From, Label, To) from a source(Node) to a sink(Node). An arc may have
%   a fourth argument: the new values of Counters, as expressions in them and in Template, which matches each item of
%   Sequence.
automaton(Signature, Nodes, Arcs) :- automaton(Signature, _, Signature, Nodes, Arcs, [], [], _).

automaton(Sequence, Template, Signature, Nodes, Arcs, Counters, Initials, Finals) :-
    maplist(must_be(list), [Signature, Nodes, Arcs, Counters, Initials]),
    ( var(Sequence) -> Sequence = Signature ; must_be(list, Sequence) ),
    maplist(must_be_end, Nodes),
    one_for_each(Counters, Initials),
    maplist(arc_parts(Counters), Arcs, Moves, Updates),
    term_variables(Template-Counters, Own),
    term_variables(Own-Updates, All),
    append(Own, Outside, All),
    Scheme = scheme(Outside, Template, Counters, Updates),
    (   Counters == [], Sequence == Signature
    ->  Goal = automaton(Signature)
    ;   Goal = automaton(Sequence, Signature, Initials, Finals, Outside)
    ),
    decomposed(Goal,
               ( path(Signature, Nodes, Moves, Counters, Taken), count_along(Scheme, Sequence, Taken, Initials, Finals) )).

must_be_end(End) :-
    must_be(nonvar, End),
    ( ( End = source(_) ; End = sink(_) ) -> true ; domain_error(automaton_node, End) ).

one_for_each(Counters, Values) :-
    must_be(list, Values),
    ( same_length(Counters, Values) -> true ; domain_error(one_for_each_counter, Values) ).

arc_parts(Counters, Arc, [From, Label, To], Update) :-
    (   var(Arc) -> instantiation_error(Arc)
    ;   Arc = arc(From, Label, To) -> Update = Counters
    ;   Arc = arc(From, Label, To, Update) -> one_for_each(Counters, Update)
    ;   type_error(arc, Arc)
    ).

% Taken are the numbers of the arcs on the path, if there are counters.
path(Signature, Nodes, Moves, Counters, Taken) :-
    number_states(Nodes, Moves, Ends, Numbered),
    (   Counters == []
    ->  Rows = Numbered,
        foldl(transition, Signature, Tuples, First, Last)
    ;   foldl(numbered_row, Numbered, Rows, 1, _),
        foldl(transition, Signature, Tuples, Taken, First, Last)
    ),
    findall([State], member(source-State, Ends), Sources),
    findall([State], member(sink-State, Ends), Sinks),
    tuples_in([[First]], Sources),
    tuples_in([[Last]], Sinks),
    tuples_in(Tuples, Rows).

% Each mention of a node is a pair of its name and a variable, which becomes the node's number.
number_states(Nodes, Moves, Ends, Numbered) :-
    maplist(end_mention, Nodes, Ends, AtEnds),
    maplist(move_mentions, Moves, Numbered, InMoves),
    append([AtEnds|InMoves], Mentions),
    keysort(Mentions, Sorted),
    group_pairs_by_key(Sorted, Groups),
    foldl(number_group, Groups, 1, _).

end_mention(End, Kind-State, Node-State) :- End =.. [Kind, Node].

move_mentions([A, Label, B], [From, Label, To], [A-From, B-To]).

number_group(_-States, Number, Next) :- maplist(=(Number), States), Next is Number + 1.

numbered_row([From, Label, To], [From, Label, To, Number], Number, Next) :- Next is Number + 1.

transition(Label, [From, Label, To], From, To).

transition(Label, [From, Label, To, Arc], Arc, From, To).

count_along(Scheme, Sequence, Taken, Initials, Finals) :-
    ( Initials == [] -> Finals = [] ; foldl(count_step(Scheme), Sequence, Taken, Initials, Finals) ).

% Each step has its own copy of the counters and the template, and shares all other variables.
count_step(Scheme, Item, Arc, Before, After) :-
    arg(1, Scheme, Outside),
    copy_term_nat(Scheme, scheme(Outside, Template, Before, Updates)),
    ( Template = Item -> true ; domain_error(automaton_template, Item) ),
    transpose(Updates, Columns),
    maplist(chosen_update(Arc), Columns, After).

chosen_update(Arc, Expressions, Value) :-
    foldl(update_value(Arc), Expressions, Values, 1, _),
    element(Arc, Values, Value).

% An update need only be defined if its arc is taken.
update_value(Arc, Expression, Value, Number, Next) :-
    (   sub_term(Part, Expression), compound(Part), compound_name_arity(Part, Name, _),
        memberchk(Name, [//, /, div, rdiv, mod, rem, ^, msb, lsb, popcount])
    ->  Arc #= Number #==> Value #= Expression,
        Arc #\= Number #==> Value #= 0
    ;   Value #= Expression
    ),
    Next is Number + 1.
