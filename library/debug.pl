% Assertions, and messages that are switched on by topic.

:- module(debug, [assertion/1, debug/1, debug/3, nodebug/1, debugging/1]).

:- meta_predicate assertion(0).
:- dynamic enabled/1.

%!  assertion(:Goal) is det.
%   Raises an error unless Goal succeeds. It binds nothing.
assertion(Goal) :-
    (   \+ \+ catch(Goal, error(Formal, Context), ( print_message(error, error(Formal, Context)), fail ))
    ->  true
    ;   throw(error(assertion_failed(Goal), _))
    ).

%!  debug(+Topic) is det.
%!  nodebug(+Topic) is det.
%!  debugging(?Topic) is nondet.
%   Switch a topic on and off, and ask if it is on. Topic > File, for messages in a file, is not supported.
debug(Topic) :-
    (   subsumes_term(_ > _, Topic)
    ->  throw(error(domain_error(supported_option, Topic), context(debug/1, _)))
    ;   nodebug(Topic), assertz(enabled(Topic))
    ).

nodebug(Topic) :- retractall(enabled(Topic)).
debugging(Topic) :- enabled(Topic).

%!  debug(+Topic, +Format, +Arguments) is det.
%   Prints a message if Topic is on.
debug(Topic, Format, Arguments) :-
    ( \+ enabled(Topic) -> true ; print_message(debug(Topic), format(Format, Arguments)) ).
