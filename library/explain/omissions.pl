% What a recorded model lacks of its goal, and how an explanation owns up to that.

omit(Omission) :-
    nb_getval('$omitted', Earlier),
    ord_add_element(Earlier, Omission, All),
    nb_setval('$omitted', All).

% Calls Goal. Touched are the attributed variables that it made or changed.
watched(Goal, Touched) :-
    mark_choices,
    call_residue_vars(Goal, Touched).

mark_choices :- '$choice_count'(Count), b_setval('$watched_choices', Count).

% A recorded constraint succeeds where the real one might fail. That is harmless unless the goal then gives up an
% alternative that it had. So if it has made a choice point since the last watch, a new one above it notices a cut.
watch_for_commitment :-
    '$choice_count'(Count),
    b_getval('$watched_choices', Watched),
    ( Count =< Watched -> true ; on_cut(omit(commitment)), mark_choices ).

% Leaves a choice point, and calls Goal if that is cut.
on_cut(Goal) :-
    Watch = watch(waiting),
    call_cleanup(( true ; nb_setarg(1, Watch, retreated), fail ), ( Watch == watch(waiting) -> Goal ; true )).

% library(clpfd) calls this in place of a search. A goal that comes back before it has an answer wants other values.
% One that cuts the search keeps its first values, which matters only if more constraints follow.
skip_labeling(Options) :-
    note_objective(Options),
    watch_for_commitment,
    on_cut(nb_setval('$labeling_cut', true)),
    ( true ; omit(labeling), fail ),
    mark_choices.

% Called for each constraint that is recorded.
watch_constraint :-
    ( nb_getval('$labeling_cut', true) -> omit(first_labeling) ; true ),
    watch_for_commitment.

% What else is pending on the variables of Term.
omit_pending(Term) :-
    term_attvars(Term, Variables),
    forall(( member(Variable, Variables), pending_on(Variable, Omission) ), omit(Omission)).

pending_on(Variable, earlier_constraints) :- '$fd_var'(Variable).
pending_on(Variable, Omission) :-
    get_attrs(Variable, Attributes),
    attribute_module(Attributes, Module),
    (   Module == '$attributes' -> Omission = waiting(freeze/2)
    ;   Module == when -> phrase(when:attribute_goals(Variable), [_|_]), Omission = waiting(when/2)
    ;   \+ memberchk(Module, [explain, dif]), Omission = attribute(Module)
    ).

attribute_module(att(First, _, More), Module) :- ( Module = First ; attribute_module(More, Module) ).

% The words that limit a verdict.
scope_text(Omitted, Scope) :-
    subtract(Omitted, [branches, perhaps_branches], Others),
    ( Others == Omitted -> Branch = "" ; Branch = " in the goal's first branch" ),
    ( Others == [] -> Rest = "" ; Rest = ", as far as the recorded constraints go" ),
    string_concat(Branch, Rest, Scope).

omission_text(Omission, Text) :- omission_format(Omission, Format, Arguments), format(string(Text), Format, Arguments).

omission_format(branches,
                "The goal has more answers; this explains its first. To have alternatives explained together, \c
                 join them with #\\/ and not with ; or further clauses.", []).
omission_format(perhaps_branches,
                "The goal may have more answers, as the search for a second did not come to an end; this explains its \c
                 first.", []).
omission_format(waiting(Name/Arity), "Goals of ~w/~d still wait. They are left out, and may rule out solutions.",
                [Name, Arity]).
omission_format(attribute(Module), "The attributes of the module ~q are left out, and may rule out solutions.",
                [Module]).
omission_format(earlier_constraints,
                "Constraints from before the call are left out where the goal's arguments do not lead to them.", []).
omission_format(commitment,
                "A cut, condition or negation took a constraint to hold, which was recorded and not tried. \c
                 When it is run, the goal may go another way.", []).
omission_format(soft_cut,
                "The condition of a soft cut may have taken a constraint to hold, which was recorded and not tried. \c
                 When it is run, the goal may go another way.", []).
omission_format(copy,
                "The goal copies a constrained variable. Of the constraints on the copy, only its declared domain \c
                 is kept, and the others may rule out solutions.", []).
omission_format(bound_in_clue,
                "A clue unifies a variable that later goals need as a number. They may rest on that clue without \c
                 citing it; #=/2 in its place would mend that.", []).
omission_format(labeling,
                "The goal backtracks into labeling, which was skipped. When it is run, it may go another way.", []).
omission_format(first_labeling,
                "The goal keeps the first values of a labeling, which was skipped, and then constrains further. \c
                 When it is run, it may have fewer solutions.", []).
omission_format(reflection,
                "The goal asks for the domain of a constrained variable, and was told the declared one. \c
                 When it is run, it may go another way.", []).
omission_format(early_test(Name/Arity),
                "The goal uses ~w/~d after constraints or labeling, which gave no variable a value here. \c
                 When it is run, it may go another way.", [Name, Arity]).
