% Running a goal with its constraints recorded and not propagated.
%
% A variable's attribute is variable(Number, Name, Domain, Use, Mark). Name and Domain are unbound until they are known,
% and Use becomes constrained(Related), where Related is `true` once it has more than a declared domain. Mark is one
% unbound variable for the whole recording, so a copy has another. In a recorded constraint, '$v'(Number, Name, Domain)
% stands for the variable.

fresh_number(Number) :- flag('$explain', Number, Number + 1).

recording(Switch, Goal) :-
    '$setting'('$recording', Before),
    setup_call_cleanup('$set_setting'('$recording', Switch), once(Goal), '$set_setting'('$recording', Before)).

% Recording is model(Constraints, Named, Question) or no_answer(Failed). Omitted is what it lacks of the goal.
record(Given, GivenOptions, Recording, Omitted) :-
    ( nb_current('$query_names', GivenNames) -> true ; GivenNames = [] ),
    with_earlier_constraints(Given, GivenOptions-GivenNames, Goal, Options-Typed),
    maplist([Key]>>b_setval(Key, []), ['$constraints', '$differences', '$helpers']),
    b_setval('$wording', none),
    b_setval('$mark', _),
    nb_setval('$failed', none),
    nb_setval('$omitted', []),
    nb_setval('$labeling_cut', false),
    ( memberchk(names(Listed), Options) -> must_be(list, Listed) ; Listed = [] ),
    append(Listed, Typed, Names),
    convlist(name_variable, Names, Named),
    ( memberchk(why(Asked), Options) -> question(Asked, Subject, Question) ; Question = none ),
    forall(early_test(Given, Test), ( Test == soft_cut -> omit(Test) ; omit(early_test(Test)) )),
    (   recording(true, first_answer(( Goal, ask(Subject, Question) ), Names, Options, Named-Question, Answer, Further))
    ->  Answer = answer(Constraints, Variables-Posed, InBranch),
        append(Further, InBranch, Omitted),
        include(is_constrained, Variables, Shown),
        maplist(stand_in, Shown, Stands),
        ( Posed =.. [Relation, Variable, Value] -> stand_in(Variable, Stand), Final =.. [Relation, Stand, Value]
        ; Final = none ),
        Recording = model(Constraints, Stands, Final)
    ;   nb_getval('$failed', Failed),
        nb_getval('$omitted', Omitted),
        Recording = no_answer(Failed)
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
first_answer(Goal, Names, Options, Extra, Answer, Further) :-
    First = first(none, _),
    (   catch(( watched(Goal, Touched), keep_answer(First, Goal-Touched, Names, Options, Extra), Further = [branches] ),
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
keep_answer(First, Reached, Names, Options, Extra) :-
    (   arg(1, First, none)
    ->  term_attvars(Reached, Attributed),
        maplist(adopt_if_copy, Attributed),
        ignore(name_grid(Options)),
        maplist(name_parts, Names),
        note_differences(Reached),
        omit_pending(Reached),
        recorded_constraints(Recorded),
        nb_getval('$omitted', Omitted),
        copy_term_nat(answer(Recorded, Extra, Omitted), Answer),
        nb_setarg(1, First, Answer),
        '$inference_alarm'(1_000_000, '$enough', Alarm),
        nb_setarg(2, First, Alarm),
        fail
    ;   true
    ).

recorded_constraints(Constraints) :-
    b_getval('$constraints', Newest),
    reverse(Newest, Posted),
    difference_constraints(Differences),
    append(Posted, Differences, All),
    b_getval('$helpers', Numbers),
    sort(Numbers, Sorted),
    pairs_keys(Pairs, Sorted),
    ord_list_to_assoc(Pairs, Helpers),
    ( Sorted == [] -> Constraints = All ; mapsubterms(as_helper(Helpers), All, Constraints) ).

as_helper(Helpers, '$v'(Number, Name, Domain), '$v'(helper(Number), Name, Domain)) :- get_assoc(Number, Helpers, _).

% library(clpfd) posts a constraint on Terms by way of Parts. The other variables of Parts are only helpers.
record_parts(Terms, Parts) :-
    fresh_number(First),
    call(Parts),
    fresh_number(Last),
    term_variables(Terms, Variables),
    findall(Number, ( member(Term, Variables), get_attr(Term, explain, variable(Number, _, _, _, _)) ), Own),
    sort(Own, Kept),
    numlist(First, Last, Made),
    ord_subtract(Made, Kept, Helpers),
    b_getval('$helpers', Earlier),
    append(Helpers, Earlier, All),
    b_setval('$helpers', All).

name_grid(Options) :-
    memberchk(grid(Rows), Options),
    must_be(list(list), Rows),
    foldl([Row, R, Next]>>( Next is R + 1, foldl(name_cell(R), Row, 1, _) ), Rows, 1, _).

name_cell(Row, Cell, Column, Next) :-
    format(atom(Name), "r~dc~d", [Row, Column]),
    ignore(name_variable(Name = Cell, _)),
    Next is Column + 1.

% A name for a list also names its members, as in Rows[2][3].
name_parts(Name = Term) :-
    (   is_list(Term)
    ->  foldl(name_member(Name), Term, 1, _)
    ;   ignore(name_variable(Name = Term, _))
    ).

name_member(List, Member, Index, Next) :-
    format(atom(Name), "~w[~d]", [List, Index]), name_parts(Name = Member), Next is Index + 1.

name_variable(Binding, Variable) :-
    ( nonvar(Binding), Binding = (Name = Term), atomic(Name) -> true ; type_error(variable_name, Binding) ),
    var(Term),
    attribute(Term, Variable),
    ignore(arg(2, Variable, Name)).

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

question(Asked, Term-Early, Question) :-
    (   nonvar(Asked), Asked =.. [Given, Term, Value], var(Term), integer(Value),
        memberchk(Given-Relation, [(=)-(=), (#=)-(=), (\=)-(\=), (#\=)-(\=)])
    ->  attribute(Term, Early),
        Question =.. [Relation, _, Value]
    ;   domain_error(question_on_a_variable, Asked)
    ).

% The goal may have unified the variable in question with another.
ask(Subject, Question) :-
    (   Question == none
    ->  true
    ;   Subject = Term-Early,
        ( \+ is_constrained(Early), get_attr(Term, explain, Late) -> arg(1, Question, Late) ; arg(1, Question, Early) )
    ).

% Known has the declared domain of a variable.
declared(variable(_, _, Domain, Use, _), Known) :-
    ( Use == constrained(true) -> omit(reflection) ; true ),
    ( var(Domain) -> true ; recording(false, Known in Domain) ).

% Statement is Posted in the form that the solver takes. Where they differ, stated(Posted, Statement) is recorded.
'$record'(Posted, Statement) :-
    b_getval('$wording', Wording),
    (   Posted = cumulative(Tasks, Options)
    ->  maplist([task(S, D, E, U, _), task(S, D, E, U, -)]>>true, Tasks, Unnamed),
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
    ( Wording = clue(_, Clue) -> format(string(Text), "“~s” (~s)", [Clue, Shown]) ; Text = Shown ),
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
        ->  related(Variable, A), related(Other, B), add_constraint(A #= B)
        ;   ( is_constrained(Other) -> Kept-Lost = Other-Variable ; Kept-Lost = Variable-Other ),
            arg(2, Lost, Name),
            ignore(arg(2, Kept, Name)),
            put_attr(Value, explain, Kept)
        )
    ;   is_constrained(Variable)
    ->  must_be(integer, Value),
        stand_in(Variable, Stand),
        add_constraint(given(Stand, Value))
    ;   true
    ).
