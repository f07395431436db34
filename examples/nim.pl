% Nim: take any number of matches from one heap. Whoever takes the last match wins.
%
%     ponens play examples/nim.pl 'nim([3, 4, 5])'      then type moves such as take(2, 4)

nim(Channel, Heaps) :-
    Channel{send Move}Rest,
    move(Heaps, Move, Left),
    reply(Rest, Left).

reply(Channel, Heaps) :-
    sum_list(Heaps, 0),
    Channel{}.
reply(Channel, Heaps) :-
    \+ sum_list(Heaps, 0),
    Channel{receive Move}Rest,
    move(Heaps, Move, Left),
    nim(Rest, Left).

% take(Count, Size) takes Count matches from a heap that has Size.
move(Heaps, take(Count, Size), Left) :-
    select(Size, Heaps, Others),
    between(1, Size, Count),
    Remaining is Size - Count,
    msort([Remaining|Others], Left).

main :-
    best_send(Channel, nim(Channel, [3, 4, 5]), [], [], Move),
    format("From 3, 4 and 5, the winning move is ~q.~n", [Move]).
