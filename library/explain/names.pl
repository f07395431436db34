% Names for variables and values. A name is a text, at(Subject, Place), or defined(Origin, Meaning) for a variable that
% only stands for an expression or a formula.
%
% A variable is called as the options or the query say, or else after its task, its place in the goal, its definition,
% or its clue.

% The goal may bind a variable, so what can be noted before it is.
notes_before(Options, Typed, early(Listed, Typed, Named, Queried, Valued)) :-
    ( memberchk(names(Listed), Options) -> must_be(list, Listed) ; Listed = [] ),
    convlist(name_variable, Listed, Named),
    convlist([Name = Term, Name-Variable]>>( var(Term), attribute(Term, Variable) ), Typed, Queried),
    forall(member(places(_, Places), Options), must_be_places(Places)),
    convlist(valued, Options, Valued).

valued(values(Terms, Pairs), Variables-Texts) :-
    must_be(list(pair), Pairs),
    maplist([Value-Name, Value-Text]>>( must_be(integer, Value), format(string(Text), "~w", [Name]) ), Pairs, Texts),
    term_variables(Terms, Own),
    maplist(attribute, Own, Variables).

must_be_places(Places) :-
    (   is_list(Places)
    ->  maplist(must_be(atomic), Places)
    ;   must_be(text, Places), format(string(_), Places, [1])
    ).

% Subjects is subjects(Objective, Grid, Cells), where the cells are those of a puzzle.
notes_after(Goal, Options, early(Listed, Typed, Early, Queried, ValuedEarly), Objective, Notes) :-
    Notes = notes(Named, Hints, Valued, Subjects),
    ( memberchk(grid(Rows), Options) -> must_be(list(list), Rows) ; Rows = [] ),
    include(names_a_row(Rows), Listed, RowNames),
    maplist(name_parts(Options), RowNames),
    foldl(grid_row(RowNames), Rows, Grid, 1, _),
    maplist(name_parts(Options), Listed),
    maplist([Name-Variable]>>ignore(arg(2, Variable, Name)), Queried),
    partition([_ = Term]>>var(Term), Typed, Single, Lists),
    maplist(maplist(name_parts(Options)), [Single, Lists]),
    pairs_values(Queried, InQuery),
    append(Early, InQuery, All),
    include(is_constrained, All, Constrained),
    maplist(stand_in, Constrained, Named),
    b_getval('$task_names', Tasks),
    phrase(( task_hints(Tasks), goal_hints(user, Goal) ), Hints),
    convlist(valued, Options, ValuedLate),
    maplist(value_group, ValuedEarly, ValuedLate, Valued),
    ( memberchk(cells(Cells), Options) -> true ; Cells = [] ),
    standing(subjects(Objective, Grid, Cells), Subjects).

value_group(Early-Texts, Late-_, Numbers-Texts) :- append(Early, Late, Variables), maplist(arg(1), Variables, Numbers).

names_a_row(Rows, _ = Term) :- member(Row, Rows), Row == Term, !.

grid_row(RowNames, Row, Label-Cells, Number, Next) :-
    ( member(Name = Term, RowNames), Term == Row -> Shown = Name ; Shown = Number ),
    format(string(Label), "~w", [Shown]),
    foldl(grid_cell(Number), Row, Cells, 1, _),
    Next is Number + 1.

grid_cell(Row, Term, Cell, Column, Next) :-
    (   is_constrained_term(Term)
    ->  format(atom(Name), "r~dc~d", [Row, Column]), name_variable(Name = Term, _), Cell = Term
    ;   integer(Term) -> Cell = Term
    ;   var(Term) -> Cell = text("")
    ;   format(string(Text), "~W", [Term, [max_depth(3)]]), Cell = text(Text)
    ),
    Next is Column + 1.

is_constrained_term(Term) :- get_attr(Term, explain, Variable), is_constrained(Variable).

% A name for a list also names its members, as in Rows[2][3], or by the places that the options give for that list.
name_parts(Options, Name = Term) :-
    (   is_list(Term)
    ->  ( member(places(Lists, Places), Options), is_among(Term, Lists) -> true ; Places = [] ),
        foldl(name_member(Options, Name, Places), Term, 1, _)
    ;   ignore(name_variable(Name = Term, _))
    ).

is_among(List, Lists) :- List == Lists, !.
is_among(List, Lists) :- is_list(Lists), member(Inner, Lists), is_among(List, Inner), !.

name_member(Options, List, Places, Member, Index, Next) :-
    (   var(Member),
        (   is_list(Places)
        ->  nth1(Index, Places, Given), format(string(Place), "~w", [Given])
        ;   format(string(Place), Places, [Index])
        )
    ->  attribute(Member, Variable), format(string(Subject), "~w", [List]), ignore(arg(2, Variable, at(Subject, Place)))
    ;   format(atom(Name), "~w[~d]", [List, Index]), name_parts(Options, Name = Member)
    ),
    Next is Index + 1.

name_variable(Binding, Variable) :-
    ( nonvar(Binding), Binding = (Name = Term), atomic(Name) -> true ; type_error(variable_name, Binding) ),
    var(Term),
    attribute(Term, Variable),
    ignore(arg(2, Variable, Name)).

note_task_names(Tasks) :- b_getval('$task_names', Earlier), append(Tasks, Earlier, All), b_setval('$task_names', All).

% Hints are Stand-Name, and count only for a variable that has no name.
hint(Term, Format, Arguments) -->
    (   { get_attr(Term, explain, Variable), is_constrained(Variable) }
    ->  { stand_in(Variable, Stand), format(atom(Name), Format, Arguments) }, [Stand-Name]
    ;   []
    ).

