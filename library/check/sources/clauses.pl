% What the head of a clause defines.

% Describes rule(Module, Neck, Indicator, Head, Bodies), unless the clause is a fact.
clause(Term, Layout, File, Context, Previous, Latest) -->
    { unqualified(Term, Layout, Context, Module, Rule, RuleLayout),
      rule_parts(Rule, RuleLayout, Neck, Qualified, QualifiedLayout, Bodies),
      unqualified(Qualified, QualifiedLayout, Module, Owner, Head, HeadLayout)
    },
    (   { \+ callable(Head) }
    ->  { note_fault(File, HeadLayout, refused(format("A clause cannot start like this", []),
                                                "Start it with a name in lower case. Is there a full stop too many?")),
          Latest = Previous
        }
    ;   { Bodies == [], '$load':meant_as_directive(Head) }
    ->  { note_fault(File, HeadLayout, refused(load(missing_neck(Head)), "")), Latest = Previous },
        directive(Head, HeadLayout, File, Owner)
    ;   { functor(Head, Name, Written, _),
          ( Neck == (-->) -> Arity is Written + 2 ; Arity = Written ),
          Latest = Owner:Name/Arity,
          name_span(HeadLayout, From-To),
          assertz(mention(File, Owner, Name, Arity, head, From, To)),
          whole_span(Layout, Start-End),
          assertz(extent(File, From, Start, End)),
          ( Latest == Previous -> true ; start_predicate(File, Latest, Previous, From-To) ),
          ( Neck == (-->) -> note(declared(File, Owner, Name, Arity, nonterminal)) ; true ),
          note_special_clause(Head, Bodies, File, Owner)
        },
        ( { Bodies == [] } -> [] ; [rule(Module, Neck, Latest, Head, Bodies)] )
    ).

unqualified(Term, Layout, Context, Module, Plain, PlainLayout) :-
    (   nonvar(Term), Term = Qualifier:Inner, atom(Qualifier)
    ->  argument_layout(2, Layout, InnerLayout),
        unqualified(Inner, InnerLayout, Qualifier, Module, Plain, PlainLayout)
    ;   Module = Context, Plain = Term, PlainLayout = Layout
    ).

start_predicate(File, Module:Name/Arity, Previous, Span) :-
    (   is_protected(Name, Arity), \+ declared(File, Module, Name, Arity, redefined)
    ->  note_fault(File, Span, refused(error(permission_error(modify, static_procedure, Name/Arity), _), ""))
    ;   \+ declared(File, Module, Name, Arity, clauses)
    ->  assertz(declared(File, Module, Name, Arity, clauses))
    ;   (   switched_off(File, discontiguous) ; in_test_unit(File) ; is_hook(Module:Name/Arity)
        ;   member(Property, [discontiguous, dynamic, multifile]), has_property(File, Module:Name/Arity, Property)
        )
    ->  true
    ;   note_fault(File, Span, scattered(Module:Name/Arity, Previous))
    ).

is_protected(Name, Arity) :- system_property(system:Name/Arity, iso).

is_hook(Indicator) :- system_property(Indicator, multifile).

system_property(Module:Name/Arity, Property) :-
    is_arity(Arity),
    functor(Head, Name, Arity),
    '$properties'(Module:Head, Properties),
    memberchk(Property, Properties).

note_special_clause(Head, Bodies, File, Module) :-
    (   ( Head = term_expansion(Pattern, _) ; Head = term_expansion(Pattern, _, _, _) )
    ->  (   nonvar(Pattern) -> assertz(expands(File, Module, Pattern))
        ;   Module == user -> note(is_open(File, system))
        ;   note(is_open(File, Module))
        ),
        note_names(File, Head-Bodies)
    ;   ( Head = goal_expansion(Pattern, _) ; Head = goal_expansion(Pattern, _, _, _) )
    ->  ( callable(Pattern) -> functor(Pattern, Name, _, _), note(may_define(File, Name)) ; note_names(File, Bodies) )
    ;   Head = file_search_path(Alias, Path), Bodies == [], ground(Head)
    ->  note(search_path(File, Alias, Path))
    ;   true
    ).

% A rule of term_expansion/2 may make anything of Term.
is_expanded(File, Module, Term) :-
    expands(Other, Owner, Pattern),
    \+ Pattern \= Term,
    memberchk(Owner, [Module, user, system]),
    related(File, Other),
    \+ ( subsumes_term((:- _), Term), arg(1, Term, Goal), nonvar(Goal), is_declaration(Goal) ),
    !.

note_names(File, Term) :-
    forall(( sub_term(Part, Term), callable(Part), functor(Part, Name, _, _) ), note(may_define(File, Name))).
