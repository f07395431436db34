% How far a parse that fails has come, and what it expected there.
%
% A parse is parse(Length, cursor(Words, Position), furthest(Position, Expectations)). The cursor follows the words that
% are left, so finding a position takes no longer than the words that were read since. An expectation is word(Word),
% `end`, or failing(Goal) for a nonterminal or a condition.

most_expectations(12).
shown_around(words, 8).
shown_around(characters, 24).
cells_of_expectation(60).

parse_context(Outer, Goal, Kind, Parse) :-
    (   Outer = parse(_, _, _)
    ->  ( Goal = '$nonterminal'(_) -> true ; \+ has_clauses(Kind) ),
        Parse = Outer
    ;   words_before(Goal, Kind, Words),
        '$skip_list'(Length, Words, Tail), Tail == [],
        Parse = parse(Length, cursor(Words, 0), furthest(-1, []))
    ).

words_before(Qualified, Kind, Words) :-
    (   Qualified = '$nonterminal'(Goal)
    ->  nonterminal_parts(Goal, _, Words, _)
    ;   Kind == phrase,
        strip_module(Qualified, _, Goal),
        arg(2, Goal, Words)
    ).

nonterminal_parts(Qualified, Nonterminal, Before, After) :-
    strip_module(Qualified, _, Goal),
    compound(Goal),
    compound_name_arguments(Goal, Name, All),
    once(append(Arguments, [Before, After], All)),
    Nonterminal =.. [Name|Arguments].

% A step that the engine took has read some words.
follow_parse(Context, step(Goal, _, _, _, _)) :-
    (   Context = parse(_, Cursor, _),
        ( Goal = '$terminals'(_, _, After) ; Goal = '$nonterminal'(Inner), nonterminal_parts(Inner, _, _, After) ),
        position(Context, After, Position)
    ->  setarg(1, Cursor, After),
        setarg(2, Cursor, Position)
    ;   true
    ).

% What the engine has tried on its own may have come further.
lose_track_of_parse(Context) :- ( Context = parse(_, _, Furthest) -> nb_setarg(1, Furthest, inf) ; true ).

position(parse(Length, cursor(Known, Start), _), Words, Position) :-
    (   distance(Known, Words, Start, Found)
    ->  Position = Found
    ;   '$skip_list'(Left, Words, Tail), Tail == [],
        Position is Length - Left
    ).

distance(From, To, Start, End) :-
    ( same_term(From, To) -> End = Start ; From = [_|Later], Next is Start + 1, distance(Later, To, Next, End) ).

note_expectation(Parse, step(Goal, _, Kind, _, _), Detail) :-
    (   is_tabled(Kind)
    ->  lose_track_of_parse(Parse)
    ;   Parse = parse(_, _, Furthest),
        expectation(Goal, Kind, Detail, Parse, Position, Expectation),
        Furthest = furthest(Best, Known),
        Position >= Best
    ->  cells_of_expectation(Cells),
        '$abridged'(Expectation, Cells, Copy, _),
        (   Position > Best
        ->  nb_setarg(1, Furthest, Position),
            nb_linkarg(2, Furthest, [Copy])
        ;   most_expectations(Most), length(Known, Count), Count =< Most, \+ ( member(Other, Known), Other =@= Copy )
        ->  push(2, Furthest, Copy)
        ;   true
        )
    ;   true
    ).

% A step that was looked into has noted its own, unless no clause matched or its goals were not part of the parse.
expectation(Goal, Kind, Detail, Parse, Position, Expectation) :-
    (   Goal = '$terminals'(Words, Before, After)
    ->  position(Parse, Before, Start),
        first_mismatch(Words, Before, After, Start, Position, Expectation)
    ;   Goal = '$nonterminal'(Inner)
    ->  \+ ( Detail = logged(Log), \+ ( has_clauses(Kind), log_tries(Log, 0, _, _) ) ),
        nonterminal_parts(Inner, _, Before, _),
        position(Parse, Before, Position),
        Expectation = failing(Goal)
    ;   \+ memberchk(Kind, [group, first, phrase, each]),
        Parse = parse(_, cursor(_, Position), _),
        Expectation = failing(Goal)
    ).

first_mismatch([], _, After, Position, Position, Expectation) :-
    ( After == [] -> Expectation = end ; nonvar(After), After = [Word|_], Expectation = word(Word) ).