task_hints([]) --> [].
task_hints([task(Start, Duration, End, _, Name)|Tasks]) -->
    (   { ground(Name) }
    ->  hint(Start, "~w", [Name]), hint(Duration, "the duration of ~w", [Name]),
        (   { get_attr(End, explain, variable(_, _, Domain, _, _)), nonvar(Domain) }
        ->  hint(End, "the end of ~w", [Name])
        ;   []
        )
    ;   []
    ),
    task_hints(Tasks).

% The arguments of the program's own predicates, as in street[2][1]. The only argument with variables needs no number.
goal_hints(Outer, Qualified) -->
    { strip_module(Outer:Qualified, Module, Goal) },
    (   { compound(Goal), inner_goals(Goal, Inner) }
    ->  foldl(goal_hints(Module), Inner)
    ;   { compound(Goal), acyclic_term(Goal), '$program_goal'(Module:Goal, _), Goal =.. [Name|Arguments] }
    ->  ( { exclude(ground, Arguments, [Only]) } -> place_hints(Name, Only) ; place_hints(Name, Arguments) )
    ;   []
    ).

% A variable in Key-Variable or Key = Variable is called by its key.
place_hints(Place, Term) -->
    (   { var(Term) }
    ->  hint(Term, "~w", [Place])
    ;   { ground(Term) }
    ->  []
    ;   { ( Term = (Key = Part) ; Term = Key-Part ), atom(Key) }
    ->  place_hints(Key, Part)
    ;   { \+ is_list(Term), Term =.. [_|Arguments], exclude(ground, Arguments, [Only]) }
    ->  place_hints(Place, Only)
    ;   { is_list(Term) -> Parts = Term ; Term =.. [_|Parts] },
        part_hints(Parts, Place, 1)
    ).

part_hints([], _, _) --> [].
part_hints([Part|Parts], Place, Index) -->
    { format(atom(Inner), "~w[~d]", [Place, Index]), Next is Index + 1 },
    place_hints(Inner, Part),
    part_hints(Parts, Place, Next).

% Names each variable that has no name yet by the first constraint on it. A definition outside any clue gets that as its
% wording. Defined are the variables that are named by their meaning, each after those that it speaks of.
name_the_rest(Recorded, Variables, Constraints, Defined) :-
    foldl(name_by_constraint, Recorded, Constraints, t-Defined, Counts-Asked),
    include([Stand]>>subsumes_term('$v'(_, defined(unknown, _), _), Stand), Variables, Asked),
    foldl(name_after(_), Variables, Counts, _).

name_by_constraint(clue(Source, Wording)-Constraint, clue(Source, Shown)-Constraint, Counts0-Defined, Counts-More) :-
    (   ( Constraint = declared(_) ; Constraint = (_ in _) )
    ->  Shown-Counts-Defined = Wording-Counts0-More
    ;   ( Constraint = stated(Goal, _) -> true ; Goal = Constraint ),
        findall(Id, defines(Goal, '$v'(Id, _, _), _, _), Found),
        variables_in(Constraint, Variables),
        foldl(take_definition(Goal), Found, Defined, More),
        foldl(name_after(Wording), Variables, Counts0, Counts),
        (   var(Wording), Defined \== More, Goal \= global_cardinality(_, _),
            Defined = ['$v'(_, defined(_, Meaning), _)|_]
        ->  Shown = definition(Meaning)
        ;   Shown = Wording
        )
    ).

take_definition(Goal, Id, Defined, More) :-
    (   Stand = '$v'(Id, _, _), defines(Goal, Stand, Origin, Meaning)
    ->  arg(2, Stand, defined(Origin, Meaning)), Defined = [Stand|More]
    ;   Defined = More
    ).

defines(Goal, Stand, Origin, Meaning) :-
    definition_form(Goal, Term, Origin, Meaning),
    subsumes_term('$v'(_, _, _), Term),
    Term = Stand,
    Stand = '$v'(Id, Name, Domain),
    integer(Id), var(Name),
    ( var(Domain) -> true ; Origin-Domain == truth-(0..1) ),
    \+ integer(Meaning),
    \+ mentions(Meaning, Id).

definition_form(Term #<==> Formula, Term, truth, Formula) :- Formula \= '$v'(_, _, _).
definition_form(Formula #<==> Term, Term, truth, Formula) :- Formula \= '$v'(_, _, _).
definition_form(Term #= Expression, Term, value, Expression) :- Expression \= '$v'(_, _, _).
definition_form(Expression #= Term, Term, value, Expression) :- Expression \= '$v'(_, _, _).
definition_form(sum(Terms, #=, Term), Term, value, '$sum'(Terms)).
definition_form(scalar_product(Factors, Terms, #=, Term), Term, value, '$sum'(Factors, Terms)).
definition_form(element(Index, Terms, Term), Term, value, '$item'(Index, Terms)).
definition_form(global_cardinality(Terms, Pairs), Term, value, '$count'(Value, Terms)) :- member(Value-Term, Pairs).

% Counts has, for each wording, how many variables are called after it.
name_after(Wording, '$v'(Id, Name, _), Counts0, Counts) :-
    (   nonvar(Name)
    ->  Counts = Counts0
    ;   ( Id = helper(_) -> Noun = helper ; Noun = unknown ),
        ( string(Wording) -> format(string(Origin), " of “~s”", [Wording]) ; Origin = "" ),
        ( get_assoc(Noun-Origin, Counts0, Earlier) -> Count is Earlier + 1 ; Count = 1 ),
        put_assoc(Noun-Origin, Counts0, Count, Counts),
        format(atom(Name), "~w ~d~s", [Noun, Count, Origin])
    ).
