% Running a goal with its constraints recorded and not propagated.
%
% The global variable '$wording' is `none` outside any clue, and else clue(Source, Wording). That wording is a string,
% question(Constraint), or unbound for a constraint that is posted by way of parts.

fresh_number(Number) :- flag('$explain', Number, Number + 1).

recording(Switch, Goal) :-
    ( '$recording' -> Before = true ; Before = false ),
    setup_call_cleanup('$set_recording'(Switch), once(Goal), '$set_recording'(Before)).

% Recording is model(Constraints, Notes) or no_answer(Failed). Omitted is what it lacks of the goal.
%
% A clue that unifies a variable hides from later constraints that they rest on it, and one that is false as it stands
% ends the goal. So if either matters, the goal is run again with its clues kept apart from it.
record(Goal, Options, FalseClues, Recording, Omitted) :-
    record_once(together, Goal, Options, First, FirstOmitted),
    (   ( memberchk(bound_in_clue, FirstOmitted) ; FalseClues == kept, First = no_answer(_) ),
        catch(record_once(apart, Goal, Options, Second, SecondOmitted), error(_, _), fail),
        Second = model(_, _)
    ->  Recording-Omitted = Second-SecondOmitted
    ;   Recording-Omitted = First-FirstOmitted
    ).

record_once(Clues, Goal, Options, Recording, Omitted) :-
    findall(Recording-Omitted, record_goal(Clues, Goal, Options, Recording, Omitted), [Recording-Omitted]).

record_goal(Clues, Given, GivenOptions, Recording, Omitted) :-
    ( nb_current('$query_names', GivenNames) -> true ; GivenNames = [] ),
    with_earlier_constraints(Given, GivenOptions-GivenNames, Goal, Options-Typed),
    maplist([Key]>>b_setval(Key, []), ['$constraints', '$differences', '$helpers', '$task_names']),
    maplist([Key]>>b_setval(Key, none), ['$wording', '$objective']),
    b_setval('$clues', Clues),
    b_setval('$mark', _),
    nb_setval('$failed', none),
    nb_setval('$omitted', []),
    nb_setval('$labeling_cut', false),
    notes_before(Options, Typed, Early),
    question_before(Options, Question),
    forall(early_test(Given, Test), ( Test == soft_cut -> omit(Test) ; omit(early_test(Test)) )),
    (   recording(true, first_answer(Goal, finish(Goal, Options, Early, Question), Answer, Further))
    ->  Answer = answer(Recording, InBranch),
        append(Further, InBranch, Omitted)
    ;   nb_getval('$failed', Failed),
        nb_getval('$omitted', Omitted),
        Recording = no_answer(Failed)
    ).

% At the goal's first answer. Reached has the variables that it has touched.
finish(Goal, Options, Early, Question, Reached, answer(model(Constraints, Notes), Omitted)) :-
    term_attvars(Reached, Attributed),
    maplist(adopt_if_copy, Attributed),
    note_differences(Reached),
    omit_pending(Reached),
    nb_getval('$omitted', Omitted),
    record_question(Question, Objective),
    notes_after(Goal, Options, Early, Objective, Noted),
    recorded_constraints(Noted, Constraints, Notes).

% What because/2 does while a goal is recorded. A clue that posts nothing is a clue all the same.
record_clue(Wording, Constraints) :-
    b_getval('$wording', Outer),
    (   Outer = clue(_, Asked), subsumes_term(question(_), Asked)
    ->  call(Constraints)
    ;   fresh_number(Source),
        note_differences(Constraints),
        b_setval('$wording', clue(Source, Wording)),
        note_constraint(clue(Source, Wording), stated(true, true)),
        (   ( b_getval('$clues', apart) ; Wording = question(_) )
        ->  call_apart(Constraints)
        ;   call_residue_vars(Constraints, Touched),
            note_differences(Touched)
        ),
        b_setval('$wording', Outer)
    ).

