% The one interpreter. It gives the engine's answers, and tells an observer what it does on the way.
%
% An observer is called as call(Observer, Event, State0, State), and its state goes along with the bindings.
%
%   step(Goal, Module, Kind, Definition, Rest)   A goal. The observer proves it: by '$take'/4, or unseen by calling
%                                                Definition.
%   clause(Origin, Variables, Body)              A head has matched. `vm/interpreted.rs` describes the parts.
%   branch(Which)                                `either`, `or`, `then` or `else` is entered.
%   cut(Rest)
%   caught(Ball)                                 The recovery of a catch/3 is about to run.
%   answer                                       A goal has an answer that is not kept, as in findall/3 or a negation.
%
% Rest has the goals that follow in the same body, each with its module. Kind is one of these:
%
%   facts, rules, grammar, strict     Taken clause by clause. A strict predicate has `=>` rules or is declared `det`.
%   tabled, moded, leaf, terminals    Taken by the engine.
%   group, first, condition(Outcome)  A body in which cuts are local: for all its answers, the first, or as a test.
%   phrase                            A grammar body.
%   each, tested, collected, forall, negated    Taken by the library, which hands back the goals inside it.

:- module('$interpreter',
          ['$interpret'/4, '$take'/4, '$inner_step'/4, '$program_goal'/2, '$nonterminal'/1, '$terminals'/3]).

:- meta_predicate '$interpret'(0, 3, ?, ?), '$nonterminal'(0).

%   '$interpret'(:Goal, :Observer, ?State0, ?State) is nondet.
'$interpret'(Qualified, Observer, State0, State) :-
    strip_module(Qualified, Module, Goal),
    (   '$checked_body'(Goal, Body)
    ->  body(Body, Module, [], Observer, State0, State)
    ;   step(Goal, Goal, Module, [], Observer, State0, State)
    ).

%   '$program_goal'(+Goal, -Home) is semidet.
%   The goal is defined by clauses of the program, in module Home, that are tried one by one.
'$program_goal'(Module:Goal, Home) :-
    '$goal_kind'(Module, Goal, Kind, Home:_),
    memberchk(Kind, [facts, rules, grammar]).

% What the goals of a grammar rule are marked with.
'$nonterminal'(Goal) :- call(Goal).
'$terminals'(Words, Before, After) :- append(Words, After, Expected), Before = Expected.

% Cuts are real: goal/7 stops at one, and hands what follows it to the clause that it belongs to.
body(Goal, Module, Rest, Observer, State0, State) :-
    goal(Goal, Module, Rest, Observer, State0, State1, Ending),
    ( Ending = cut(After) -> !, body(true, Module, After, Observer, State1, State) ; State = State1 ).

clauses(Module:Goal, Observer, State0, State) :-
    '$matching_clause'(Module:Goal, Clause),
    by_clause(Clause, Module, Observer, State0, State1, Ending),
    ( Ending = cut(After) -> !, body(true, Module, After, Observer, State1, State) ; State = State1 ).

by_clause(Clause, Module, Observer, State0, State, Ending) :-
    call(Observer, Clause, State0, State1),
    Clause = clause(_, _, Body),
    goal(Body, Module, [], Observer, State1, State, Ending).

goals([], _, State, State, finished).
goals([Module:Goal|Rest], Observer, State0, State, Ending) :- goal(Goal, Module, Rest, Observer, State0, State, Ending).

goal(true, _, Rest, Observer, State0, State, Ending) :- !,
    goals(Rest, Observer, State0, State, Ending).
goal((First, Second), Module, Rest, Observer, State0, State, Ending) :- !,
    goal(First, Module, [Module:Second|Rest], Observer, State0, State, Ending).
goal(!, _, Rest, Observer, State0, State, cut(Rest)) :- !,
    call(Observer, cut(Rest), State0, State).
goal($, Module, Rest, Observer, State0, State, Ending) :- !,
    goal(!, Module, Rest, Observer, State0, State, Ending).
goal((Left ; Right), Module, Rest, Observer, State0, State, Ending) :- !,
    branch(Left, Right, Module, Rest, Observer, State0, State1, Which, Chosen),
    call(Observer, branch(Which), State1, State2),
    goal(Chosen, Module, Rest, Observer, State2, State, Ending).
goal('|'(Left, Right), Module, Rest, Observer, State0, State, Ending) :- !,
    goal((Left ; Right), Module, Rest, Observer, State0, State, Ending).
goal((If -> Then), Module, Rest, Observer, State0, State, Ending) :- !,
    call(Observer, step(If, Module, first, once(Module:If), [Module:Then|Rest]), State0, State1),
    goal(Then, Module, Rest, Observer, State1, State, Ending).
goal((If *-> Then), Module, Rest, Observer, State0, State, Ending) :- !,
    goal(call(If), Module, [Module:Then|Rest], Observer, State0, State, Ending).
goal(Module:Goal, _, Rest, Observer, State0, State, Ending) :- atom(Module), '$checked_body'(Goal, Body), !,
    goal(Body, Module, Rest, Observer, State0, State, Ending).
goal(Goal, Module, Rest, Observer, State0, State, Ending) :-
    step(Goal, Goal, Module, Rest, Observer, State0, State1),
    goals(Rest, Observer, State1, State, Ending).