first_mismatch([Word|Words], Before, After, Start, Position, Expectation) :-
    (   Before = [Found|Later], \+ Found \= Word
    ->  Next is Start + 1,
        first_mismatch(Words, Later, After, Next, Position, Expectation)
    ;   Position = Start,
        Expectation = word(Word)
    ).

% The step that began a parse has failed.
end_parse(Outer, Context, step(Goal, _, Kind, _, _), Log) :-
    (   Outer == none, Context = parse(Length, _, furthest(Position, Newest)),
        integer(Position), between(0, Length, Position)
    ->  words_before(Goal, Kind, Words),
        ( is_text(Words) -> Unit = characters ; Unit = words ),
        shown_around(Unit, Shown),
        Skipped is max(0, Position - Shown),
        '$skip_elements'(Skipped, Words, _, Near),
        Recent is Position - Skipped,
        length(Read, Recent),
        append(Read, Unread, Near),
        first_few(Unread, Shown, Next),
        reverse(Newest, Expectations),
        cells_of_small_term(Cells),
        '$abridged'(stop(Position, Length, Unit, Read, Next, Expectations), Cells, Stop, _),
        log_reach(Log, Reach),
        nb_linkarg(1, Reach, Stop)
    ;   true
    ).

% A list of integers is taken for text only if the program has a grammar that reads text.
is_text(Codes) :- is_list(Codes), Codes \== [], forall(member(Code, Codes), is_text_code(Code)), reads_text.

% The global variable is set for each explanation.
reads_text :-
    nb_getval('$reads_text', Known),
    (   Known == unknown
    ->  ( has_text_grammar -> Found = true ; Found = false ), nb_setval('$reads_text', Found), Found == true
    ;   Known == true
    ).

has_text_grammar :-
    current_module(Module), \+ '$library_exports'(Module, _), Module \== system,
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    '$goal_kind'(Module, Head, Kind, Module:_), memberchk(Kind, [grammar, tabled]),
    most_compared(Most),
    limit(Most, '$matching_clause'(Module:Head, clause(Origin, _, _))),
    rule_instance(Origin, _, (_ --> Body)),
    sub_term(Part, Body),
    is_about_text(Module, Part).

is_about_text(Module, Part) :-
    (   string(Part)
    ->  true
    ;   callable(Part),
        functor(Part, Name, Arity),
        (   memberchk(Name, [code_type, char_code, atom_codes, number_codes, string_codes])
        ->  true
        ;   Longer is Arity + 2, functor(Nonterminal, Name, Longer), '$predicate'(Module:Nonterminal, dcg_basics, _)
        )
    ).

is_text_code(Code) :- integer(Code), ( between(32, 0xd7ff, Code) -> true ; memberchk(Code, `\t\n\r`) ).

stop_text(stop(Position, Length, Unit, Read, Next, Expectations), Text) :-
    (   Position =:= 0
    ->  Progress = "The parse stops at the start"
    ;   words_text(Read, ReadText),
        length(Read, Recent),
        ( Recent < Position -> Before = "… " ; Before = "" ),
        format(string(Progress), "The parse reads ~D of ~D ~w, ~s~s", [Position, Length, Unit, Before, ReadText])
    ),
    ( Next == [] -> Place = "at the end" ; words_text(Next, NextText), string_concat("at ", NextText, Place) ),
    partition([Expectation]>>( Expectation = failing(Goal), Goal \= '$nonterminal'(_) ), Expectations, Conditions,
              Wanted),
    maplist(expectation_text(Unit), Wanted, Alternatives),
    maplist(expectation_text(Unit), Conditions, Unmet),
    (   Wanted == []
    ->  listed(Unmet, "and", List),
        format(string(Text), "~s, and ~s this fails: ~s", [Progress, Place, List])
    ;   listed(Alternatives, "or", List),
        format(string(Text), "~s, and ~s it expects ~s", [Progress, Place, List])
    ).

expectation_text(_, end, "the end").
expectation_text(_, failing(Goal), Text) :- goal_text(Goal, [], Text).
expectation_text(Unit, word(Word), Text) :-
    (   var(Word) -> Text = "more"
    ;   Unit == characters, is_text_code(Word) -> words_text([Word], Text)
    ;   term_text(Word, [], Text)
    ).
