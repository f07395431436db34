% Goals and clauses as text: as they were written, with the names that their variables had.

longest_term(300).
cells_shown(400).
most_words_shown(40).

title(Subject, Module:Goal, Outer, Title) :-
    voiced(Goal, Module, Outer, View),
    (   Subject == failure, get_dict(voice, View, sentences)
    ->  denial_text(Goal, Module, View, Text), Format = "Why ~s:"
    ;   memberchk(Subject, [proof, failure])
    ->  claim_text(Goal, Module, View, Text), title_format(Subject, Format)
    ;   get_dict(names, View, Names), goal_text(Goal, Names, Text), title_format(Subject, Format)
    ),
    format(string(Title), Format, [Text]).

title_format(proof, "Why ~s:").
title_format(failure, "Why not ~s:").
title_format(search, "The search for ~s:").
title_format(no_proof, "~s has no proof; why_not/1 says why.").
title_format(holds, "~s does hold; why/1 says why.").
title_format(undefined, "~s is neither true nor false; why/1 says why.").
title_format(undefined_proof, "Why ~s is neither true nor false:").
title_format(error, "~s ends in an error:").
title_format(loop, "~s never ends:").
title_format(limit, "No verdict on ~s.").

% The system's predicates are the same in every module.
with_module(Goal, Module, Shown) :-
    (   '$unmarked'(Goal, Plain), Plain \= _:_, '$predicate'(Module:Plain, _, _), \+ is_shipped(Module:Plain)
    ->  Shown = Module:Goal
    ;   Shown = Goal
    ).

origin_text(origin(File, Line, _), Text) :-
    ( File == [] -> Text = "asserted" ; '$short_path'(File, Path), format(string(Text), "~w:~d", [Path, Line]) ).

origin_labels(origin(_, _, Reference), Labels) :-
    ( Reference \== [], '$written_clause'(Reference, _, _, Known) -> Labels = Known ; Labels = [] ).

with_names_of(Origin, Variables, Outer, View) :-
    origin_labels(Origin, Labels),
    put_dict(labels, Outer, Labels, Labelled),
    with_labels(Labels, Variables, Labelled, View).

with_labels(Labels, Variables, Outer, View) :-
    get_dict(names, Outer, Known),
    more_names(Labels, Variables, Known, Names),
    put_dict(names, Outer, Names, View).

% A variable keeps the first name that it got. Another of the same name gets a number.
more_names(Labels, Variables, Known, Names) :-
    (   compound(Variables), Variables =.. [_|Values], same_length(Labels, Values)
    ->  foldl(add_name, Labels, Values, Known, Names)
    ;   Names = Known
    ).

add_name(Label, Value, Known, Names) :-
    (   var(Value), Label \== '_', \+ ( member(_ = Other, Known), Other == Value )
    ->  (   memberchk(Label = _, Known)
        ->  between(2, inf, Number), atom_concat(Label, Number, Name), \+ memberchk(Name = _, Known), !
        ;   Name = Label
        ),
        append(Known, [Name = Value], Names)
    ;   Names = Known
    ).

% Fails for a clause that has been erased, and for a fact that has no named variable.
clause_text(origin(_, _, Reference), Text) :-
    Reference \== [],
    '$written_clause'(Reference, Clause, Variables, Labels),
    restore_dots(Clause),
    ( Labels == [] -> lettered(Variables, Names) ; more_names(Labels, Variables, [], Names) ),
    (   Clause = (Left :- (Guard, !, Body)), '$is_single_sided'(Reference)
    ->  ( Guard == true -> Shown = (Left => Body) ; Shown = (Left, Guard => Body) )
    ;   Clause = (Fact :- true)
    ->  Shown = Fact
    ;   Shown = Clause
    ),
    goal_text(Shown, Names, Written),
    string_concat(Written, ".", Text).

% Each Dict.Key has become a goal and a variable.
restore_dots(Term) :-
    (   subsumes_term('.'(_, _, _), Term), Term = '.'(Dict, Key, Value), var(Value)
    ->  Value = '$dot'(Dict, Key)
    ;   compound(Term), Term \= [_|_]
    ->  compound_name_arguments(Term, _, Arguments), maplist(restore_dots, Arguments)
    ;   true
    ).

lettered(Variables, Names) :-
    term_variables(Variables, All),
    foldl([Variable, Name = Variable, Number, Next]>>( format(atom(Name), "~p", ['$VAR'(Number)]), Next is Number + 1 ),
          All, Names, 0, _).

clause_head((Head :- _), Head).
clause_head((Left --> _), Head) :- ( Left = (First, _) -> Head = First ; Head = Left ).

% A goal in the form that the head of this clause has.
compared_goal(Shown, Module, Clause, Goal) :-
    definition(Shown, Module, _:Called),
    ( Clause = (_ --> _) -> nonterminal_parts(Called, Goal, _, _) ; Goal = Called ).

words_text(Words, Text) :-
    most_words_shown(Most),
    first_few(Words, Most, Few),
    (   is_text(Few)
    ->  ( Few == Words -> Codes = Few ; append(Few, `…`, Codes) ),
        string_codes(String, Codes), format(string(Text), "~q", [String])
    ;   term_text(Words, [], Text)
    ).

% What libraries put into a program's clauses.
is_internal(Qualified) :-
    strip_module(Qualified, _, Goal),
    callable(Goal),
    functor(Goal, Name, _),
    atom(Name), sub_atom(Name, 0, _, _, $),
    \+ memberchk(Name, [$, '$nonterminal', '$terminals']).