branch(Left, Right, Module, Rest, Observer, State0, State, Which, Chosen) :-
    (   condition(Left, Module, Outcome, If, Then, Test)
    ->  call(Observer, step(If, Module, condition(Outcome), Test, [Module:Then|Rest]), State0, State),
        ( Outcome == true -> Which = then, Chosen = Then ; Which = else, Chosen = Right )
    ;   State = State0,
        ( Which = either, Chosen = Left ; Which = or, Chosen = Right )
    ).

condition((If -> Then), Module, Outcome, If, Then, ( Module:If -> Outcome = true ; Outcome = false )).
condition((If *-> Then), Module, Outcome, If, Then, ( Module:If *-> Outcome = true ; Outcome = false )).

% A goal as one step, whatever it is made of. Shown is the same, with the mark of a nonterminal if it is one.
step(Shown, Goal, Module, Rest, Observer, State0, State) :-
    '$goal_kind'(Module, Goal, Kind, Definition),
    (   Kind == shipped
    ->  Definition = Context:Plain,
        shipped(Plain, Shown, Context, Rest, Observer, State0, State)
    ;   nonvar(Goal), Goal = '$terminals'(_, _, _)
    ->  call(Observer, step(Goal, Module, terminals, Definition, Rest), State0, State)
    ;   Kind == grammar, Shown \= '$nonterminal'(_)
    ->  call(Observer, step('$nonterminal'(Goal), Module, Kind, Definition, Rest), State0, State)
    ;   call(Observer, step(Shown, Module, Kind, Definition, Rest), State0, State)
    ).

shipped(Goal, Shown, Module, Rest, Observer, State0, State) :-
    functor(Goal, Name, _),
    ( '$looked_into'(Name, Known) -> Kind = Known ; Kind = leaf ),
    (   Kind \== passing
    ->  call(Observer, step(Shown, Module, Kind, Module:Goal, Rest), State0, State)
    ;   Goal = '$nonterminal'(Inner)
    ->  step(Goal, Inner, Module, Rest, Observer, State0, State)
    ;   '$called_goal'(Module:Goal, Context:Inner)
    ->  ( Shown = '$nonterminal'(_) -> Marked = '$nonterminal'(Inner) ; Marked = Inner ),
        step(Marked, Inner, Context, Rest, Observer, State0, State)
    ;   call(Observer, step(Shown, Module, leaf, Module:Goal, Rest), State0, State)
    ).

%   '$inner_step'(+Goal, +Observer, ?State0, ?State) is nondet.
'$inner_step'(Module:Goal, Observer, State0, State) :- step(Goal, Goal, Module, [], Observer, State0, State).

%   '$take'(+Step, +Observer, ?State0, ?State) is nondet.
'$take'(step(_, _, Kind, Definition, _), Observer, State0, State) :- take(Kind, Definition, Observer, State0, State).

take(Kind, Goal, Observer, State0, State) :- ( Kind == rules ; Kind == facts ; Kind == grammar ), !,
    clauses(Goal, Observer, State0, State).
take(strict, Goal, Observer, State0, State) :- !,
    strictly(Goal, Observer, State0, State).
take(group, Module:Goal, Observer, State0, State) :- '$checked_body'(Goal, Body), !,
    body(Body, Module, [], Observer, State0, State).
take(first, once(If), Observer, State0, State) :- !,
    once('$interpret'(If, Observer, State0, State)).
take(condition(Outcome), (Test ; _), Observer, State0, State) :- !,
    (   Test = (If -> _)
    ->  ( '$interpret'(If, Observer, State0, State) -> Outcome = true ; Outcome = false, State = State0 )
    ;   Test = (If *-> _),
        ( '$interpret'(If, Observer, State0, State) *-> Outcome = true ; Outcome = false, State = State0 )
    ).
take(phrase, Goal, Observer, State0, State) :- '$phrase_goal'(Goal, Translation), !,
    '$interpret'(Translation, Observer, State0, State).
take(Kind, Goal, Observer, State0, State) :- memberchk(Kind, [each, tested, collected, forall, negated]), !,
    '$hand_back'(Kind, Goal, Observer, State0, State).
take(_, Goal, _, State, State) :-
    call(Goal).

% Observers leave choice points of their own, so `det` is only checked for failure.
strictly(Module:Goal, Observer, State0, State) :-
    '$properties'(Module:Goal, Properties),
    (   memberchk(det, Properties)
    ->  (   rules_or_error(Properties, Module:Goal, Observer, State0, State)
        *-> true
        ;   functor(Goal, Name, Arity),
            ( Module == user -> Culprit = Name/Arity ; Culprit = Module:Name/Arity ),
            '$determinism_error'(Culprit, fail, property)
        )
    ;   rules_or_error(Properties, Module:Goal, Observer, State0, State)
    ).

rules_or_error(_, Module:Goal, Observer, State0, State) :-
    '$matching_clause'(Module:Goal, Clause),
    by_clause(Clause, Module, Observer, State0, State1, Ending),
    ( Ending = cut(After) -> !, body(true, Module, After, Observer, State1, State) ; State = State1 ).
rules_or_error(Properties, Module:Goal, _, _, _) :-
    memberchk(ssu, Properties),
    call(Module:'$no_matching_rule'(Goal)).
