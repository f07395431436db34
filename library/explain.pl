% Explanations of constraint models, in steps that expand into checked proofs.

:- module(explain, [explain/1, explain/2, explain/3, because/2, '$record'/1]).

:- use_module(library(clpfd)).
:- meta_predicate explain(0), explain(0, +), explain(0, +, -), because(+, 0).

%!  explain(:Goal) is det.
%!  explain(:Goal, +Options) is det.
%   Explains the constraints that Goal posts: their one solution, all that their solutions share, or their conflict.
%   Options are names(['X' = X, ...]) and grid(Rows) to name variables; why(X = Value) or why(X \= Value) for one
%   question; format(text|json|dot|svg|html) and to(File); proof(File) to save the proof; and time_limit(Seconds).
explain(Goal) :- explain(Goal, []).

explain(Goal, Options) :-
    explanation(Goal, Options, Title, Steps, Closing),
    nodes(Steps, "", Nodes),
    '$show_outline'(outline(Title, Nodes, Closing, true), Options).

%!  explain(:Goal, +Options, -Steps) is det.
%   Like explain/2, but gives a list of step(Technique, Text, Uses, Conclusions, Parts). Uses are the wordings of
%   constraints, a conclusion is Name = Value, Name \= Value or false, and Parts are the steps of a refutation.
explain(Goal, Options, Steps) :- explanation(Goal, Options, _, Found, _), Steps = Found.

%!  because(+Text, :Constraints) is nondet.
%   Calls Constraints. In an explanation, they are one clue with this wording.
because(Text, Constraints) :-
    (   '$setting'('$recording', true)
    ->  b_getval('$wording', Outer),
        text_to_string(Text, Wording),
        fresh_number(Source),
        b_setval('$wording', clue(Source, Wording)),
        call(Constraints),
        b_setval('$wording', Outer)
    ;   call(Constraints)
    ).

explanation(Goal, Options, Title, Steps, Closing) :-
    '$check_options'(Options, explain_option, [names(_), grid(_), why(_), proof(_), time_limit(_)]),
    findall(Recording, record(Goal, Options, Recording), [Recording]),
    (   Recording = model(Constraints, Named, Question, Remarks)
    ->  ( Question == none -> Wanted = Named ; arg(1, Question, Subject), Wanted = [Subject|Named] ),
        compile(Constraints, Wanted, Variables, Rules),
        solve(Variables, Rules, Question, Options, Title, Steps, Ending),
        append(Ending, Remarks, Closing)
    ;   Recording = no_answer(Failed),
        Title = "The goal has no answer.",
        findall(step(clue, Text, [Failed], [false], []),
                ( Failed \== none, format(string(Text), "~s is false.", [Failed]) ), Steps),
        Closing = []
    ).

solve(Variables, Rules, Question, Options, Title, Steps, Closing) :-
    model_term(Variables, Rules, Question, Model, Claim),
    option(time_limit(Seconds), Options, 30),
    ( memberchk(proof(File), Options) -> Wanted = proof(Json) ; Wanted = none ),
    '$explain'(Model, Claim, Seconds, Outcome, Steps, Wanted),
    (   Outcome == stopped
    ->  throw(error(resource_error(explanation_time),
                    context(explain/2, 'the model is too hard to explain within its time_limit')))
    ;   nonvar(Json)
    ->  '$write_file'(File, Json)
    ;   true
    ),
    summary(Outcome, Question, Variables, Rules, Title, Closing).

summary(conflict(Numbers), _, _, Rules, "There is no solution.",
        ["These constraints conflict, and none of them can be spared:"|Lines]) :-
    sort(Numbers, Sources),
    findall(Line, ( member(Source, Sources), memberchk(rule(Text, Source, _), Rules), string_concat("• ", Text, Line) ),
            Lines).
summary(denied(Solution), Question, Variables, _, Title, [Line]) :-
    question_text(Question, Text),
    format(string(Title), "It does not follow that ~s.", [Text]),
    solution_line("This is a solution", Variables, Solution, Line).
