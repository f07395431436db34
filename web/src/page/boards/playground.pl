% The start of the module through which a board asks the user's program. all.ts adds each board's own files to it.

:- module(playground, []).

% Fault is none if Goal has succeeded, and else a sentence on what is wrong with the program.
answer(Goal, Fault) :- catch(( Goal, Fault = none ), fault(Fault), true).

% Calls a goal of the program, which must have an answer.
program(Goal) :-
    functor(Goal, Name, Arity),
    blaming(Name/Arity, user:Goal).

% Calls Goal, and lays whatever goes wrong to this predicate of the program. A refusal of the user's input passes.
blaming(Indicator, Goal) :-
    (   \+ current_predicate(user:Indicator)
    ->  fault("The board needs ~q, which the program does not define.", [Indicator])
    ;   catch(Goal, Error, raised(Indicator, Error))
    ->  true
    ;   place(Indicator, Place),
        fault("The board needs an answer from ~s, which has none.", [Place])
    ).

raised(Indicator, Error) :-
    (   ( Error = fault(_) ; refusal(Error, _) )
    ->  throw(Error)
    ;   '$exception_text'(Error, Text-_),
        split_string(Text, "\n", "", Lines),
        exclude(is_hidden, Lines, Shown),
        atomic_list_concat(Shown, '\n', Cause),
        place(Indicator, Place),
        fault("The board has met an error in ~s.~n~w", [Place, Cause])
    ).

% A line of a backtrace, in code that the user cannot see.
is_hidden(Line) :- member(Module, ["playground:", "channel:"]), sub_string(Line, _, _, _, Module), !.

place(Name/Arity, Place) :-
    functor(Head, Name, Arity),
    (   predicate_property(user:Head, line_count(Line))
    ->  format(string(Place), "~q (line ~d)", [Name/Arity, Line])
    ;   format(string(Place), "~q", [Name/Arity])
    ).

fault(Format, Arguments) :- format(atom(Text), Format, Arguments), throw(fault(Text)).

% Result is Value after Goal, or else refused(Reason) if a library refuses the input.
unless_refused(Goal, Value, Result) :-
    catch(( Goal, Result = Value ), Error, ( refusal(Error, Reason) -> Result = refused(Reason) ; throw(Error) )).

refusal(Error, Reason) :-
    subsumes_term(error(domain_error(_, _), context(_, _)), Error),
    Error = error(domain_error(Domain, _), context(_, Reason)),
    memberchk(Domain, [sudoku, cube_moves, chess_move]),
    nonvar(Reason).
