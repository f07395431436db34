% From recorded constraints to the rules that steps work with: differences, sums and small tables.
%
% A constraint on a few variables becomes the table of its solutions, which the solver lists. A larger one is taken
% apart, with new variables for its parts.

most_values(2000).
most_rows(20_000).

% Inferred are the variables whose domains were not declared, but follow from constraints.
compile(Recorded, Named, Variables, Inferred, Rules) :-
    fill_in_givens(Recorded, Named, Filled),
    variables_in(Filled-Named, All),
    foldl(default_name, All, 1, _),
    inline_definitions(Filled, Named, Constraints),
    variables_in(Constraints-Named, Own),
    exclude(is_finite, Own, Open),
    (   infer_domains(Constraints, Own, Open)
    ->  Inferred = Open,
        maplist(must_be_small, Own),
        foldl(clue_rules, Constraints, Rules, []),
        variables_in(Rules-Own, Variables)
    ;   Variables = [],
        Inferred = [],
        bounds_conflict(Constraints, Open, Text),
        Rules = [rule(Text, 0, table([], []))]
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
    exclude([_-Constraint]>>comparison(Constraint, _, _, _), Recorded, Others),
    add_variables(Others-Named, t, Staying),
    take_definitions(Recorded, Staying, t, Kept),
    expanded(Kept, Constraints).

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
    phrase(linear(Sum, 1), _).

undefined_variable('$v'(Id, Name, Domain), Variable) :-
    ( var(Domain) -> Variable = '$v'(Id, Name, Domain) ; Domain = sum(Alias), undefined_variable(Alias, Variable) ).

expanded(Term, Expanded) :- mapsubterms(expanded_variable, Term, Expanded).

expanded_variable('$v'(Id, Name, Domain), Term) :-
    ( nonvar(Domain), Domain = sum(Sum) -> expanded(Sum, Term) ; Term = '$v'(Id, Name, Domain) ).

add_variables(Term, Set0, Set) :-
    foldsubterms(['$v'(Id, _, _), Old, New]>>put_assoc(Id, Old, true, New), Term, Set0, Set).

mentions(Term, Id) :- variables_in(Term, Variables), memberchk('$v'(Id, _, _), Variables).

must_be_small('$v'(_, Name, Domain)) :-
    most_values(Most),
    Term in Domain,
    fd_size(Term, Size),
    (   Size == sup -> refuse("~w has no finite domain; give it one with in/2", [Name])
    ;   Size > Most -> refuse("~w has ~D values, and an explanation allows ~D", [Name, Size, Most])
    ;   true
    ).

refuse(Format, Arguments) :-
    format(atom(Message), Format, Arguments),
    throw(error(resource_error(model_size), context(explain/2, Message))).

% Posts a constraint for real. Terms are the Prolog variables for its Variables.
posted(Constraint, Variables, Terms) :-
    variables_in(Constraint, Variables),
    maplist(['$v'(Id, _, Domain), Term, Id-Term]>>( Term in Domain ), Variables, Terms, Pairs),
    ord_list_to_assoc(Pairs, Table),
    mapsubterms(term_for(Table), Constraint, Goal),
    call(Goal).

term_for(Table, '$v'(Id, _, _), Term) :- get_assoc(Id, Table, Term).

goal_text(Goal, Text) :-
    mapsubterms(['$v'(_, Name, _), Name]>>true, Goal, Named),
    (   Named =.. [Operator, Left, Right],
        memberchk(Operator-Sign, [(#=)-(=), (#\=)-'≠', (#<)-(<), (#>)-(>), (#=<)-'≤', (#>=)-'≥', in-in])
    ->  maplist(goal_text, [Left, Right], [A, B]),
        atomics_to_string([A, " ", Sign, " ", B], Text)
    ;   format(string(Text), "~W", [Named, [module(clpfd), spacing(next_argument), max_depth(20)]])
    ).

clue_text(clue(_, Wording)-Constraint, Text) :- ( var(Wording) -> goal_text(Constraint, Text) ; Text = Wording ).

clue_rules(clue(Source, Wording)-Constraint) -->
    { clue_text(clue(Source, Wording)-Constraint, Text), phrase(kinds(Constraint), Kinds) },
    foldl(rule(Text, Source), Kinds).

rule(Text, Source, Kind) --> [rule(Text, Source, Kind)].

kinds(declared(_)) --> !.
kinds(Constraint) --> { Constraint = sum(_, _, _) ; Constraint = scalar_product(_, _, _, _) }, !,
    { once(phrase(parts(Constraint), [Simpler])) }, kinds(Simpler).
kinds(P #/\ Q) --> !, kinds(P), kinds(Q).
kinds(Truth) --> { integer(Truth) ; Truth = '$v'(_, _, _) }, !, kinds(Truth #= 1).
kinds(Constraint) --> { ( Constraint = all_different(Terms) ; Constraint = all_distinct(Terms) ) }, !,
    ( { is_set(Terms) } -> { maplist(as_variable, Terms, Variables) }, [different(Variables)] ; [table([], [])] ).
kinds(Constraint) -->
    { comparison(Constraint, Difference, Comparison, Offset), phrase(linear(Difference + Offset, -1), Parts) }, !,
    { partition(integer, Parts, Numbers, Negated),
      sum_list(Numbers, Total),
      maplist([F * V, G * V]>>( G is -F ), Negated, Terms)
    },
    [sum(Terms, Comparison, Total)].
kinds(Constraint) -->
    { variables_in(Constraint, Variables), Variables \= [_, _, _, _|_], table(Constraint, Table) }, !, [Table].
kinds(Constraint) --> { phrase(parts(Constraint), Parts) }, !, foldl(kinds, Parts).
kinds(Constraint) --> { table(Constraint, Table) }, !, [Table].
kinds(Constraint) -->
    { goal_text(Constraint, Text), refuse("~s has too many solutions to list; narrow its variables", [Text]) }.

as_variable(Term, Variable) :-
    ( integer(Term) -> format(atom(Name), "the given ~d", [Term]), Variable = '$v'(given(Term), Name, Term..Term)
    ; Variable = Term ).

table(Constraint, table(Variables, Rows)) :-
    most_rows(Most),
    variables_in(Constraint, Variables),
    findall(Terms, limit(Most, ( posted(Constraint, _, Terms), label(Terms) )), Rows),
    \+ length(Rows, Most).

% Difference + Offset compares so with zero.
comparison(A #= B, A - B, =, 0).
comparison(A #\= B, A - B, \=, 0).
comparison(A #=< B, A - B, =<, 0).
comparison(A #< B, A - B, =<, 1).
comparison(A #>= B, B - A, =<, 0).
comparison(A #> B, B - A, =<, 1).

% The terms Factor * Variable and the numbers of a linear expression.
linear(Term, Factor) -->
    (   { Term = '$v'(_, _, _) } -> [Factor * Term]
    ;   { known(Term, Value) } -> { Amount is Factor * Value }, [Amount]
    ;   { Term = A + B } -> linear(A, Factor), linear(B, Factor)
    ;   { Term = A - B } -> linear(A, Factor), linear(-B, Factor)
    ;   { Term = -A } -> linear(-1 * A, Factor)
    ;   { Term = #(A) ; Term = ?(A) } -> linear(A, Factor)
    ;   { ( Term = K * A ; Term = A * K ), known(K, Value) } -> { Product is Factor * Value }, linear(A, Product)
    ).

known(Term, Value) :- ( integer(Term) -> Value = Term ; \+ sub_term('$v'(_, _, _), Term), Value #= Term ).

% A new variable for the value of an expression, or for the truth of a formula.
new_variable(Name, Domain, Variable) :-
    fresh_number(Number), Variable = '$v'(part(Number), Name, Domain), must_be_small(Variable).

value_of(Expression, Variable) -->
    (   { integer(Expression) ; Expression = '$v'(_, _, _) }
    ->  { Variable = Expression }
    ;   { findall(Domain, ( posted(Value #= Expression, _, _), fd_dom(Value, Domain) ), Domains),
          ( Domains = [Found] -> true ; Found = 0..0 ),
          goal_text(Expression, Text),
          format(atom(Name), "(~s)", [Text]),
          new_variable(Name, Found, Variable)
        },
        [Variable #= Expression]
    ).

truth_of(Formula, Truth) -->
    (   { integer(Formula) ; Formula = '$v'(_, _, _) }
    ->  { Truth = Formula }, [Truth in 0..1]
    ;   { goal_text(Formula, Text), format(atom(Name), "[~s]", [Text]), new_variable(Name, 0..1, Truth) },
        [Truth #<==> Formula]
    ).

% The same expression, with a variable for each part that is not linear.
linearised(Term, Linear) -->
    (   { phrase(linear(Term, 1), _) } -> { Linear = Term }
    ;   { Term =.. [Sign|Operands], ( memberchk(Sign, [+, -]) ; Sign == (*), member(K, Operands), known(K, _) ) }
    ->  foldl(linearised, Operands, New), { Linear =.. [Sign|New] }
    ;   value_of(Term, Linear)
    ).

parts(sum(Terms, Comparison, Value)) -->
    { same_length(Terms, Ones), maplist(=(1), Ones) }, [scalar_product(Ones, Terms, Comparison, Value)].
parts(scalar_product(Factors, Terms, Comparison, Value)) -->
    { foldl([F, T, S, S + F * T]>>true, Factors, Terms, 0, Sum), Constraint =.. [Comparison, Sum, Value] },
    [Constraint].
parts(tuples_in([A, B|Tuples], Rows)) --> foldl(one_tuple(Rows), [A, B|Tuples]).
parts(element(Index, Terms, Term)) -->
    { length(Terms, Length), numlist(1, Length, Places) },
    [Index in 1..Length], foldl(at_place(Index, Term), Places, Terms).
parts(global_cardinality(Terms, Pairs)) -->
    { pairs_keys(Pairs, Values), list_to_fdset(Values, Set), fdset_to_range(Set, Domain) },
    foldl(within(Domain), Terms), foldl(counted(Terms), Pairs).
parts(circuit(Nexts)) -->
    { length(Nexts, Count), numlist(1, Count, [1|Nodes]), maplist(position(Count), Nodes, Positions) },
    foldl(within(1..Count), Nexts), [all_different(Nexts), all_different(Positions)],
    foldl(leads_on(Count, Nodes, Positions), Nexts, [1|Positions]).
parts(serialized(Starts, Durations)) --> { pairs_keys_values(Tasks, Starts, Durations) }, pairwise(Tasks, apart).
parts(disjoint2(Rectangles)) --> pairwise(Rectangles, not_overlapping).
parts(cumulative(Tasks, Options)) --> { option(limit(Limit), Options, 1) }, foldl(load_at_start(Tasks, Limit), Tasks).
parts(Variable #= Term) -->
    { Variable = '$v'(part(_), _, _), Term =.. [Function|Operands], \+ memberchk(Function, [+, -]),
      \+ ( Function == (*), member(K, Operands), known(K, _) ) },
    !,
    foldl(value_of, Operands, Values),
    { Values \== Operands, Simple =.. [Function|Values] },
    [Variable #= Simple].
parts(Constraint) -->
    { comparison(Constraint, _, _, _), Constraint =.. [Comparison|Sides] },
    foldl(linearised, Sides, Linear), { Simple =.. [Comparison|Linear] }, [Simple].
parts(Truth #<==> Formula) -->
    { Truth = '$v'(_, _, _) },
    !,
    (   { comparison(Formula, _, _, _) }
    ->  { Formula =.. [Comparison, A, B], phrase(linear(A - B, 1), _), B \== 0 },
        value_of(A - B, Difference), { Simple =.. [Comparison, Difference, 0] }
    ;   connective(Formula, Simple)
    ),
    [Truth #<==> Simple].
parts(Formula) --> connective(Formula, Simple), [Simple].

connective(Formula, Simple) -->
    { Formula =.. [Connective|Operands], memberchk(Connective, [#\/, #/\, #\, #==>, #<==, #<==>]) },
    foldl(truth_of, Operands, Truths),
    { Truths \== Operands, Simple =.. [Connective|Truths] }.

one_tuple(Rows, Tuple) --> [tuples_in([Tuple], Rows)].
within(Domain, Term) --> [Term in Domain].
at_place(Index, Term, Place, Item) --> [Index #= Place #==> Term #= Item].
counted(Terms, Value-Count) --> foldl(has_value(Value), Terms, Truths), [sum(Truths, #=, Count)].
has_value(Value, Term, Truth) --> truth_of(Term #= Value, Truth).

position(Count, Node, Position) :- format(atom(Name), "position of ~d", [Node]), new_variable(Name, 2..Count, Position).
leads_on(Count, Nodes, Positions, Next, Here) -->
    [Next #= 1 #==> Here #= Count], foldl(at_place(Next, Here + 1), Nodes, Positions).

pairwise([], _) --> [].
pairwise([First|Rest], Rule) --> foldl(call(Rule, First), Rest), pairwise(Rest, Rule).
apart(S-D, T-E) --> [S + D #=< T #\/ T + E #=< S].
not_overlapping(A, B) -->
    { A =.. [_, X, W, Y, H], B =.. [_, U, V, S, T] },
    [X + W #=< U #\/ U + V #=< X #\/ Y + H #=< S #\/ S + T #=< Y].

load_at_start(Tasks, Limit, task(Time, _, _, _, _)) -->
    foldl(load_of(Time), Tasks, Loads), { foldl([L, S, S + L]>>true, Loads, 0, Sum) }, [Sum #=< Limit].
load_of(Time, task(Start, Duration, _, Use, _), Use * Running) -->
    truth_of(Start #=< Time #/\ Time #< Start + Duration, Running).

model_term(Variables, Rules, Question, Limits, model(Described, Numbered, Limits), Claim) :-
    foldl(['$v'(Id, _, _), Id-Index, Index, Next]>>( Next is Index + 1 ), Variables, Pairs, 0, _),
    ord_list_to_assoc(Pairs, Table),
    maplist(['$v'(_, Name, Domain), variable(Name, Values)]>>findall(V, ( V in Domain, indomain(V) ), Values),
            Variables, Described),
    mapsubterms(term_for(Table), Rules-Question, Numbered-Asked),
    (   Asked = (Subject = Value) -> Claim = claim(Subject, Value, true)
    ;   Asked = (Subject \= Value) -> Claim = claim(Subject, Value, false)
    ;   aggregate_all(count, ( member('$v'(Id, _, _), Variables), integer(Id) ), Claim)
    ).
