% Facts say what is so, and rules say what follows.
% Run a query, and then ask why.

parent(ada, ben).
parent(ada, cleo).
parent(ben, dan).
parent(cleo, eve).

grandparent(Old, Young) :-
    parent(Old, Middle),
    parent(Middle, Young).

sibling(One, Other) :-
    parent(Parent, One),
    parent(Parent, Other),
    dif(One, Other).

ancestor(Old, Young) :-
    parent(Old, Young).
ancestor(Old, Young) :-
    parent(Old, Middle),
    ancestor(Middle, Young).
