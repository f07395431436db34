% How the interpreter gets at the goals inside others.
%
% A predicate of the library runs as it always does, with its closures wrapped so that they come back to the
% interpreter. The observer and its state wait in a global variable meanwhile: in the closure, they would be copied with
% a lambda, and count as free variables of bagof/3.

:- module('$inner_goals', ['$looked_into'/2, '$called_goal'/2, '$phrase_goal'/2, '$hand_back'/5, '$unmarked'/2]).

%   '$looked_into'(?Name, ?Kind) is nondet.
%   In `each`, all inner goals must hold; in `tested` they may fail; in `collected` their bindings are undone. What is
%   `passing` makes no step of its own. Other closures may be kept for later, or run elsewhere, so they are left alone.
'$looked_into'(',', group).
'$looked_into'(;, group).
'$looked_into'('|', group).
'$looked_into'(->, group).
'$looked_into'(*->, group).
'$looked_into'('$nonterminal', passing).
'$looked_into'(call, passing).
'$looked_into'(apply, passing).
'$looked_into'(^, passing).
'$looked_into'(phrase, phrase).
'$looked_into'(call_dcg, phrase).
'$looked_into'(\+, negated).
'$looked_into'(not, negated).
'$looked_into'(forall, forall).
'$looked_into'(findall, collected).
'$looked_into'(bagof, collected).
'$looked_into'(setof, collected).
'$looked_into'(aggregate, collected).
'$looked_into'(aggregate_all, collected).
'$looked_into'(order_by, collected).
'$looked_into'(ignore, tested).
'$looked_into'(include, tested).
'$looked_into'(exclude, tested).
'$looked_into'(partition, tested).
'$looked_into'(convlist, tested).
'$looked_into'(once, each).
'$looked_into'(maplist, each).
'$looked_into'(foldl, each).
'$looked_into'(scanl, each).
'$looked_into'(foreach, each).
'$looked_into'(>>, each).
'$looked_into'(/, each).
'$looked_into'(because, each).
'$looked_into'(catch, each).
'$looked_into'(catch_with_backtrace, each).
'$looked_into'(call_cleanup, each).
'$looked_into'(setup_call_cleanup, each).
'$looked_into'(limit, each).
'$looked_into'(offset, each).
'$looked_into'(call_nth, each).
'$looked_into'(distinct, each).
'$looked_into'(sequence, each).
'$looked_into'(optional, each).

%   '$called_goal'(+Goal, -Called) is semidet.
%   Goal only passes the call on. Fails if it is malformed, so that the engine gets to complain.
'$called_goal'(Module:Goal, Context:Called) :-
    (   Goal = _^Closure
    ->  Extra = []
    ;   Goal = apply(Closure, Extra)
    ->  is_list(Extra)
    ;   compound_name_arguments(Goal, call, [Closure|Extra])
    ),
    strip_module(Module:Closure, Context, Plain),
    callable(Plain),
    (   Extra == []
    ->  Called = Plain
    ;   Plain \= _:_,
        ( atom(Plain) -> Name = Plain, Given = [] ; compound_name_arguments(Plain, Name, Given) ),
        append(Given, Extra, Arguments),
        compound_name_arguments(Called, Name, Arguments)
    ).

%   '$phrase_goal'(+Goal, -Translation) is semidet.
%   The same for a grammar body.
'$phrase_goal'(Module:Goal, Context:Translation) :-
    Goal =.. [Name, Qualified, Before|Others],
    ( Others = [After] -> true ; After = [] ),
    ( Name == phrase -> maplist(may_be_list, [Before, After]) ; true ),
    strip_module(Module:Qualified, Context, Body),
    '$marked_phrase'(Body, Before, After, Translation).

may_be_list(Term) :- ( var(Term) -> true ; Term == [] -> true ; Term = [_|_] ).

%   '$unmarked'(@Goal, -Plain) is det.
%   Plain is Goal without the marks that the goals of a grammar rule have.
'$unmarked'(Goal, Plain) :-
    (   var(Goal)
    ->  Plain = Goal
    ;   Goal = '$nonterminal'(Inner)
    ->  Plain = Inner
    ;   Goal = '$terminals'(Words, Before, After)
    ->  append(Words, After, Expected), Plain = (Before = Expected)
    ;   functor(Goal, Name, _), memberchk(Name, [\+, ',', ;, ->, *->]), acyclic_term(Goal)
    ->  mapargs('$unmarked', Goal, Plain)
    ;   Plain = Goal
    ).

