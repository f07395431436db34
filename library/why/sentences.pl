% Goals as sentences: those that says/2 gives, and words for the comparisons and aggregates between them.

:- dynamic said/3.      % Head, Module, Parts; a part is a string or value(Variable)
:- multifile said/3.

%!  says(:Head, +Text) is det.
%   A directive. why/1 and why_not/1 show a goal that is an instance of Head as Text, with the value of a variable of
%   Head for each {Name}. {{ and }} stand for braces. The first declaration that fits a goal counts.
says(Qualified, Text) :-
    strip_module(Qualified, Module, Head),
    must_be(callable, Head),
    text_to_string(Text, String),
    ( '$source'(_, _, _) -> Key = '$variable_names' ; Key = '$query_names' ),
    ( nb_current(Key, All) -> true ; All = [] ),
    term_variables(Head, Variables),
    include(names_one_of(Variables), All, Names),
    string_chars(String, Characters),
    phrase(sentence_parts(Parts, Names, String), Characters),
    context_module(Own),
    Fact = Own:said(Head, Module, Parts),
    ( '$source'(_, _, _) -> compile_aux_clauses([Fact]) ; assertz(Fact) ).

sentence_parts([Part|Parts], Names, Whole) -->
    sentence_part(Part, Names, Whole), !, sentence_parts(Parts, Names, Whole).
sentence_parts([], _, _) --> [].

sentence_part("{", _, _) --> ['{', '{'].
sentence_part("}", _, _) --> ['}', '}'].
sentence_part(value(Variable), Names, _) -->
    ['{'], plain_characters(Characters), ['}'],
    { atom_chars(Name, Characters), named_variable(Name, Names, Variable) }.
sentence_part(Text, _, _) --> plain_characters([First|Others]), { string_chars(Text, [First|Others]) }.
sentence_part(_, _, Whole) -->
    [_],
    { throw(error(domain_error(sentence, Whole),
                  context(says/2, 'a brace has no partner; {{ and }} stand for braces'))) }.

plain_characters(Characters) -->
    (   [Next], { Next \== '{', Next \== '}' }
    ->  { Characters = [Next|More] }, plain_characters(More)
    ;   { Characters = [] }
    ).

named_variable(Name, Names, Variable) :-
    (   memberchk(Name = Found, Names)
    ->  Variable = Found
    ;   maplist(arg(1), Names, Labels),
        ( Labels == [] -> Known = "none" ; listed(Labels, "and", Known) ),
        format(string(Hint), "in braces stand the variables of the head, which has ~w", [Known]),
        throw(error(existence_error(variable, Name), context(says/2, Hint)))
    ).

sentence(Shown, Context, Names, Text) :-
    nonvar(Shown),
    (   Shown = '$nonterminal'(Call)
    ->  nonterminal_parts(Call, Goal, _, _), Module = Context
    ;   strip_module(Context:Shown, Module, Goal), Call = Goal
    ),
    callable(Goal),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    said(Head, Declarer, Parts),
    subsumes_term(Head, Goal),
    ( Declarer == Module -> true ; '$predicate'(Module:Call, Home, _), '$predicate'(Declarer:Call, Home, _) ),
    !,
    Head = Goal,
    maplist(part_text(Names), Parts, Texts),
    atomics_to_string(Texts, Text).

part_text(Names, Part, Text) :- ( Part = value(Value) -> value_text(Value, Names, Text) ; Text = Part ).

value_text(Value, Names, Text) :-
    shown_copy(Value, Names, Copy, Quoted),
    selectchk(quoted(true), Quoted, Options),
    (   var(Value), \+ ( member(_ = Named, Names), Named == Value )
    ->  Text = "something"
    ;   written(Copy, 999, Options, Text)
    ).

% Below a goal that has a sentence, all is said in words.
voiced(Goal, Module, Outer, View) :-
    (   get_dict(voice, Outer, code), has_sentence(Goal, Module)
    ->  put_dict(voice, Outer, sentences, View)
    ;   View = Outer
    ).

has_sentence(Goal, Module) :-
    nonvar(Goal),
    (   Goal = (\+ Inner) -> nonvar(Inner), sentence(Inner, Module, [], _)
    ;   sentence(Goal, Module, [], _)
    ).

% What is said of a goal that holds, and of one that does not.
claim_text(Goal, Module, View, Text) :- worded(true, Goal, Module, View, Text).
denial_text(Goal, Module, View, Text) :- worded(false, Goal, Module, View, Text).

