% Questions about the clues of a goal, and puzzles from it. None binds anything in the goal.

%!  conflicting_clues(:Goal, -Clues) is semidet.
%   Clues are the wordings, as strings, of clues that have no solution together, and of which none can be spared. A clue
%   is a because/2; if Goal has none, each constraint is one. Fails if Goal has a solution.
conflicting_clues(Goal, Clues) :-
    clue_model(Goal, [], Model, _),
    on_behalf_of(conflicting_clues/2, '$conflicting_clues'(Model, Clues)).

%!  clues_to_drop(:Goal, -Clues) is nondet.
%   Without Clues, Goal has a solution. First comes a smallest such set, and then each other from which none can be
%   spared, by size.
clues_to_drop(Goal, Clues) :-
    clue_model(Goal, [], Model, _),
    repair(Model, repairs([], []), Clues).

repair(Model, Known, Clues) :-
    on_behalf_of(clues_to_drop/2, '$next_repair'(Model, Known, Found, Next)),
    ( Found == [] -> Clues = [] ; Clues = Found ; repair(Model, Next, Clues) ).

%!  redundant_clues(:Goal, -Clues) is det.
%   Each of Clues could go, alone, and Goal would have the same solutions.
redundant_clues(Goal, Clues) :-
    clue_model(Goal, [], Model, _),
    on_behalf_of(redundant_clues/2, '$redundant_clues'(Model, Clues)).

%!  make_puzzle(:Goal, ?Variables, +Options, -Puzzle) is semidet.
%   Puzzle is like Variables, a list or a list of rows, with givens and fresh variables, and leaves them exactly one
%   solution of Goal. Options are clues(Min, Max) for the number of givens, `minimal` so that none can be spared, and
%   seed(Seed). Fails if none is found within time_limit(Seconds), by default 60.
make_puzzle(Goal, Variables, Options, Puzzle) :-
    must_be(list, Options),
    maplist(must_be_puzzle_option, Options),
    must_be(list_or_partial_list, Variables),
    clue_model(Goal, [cells(Variables)], Model, subjects(_, _, Cells)),
    must_be(list, Cells),
    term_variables(Cells, Unknowns),
    flatten(Cells, Flat),
    include(integer, Flat, Known),
    recipe(Options, Known, Unknowns, Recipe),
    option(time_limit(Seconds), Options, 60),
    on_behalf_of(make_puzzle/4, '$make_puzzle'(Model, Unknowns, Recipe, Seconds, Givens)),
    maplist([Unknown, Given]>>( Given == [] -> true ; Unknown = Given ), Unknowns, Givens),
    Puzzle = Cells.

must_be_puzzle_option(Option) :-
    (   var(Option) -> instantiation_error(Option)
    ;   Option = clues(Min, Max) -> must_be(nonneg, Min), must_be(between(Min, inf), Max)
    ;   Option = seed(Seed) -> must_be(nonneg, Seed)
    ;   memberchk(Option, [minimal, time_limit(_)]) -> true
    ;   domain_error(make_puzzle_option, Option)
    ).

% The cells that are integers already count as givens.
recipe(Options, Known, Unknowns, recipe(Least, Most, IsMinimal, Seed)) :-
    length(Known, Count),
    length(Unknowns, Open),
    (   memberchk(clues(Min, Max), Options)
    ->  ( Max >= Count, Min =< Count + Open -> true ; domain_error(number_of_givens, clues(Min, Max)) ),
        Least is max(0, Min - Count), Most is min(Open, Max - Count)
    ;   Least = 0, Most = Open
    ),
    ( memberchk(minimal, Options) -> IsMinimal = true ; IsMinimal = false ),
    ( memberchk(seed(Given), Options) -> Seed is Given mod (1 << 59) ; Seed is random(1 << 59) ).

% What the model lacks of the goal is a warning, as the answer has no place for it.
clue_model(Goal, Options, Model, Subjects) :-
    record(Goal, Options, kept, Recording, Omitted),
    forall(( member(Omission, Omitted), omission_text(Omission, Text) ), print_message(warning, format("~s", [Text]))),
    (   Recording = model(Constraints, Notes)
    ->  model(Constraints, Notes, Model, Subjects)
    ;   false_model(definition, "the goal, which fails", Model),
        Subjects = subjects(none, [], [])
    ).
