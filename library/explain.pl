% Explanations of constraint models, in steps that expand into checked proofs.

:- module(explain, [explain/1, explain/2, explain/3, because/2, '$record'/2]).

:- use_module(library(clpfd)).
:- meta_predicate explain(0), explain(0, +), explain(0, +, -), because(+, 0).

%!  explain(:Goal) is det.
%!  explain(:Goal, +Options) is det.
%   Explains the constraints that Goal posts: their one solution, all that their solutions share, or their conflict.
%   Options are names(['X' = X, ...]) and grid(Rows) to name variables; why(X = Value) or why(X \= Value) for one
%   question; format(text|json|dot|svg|html) and to(File); proof(File) to save the proof; and time_limit(Seconds).
%   Where the constraints are not all of Goal, the verdict says so.
explain(Goal) :- explain(Goal, []).

explain(Goal, Options) :- explanation(Goal, Options, Told), show(Told, Options).

show(told(Title, Steps, Ending, Limits), Options) :-
    nodes(Steps, "", Nodes),
    append(Ending, Limits, Closing),
    '$show_outline'(outline(Title, Nodes, Closing, true), Options).

%!  explain(:Goal, +Options, -Steps) is det.
%   Like explain/2, but gives a list of step(Technique, Text, Uses, Conclusions, Parts). Uses are the wordings of
%   constraints, a conclusion is Name = Value, Name \= Value or false, and Parts are the steps of a refutation.
%   Each thing that the steps leave out of account comes first, as a step with the technique `limit`. The explanation
%   is written only if format(Format) or to(File) asks for it.
explain(Goal, Options, Steps) :-
    explanation(Goal, Options, Told),
    ( '$asks_for_output'(Options) -> show(Told, Options) ; true ),
    Told = told(_, Found, _, Limits),
    findall(step(limit, Limit, [], [], []), member(Limit, Limits), Steps, Found).

%!  because(+Text, :Constraints) is nondet.
%   Calls Constraints. In an explanation, they are one clue with this wording.
because(Text, Constraints) :-
    (   '$setting'('$recording', true)
    ->  b_getval('$wording', Outer),
        text_to_string(Text, Wording),
        fresh_number(Source),
        note_differences(Constraints),
        b_setval('$wording', clue(Source, Wording)),
        call_residue_vars(Constraints, Touched),
        note_differences(Touched),
        b_setval('$wording', Outer)
    ;   call(Constraints)
    ).

% Limits are sentences on what the verdict leaves out of account.
explanation(Goal, Options, told(Title, Steps, Closing, Limits)) :-
    '$check_options'(Options, explain_option, [names(_), grid(_), why(_), proof(_), time_limit(_)]),
    findall(Recording-Omitted, record(Goal, Options, Recording, Omitted), [Recording-Omitted]),
    maplist(omission_text, Omitted, Limits),
    argue(Recording, Limits, Options, Verdict, Steps, Closing),
    scope_text(Omitted, Scope),
    title(Verdict, Scope, Title).

argue(no_answer(Failed), Limits, Options, no_answer, Steps, Closing) :-
    (   Failed == none
    ->  Steps = [],
        Closing = ["why_not/1 shows where it fails."],
        Premise = "the goal, which fails"
    ;   format(string(Text), "~s is false.", [Failed]),
        Steps = [step(clue, Text, [Failed], [false], [])],
        Closing = [],
        Premise = Failed
    ),
    solve(model([], [clue(Premise, [0 #= 1])], Limits), 0, Options, _, _).
argue(model(Constraints, Named, Asked), Limits, Options, Verdict, Steps, Closing) :-
    ( Asked == none -> Wanted = Named ; arg(1, Asked, Subject), Wanted = [Subject|Named] ),
    model(Constraints, Wanted, Variables, Described, Clues),
    claim(Asked, Variables, Claim),
    solve(model(Described, Clues, Limits), Claim, Options, Outcome, Steps),
    (   Constraints == []
    ->  Verdict = no_constraint,
        Closing = ["why/1 shows how a goal of plain Prolog is proved."]
    ;   Outcome = conflict(Wordings, Bounds)
    ->  Verdict = no_solution,
        conflict_lines(Wordings, Bounds, Closing)
    ;   summary(Outcome, Asked, Variables, Verdict, Closing)
    ).

solve(Model, Claim, Options, Outcome, Steps) :-
    option(time_limit(Seconds), Options, 30),
    ( memberchk(proof(File), Options) -> Wanted = proof(Json) ; Wanted = none ),
    catch('$explain'(Model, Claim, Seconds, Outcome, Steps, Wanted),
          error(Formal, context(_, Reason)),
          throw(error(Formal, context(explain/2, Reason)))),
    (   Outcome == stopped
    ->  throw(error(resource_error(explanation_time),
                    context(explain/2, 'the model is too hard to explain within its time_limit')))
    ;   nonvar(Json)
    ->  '$write_file'(File, Json)
    ;   true
    ).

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
:- include(explain/differences).
:- include(explain/omissions).
:- include(explain/early_tests).
:- include(explain/model).
:- include(explain/verdict).
