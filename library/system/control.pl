% Exceptions, cleanup, and the goals that the engine calls on its own.

:- module('$control',
          [ catch/3, call_cleanup/2, setup_call_cleanup/3, repeat/0, between/3, findall/4, '{}'/3,
            catch_with_backtrace/3, setup_call_catcher_cleanup/4, (\+)/2, (\+)/3, (\+)/4, (^)/2,
            '$wake'/1, '$wake_once'/1, '$wake_call'/2
          ]).

:- meta_predicate catch(0, ?, 0), call_cleanup(0, 0), setup_call_cleanup(0, 0, 0), findall(?, 0, -, ?),
                  catch_with_backtrace(0, ?, 0), setup_call_catcher_cleanup(0, 0, ?, 0),
                  \+(0, 0), \+(0, 0, 0), \+(0, 0, 0, 0), ^(?, 0).

%!  catch(:Goal, ?Catcher, :Recovery) is nondet.
%   Calls Goal. If that throws a ball that unifies with Catcher, its bindings are undone and Recovery is called.
catch(Goal, Catcher, Recovery) :-
    '$catch'(Catcher, Exited, Caught),
    (   var(Caught)
    ->  call(Goal),
        '$exit_catch'(Exited)
    ;   call(Recovery)
    ).

%!  setup_call_cleanup(:Setup, :Goal, :Cleanup) is nondet.
%   Calls Setup once, then Goal. Cleanup is called as soon as Goal can give no more answers, whatever the reason.
setup_call_cleanup(Setup, Goal, Cleanup) :-
    once(Setup),
    call_cleanup(Goal, Cleanup).

%!  call_cleanup(:Goal, :Cleanup) is nondet.
%   Like setup_call_cleanup/3, with nothing to set up.
call_cleanup(Goal, Cleanup) :-
    strip_module(Cleanup, _, Handler),
    ( callable(Handler) -> true ; must_be(callable, Handler) ),
    '$cleanup'(Cleanup, Reason),
    (   var(Reason)
    ->  call(Goal),
        '$exit_cleanup'(Reason)
    ;   Reason = exception(Ball)
    ->  catch(ignore(Cleanup), _, true),
        throw(Ball)
    ;   ignore(Cleanup),
        fail
    ).

%!  catch_with_backtrace(:Goal, ?Catcher, :Recovery) is nondet.
%   The same as catch/3.
catch_with_backtrace(Goal, Catcher, Recovery) :- catch(Goal, Catcher, Recovery).

%!  setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :Cleanup) is nondet.
%   Like setup_call_cleanup/3, if Catcher unifies with how Goal ended: exit, fail, ! or exception(Ball).
setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup) :-
    Ending = ending(fail),
    setup_call_cleanup(Setup, note_ending(Goal, Ending), ( arg(1, Ending, Catcher) -> Cleanup ; true )).

note_ending(Goal, Ending) :-
    catch(call_cleanup(Goal, Finished = true), Ball, ( nb_setarg(1, Ending, exception(Ball)), throw(Ball) )),
    ( Finished == true -> setarg(1, Ending, exit) ; setarg(1, Ending, !) ).

%!  \+(:A, :B) is semidet.
%!  \+(:A, :B, :C) is semidet.
%!  \+(:A, :B, :C, :D) is semidet.
%   What \+ (A, B) becomes without its space. It runs as it was meant, and loading it gives a warning.
\+(A, B) :- \+ (A, B).
\+(A, B, C) :- \+ (A, B, C).
\+(A, B, C, D) :- \+ (A, B, C, D).

%!  ^(?Variables, :Goal) is nondet.
%   Calls Goal. In bagof/3 and setof/3, it also makes Variables local to Goal.
_^Goal :- call(Goal).

%!  repeat is multi.
%   Succeeds again at every backtrack.
repeat.
repeat :- repeat.

%!  between(+Low, +High, ?N) is nondet.
%   N is an integer from Low to High, which may be inf or infinite.
between(Low, High, N) :-
    (   integer(Low), integer(High), var(N) -> Low =< High, count_up(Low, High, N)
    ;   integer(Low), integer(High), integer(N) -> Low =< N, N =< High
    ;   '$between'(Low, High, N)
    ).

count_up(Low, High, N) :- ( Low =:= High -> N = Low ; ( N = Low ; Next is Low + 1, count_up(Next, High, N) ) ).

%!  findall(?Template, :Goal, -List, ?Tail) is semidet.
%   Like findall/3, with Tail after the answers.
findall(Template, Goal, List, Tail) :-
    '$bag_open'([]),
    \+ ( call(Goal), '$bag_add'(Template), fail ),
    '$bag_close'(List, Tail).

%!  '{}'(?In, +Events, ?Out) is semidet.
%   The channel goal In{send A, receive B}Out: the transcript In has these events, and then Out.
'{}'(In, Events, Out) :-
    (   var(In),
        ( Events \== [] ; Out == [] ),
        nb_current('$channel', live(Live, _, _)),
        ends_in(Live, In)
    ->  '$end_step'('$step'(Events, Out))
    ;   append(Events, Out, Transcript),
        In = Transcript
    ).

ends_in(List, End) :- ( var(List) -> List == End ; List = [_|Rest], ends_in(Rest, End) ).

% The wake-ups that the engine has queued: unification hooks, cleanup handlers and plain goals.
'$wake'([]).
'$wake'([Goal|Goals]) :-
    wake(Goal),
    '$wake'(Goals).

'$wake_once'(Goals) :- '$wake'(Goals), !.

'$wake_call'(Goals, Goal) :- '$wake'(Goals), call(Goal).

wake('$unify_hooks'(Attributes, Value)) :- !, unify_hooks(Attributes, Value).
wake('$run_cleanup'(Cleanup)) :- !, ignore(Cleanup).
wake(Goal) :- call(user:Goal).

unify_hooks([], _).
unify_hooks(att(Module, Attribute, More), Value) :-
    call(Module:attr_unify_hook, Attribute, Value),
    unify_hooks(More, Value).
