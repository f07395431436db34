% A puzzle's own moves become a group: here a tetrahedron's six edges, whose faces turn by thirds.
%
% A state has the edges in their places, and whether each is flipped.

start(tetra([1, 2, 3, 4, 5, 6], [0, 0, 0, 0, 0, 0])).

top(tetra([A, B, C, D, E, F], [P, Q, R, S, T, U]), tetra([C, A, B, D, E, F], [R, P, Q, S, T, U])).
left(tetra([A, B, C, D, E, F], [P, Q, R, S, T, U]), tetra([D, B, C, E, A, F], [S1, Q, R, T, P1, U])) :-
    flipped(S, S1),
    flipped(P, P1).
right(tetra([A, B, C, D, E, F], [P, Q, R, S, T, U]), tetra([A, F, C, B, E, D], [P, U, R, Q, T, S])).

flipped(Flip, Other) :- Other is 1 - Flip.

all_three(State, Last) :- top(State, A), left(A, B), right(B, Last).

% By Lagrange's theorem, the order of every move divides the order of the group.
main :-
    start(Start),
    puzzle_group([top, left, right], Start, Group),
    group_order(Group, Size),
    format("The puzzle has ~D states.~n", [Size]),
    forall(member(Move, [top, left, right, all_three]),
           ( puzzle_perms([Move], Start, [Perm]),
             perm_order(Perm, Order),
             Index is Size // Order,
             format("~w has order ~d, and ~D = ~d × ~D.~n", [Move, Order, Size, Order, Index])
           )).
