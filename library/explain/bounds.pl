% Finite domains for the variables that were given none.

% A variable without a finite domain gets the bounds that a single constraint gives it. Fails if they leave no value.
infer_domains(Constraints, Variables, Open) :-
    (   Open == []
    ->  true
    ;   bounds(Constraints, Open, Known),
        maplist(adopt_domain(Known, Constraints-Variables), Open)
    ).

bounds(Constraints, Open, Known) :-
    findall(Id-Domain,
            ( member('$v'(Id, _, Declared), Open), ( var(Declared) -> Domain = inf..sup ; Domain = Declared ) ),
            Pairs),
    list_to_assoc(Pairs, Widest),
    tighten(Constraints, Widest, Known).

% The wording of a few constraints whose bounds leave no value.
bounds_conflict(Constraints, Open, Text) :-
    include(mentions_any(Open), Constraints, Suspects),
    needed_for_conflict(Suspects, [], Open, Needed),
    maplist(clue_text, Needed, Texts),
    list_to_set(Texts, Distinct),
    atomics_to_string(Distinct, " and ", Text).

mentions_any(Variables, Term) :- member('$v'(Id, _, _), Variables), mentions(Term, Id), !.

needed_for_conflict([], Kept, _, Kept).
needed_for_conflict([Suspect|Suspects], Kept, Open, Needed) :-
    append(Kept, Suspects, Others),
    ( bounds(Others, Open, _) -> append(Kept, [Suspect], More) ; More = Kept ),
    needed_for_conflict(Suspects, More, Open, Needed).

is_finite('$v'(_, _, Domain)) :- nonvar(Domain), \+ sub_term(inf, Domain), \+ sub_term(sup, Domain).

tighten(Constraints, Known0, Known) :-
    foldl(tighten_by, Constraints, Known0, Known1),
    maplist([Assoc, Count]>>aggregate_all(count,
                                          ( gen_assoc(_, Assoc, Domain),
                                            ( sub_term(inf, Domain) ; sub_term(sup, Domain) ) ), Count),
            [Known0, Known1], [Before, After]),
    ( After < Before, After > 0 -> tighten(Constraints, Known1, Known) ; Known = Known1 ).

tighten_by(_-Constraint, Known0, Known) :-
    variables_in(Constraint, Variables),
    (   Constraint \= declared(_),
        once(( member('$v'(Open, _, _), Variables), get_assoc(Open, Known0, Wide), \+ is_finite('$v'(_, _, Wide)) ))
    ->  mapsubterms(with_known_domain(Known0), Constraint, Current),
        findall(Id-(Low..High),
                ( posted(Current, Stands, Terms), nth1(Index, Stands, '$v'(Id, _, Domain)),
                  \+ is_finite('$v'(_, _, Domain)),
                  nth1(Index, Terms, Term), fd_inf(Term, Low), fd_sup(Term, High)
                ),
                Bounds),
        Bounds \== [],
        foldl(narrow_known, Bounds, Known0, Known)
    ;   Known = Known0
    ).

with_known_domain(Known, '$v'(Id, Name, Own), '$v'(Id, Name, Domain)) :-
    ( get_assoc(Id, Known, Domain) -> true ; Domain = Own ).

narrow_known(Id-Bounds, Known0, Known) :-
    get_assoc(Id, Known0, Old, Known, New), Term in Old, Term in Bounds, fd_dom(Term, New).

% A declared domain that is infinite is replaced wherever the variable occurs.
adopt_domain(Known, Everything, '$v'(Id, _, Domain)) :-
    get_assoc(Id, Known, New),
    ( var(Domain) -> Domain = New ; foldsubterms(set_domain(Id, New), Everything, _, _) ).

set_domain(Id, Domain, Variable, State, State) :- Variable = '$v'(Id, _, _), setarg(3, Variable, Domain).
