% The cube's part of the module playground.

net(Moves, Result) :- unless_refused(program(net(Moves, Stickers, Order)), Stickers-Order, Result).

solution(Moves, Text) :- program(solution(Moves, Text)).