%   '$hand_back'(+Kind, +Goal, +Observer, ?State0, ?State) is nondet.
'$hand_back'(Kind, Module:Goal, Observer, State0, State) :-
    (   Goal = forall(Condition, Action)
    ->  \+ ( '$inner_step'(Module:Condition, Observer, State0, State1),
             \+ to_answer(Module:Action, Observer, State1) ),
        State = State0
    ;   Kind == negated
    ->  Goal =.. [_|Goals],
        comma_list(Negated, Goals),
        \+ to_answer(Module:Negated, Observer, State0),
        State = State0
    ;   with_wrappers(Kind, Module, Goal, Wrapped),
        b_setval('$observing', Observer-State0),
        call(Module:Wrapped),
        b_getval('$observing', _-State)
    ).

to_answer(Goal, Observer, State0) :-
    '$inner_step'(Goal, Observer, State0, State),
    call(Observer, answer, State, _).

with_wrappers(Kind, Module, Goal, Wrapped) :-
    (   ( Goal = catch(Risky, Catcher, Recovery) ; Goal = catch_with_backtrace(Risky, Catcher, Recovery) )
    ->  wrapped(Kind, Module, 0, Risky, Tried),
        Wrapped = catch(Tried, Ball, '$inner_goals':recover(Ball, Catcher, Module:Recovery))
    ;   argument_kinds(Module, Goal, Kinds)
    ->  compound_name_arguments(Goal, Name, Arguments),
        maplist(wrapped(Kind, Module), Kinds, Arguments, NewArguments),
        compound_name_arguments(Wrapped, Name, NewArguments)
    ;   Wrapped = Goal
    ).

% A cleanup handler may run when the observer is long gone, and the generator of foreach/2 loses its bindings.
argument_kinds(_, call_cleanup(_, _), [0, ?]) :- !.
argument_kinds(_, call_cleanup(_, _, _), [0, ?, ?]) :- !.
argument_kinds(_, setup_call_cleanup(_, _, _), [?, 0, ?]) :- !.
argument_kinds(_, foreach(_, _), [?, 0]) :- !.
argument_kinds(Module, Goal, Kinds) :- '$meta_arguments'(Module:Goal, Kinds).

wrapped(Kind, Outer, Specifier, Argument, Wrapped) :-
    strip_module(Outer:Argument, Module, Closure),
    (   Specifier == (^), nonvar(Closure), Closure = Variables^Goal
    ->  Wrapped = Variables^Inner,
        wrapped(Kind, Module, ^, Goal, Inner)
    ;   Specifier == (//)
    ->  Wrapped = '$inner_goals':inner(Module:call_dcg(Closure))
    ;   \+ ( integer(Specifier) ; Specifier == (^) ; Specifier == (:) )
    ->  Wrapped = Argument
    ;   Kind == collected
    ->  Wrapped = '$inner_goals':collected(Module:Closure)
    ;   Wrapped = '$inner_goals':inner(Module:Closure)
    ).

% What an observer throws, and a limit on it, are not for the program to catch.
recover(Ball, Catcher, Recovery) :-
    (   Ball \= '$observer'(_), Ball \= inference_limit_exceeded(_), Ball = Catcher
    ->  b_getval('$observing', Observer-State0),
        call(Observer, caught(Ball), State0, State),
        b_setval('$observing', Observer-State),
        inner(Recovery)
    ;   '$throw_again'(Ball)
    ).

collected(Goal) :-
    b_getval('$observing', Observer-State),
    to_answer(Goal, Observer, State).

inner(Goal) :-
    b_getval('$observing', Observer-State0),
    '$inner_step'(Goal, Observer, State0, State),
    b_setval('$observing', Observer-State).

inner(Module:Closure, A) :- inner(Module:call(Closure, A)).
inner(Module:Closure, A, B) :- inner(Module:call(Closure, A, B)).
inner(Module:Closure, A, B, C) :- inner(Module:call(Closure, A, B, C)).
inner(Module:Closure, A, B, C, D) :- inner(Module:call(Closure, A, B, C, D)).
inner(Module:Closure, A, B, C, D, E) :- inner(Module:call(Closure, A, B, C, D, E)).
inner(Module:Closure, A, B, C, D, E, F) :- inner(Module:call(Closure, A, B, C, D, E, F)).
inner(Module:Closure, A, B, C, D, E, F, G) :- inner(Module:call(Closure, A, B, C, D, E, F, G)).
