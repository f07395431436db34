% The start of the module through which a board asks the user's program. The board's own files follow it.

:- module(playground, []).

% Calls Goal for Result, or else gives refused(Reason) if a library refuses the input.
unless_refused(Goal, Value, Result) :-
    catch(( Goal, Result = Value ), Error, refusal(Error, Result)).

refusal(Error, refused(Reason)) :-
    (   Error = error(domain_error(Domain, _), context(_, Reason)),
        memberchk(Domain, [sudoku, cube_moves, chess_move]),
        nonvar(Reason)
    ->  true
    ;   throw(Error)
    ).
