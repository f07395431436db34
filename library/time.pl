% Time limits.

:- module(time, [call_with_time_limit/2]).

:- meta_predicate call_with_time_limit(+, 0).

%!  call_with_time_limit(+Seconds, :Goal) is semidet.
%   Calls Goal once, and throws time_limit_exceeded if that takes longer than Seconds.
call_with_time_limit(Seconds, Goal) :-
    ( Seconds > 0 -> true ; throw(time_limit_exceeded) ),
    setup_call_cleanup('$alarm'(Seconds, time_limit_exceeded, Id), once(Goal), '$cancel_alarm'(Id)).
