% The title of an explanation, and its closing lines.

title(Verdict, Scope, Title) :-
    title_format(Verdict, Format, Arguments),
    append(Arguments, [Scope], All),
    format(string(Title), Format, All).

title_format(no_answer, "The goal has no answer~s.", []).
title_format(no_constraint, "No constraint is posted on an integer variable~s.", []).
title_format(no_solution, "There is no solution~s.", []).
title_format(one_solution, "There is exactly one solution~s.", []).
title_format(several_solutions, "There are several solutions~s. This much is forced:", []).
title_format(denied(Claim), "It does not follow that ~s~s.", [Claim]).
title_format(follows(Claim), "Why ~s~s:", [Claim]).

% A conflict may rest on bounds that were inferred from constraints outside it.
conflict_lines(Wordings, Bounds, ["These constraints conflict, and none of them can be spared:"|Lines]) :-
    maplist(string_concat("• "), Wordings, Listed),
    maplist('$fd_text', Bounds, Texts),
    listing_line("They do so within the bounds that all constraints give", Texts, Remarks),
    append(Listed, Remarks, Lines).

summary(denied(Solution), Question, Variables, denied(Text), Closing) :-
    question_text(Question, Text),
    placements(Variables, Solution, Placements),
    listing_line("This is a solution", Placements, Closing).
summary(solutions(Domains, Possible, [First|Others]), Question, Variables, Verdict, Closing) :-
    placements(Variables, First, One),
    (   Question \== none
    ->  question_text(Question, Text),
        Verdict = follows(Text),
        Question =.. [_, '$v'(_, Name, _), _],
        claim(Question, Variables, claim(Position, _, _)),
        nth0(Position, Domains, Domain),
        format(string(Line), "So ~s, where the domain of ~w is ~W.", [Text, Name, Domain, [module(clpfd)]]),
        Closing = [Line]
    ;   member(Second, Others), placements(Variables, Second, Two), Two \== One
    ->  Verdict = several_solutions,
        maplist([Values, Value]>>ignore(Values = [Value]), Possible, Forced),
        placements(Variables, Forced, All),
        maplist(listing_line, ["In all of them", "One solution", "Another"], [All, One, Two], Lines),
        append(Lines, Closing)
    ;   Verdict = one_solution,
        listing_line("The solution", One, Closing)
    ).

question_text(Question, Text) :-
    Question =.. [Relation, '$v'(_, Name, _), Value],
    ( Relation == (=) -> Sign = (=) ; Sign = '≠' ),
    format(string(Text), "~w ~w ~d", [Name, Sign, Value]).

% The model's own variables have numbers, and those that were made on the way have not.
placements(Variables, Values, Placements) :-
    same_length(Variables, Leading),
    append(Leading, _Helpers, Values),
    pairs_keys_values(Pairs, Variables, Leading),
    findall(Text,
            ( member('$v'(Id, Name, _)-Value, Pairs), integer(Id), integer(Value),
              format(string(Text), "~w = ~d", [Name, Value])
            ),
            Placements).

% No items make no line.
listing_line(_, [], []) :- !.
listing_line(Label, Items, [Line]) :-
    atomic_list_concat(Items, ', ', Listed),
    format(string(Line), "~s: ~w.", [Label, Listed]).
