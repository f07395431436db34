% Exceptions, cleanup, and the goals that the engine calls on its own.

:- module('$control',
          [ catch/3, call_cleanup/2, setup_call_cleanup/3, repeat/0, halt/0, halt/1, findall/4, '{}'/3,
            '$wake'/1, '$wake_once'/1, '$wake_call'/2
          ]).

:- meta_predicate catch(0, ?, 0), call_cleanup(0, 0), setup_call_cleanup(0, 0, 0), findall(?, 0, -, ?).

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

%!  repeat is multi.
%   Succeeds again at every backtrack.
repeat.
repeat :- repeat.

%!  halt is erroneous.
%   Ends the program with success.
halt :- halt(0).

%!  halt(+Status) is erroneous.
%   Ends the program with an exit status.
halt(Status) :- '$halt'(Status).

%!  findall(?Template, :Goal, -List, ?Tail) is semidet.
%   Like findall/3, with Tail after the answers.
findall(Template, Goal, List, Tail) :-
    '$bag_open'([]),
    (   call(Goal),
        '$bag_add'(Template),
        fail
    ;   '$bag_close'(List, Tail)
    ).

%!  '{}'(?In, +Events, ?Out) is semidet.
%   The channel goal In{send A, receive B}Out: the transcript In has these events, and then Out.
'{}'(In, Events, Out) :-
    append(Events, Out, Transcript),
    In = Transcript.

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