term_text(Term, Names, Text) :- shown_copy(Term, Names, Copy, Options), written(Copy, 999, Options, Text).

goal_text(Goal, Names, Text) :- shown_copy(Goal, Names, Copy, Options), goal_at(Copy, 1200, Options, Text).

% The copy is small and finite, whatever the term.
shown_copy(Term, Names, Copy, [variable_names(All), quoted(true), spacing(next_argument), max_depth(12)]) :-
    include([_ = Value]>>var(Value), Names, Open),
    maplist([Label = Variable, Label, Variable]>>true, Open, Labels, Variables),
    Named =.. [variables|Variables],
    length(Variables, Count), cells_shown(Shown), Cells is Shown + Count,
    '$abridged'(Named-Term, Cells, NamedCopy-Copy, _),
    NamedCopy =.. [_|Copies],
    maplist([Label, Variable, Label = Variable]>>true, Labels, Copies, Given),
    term_variables(Copy, Every),
    maplist([Variable, '_' = Variable]>>true, Every, Anonymous),
    append(Given, Anonymous, All).

written(Term, Priority, Options, Text) :-
    format(string(Whole), "~W", [Term, [priority(Priority)|Options]]),
    longest_term(Most),
    ( sub_string(Whole, 0, Most, After, Start), After > 0 -> string_concat(Start, "…", Text) ; Text = Whole ).

goal_at(Goal, Outer, Options, Text) :-
    (   \+ compound(Goal)
    ->  written(Goal, 999, Options, Text)
    ;   plainer(Goal, Plainer)
    ->  goal_at(Plainer, Outer, Options, Text)
    ;   Goal = '$terminals'(Words, _, _)
    ->  ( is_text(Words) -> words_text(Words, Text) ; written(Words, 999, Options, Text) )
    ;   Goal = Module:Inner, atom(Module), callable(Inner)
    ->  goal_at(Inner, 200, Options, Shown), format(string(Text), "~q:~s", [Module, Shown])
    ;   Goal = phrase(Body, Words), is_text(Words)
    ->  goal_at(Body, 999, Options, Shown), words_text(Words, Read),
        format(string(Text), "phrase(~s, ~s)", [Shown, Read])
    ;   Goal = {Inner}
    ->  goal_at(Inner, 1200, Options, Shown), format(string(Text), "{~s}", [Shown])
    ;   Goal = (\+ Inner)
    ->  goal_at(Inner, 900, Options, Shown), string_concat("\\+ ", Shown, Text)
    ;   infix(Goal, Priority, LeftPriority, RightPriority)
    ->  Goal =.. [Name, Left, Right],
        ( Priority >= 1000 -> Writer = goal_at ; Writer = written ),
        call(Writer, Left, LeftPriority, Options, LeftText),
        call(Writer, Right, RightPriority, Options, RightText),
        ( Name == (',') -> Gap = "" ; Gap = " " ),
        ( Priority > Outer -> Format = "(~s~s~w ~s)" ; Format = "~s~s~w ~s" ),
        format(string(Text), Format, [LeftText, Gap, Name, RightText])
    ;   compound_name_arguments(Goal, Name, Arguments), '$looked_into'(Name, _), \+ current_op(_, _, Name),
        '$meta_arguments'(user:Goal, Specifiers)
    ->  maplist(argument_text(Options), Specifiers, Arguments, Texts),
        atomics_to_string(Texts, ", ", Listed),
        format(string(Text), "~q(~s)", [Name, Listed])
    ;   mapargs(without_user, Goal, Plain),
        written(Plain, 999, Options, Text)
    ).

argument_text(Options, Specifier, Argument, Text) :-
    (   ( integer(Specifier) ; Specifier == (^) )
    ->  goal_at(Argument, 999, Options, Text)
    ;   written(Argument, 999, Options, Text)
    ).

plainer(Module:Goal, Goal) :- Module == user.
plainer('$nonterminal'(Goal), Nonterminal) :-
    ( nonterminal_parts(Goal, Found, _, _) -> Nonterminal = Found ; Nonterminal = Goal ).
plainer('.'(Dict, Key, Value), Value = '$dot'(Dict, Key)).
plainer((First, Second), Goal) :- ( is_idle(First) -> Goal = Second ; is_idle(Second), Goal = First ).

is_idle(Goal) :-
    ( subsumes_term('$terminals'([], _, _), Goal) ; subsumes_term('.'(_, _, '$dot'(_, _)), Goal) ; is_internal(Goal) ),
    !.

without_user(Argument, Plain) :- ( subsumes_term(user:_, Argument) -> Argument = _:Plain ; Plain = Argument ).

% Comparisons and what binds less tightly get spaces.
infix(Goal, Priority, Left, Right) :-
    compound_name_arity(Goal, Name, 2),
    '$current_source_module'(Module),
    current_op(Priority, Type, Module:Name), Priority >= 700,
    Lower is Priority - 1,
    memberchk(Type-Left-Right, [xfx-Lower-Lower, xfy-Lower-Priority, yfx-Priority-Lower]),
    !.

listed(Texts, Word, Text) :-
    (   append([First|Others], [Last], Texts)
    ->  atomics_to_string([First|Others], ", ", Start), format(string(Text), "~s ~s ~s", [Start, Word, Last])
    ;   atomics_to_string(Texts, Text)
    ).

counted(Count, Noun, Text) :-
    ( Count =:= 1 -> Plural = "" ; Plural = "s" ), format(string(Text), "~D ~s~s", [Count, Noun, Plural]).
