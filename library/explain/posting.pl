% What a recorded goal does in place of posting constraints and unifying their variables.
%
% A variable's attribute is variable(Number, Name, Domain, Use, Mark). Name and Domain are unbound until they are known,
% and Use becomes constrained(Related), where Related is `true` once it has more than a declared domain. Mark is one
% unbound variable for the whole recording, so a copy has another. In a recorded constraint, '$v'(Number, Name, Domain)
% stands for the variable.

attribute(Term, Variable) :-
    (   get_attr(Term, explain, Found)
    ->  adopted(Found, Variable),
        ( Variable == Found -> true ; put_attr(Term, explain, Variable) )
    ;   new_attribute(Variable),
        put_attr(Term, explain, Variable)
    ).

new_attribute(variable(Number, _, _, _, Mark)) :- fresh_number(Number), b_getval('$mark', Mark).

adopt_if_copy(Term) :- ( get_attr(Term, explain, _) -> attribute(Term, _) ; true ).

% A copy, such as findall/3 makes, is a variable of its own. It has the declared domain, but no other constraint.
adopted(Found, Variable) :-
    Found = variable(_, _, Domain, Use, Mark),
    b_getval('$mark', Own),
    (   Mark == Own
    ->  Variable = Found
    ;   new_attribute(Variable),
        ( Use == constrained(true) -> omit(copy), related(Variable, _) ; true ),
        (   var(Domain)
        ->  true
        ;   Stand = '$v'(_, _, Domain),
            stand_in(Variable, Stand),
            note_constraint(none, declared(Stand))
        )
    ).

is_constrained(variable(_, _, _, Use, _)) :- nonvar(Use).

stand_in(variable(Number, Name, Domain, constrained(_), _), '$v'(Number, Name, Domain)).

% The same, for a variable in a constraint that may narrow it.
related(Variable, Stand) :- arg(4, Variable, constrained(true)), stand_in(Variable, Stand).

% A term with stand-ins for its variables, which are constrained from now on.
standing(Term, Shown) :-
    term_variables(Term, Terms),
    maplist(attribute, Terms, Variables),
    maplist(stand_in, Variables, Stands),
    copy_term_nat(Terms-Term, Stands-Shown).

% The same for a text, in which any variable that is not constrained is a blank.
shown(Term, Shown) :-
    term_variables(Term, Terms),
    maplist([Own, Stand]>>( is_constrained_term(Own) -> standing(Own, Stand) ; Stand = '_' ), Terms, Stands),
    copy_term_nat(Terms-Term, Stands-Shown).

% Known has the declared domain of a variable.
declared(variable(_, _, Domain, Use, _), Known) :-
    ( Use == constrained(true) -> omit(reflection) ; true ),
    ( var(Domain) -> true ; recording(false, Known in Domain) ).

% Statement is Posted in the form that the solver takes. Where they differ, stated(Posted, Statement) is recorded.
'$record'(Posted, Statement) :-
    b_getval('$wording', Wording),
    (   Posted = cumulative(Tasks, Options)
    ->  note_task_names(Tasks),
        maplist([task(S, D, E, U, _), task(S, D, E, U, -)]>>true, Tasks, Unnamed),
        Goal = cumulative(Unnamed, Options)
    ;   Goal = Posted
    ),
    (   ground(Goal)
    ->  ( recording(false, Goal) -> true ; note_failure(Wording, Goal), fail )
    ;   Goal = (Terms ins Domain)
    ->  maplist(record_domain(Wording, Domain), Terms)
    ;   Wording == none, ( Goal = (Fresh #= Known) ; Goal = (Known #= Fresh) ), var(Fresh), \+ attvar(Fresh),
        ground(Known)
    ->  recording(false, Goal)
    ;   ( Posted == Statement -> Whole = Goal ; Whole = stated(Goal, Statement) ),
        term_variables(Whole, Terms),
        maplist(attribute, Terms, Variables),
        maplist(related, Variables, Stands),
        copy_term_nat(Terms-Whole, Stands-Constraint),
        add_constraint(Constraint)
    ).

note_failure(Wording, Goal) :-
    '$fd_text'(Goal, Shown),
    ( Wording = clue(_, Clue), string(Clue) -> format(string(Text), "“~s” (~s)", [Clue, Shown]) ; Text = Shown ),
    nb_setval('$failed', Text).

record_domain(Wording, Domain, Term) :-
    (   nonvar(Term)
    ->  ( recording(false, Term in Domain) -> true ; note_failure(Wording, Term in Domain), fail )
    ;   attribute(Term, Variable),
        stand_in(Variable, '$v'(Number, Name, Declared)),
        (   var(Declared), Wording == none, \+ \+ recording(false, _ in Domain)
        ->  '$fd_normalise'(Domain, false, Declared, _),
            add_constraint(declared('$v'(Number, Name, Declared)))
        ;   related(Variable, Stand),
            add_constraint(Stand in Domain)
        )
    ).

add_constraint(Constraint) :-
    b_getval('$wording', Wording),
    note_constraint(Wording, Constraint),
    watch_constraint.

note_constraint(Wording, Constraint) :-
    b_getval('$constraints', Earlier),
    clue_for(Wording, Clue),
    b_setval('$constraints', [Clue-Constraint|Earlier]).

clue_for(Wording, Clue) :- ( Wording == none -> fresh_number(Source), Clue = clue(Source, _) ; Clue = Wording ).

attr_unify_hook(Found, Value) :-
    adopted(Found, Variable),
    (   var(Value), \+ get_attr(Value, explain, _)
    ->  put_attr(Value, explain, Variable)
    ;   var(Value)
    ->  attribute(Value, Other),
        (   is_constrained(Variable), is_constrained(Other)
        ->  related(Variable, A), related(Other, B), add_unification(A #= B)
        ;   ( is_constrained(Other) -> Kept-Lost = Other-Variable ; Kept-Lost = Variable-Other ),
            arg(2, Lost, Name),
            ignore(arg(2, Kept, Name)),
            put_attr(Value, explain, Kept)
        )
    ;   is_constrained(Variable)
    ->  must_be(integer, Value),
        stand_in(Variable, Stand),
        add_unification(given(Stand, Value))
    ;   true
    ).

add_unification(Constraint) :-
    (   b_getval('$clues', together), b_getval('$wording', clue(_, Wording)), string(Wording)
    ->  omit(bound_in_clue)
    ;   true
    ),
    add_constraint(Constraint).
