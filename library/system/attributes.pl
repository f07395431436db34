% Attributed variables as goals, and freeze/2.

:- module('$attributes', [copy_term/3, del_attrs/1, put_attrs/2, freeze/2, frozen/2, call_residue_vars/2]).

:- meta_predicate freeze(?, 0), call_residue_vars(0, -).

%!  copy_term(+Term, -Copy, -Goals) is det.
%   Copy has no attributes, and Goals would put the constraints on Term's variables back on it.
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    (   Variables == []
    ->  Goals = [],
        copy_term(Term, Copy)
    ;   constraints(Variables, Constraints, All),
        copy_with_goals(Term, Constraints, All, Copy, Goals)
    ).

% The solver's goals for some attributed variables, and all attributed variables that those lead to.
constraints(Variables, Constraints, All) :-
    '$solver_goals'(Variables, Constraints),
    term_attvars(Variables-Constraints, All).

% The hooks may bind variables, so they run inside findall/3.
copy_with_goals(Term, Constraints, Variables, Copy, Goals) :-
    findall(Plain,
            ( append(Constraints, Others, Found),
              once(foldl(variable_goals, Variables, Others, [])),
              copy_term_nat(Term-Found, Plain)
            ),
            [Copy-Goals]).

% A hook may change attributes as it goes, so each is looked up when its turn comes.
variable_goals(Variable) -->
    (   { get_attrs(Variable, Attributes) }
    ->  attribute_list_goals(Attributes, Variable)
    ;   []
    ).

attribute_list_goals([], _) --> [].
attribute_list_goals(att(Module, _, More), Variable) -->
    (   { \+ get_attr(Variable, Module, _) }
    ->  []
    ;   { '$predicate'(Module:attribute_goals(_, _, _), Module, _) },
        call(Module:attribute_goals, Variable)
    ->  []
    ;   { get_attr(Variable, Module, Value) },
        [put_attr(Variable, Module, Value)]
    ),
    attribute_list_goals(More, Variable).

%!  del_attrs(?Variable) is det.
%   Takes away all attributes that put_attr/3 gave.
del_attrs(Variable) :-
    (   get_attrs(Variable, att(Module, _, _))
    ->  del_attr(Variable, Module),
        del_attrs(Variable)
    ;   true
    ).

%!  put_attrs(-Variable, +Attributes) is det.
%   Replaces the attributes by a chain of att(Module, Value, More).
put_attrs(Variable, Attributes) :-
    del_attrs(Variable),
    put_each(Attributes, Variable).

put_each(Attributes, Variable) :-
    (   Attributes == []
    ->  true
    ;   nonvar(Attributes), Attributes = att(Module, Value, More)
    ->  put_attr(Variable, Module, Value),
        put_each(More, Variable)
    ;   must_be(nonvar, Attributes),
        type_error(attributes, Attributes)
    ).

%!  call_residue_vars(:Goal, -Variables) is nondet.
%   Calls Goal. Variables are the attributed variables that it made or changed, even those out of reach.
call_residue_vars(Goal, Variables) :-
    '$watch_attributes',
    ( nb_current('$residue', Outer) -> true ; Outer = false ),
    b_setval('$residue', []),
    call(Goal),
    b_getval('$residue', Newest),
    ( Outer == false -> All = false ; append(Newest, Outer, All) ),
    b_setval('$residue', All),
    reverse(Newest, Touched),
    include(attvar, Touched, Remaining),
    term_variables(Remaining, Variables).

%!  freeze(?Variable, :Goal) is nondet.
%   Calls Goal as soon as Variable is bound.
freeze(Variable, Goal) :-
    (   nonvar(Variable)
    ->  call(Goal)
    ;   get_attr(Variable, '$attributes', Earlier)
    ->  put_attr(Variable, '$attributes', both(Earlier, Goal))
    ;   put_attr(Variable, '$attributes', Goal)
    ).

attr_unify_hook(Goals, Value) :-
    (   nonvar(Value)
    ->  thaw(Goals)
    ;   get_attr(Value, '$attributes', Others)
    ->  put_attr(Value, '$attributes', both(Others, Goals))
    ;   put_attr(Value, '$attributes', Goals)
    ).

thaw(both(First, Second)) :- thaw(First), thaw(Second).
thaw(Module:Goal) :- call(Module:Goal).

attribute_goals(Variable) -->
    { get_attr(Variable, '$attributes', Goals) },
    frozen_goals(Goals, Variable).

frozen_goals(both(First, Second), Variable) --> frozen_goals(First, Variable), frozen_goals(Second, Variable).
frozen_goals(Module:Goal, Variable) --> [freeze(Variable, Module:Goal)].

%!  frozen(@Term, -Goal) is det.
%   Goal is the conjunction of the goals that wait for Term's variables, or `true`.
frozen(Term, Goal) :-
    term_attvars(Term, Variables),
    constraints(Variables, Constraints, All),
    convlist(get_attrs, All, Attributes),
    term_variables(All-Attributes-Constraints, Originals),
    copy_with_goals(Originals, Constraints, All, Copies, Goals),
    share(Copies, Originals),
    ( Goals == [] -> Goal = true ; comma_list(Goal, Goals) ).

% Makes each copy its original, unless a hook has bound it or has made it one with an earlier copy.
share(Copies, Originals) :-
    pairs_keys_values(Pairs, Copies, Originals),
    sort(1, @<, Pairs, Distinct),
    maplist(share, Distinct).

share(Copy-Original) :- ( var(Copy) -> Copy = Original ; true ).
