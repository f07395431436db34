
net(Moves, Result) :- unless_refused(user:net(Moves, Stickers, Order), Stickers-Order, Result).

solution(Moves, Text) :- user:solution(Moves, Text).
