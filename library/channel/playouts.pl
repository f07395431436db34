% Random games, for the tree search.
%
% A side wins at once if it can, and takes back a move that would let the other do so (Teytaud and Teytaud, 2010). That
% costs little, as the moves of the next position are made anyway. And it tells far more than many blind games would: a
% threat then lasts until someone runs out of safe moves.

longest_playout(1_000).

playout(Position, Search, Result) :-
    longest_playout(Longest),
    findall(Found, ( outlook(Position, Search, Outlook), played_out(Outlook, Longest, Search, Found) ), [Result]).

% Outlook is over(Result), or moves(Turn, Moves).
outlook(Position, Search, Outlook) :-
    (   ending(Position, 0, Search, Score)
    ->  score_result(Score, Result), Outlook = over(Result)
    ;   visit(Search),
        choices(Position, all, Turn, Moves),
        (   Moves == []
        ->  without_moves(Turn, 0, Search, Score), score_result(Score, Result), Outlook = over(Result)
        ;   sign(Turn, Sign), part(scale, Search, wins), has_winning_move(Moves, Sign, Search)
        ->  Outlook = over(Sign)
        ;   Outlook = moves(Turn, Moves)
        )
    ).

has_winning_move([move(_, _, Next)|Moves], Sign, Search) :-
    (   only_closes(Next), ending(Next, 0, Search, Score), Sign * Score > 0
    ->  true
    ;   has_winning_move(Moves, Sign, Search)
    ).

played_out(over(Result), _, _, Result).
played_out(moves(Turn, Moves), Room, Search, Result) :-
    (   Room =:= 0
    ->  Result = 0
    ;   (   sign(Turn, Sign)
        ->  safe_move(Moves, Sign, Search, Outlook)
        ;   needs_scale(chance, Search),
            drawn(Moves, Move),
            arg(3, Move, Next),
            outlook(Next, Search, Outlook)
        ),
        Left is Room - 1,
        played_out(Outlook, Left, Search, Result)
    ).

% With scores, a side cannot tell that an ending is a bad one.
safe_move(Moves, Sign, Search, Outlook) :-
    length(Moves, Count),
    Index is random(Count),
    nth0(Index, Moves, move(_, _, Next), Others),
    outlook(Next, Search, First),
    (   First = over(Result), Sign * Result < 0, Others \== [], part(scale, Search, wins)
    ->  safe_move(Others, Sign, Search, Outlook)
    ;   Outlook = First
    ).