worded(Truth, Goal, Module, View, Text) :-
    get_dict(names, View, Names),
    (   subsumes_term(because(_, _), Goal),
        Goal = because(Wording, _),
        catch(text_to_string(Wording, Clue), error(_, _), fail)
    ->  format(string(Text), "“~s”", [Clue])
    ;   get_dict(voice, View, sentences), acyclic_term(Goal), in_words(Truth, Goal, Module, Names, Words)
    ->  Text = Words
    ;   get_dict(voice, View, sentences), Truth == false
    ->  denied(Goal, Module, Names, "it is not so that ", Text)
    ;   ( get_dict(module, View, Module) -> Shown = Goal ; with_module(Goal, Module, Shown) ),
        goal_text(Shown, Names, Text)
    ).

in_words(Truth, Qualified, Context, Names, Text) :-
    strip_module(Context:Qualified, Module, Goal),
    nonvar(Goal),
    (   \+ sentence(Goal, Module, Names, _), comparison(Goal, Left, Right, Affirmed, Denied)
    ->  ( Truth == true -> Words = Affirmed ; Words = Denied ),
        value_text(Left, Names, LeftText), value_text(Right, Names, RightText),
        format(string(Text), "~s ~s ~s", [LeftText, Words, RightText])
    ;   ( Goal = (\+ Inner) ; Goal = not(Inner) ; Goal = tnot(Inner) )
    ->  (   Truth == true
        ->  (   in_words(false, Inner, Module, Names, Text)
            ->  true
            ;   denied(Inner, Module, Names, "it is not so that ", Text)
            )
        ;   denied(Inner, Module, Names, "it must not be so that ", Text)
        )
    ;   statement(Goal, Module, Names, Claim),
        ( Truth == true -> Text = Claim ; string_concat("it is not so that ", Claim, Text) )
    ).

denied(Goal, Module, Names, Prefix, Text) :-
    words_or_code(Goal, Module, Names, Claim), string_concat(Prefix, Claim, Text).

words_or_code(Goal, Module, Names, Text) :-
    ( in_words(true, Goal, Module, Names, Text) -> true ; goal_text(Goal, Names, Text) ).

statement(Goal, Module, Names, Text) :- sentence(Goal, Module, Names, Text), !.
statement(Goal, Module, Names, Text) :-
    pattern(Goal, Format, Parts),
    !,
    maplist(pattern_part(Module, Names), Parts, Texts),
    format(string(Text), Format, Texts).

pattern_part(_, Names, value(Value), Text) :- value_text(Value, Names, Text).
pattern_part(Module, Names, goal(Goal), Text) :- words_or_code(Goal, Module, Names, Text).

pattern((First, Second), "~s and ~s", [goal(First), goal(Second)]).
pattern((First ; Second), "~s or ~s", [goal(First), goal(Second)]) :- \+ subsumes_term((_ -> _), First).
pattern(_^Goal, "~s", [goal(Goal)]).
pattern(Value is Expression, "~s is ~s", [value(Expression), value(Value)]).
pattern(member(Value, List), "~s is one of ~s", [value(Value), value(List)]).
pattern(memberchk(Value, List), "~s is one of ~s", [value(Value), value(List)]).
pattern(length(List, Count), "there are ~s in ~s", [value(Count), value(List)]).
pattern(forall(Condition, Action), "whenever ~s, ~s", [goal(Condition), goal(Action)]).
pattern(Goal, "~s has each ~s where ~s", [value(List), value(Value), goal(Inner)]) :-
    Goal =.. [Name, Value, Inner, List], memberchk(Name, [findall, bagof, setof]).
pattern(Goal, Format, Parts) :-
    Goal =.. [Name, Spec, Inner, Result], memberchk(Name, [aggregate_all, aggregate]), nonvar(Spec),
    (   Spec == count
    ->  Format = "~s is the number of cases where ~s", Parts = [value(Result), goal(Inner)]
    ;   Spec =.. [Operation, Value],
        memberchk(Operation-Words, [sum-"the sum of", max-"the greatest", min-"the least", bag-"the list of",
                                    set-"the set of"]),
        Format = "~s is ~s ~s where ~s", Parts = [value(Result), value(Words), value(Value), goal(Inner)]
    ).

comparison(Left < Right, Left, Right, "is less than", "is not less than").
comparison(Left > Right, Left, Right, "is more than", "is not more than").
comparison(Left =< Right, Left, Right, "is at most", "is more than").
comparison(Left >= Right, Left, Right, "is at least", "is less than").
comparison(Left =:= Right, Left, Right, "is", "is not").
comparison(Left =\= Right, Left, Right, "is not", "is").
comparison(Left = Right, Left, Right, "is", "is not").
comparison(Left == Right, Left, Right, "is", "is not").
comparison(Left \= Right, Left, Right, "is not", "may be").
comparison(Left \== Right, Left, Right, "is not", "is").
comparison(dif(Left, Right), Left, Right, "is not", "is").
