% The question of why/1 among the options, which is recorded as a last clue; and the objective of the goal's labeling.

% The goal may bind the variables in question, so each is noted with its attribute first.
question_before(Options, Question) :-
    (   memberchk(why(Asked), Options)
    ->  must_be(callable, Asked),
        (   Asked == optimum
        ->  Question = optimum
        ;   as_constraint(Options, Asked, Constraint),
            term_variables(Constraint, Terms),
            maplist(attribute, Terms, Variables),
            copy_term_nat(Terms-Constraint, Slots-Blank),
            Question = constraint(Blank, Slots, Terms, Variables)
        )
    ;   Question = none
    ).

% X = Value and X \= Value are constraints here, and the value may be given by its name.
as_constraint(Options, Asked, Constraint) :-
    (   var(Asked)
    ->  instantiation_error(Asked)
    ;   Asked = (First, Second)
    ->  Constraint = (One, Other), as_constraint(Options, First, One), as_constraint(Options, Second, Other)
    ;   Asked =.. [Given, Left, Right], memberchk(Given-Relation, [(=)-(#=), (\=)-(#\=), (#=)-(#=), (#\=)-(#\=)])
    ->  maplist(operand_value(Options, Left-Right), [Left, Right], Operands),
        Constraint =.. [Relation|Operands]
    ;   is_constraint(Asked)
    ->  Constraint = Asked
    ;   throw(error(domain_error(constraint, Asked), context(explain/2, 'why/1 takes a constraint of clpfd, or optimum')))
    ).

is_constraint(Goal) :-
    callable(Goal),
    functor(Goal, Name, _),
    narrows(Name, clpfd:Goal),
    \+ memberchk(Name, [label, labeling, indomain, zcompare]).

operand_value(Options, Sides, Term, Value) :-
    ( ( atom(Term) ; string(Term) ) -> named_value(Options, Sides, Term, Value) ; Value = Term ).

% Where several groups have the name, one with the variable comes first.
named_value(Options, Term, Name, Value) :-
    (   ( Wanted = has(Term) ; Wanted = any ),
        member(values(Terms, Pairs), Options),
        ( Wanted == any -> true ; share_variable(Term, Terms) ),
        is_list(Pairs), member(Value-Known, Pairs), atomic(Known), atom_string(Known, Text), atom_string(Name, Text)
    ->  true
    ;   throw(error(domain_error(value_name, Name), context(explain/2, 'no values/2 option has this name')))
    ).

% Objective is none, least(Variable) or greatest(Variable).
record_question(none, none).
record_question(optimum, Objective) :-
    b_getval('$objective', Option),
    (   Option =.. [Sense, Expression], memberchk(Sense-Extreme, [min-least, max-greatest])
    ->  objective_variable(Expression, Variable),
        Objective =.. [Extreme, Variable]
    ;   throw(error(existence_error(objective, optimum),
                    context(explain/2, 'why(optimum) needs a labeling/2 with min(Expression) or max(Expression)')))
    ).
record_question(constraint(Constraint, Slots, Terms, Variables), none) :-
    maplist(asked_term, Terms, Variables, Slots),
    record_clue(question(Shown), clpfd:Constraint),
    shown(Constraint, Shown).

% A variable that the goal has constrained and then bound is still asked about.
asked_term(Term, Variable, Asked) :-
    ( integer(Term), is_constrained(Variable) -> put_attr(Asked, explain, Variable) ; Asked = Term ).

% The first objective of the first labeling that has one counts.
note_objective(Options) :-
    (   b_getval('$objective', none), is_list(Options),
        member(Option, Options), ( subsumes_term(min(_), Option) ; subsumes_term(max(_), Option) )
    ->  b_setval('$objective', Option)
    ;   true
    ).

objective_variable(Expression, Variable) :-
    (   var(Expression)
    ->  Variable = Expression
    ;   standing(Expression, Meaning),
        attribute(Variable, variable(_, defined(unknown, Meaning), _, _, _)),
        record_clue(definition(Meaning), Variable #= Expression)
    ).