summary(solutions(Possible, [First|Others]), Question, Variables, _, Title, Closing) :-
    (   Question \== none
    ->  question_text(Question, Text),
        format(string(Title), "Why ~s:", [Text]),
        Question =.. [_, '$v'(_, Name, Domain), _],
        format(string(Line), "So ~s, where the domain of ~w is ~W.", [Text, Name, Domain, [module(clpfd)]]),
        Closing = [Line]
    ;   member(Second, Others), solution_line("Another", Variables, Second, Two),
        \+ solution_line("Another", Variables, First, Two)
    ->  Title = "There are several solutions. This much is forced:",
        solution_line("One solution", Variables, First, One),
        maplist([Values, Value]>>ignore(Values = [Value]), Possible, Forced),
        ( solution_line("In all of them", Variables, Forced, All), \+ sub_string(All, _, _, 0, ": .")
        -> Closing = [All, One, Two] ; Closing = [One, Two] )
    ;   Title = "There is exactly one solution.",
        solution_line("The solution", Variables, First, Line),
        Closing = [Line]
    ).

question_text(Question, Text) :-
    Question =.. [Relation, '$v'(_, Name, _), Value],
    ( Relation == (=) -> Sign = (=) ; Sign = '≠' ),
    format(string(Text), "~w ~w ~d", [Name, Sign, Value]).

% The model's own variables have numbers, and those that were made on the way have not.
solution_line(Label, Variables, Values, Line) :-
    findall(Pair,
            ( nth1(Index, Variables, '$v'(Id, Name, _)), integer(Id), nth1(Index, Values, Value), integer(Value),
              format(string(Pair), "~w = ~d", [Name, Value])
            ),
            Pairs),
    atomic_list_concat(Pairs, ', ', Listed),
    format(string(Line), "~s: ~w.", [Label, Listed]).

% A run of singles is folded into one line, which leaves out what has just been said.
nodes([], _, []).
nodes([Step|Steps], Previous, Nodes) :-
    (   singles([Step|Steps], 10, [Single|Singles], Rest)
    ->  foldl(news, [Single|Singles], Fresh, Previous, _),
        append(Fresh, News),
        maplist([step(_, Text, _, _, _), node(Text, "", plain, [])]>>true, News, Children),
        maplist(placement, News, Placements),
        atomic_list_concat(Placements, ', ', Listed),
        format(string(Summary), "Then, one by one: ~w.", [Listed]),
        ( Children = [_, _|_] -> Nodes = [node(Summary, "", folded, Children)|More] ; append(Children, More, Nodes) ),
        nodes(Rest, "", More)
    ;   Step = step(_, Sentence, _, Concludes, Parts),
        ( Concludes == [false] -> Style = failure ; Style = plain ),
        nodes(Parts, "", Inner),
        Nodes = [node(Sentence, "", Style, Inner)|More],
        nodes(Steps, Sentence, More)
    ).

singles(Steps, Most, Singles, Rest) :-
    (   Steps = [Step|Others], arg(1, Step, single), succ(Fewer, Most)
    ->  Singles = [Step|More],
        singles(Others, Fewer, More, Rest)
    ;   Singles = [],
        Rest = Steps
    ).

placement(step(_, _, _, [Name = Value], _), Text) :- format(string(Text), "~w = ~d", [Name, Value]).

news(Step, News, Before, After) :-
    ( was_said(Before, Step) -> News = [] ; News = [Step] ),
    placement(Step, Text),
    atomics_to_string([Before, " ", Text, "."], After).

was_said(Sentence, Step) :-
    placement(Step, Text),
    member(After, [".", ",", " and"]),
    atomics_to_string([" ", Text, After], Said),
    string_concat(" ", Sentence, Padded),
    sub_string(Padded, _, _, _, Said),
    !.

:- include(explain/record).
:- include(explain/compile).
