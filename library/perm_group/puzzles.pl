% The group of a puzzle, from the predicates for its moves.
%
% A move is run once on a state of variables. If it only rearranges them, it permutes the places of the state. If it
% also computes each new value from one old one, it permutes pairs of a place and a value. Any other move permutes the
% reachable states themselves, which must then be few.

%!  puzzle_group(:Moves, +Start, -Group) is det.
%!  puzzle_perms(:Moves, +Start, -Perms) is det.
%   Perms are the list of Moves as permutations, and generate Group. A move is called with a state and the next, or, if
%   it has that many arguments, with the arguments of both: turn(P, O, P1, O1) for a Start such as cube(P, O).
puzzle_group(Moves, Start, Group) :- puzzle_perms(Moves, Start, Perms), perm_group(Perms, Group).

puzzle_perms(Module:Names, Start, Perms) :-
    must_be(list(callable), Names),
    must_be(ground, Start),
    maplist(qualified(Module), Names, Moves),
    (   maplist(formulas(Start), Moves, Formulas)
    ->  leaves(Start, _, Values, [], _, []),
        (   forall(( member(Each, Formulas), member(_-formula(_, Old, New), Each) ), Old == New)
        ->  findall(Place-any, nth1(Place, Values, _), Points)
        ;   findall(Place-Value, nth1(Place, Values, Value), Points)
        ),
        maplist([Each, moved_value(Table)]>>list_to_assoc(Each, Table), Formulas, Actions)
    ;   Points = [Start],
        maplist([Move, moved_state(Move)]>>true, Moves, Actions)
    ),
    action_images(Points, Actions, Lists),
    maplist(reversible, Names, Lists, Perms).

qualified(Module, Name, Home:Plain) :- strip_module(Module:Name, Home, Plain).

reversible(Name, Images, Perm) :-
    (   sort(Images, Distinct), same_length(Distinct, Images)
    ->  perm_cycles(Images, Perm)
    ;   not_a_move(Name, 'it takes two states to the same one, so it cannot be undone')
    ).

not_a_move(Move, Reason) :- throw(error(domain_error(puzzle_move, Move), context(puzzle_perms/3, Reason))).

% Blank is Term with a new variable for each atomic part, but for the ends of lists.
leaves(Term, Blank, Values, MoreValues, Variables, MoreVariables) :-
    (   Term == [] -> Blank = [], Values = MoreValues, Variables = MoreVariables
    ;   compound(Term), Term \= '$value'(_)
    ->  compound_name_arguments(Term, Name, Arguments),
        foldl(argument_leaves, Arguments, Blanks, Values-Variables, MoreValues-MoreVariables),
        compound_name_arguments(Blank, Name, Blanks)
    ;   Values = [Term|MoreValues], Variables = [Blank|MoreVariables]
    ).

argument_leaves(Term, Blank, Values-Variables, MoreValues-MoreVariables) :-
    leaves(Term, Blank, Values, MoreValues, Variables, MoreVariables).

move_goal(Module:Move, State, Next, Module:Goal) :-
    Move =.. Front,
    (   compound(State), \+ is_list(State), State =.. [Name|Old], same_length(Old, New),
        append([Front, Old, New], Parts), Goal =.. Parts, predicate_property(Module:Goal, defined)
    ->  Next =.. [Name|New]
    ;   append(Front, [State, Next], Parts), Goal =.. Parts
    ).

% For each place, Place-formula(Target, Old, New): its value Old goes to the place Target, as New.
formulas(Start, Move, Formulas) :-
    leaves(Start, Blank, Values, [], Variables, []),
    move_goal(Move, Blank, Next, Goal),
    catch(findall(Variables-Next, limit(2, '$interpret'(Goal, symbolically, none, _)), [Inputs-Result]),
          error(instantiation_error, _),
          fail),
    Inputs =@= Variables,
    leaves(Result, Shape, Outputs, [], _, []),
    Shape =@= Blank,
    findall(Place-formula(Target, Old, New),
            ( nth1(Target, Outputs, New), term_variables(New, [Old]), nth1(Place, Inputs, Input), Input == Old ),
            Unsorted),
    sort(1, @<, Unsorted, Formulas),
    same_length(Formulas, Inputs),
    same_length(Outputs, Inputs),
    % Tests such as ==/2 could have taken another way for variables.
    moved_state(Move, Start, Real),
    Inputs = Values,
    leaves(Real, _, Expected, [], _, []),
    maplist(evaluated, Outputs, Expected).

% An observer of the interpreter, which leaves arithmetic on unknown values undone. Closures run as they are.
symbolically(Event, State, State) :-
    (   Event = step(Goal, _, _, _, _), subsumes_term(_ is _, Goal), Goal = (Value is Expression), \+ ground(Expression)
    ->  var(Value), Value = '$value'(Expression)
    ;   Event = step(_, _, Kind, Definition, _)
    ->  ( memberchk(Kind, [each, tested]) -> call(Definition) ; '$take'(Event, perm_group:symbolically, State, _) )
    ;   true
    ).

evaluated(Term, Value) :-
    (   compound(Term)
    ->  (   Term = '$value'(Inner)
        ->  evaluated(Inner, Expression), Value is Expression
        ;   mapargs(evaluated, Term, Value)
        )
    ;   Value = Term
    ).

moved_value(Table, Place-Value, Target-Moved) :-
    get_assoc(Place, Table, Formula),
    copy_term(Formula, formula(Target, Value, New)),
    evaluated(New, Moved).

moved_state(Move, State, Next) :-
    move_goal(Move, State, Found, Goal),
    (   call(Goal), ground(Found)
    ->  Next = Found
    ;   not_a_move(Move, 'it gives no next state for a state that can be reached')
    ).

% Numbers all that the actions make of Points, and gives the list of images for each action.
action_images(Points, Actions, Lists) :-
    findall(Point-Number, nth1(Number, Points, Point), Pairs),
    list_to_assoc(Pairs, Numbers),
    length(Points, Count),
    append(Points, Back, Queue),
    image_rows(Queue, Actions, seen(Numbers, Count, Back), Rows),
    findall(Images, ( nth1(Index, Actions, _), maplist(nth1(Index), Rows, Images) ), Lists).

image_rows(Queue, Actions, Seen, Rows) :-
    (   var(Queue)
    ->  Rows = []
    ;   Queue = [Point|Rest],
        foldl(image_number(Point), Actions, Row, Seen, More),
        Rows = [Row|Later],
        image_rows(Rest, Actions, More, Later)
    ).

image_number(Point, Action, Number, Seen, More) :-
    Seen = seen(Numbers, Count, Back),
    call(Action, Point, Image),
    (   get_assoc(Image, Numbers, Number)
    ->  More = Seen
    ;   Count < 65_535
    ->  Number is Count + 1,
        put_assoc(Image, Numbers, Number, Numbered),
        Back = [Image|End],
        More = seen(Numbered, Number, End)
    ;   throw(error(resource_error(puzzle_size),
                    context(puzzle_perms/3, 'over 65,535 states: let each move rearrange the parts of a state, \c
                                             and compute a new value from one old value at most')))
    ).
