% Running a goal with its constraints recorded and not propagated.
%
% A variable's attribute is variable(Number, Name, Domain, Use). Name and Domain are unbound until they are known, and
% Use becomes `constrained`. In a recorded constraint, '$v'(Number, Name, Domain) stands for the variable.

fresh_number(Number) :- flag('$explain', Number, Number + 1).

recording(Switch, Goal) :-
    '$setting'('$recording', Before),
    setup_call_cleanup('$set_setting'('$recording', Switch), once(Goal), '$set_setting'('$recording', Before)).

record(Goal, Options, Recording) :-
    b_setval('$constraints', []),
    b_setval('$wording', none),
    nb_setval('$failed', none),
    ( memberchk(names(Given), Options) -> must_be(list, Given) ; Given = [] ),
    ( nb_current('$query_names', Typed) -> append(Given, Typed, Names) ; Names = Given ),
    convlist(name_variable, Names, Named),
    ( memberchk(why(Asked), Options) -> question(Asked, Subject, Question) ; Question = none ),
    (   recording(true, first_answer(( Goal, ask(Subject, Question) ), Names, Options, Named-Question, Answer, Remarks))
    ->  Answer = answer(Constraints, Variables-Posed),
        include(is_constrained, Variables, Shown),
        maplist(stand_in, Shown, Stands),
        ( Posed =.. [Relation, Variable, Value] -> stand_in(Variable, Stand), Final =.. [Relation, Stand, Value]
        ; Final = none ),
        Recording = model(Constraints, Stands, Final, Remarks)
    ;   nb_getval('$failed', Failed),
        Recording = no_answer(Failed)
    ).

% The search for a second answer is cut short, as it only serves a remark.
first_answer(Goal, Names, Options, Extra, Answer, Remarks) :-
    First = first(none, _),
    (   catch(( call(Goal), keep_answer(First, Names, Options, Extra) ), '$enough', fail)
    ->  Remarks = ["The goal has more answers; this explains its first."]
    ;   Remarks = []
    ),
    First = first(Answer, Alarm),
    Answer \== none,
    '$cancel_alarm'(Alarm).

% Fails for the first answer.
keep_answer(First, Names, Options, Extra) :-
    (   arg(1, First, none)
    ->  ignore(name_grid(Options)),
        maplist(name_parts, Names),
        b_getval('$constraints', Newest),
        reverse(Newest, Constraints),
        copy_term_nat(answer(Constraints, Extra), Answer),
        nb_setarg(1, First, Answer),
        '$inference_alarm'(1_000_000, '$enough', Alarm),
        nb_setarg(2, First, Alarm),
        fail
    ;   true
    ).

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
    (   get_attr(Term, explain, Variable)
    ->  true
    ;   fresh_number(Number),
        Variable = variable(Number, _, _, _),
        put_attr(Term, explain, Variable)
    ).

is_constrained(variable(_, _, _, Use)) :- Use == constrained.

stand_in(variable(Number, Name, Domain, constrained), '$v'(Number, Name, Domain)).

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
declared(variable(_, _, Domain, _), Known) :- ( var(Domain) -> true ; recording(false, Known in Domain) ).

'$record'(Posted) :-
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
    ;   term_variables(Goal, Terms),
        maplist(attribute, Terms, Variables),
        maplist(stand_in, Variables, Stands),
        copy_term_nat(Terms-Goal, Stands-Constraint),
        add_constraint(Constraint)
    ).

note_failure(Wording, Goal) :-
    goal_text(Goal, Shown),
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
        ;   add_constraint('$v'(Number, Name, Declared) in Domain)
        )
    ).

% A global constraint that is posted in parts is recorded once.
add_constraint(Constraint) :-
    b_getval('$constraints', Earlier),
    b_getval('$wording', Wording),
    (   Earlier = [_-Latest|_], Latest == Constraint
    ->  true
    ;   ( Wording == none -> fresh_number(Source), Clue = clue(Source, _) ; Clue = Wording ),
        b_setval('$constraints', [Clue-Constraint|Earlier])
    ).

attr_unify_hook(Variable, Value) :-
    (   var(Value), \+ get_attr(Value, explain, _)
    ->  put_attr(Value, explain, Variable)
    ;   var(Value)
    ->  get_attr(Value, explain, Other),
        (   is_constrained(Variable), is_constrained(Other)
        ->  stand_in(Variable, A), stand_in(Other, B), add_constraint(A #= B)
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