% Calls a goal on twins of its constrained variables, so that it gives those no value. If it fails, that is recorded.
call_apart(Goal) :-
    term_variables(Goal, Terms),
    copy_term_nat(Terms-Goal, Twins-Copy),
    maplist(twin, Terms, Twins),
    (   call_residue_vars(Copy, Touched)
    *-> note_differences(Touched),
        maplist(rejoin, Terms, Twins)
    ;   add_constraint(0 #= 1)
    ).

twin(Term, Twin) :-
    ( get_attr(Term, explain, Variable), is_constrained(Variable) -> put_attr(Twin, explain, Variable) ; Twin = Term ).

rejoin(Term, Twin) :-
    (   Term \== Twin, get_attr(Term, explain, Variable), get_attr(Twin, explain, Same), Same == Variable
    ->  del_attr(Twin, explain), Twin = Term
    ;   true
    ).

% If the solver already holds constraints on the goal's variables, a copy of the goal starts by posting them again.
with_earlier_constraints(Given, GivenOthers, Goal, Others) :-
    term_attvars(Given, Variables),
    '$solver_goals'(Variables, Constraints),
    (   Constraints == []
    ->  Goal-Others = Given-GivenOthers
    ;   pending_goals(Variables-Constraints, Earlier),
        strip_module(Given, Module, _),
        copy_term_nat(( maplist(Module:call, Earlier), Given )-GivenOthers, Goal-Others)
    ).

% Like copy_term/3, but the goals have Term's own variables.
pending_goals(Term, Goals) :-
    term_attvars(Term, Attributed),
    convlist(get_attrs, Attributed, Attributes),
    term_variables(Attributed-Attributes, Variables),
    copy_term(Variables, Copies, Goals),
    Copies = Variables.

attribute_goals(_) --> [].

% The search for a second answer is cut short, as it only serves a remark.
first_answer(Goal, Finish, Answer, Further) :-
    First = first(none, _),
    (   catch(( watched(Goal, Touched), keep_answer(First, Goal-Touched, Finish), Further = [branches] ),
              Ball,
              ( ends_search(First, Ball) -> Further = [perhaps_branches] ; cancel_search(First), throw(Ball) ))
    ->  true
    ;   Further = []
    ),
    cancel_search(First),
    arg(1, First, Answer),
    Answer \== none.

ends_search(First, Ball) :- \+ arg(1, First, none), ( Ball == '$enough' ; subsumes_term(error(_, _), Ball) ).

cancel_search(first(Answer, Alarm)) :- ( Answer == none -> true ; '$cancel_alarm'(Alarm) ).

% Fails for the first answer.
keep_answer(First, Reached, Finish) :-
    (   arg(1, First, none)
    ->  once(call(Finish, Reached, Found)),
        copy_term_nat(Found, Answer),
        nb_setarg(1, First, Answer),
        '$inference_alarm'(1_000_000, '$enough', Alarm),
        nb_setarg(2, First, Alarm),
        fail
    ;   true
    ).

% Helpers are marked in the constraints and in the notes.
recorded_constraints(Noted, Constraints, Notes) :-
    b_getval('$constraints', Newest),
    reverse(Newest, Posted),
    difference_constraints(Differences),
    append(Posted, Differences, All),
    b_getval('$helpers', Numbers),
    sort(Numbers, Sorted),
    pairs_keys(Pairs, Sorted),
    ord_list_to_assoc(Pairs, Helpers),
    ( Sorted == [] -> Constraints-Notes = All-Noted ; mapsubterms(as_helper(Helpers), All-Noted, Constraints-Notes) ).

as_helper(Helpers, '$v'(Number, Name, Domain), '$v'(helper(Number), Name, Domain)) :- get_assoc(Number, Helpers, _).

% library(clpfd) posts Goal by way of Parts, which are one clue. The other variables of Parts are only helpers.
record_parts(Goal, Parts) :-
    b_getval('$wording', Outer),
    (   Outer == none
    ->  clue_for(none, Clue),
        b_setval('$wording', Clue),
        note_constraint(Clue, stated(Shown, true))
    ;   true
    ),
    fresh_number(First),
    call(Parts),
    fresh_number(Last),
    shown(Goal, Shown),
    b_setval('$wording', Outer),
    term_variables(Goal, Variables),
    findall(Number, ( member(Term, Variables), get_attr(Term, explain, variable(Number, _, _, _, _)) ), Own),
    sort(Own, Kept),
    numlist(First, Last, Made),
    ord_subtract(Made, Kept, Helpers),
    b_getval('$helpers', Earlier),
    append(Helpers, Earlier, All),
    b_setval('$helpers', All).
