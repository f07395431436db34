% The board asks this program for the cube's stickers.
% Moves are written as cubers do: R U2 F' (R U)3 [R, U].

net(Moves, Stickers, Order) :-
    cube_after(3, Moves, State),
    cube_stickers(State, Stickers),
    cube_order(3, Moves, Order).

solution(Moves, Text) :-
    cube_after(3, Moves, State),
    cube_solution(State, Solution),
    atomic_list_concat(Solution, ' ', Text).

% How many positions these moves can reach.
group_size(Moves, Size) :-
    cube_group(3, Moves, Group),
    group_order(Group, Size).
