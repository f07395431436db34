% Explanations of constraint models, in steps that expand into checked proofs.

:- module(explain,
          [ explain/1, explain/2, explain/3, because/2, conflicting_clues/2, clues_to_drop/2, redundant_clues/2,
            make_puzzle/4, '$record'/2
          ]).

:- use_module(library(clpfd)).
:- meta_predicate explain(0), explain(0, +), explain(0, +, -), because(+, 0), conflicting_clues(0, -),
                  clues_to_drop(0, -), redundant_clues(0, -), make_puzzle(0, +, +, -).

%!  explain(:Goal) is det.
%!  explain(:Goal, +Options) is det.
%   Explains the constraints that Goal posts: their one solution, all that their solutions share, or their conflict.
%   With why(Constraint) it tells why that must hold, and with why(optimum) why no solution is better than the best.
%   Words come from names(['X' = X, ...]), grid(Rows), values(Variables, [0-off, ...]) and places(Lists, "on day ~d").
%   Other options are format(text|json|dot|svg|html) and to(File); proof(File) to save the proof; and
%   time_limit(Seconds), after which it tells what it knows. Where the constraints are not all of Goal, the verdict
%   says so.
explain(Goal) :- explain(Goal, []).

explain(Goal, Options) :- explanation(Goal, Options, shown, _).

%!  explain(:Goal, +Options, -Steps) is det.
%   Like explain/2, but gives a list of step(Technique, Text, Uses, Conclusions, Parts). Uses are the wordings of
%   constraints. A conclusion is Name = Value, Name \= Value, `false`, or Name in Domain if more than 2,000 values go.
%   Parts are the steps of a refutation, or what a sum adds up. Each thing that the steps leave out of account comes
%   first, as a step with the technique `limit`. The explanation is written only if format(Format) or to(File) asks
%   for it.
explain(Goal, Options, Steps) :- explanation(Goal, Options, steps, Steps).

%!  because(+Text, :Constraints) is nondet.
%   Calls Constraints. In an explanation, they are one clue with this wording.
because(Text, Constraints) :-
    ( '$recording' -> text_to_string(Text, Wording), record_clue(Wording, Constraints) ; call(Constraints) ).

explanation(Goal, Options, Purpose, Steps) :-
    '$check_options'(Options, explain_option,
                     [names(_), grid(_), values(_, _), places(_, _), why(_), proof(_), time_limit(_)]),
    record(Goal, Options, ending, Recording, Omitted),
    maplist(omission_text, Omitted, Limits),
    scope_text(Omitted, Scope),
    '$output_format'(Options, Format),
    (   '$asks_for_output'(Options) -> Shown = [text(Format, Text)]
    ;   Purpose == steps -> Shown = []
    ;   '$takes_outlines' -> Shown = [outline(Outline), film(Film)]
    ;   Shown = [text(Format, Text)]
    ),
    ( Purpose == steps -> Wanted = [steps(Found)|Shown] ; Wanted = Shown ),
    answer(Recording, Options, Scope, Limits, Wanted),
    (   Shown = [text(_, _)] -> '$output'(Text, Options)
    ;   Shown = [outline(_)|_] -> '$hand_over_outline'(Outline, Film)
    ;   true
    ),
    Steps = Found.

% Fills in what is wanted, as '$explain'/4 does.
answer(no_answer(Failed), Options, Scope, Limits, Wanted) :-
    (   Failed == none
    ->  Steps = [], Advice = ["why_not/1 shows where it fails."], Premise = "the goal, which fails"
    ;   format(string(Text), "~s is false.", [Failed]),
        Steps = [step(clue, Text, [Failed], [false], [])], Advice = [], Premise = Failed
    ),
    false_model(background, Premise, Model),
    argue(Model, request(everything, Scope, Limits, []), Options, []),
    format(string(Title), "The goal has no answer~s.", [Scope]),
    maplist(plainly(Title, Steps, Advice, Limits), Wanted).
answer(model(Constraints, _), Options, Scope, Limits, Wanted) :-
    forall(member(_-Constraint, Constraints), Constraint == stated(true, true)),
    !,
    argue(model([], [], []), request(everything, Scope, Limits, []), Options, []),
    format(string(Title), "No constraint is posted on an integer variable~s.", [Scope]),
    maplist(plainly(Title, [], ["why/1 shows how a goal of plain Prolog is proved."], Limits), Wanted).
answer(model(Constraints, Notes), Options, Scope, Limits, Wanted) :-
    model(Constraints, Notes, Model, subjects(Objective, Grid, _)),
    (   Objective \== none -> Question = Objective
    ;   memberchk(why(_), Options) -> Question = constraint
    ;   Question = everything
    ),
    argue(Model, request(Question, Scope, Limits, Grid), Options, Wanted).

false_model(Role, Wording, model([], [], [clue(Role, Wording, [0 #= 1])])).

argue(Model, Request, Options, Wanted) :-
    option(time_limit(Seconds), Options, 30),
    ( memberchk(proof(File), Options) -> All = [proof(Json)|Wanted] ; All = Wanted ),
    on_behalf_of(explain/2, '$explain'(Model, Request, Seconds, All)),
    ( nonvar(Json) -> '$write_file'(File, Json) ; true ).

on_behalf_of(Culprit, Goal) :-
    catch(Goal, error(Formal, context(_, Reason)), throw(error(Formal, context(Culprit, Reason)))).

% An answer that takes no argument.
plainly(Title, Steps, Advice, Limits, Wanted) :-
    findall(node(Text, "", failure, []), member(step(_, Text, _, _, _), Steps), Nodes),
    append(Advice, Limits, Closing),
    Outline = outline(Title, Nodes, Closing, true),
    (   Wanted = text(Format, Rendered) -> '$render'(Format, Outline, Rendered)
    ;   Wanted = film(Film) -> Film = none
    ;   Wanted = steps(All) -> findall(step(limit, Limit, [], [], []), member(Limit, Limits), All, Steps)
    ;   Wanted = outline(Outline)
    ).

:- include(explain/record).
:- include(explain/posting).
:- include(explain/question).
:- include(explain/differences).
:- include(explain/omissions).
:- include(explain/early_tests).
:- include(explain/names).
:- include(explain/model).
:- include(explain/clues).
