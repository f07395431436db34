% From the recording to the variables and the clues that '$explain'/6 takes.
%
% Givens and the names of sums are filled in first, as that changes how the constraints read.

% Variables are the '$v'/3 terms of Described, in the same order.
model(Recorded, Named, Variables, Described, Clues) :-
    fill_in_givens(Recorded, Named, Filled),
    variables_in(Filled-Named, All),
    foldl(default_name, All, 1, _),
    inline_definitions(Filled, Named, Constraints),
    variables_in(Constraints-Named, Variables),
    maplist(described, Variables, Described, Pairs),
    ord_list_to_assoc(Pairs, Table),
    convlist(by_source(Table), Constraints, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(clue, Groups, Clues).

described('$v'(Id, Name, Declared), variable(Term, Name, Domain), Id-Term) :-
    ( var(Declared) -> Domain = inf..sup ; Domain = Declared ).

by_source(Table, clue(Source, Wording)-Constraint, Source-(Wording-Plain)) :-
    Constraint \= declared(_),
    mapsubterms(term_for(Table), Constraint, Plain).

clue(_-Worded, clue(Wording, Constraints)) :- pairs_keys_values(Worded, [Wording|_], Constraints).

term_for(Table, '$v'(Id, _, _), Term) :- get_assoc(Id, Table, Term).

% A claim refers to its variable by position. Without a question, the user's own variables are counted.
claim(Question, Variables, Claim) :-
    (   Question =.. [Relation, '$v'(Id, _, _), Value]
    ->  once(nth0(Position, Variables, '$v'(Id, _, _))),
        ( Relation == (=) -> Claim = claim(Position, Value, true) ; Claim = claim(Position, Value, false) )
    ;   aggregate_all(count, ( member('$v'(Id, _, _), Variables), integer(Id) ), Claim)
    ).

variables_in(Term, Variables) :- foldsubterms(found_variable, Term, Found, []), sort(1, @<, Found, Variables).

found_variable('$v'(Id, Name, Domain), ['$v'(Id, Name, Domain)|More], More).

default_name('$v'(_, Name, _), Number, Next) :-
    ( var(Name) -> atom_concat('_', Number, Name), Next is Number + 1 ; Next = Number ).

% An unnamed variable that was unified with one of its values is just that value. Other unifications are equalities.
fill_in_givens(Recorded, Named, Filled) :-
    convlist(plain_given(Named), Recorded, Pairs),
    list_to_assoc(Pairs, Givens),
    mapsubterms(term_for(Givens), Recorded, Replaced),
    convlist(as_equality, Replaced, Filled).

plain_given(Named, clue(_, Wording)-given('$v'(Id, Name, Domain), Value), Id-Value) :-
    var(Wording), var(Name), nonvar(Domain), Value in Domain,
    \+ memberchk('$v'(Id, _, _), Named).

as_equality(Clue-Constraint, Clue-Equality) :-
    ( Constraint = given(Term, Value) -> Term \== Value, Equality = (Term #= Value) ; Equality = Constraint ).

% An unnamed variable without a domain, which only stands for a sum, is replaced by that sum. All its occurrences share
% the unbound domain, so binding that to sum(Sum) defines it everywhere.
inline_definitions(Recorded, Named, Constraints) :-
    exclude(is_comparison, Recorded, Others),
    add_variables(Others-Named, t, Staying),
    take_definitions(Recorded, Staying, t, Kept),
    expanded(Kept, Constraints).

is_comparison(_-Constraint) :- functor(Constraint, Name, 2), memberchk(Name, [#=, #\=, #<, #>, #=<, #>=]).

% Summed has the variables in the definitions so far. Only one of them could come to be defined by itself.
take_definitions([], _, _, []).
take_definitions([Clue-Constraint|Recorded], Staying, Summed, Kept) :-
    (   definition(Clue-Constraint, '$v'(Id, _, Domain), Sum),
        \+ get_assoc(Id, Staying, _),
        ( get_assoc(Id, Summed, _) -> expanded(Sum, Whole) ; Whole = Sum ),
        \+ mentions(Whole, Id)
    ->  add_variables(Sum, Summed, More),
        Domain = sum(Sum),
        take_definitions(Recorded, Staying, More, Kept)
    ;   Kept = [Clue-Constraint|Rest],
        take_definitions(Recorded, Staying, Summed, Rest)
    ).

definition(clue(_, Wording)-(Left #= Right), Variable, Sum) :-
    var(Wording),
    ( Left-Right = Side-Sum ; Right-Left = Side-Sum ),
    undefined_variable(Side, Variable),
    mapsubterms(any_variable, Sum, Expression),
    '$fd_linear'(Expression).

any_variable('$v'(_, _, _), _).

undefined_variable('$v'(Id, Name, Domain), Variable) :-
    ( var(Domain) -> Variable = '$v'(Id, Name, Domain) ; Domain = sum(Alias), undefined_variable(Alias, Variable) ).

expanded(Term, Expanded) :- mapsubterms(expanded_variable, Term, Expanded).

expanded_variable('$v'(Id, Name, Domain), Term) :-
    ( nonvar(Domain), Domain = sum(Sum) -> expanded(Sum, Term) ; Term = '$v'(Id, Name, Domain) ).
% Only a variable or an integer may be marked as one.
expanded_variable(Marked, Term) :-
    ( Marked = #(Variable) ; Marked = ?(Variable) ),
    subsumes_term('$v'(_, _, sum(_)), Variable),
    expanded_variable(Variable, Term).

add_variables(Term, Set0, Set) :-
    foldsubterms(['$v'(Id, _, _), Old, New]>>put_assoc(Id, Old, true, New), Term, Set0, Set).

mentions(Term, Id) :- variables_in(Term, Variables), memberchk('$v'(Id, _, _), Variables).
