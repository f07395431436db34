% The clauses whose heads come nearest to a goal that they do not match.

most_nearest(3).

% All heads of a predicate are compared if there are no more than this.
most_compared(300).

% A clause that matches now was refused by a constraint, or has been added since.
no_match(Module:Goal, View, Reason, Nodes) :-
    definition(Goal, Module, Definition),
    ( predicate_property(Definition, number_of_clauses(Count)) -> true ; Count = 0 ),
    (   \+ \+ '$matching_clause'(Definition, _), is_whole(Goal)
    ->  Reason = ": no clause matched"
    ;   get_dict(voice, View, sentences)
    ->  Reason = ": no fact or rule says so"
    ;   Count =:= 0
    ->  Reason = ": it has no clauses"
    ;   format(string(Reason), ": no clause matches, out of ~D", [Count])
    ),
    (   get_dict(failure, View, unwanted)
    ->  nearest(Definition, Count, Near),
        item_nodes(Near, near_node(Definition), View, Nodes)
    ;   Nodes = []
    ).

% Beside clauses that were tried, each of the others is shown once.
unmatched_nodes(Module:Goal, View, Nodes) :-
    (   get_dict(failure, View, unwanted), get_dict(voice, View, code),
        definition(Goal, Module, Definition),
        predicate_property(Definition, number_of_clauses(Count)),
        most_compared(Most), Count =< Most
    ->  nearest(Definition, Count, All),
        include(is_new_head(View), All, Near),
        item_nodes(Near, near_node(Definition), View, Nodes)
    ;   Nodes = []
    ).

is_new_head(View, near(Origin, _, _)) :- is_first_showing(Origin, View).

% Each is near(Origin, Head, Clashes).
nearest(Definition, Count, Near) :-
    cells_of_call(Cells),
    '$abridged'(Definition, Cells, Module:Abridged, _),
    mapsubterms([Part, _]>>( Part == '…' ), Abridged, Goal),
    candidates(Module:Goal, Count, Candidates),
    convlist(scored(Goal), Candidates, Scored),
    keysort(Scored, Sorted),
    pairs_values(Sorted, All),
    (   All = [near(_, _, Fewest)|_]
    ->  include(clashes_as_often(Fewest), All, Best),
        most_nearest(Most),
        first_few(Best, Most, Near)
    ;   Near = []
    ).

clashes_as_often(Clashes, near(_, _, Its)) :- same_length(Clashes, Its).

% In a large predicate, the indexes find those that agree in all arguments but one, or else in one.
candidates(Module:Goal, Count, Candidates) :-
    most_compared(Most),
    functor(Goal, Name, Arity),
    functor(General, Name, Arity),
    (   Count > Most,
        member(Agreement, [all_but_one, one]),
        findall(Candidate, ( relaxed(Agreement, Goal, General), limit(5, candidate(Module:General, Candidate)) ),
                Found),
        Found \== []
    ->  list_to_set(Found, Candidates)
    ;   ( Count > Most -> Taken = 20 ; Taken = Most ),
        findall(Candidate, limit(Taken, candidate(Module:General, Candidate)), Candidates)
    ).

relaxed(Agreement, Goal, General) :-
    Goal =.. [_|Arguments],
    General =.. [_|Relaxed],
    include(nonvar, Arguments, [_, _|_]),
    nth1(Position, Arguments, Argument, Others),
    nonvar(Argument),
    ( Agreement == one -> nth1(Position, Relaxed, Argument) ; nth1(Position, Relaxed, _, Others) ).

candidate(Module:General, Origin-Head) :-
    '$matching_clause'(Module:General, clause(Origin, _, _)),
    (   Origin = origin(_, _, Reference), Reference \== [], '$written_clause'(Reference, Clause, _, _)
    ->  clause_head(Clause, Head)
    ;   Head = General
    ).

% The head of a grammar rule lacks the last two arguments. Fails if the head matches.
scored(Goal, Origin-Head, Score-near(Origin, Head, Clashes)) :-
    Goal =.. [_|All],
    Head =.. [_|Patterns],
    same_length(Patterns, Arguments),
    append(Arguments, _, All),
    findall(clash(Position, Given, Written),
            (   nth1(Position, Arguments, Argument),
                nth1(Position, Patterns, Pattern),
                clash(Argument, Pattern, Given, Written)
            ),
            Found),
    (   Found == []
    ->  Arguments \= Patterns,
        Clashes = [repeated],
        Score = 10
    ;   Clashes = Found,
        foldl(add_distance, Clashes, 0, Score)
    ).

% The parts of two terms that differ at their top. Lists of two lengths differ as a whole.
clash(Term, Pattern, Given, Written) :-
    Term \= Pattern,
    (   compound(Term), compound(Pattern),
        compound_name_arity(Term, Name, Arity), compound_name_arity(Pattern, Name, Arity),
        \+ ( is_list(Term), is_list(Pattern), \+ same_length(Term, Pattern) )
    ->  arg(Position, Term, Part),
        arg(Position, Pattern, Other),
        clash(Part, Other, Given, Written)
    ;   Given = Term,
        Written = Pattern
    ).

% Any clash counts for more than the spelling, which only tells apart those with as many.
add_distance(clash(_, Given, Written), Before, After) :-
    (   atomic(Given), atomic(Written)
    ->  format(string(One), "~w", [Given]), format(string(Other), "~w", [Written]),
        '$edit_distance'(One, Other, Slips)
    ;   Slips = 3
    ),
    After is Before + 10 + min(Slips, 3).

near_node(Module:_, near(Origin, Head, Clashes), View, [node(Text, Note, faint, [])]) :-
    (   get_dict(voice, View, sentences), Origin = origin(_, _, []), sentence(Head, Module, [], Sentence)
    ->  string_concat("the nearest is that ", Sentence, Text)
    ;   clause_text(Origin, Text)
    ->  true
    ;   goal_text(Head, [], Fact), string_concat(Fact, ".", Text)
    ),
    origin_text(Origin, Place),
    clashes_text(Clashes, Difference),
    format(string(Note), "~s, ~s", [Place, Difference]).

clashes_text([repeated], "a variable that stands twice would have two values") :- !.
clashes_text([First|Others], Text) :-
    first_few([First|Others], 2, Few),
    maplist(clash_text, Few, Texts),
    listed(Texts, "and", Listed),
    string_concat("has ", Listed, Text).

clash_text(clash(Position, Given, Written), Text) :-
    term_text(Given, [], Wanted),
    term_text(Written, [], Found),
    format(string(Text), "~s for ~s in argument ~d", [Found, Wanted, Position]).
