% For tune.py: prints the share of the force that is left, and White's lead for each FEN on standard input,
% under the weights that are loaded.

:- include('../../library/chess/board').
:- include('../../library/chess/moves').
:- include('../../library/chess/endings').
:- include('../../library/chess/fen').
:- include('../../library/chess/square_sets').
:- include('../../library/chess/balance').
:- include('../../library/chess/pawns').
:- include('../../library/chess/activity').
:- include('../../library/chess/dangers').
:- include('../../library/chess/estimate').

main :-
    repeat,
    read_line_to_string(user_input, Fen),
    (   Fen == end_of_file
    ->  !
    ;   fen_position(Fen, Position),
        balance(Position, Balance),
        lead(Position, Balance, Lead),
        arg(2, Balance, Force),
        full_force(Full),
        Phase is min(Force, Full) / Full,
        format("~4f ~16r~n", [Phase, Lead]),
        fail
    ).
