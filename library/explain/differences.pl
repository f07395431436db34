% dif/2 as a part of the model.
%
% It runs as usual while a goal is recorded. What is still pending at the end becomes a constraint.

% Notes the pending differences on the variables of Term, under the present wording. The first note of each counts.
note_differences(Term) :-
    term_variables(Term, Variables),
    watched_by_dif(Variables, Watched),
    pending_goals(Watched, Goals),
    b_getval('$wording', Wording),
    b_getval('$differences', Earlier),
    foldl(note_difference(Wording), Goals, Earlier, All),
    b_setval('$differences', All).

watched_by_dif([], []).
watched_by_dif([Variable|Variables], Watched) :-
    ( get_attr(Variable, dif, _) -> Watched = [Variable|More] ; Watched = More ),
    watched_by_dif(Variables, More).

note_difference(Wording, Goal, Earlier, All) :-
    ( strip_module(Goal, _, dif(Left, Right)) -> All = [Wording-dif(Left, Right)|Earlier] ; All = Earlier ).

difference_constraints(Constraints) :-
    b_getval('$differences', Newest),
    reverse(Newest, Noted),
    convlist(difference_formula, Noted, Formulas),
    sort(2, @<, Formulas, Distinct),
    maplist([Wording-Formula, Clue-Formula]>>clue_for(Wording, Clue), Distinct, Constraints).

% Some binding that would make the sides equal must be false. Fails if the integers need do nothing for that: if one
% binding is of another kind of variable, which has endless other values, or gives an integer variable another term.
difference_formula(Wording-dif(Left, Right), Wording-Formula) :-
    unifiable(Left, Right, Bindings),
    maplist(disequality, Bindings, Disequalities),
    sort(Disequalities, [First|Others]),
    foldl([Next, SoFar, SoFar #\/ Next]>>true, Others, First, Formula).

disequality(Variable = Value, First #\= Second) :-
    operand(Variable, Left),
    operand(Value, Right),
    ( integer(Right) -> First-Second = Left-Right ; msort([Left, Right], [First, Second]) ).

operand(Term, Operand) :-
    (   integer(Term)
    ->  Operand = Term
    ;   get_attr(Term, explain, Variable), is_constrained(Variable), stand_in(Variable, Operand)
    ).
