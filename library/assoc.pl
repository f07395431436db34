% Maps as AVL trees: `t`, or t(Key, Value, Balance, Left, Right). Balance is < if Left is deeper, > if Right is, or -.

:- module(assoc,
          [ empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, put_assoc/4, del_assoc/4, gen_assoc/3,
            list_to_assoc/2, ord_list_to_assoc/2, assoc_to_list/2, assoc_to_keys/2, assoc_to_values/2, map_assoc/2,
            map_assoc/3, min_assoc/3, max_assoc/3, del_min_assoc/4, del_max_assoc/4
          ]).

:- meta_predicate map_assoc(1, +), map_assoc(2, +, -).

%!  empty_assoc(?Assoc) is semidet.
%   Assoc has no keys.
empty_assoc(t).

%!  is_assoc(@Term) is semidet.
%   Term is a balanced tree whose keys are in order.
is_assoc(Term) :- depth(Term, _), assoc_to_keys(Term, Keys), is_ordset(Keys).

depth(Tree, Depth) :-
    (   Tree == t
    ->  Depth = 0
    ;   nonvar(Tree), Tree = t(_, _, Balance, Left, Right),
        depth(Left, LeftDepth), depth(Right, RightDepth),
        balance_of(LeftDepth, RightDepth, Found, Depth),
        Found == Balance
    ).

balance_of(Left, Right, Balance, Depth) :-
    Difference is Left - Right,
    memberchk(Difference-Balance, [0-(-), 1-(<), -1-(>)]),
    Depth is max(Left, Right) + 1.

% Every walk ends here, at what is no node. So a tree is checked as far as it is visited.
must_be_leaf(Tree) :- ( Tree == t -> true ; must_be(nonvar, Tree), type_error(assoc, Tree) ).

%!  get_assoc(+Key, +Assoc, -Value) is semidet.
%   Assoc maps Key to Value.
get_assoc(Key, Assoc, Value) :-
    (   nonvar(Assoc), Assoc = t(Here, Found, _, Left, Right)
    ->  compare(Order, Key, Here),
        (   Order == (<) -> get_assoc(Key, Left, Value)
        ;   Order == (>) -> get_assoc(Key, Right, Value)
        ;   Value = Found
        )
    ;   Assoc \== t, must_be_leaf(Assoc)
    ).

%!  get_assoc(+Key, +Assoc, -Old, -Changed, +New) is semidet.
%   Assoc maps Key to Old, and Changed maps it to New.
get_assoc(Key, Assoc, Old, Changed, New) :- get_assoc(Key, Assoc, Old), put_assoc(Key, Assoc, New, Changed).

%!  put_assoc(+Key, +Assoc, +Value, -Changed) is det.
%   Changed is Assoc with Key mapped to Value.
put_assoc(Key, Assoc, Value, Changed) :- insert(Assoc, Key, Value, Changed, _).

insert(Node, Key, Value, Tree, Grew) :-
    nonvar(Node), Node = t(K, V, Balance, Left, Right),
    !,
    compare(Order, Key, K),
    (   Order == (<)
    ->  insert(Left, Key, Value, New, Deeper),
        (   Deeper == true
        ->  lean_left(Balance, K, V, New, Right, Tree),
            ( Balance == (-) -> Grew = true ; true )
        ;   Tree = t(K, V, Balance, New, Right)
        )
    ;   Order == (>)
    ->  insert(Right, Key, Value, New, Deeper),
        (   Deeper == true
        ->  lean_right(Balance, K, V, Left, New, Tree),
            ( Balance == (-) -> Grew = true ; true )
        ;   Tree = t(K, V, Balance, Left, New)
        )
    ;   Tree = t(Key, Value, Balance, Left, Right)
    ).
insert(Leaf, Key, Value, Tree, true) :- must_be_leaf(Leaf), Tree = t(Key, Value, -, t, t).

% Builds a node whose left side has become one level deeper, against its right side, than Balance says.
lean_left(-, K, V, Left, Right, t(K, V, <, Left, Right)).
lean_left(>, K, V, Left, Right, t(K, V, -, Left, Right)).
lean_left(<, K, V, t(LK, LV, Balance, A, B), Right, Tree) :-
    (   Balance == (<) -> Tree = t(LK, LV, -, A, t(K, V, -, B, Right))
    ;   Balance == (-) -> Tree = t(LK, LV, >, A, t(K, V, <, B, Right))
    ;   B = t(MK, MV, Middle, B1, B2),
        halves(Middle, First, Second),
        Tree = t(MK, MV, -, t(LK, LV, First, A, B1), t(K, V, Second, B2, Right))
    ).

lean_right(-, K, V, Left, Right, t(K, V, >, Left, Right)).
lean_right(<, K, V, Left, Right, t(K, V, -, Left, Right)).
lean_right(>, K, V, Left, t(RK, RV, Balance, A, B), Tree) :-
    (   Balance == (>) -> Tree = t(RK, RV, -, t(K, V, -, Left, A), B)
    ;   Balance == (-) -> Tree = t(RK, RV, <, t(K, V, >, Left, A), B)
    ;   A = t(MK, MV, Middle, A1, A2),
        halves(Middle, First, Second),
        Tree = t(MK, MV, -, t(K, V, First, Left, A1), t(RK, RV, Second, A2, B))
    ).

halves(-, -, -).
halves(<, -, >).
halves(>, <, -).

%!  del_assoc(+Key, +Assoc, ?Value, -Smaller) is semidet.
%   Assoc maps Key to Value, and Smaller is Assoc without Key.
del_assoc(Key, Assoc, Value, Smaller) :- delete(Assoc, Key, Value, Smaller, _).

delete(Node, Key, Value, Tree, Shrank) :-
    nonvar(Node), Node = t(K, V, Balance, Left, Right),
    !,
    compare(Order, Key, K),
    (   Order == (<)
    ->  delete(Left, Key, Value, New, Shorter),
        after_loss(Shorter, lean_right, t(K, V, Balance, New, Right), Tree, Shrank)
    ;   Order == (>)
    ->  delete(Right, Key, Value, New, Shorter),
        after_loss(Shorter, lean_left, t(K, V, Balance, Left, New), Tree, Shrank)
    ;   Value = V,
        (   min_assoc(Right, Next, NextValue)
        ->  delete(Right, Next, _, New, Shorter),
            after_loss(Shorter, lean_left, t(Next, NextValue, Balance, Left, New), Tree, Shrank)
        ;   Tree = Left,
            Shrank = true
        )
    ).
delete(Leaf, _, _, _, _) :- must_be_leaf(Leaf), fail.

after_loss(false, _, Tree, Tree, false).
after_loss(true, Lean, t(K, V, Balance, Left, Right), Tree, Shrank) :-
    call(Lean, Balance, K, V, Left, Right, Tree),
    ( arg(3, Tree, -) -> Shrank = true ; Shrank = false ).

%!  min_assoc(+Assoc, -Key, -Value) is semidet.
%!  max_assoc(+Assoc, -Key, -Value) is semidet.
%   Key is the least or the greatest key.
min_assoc(Assoc, Key, Value) :-
    (   nonvar(Assoc), Assoc = t(K, V, _, Left, _)
    ->  ( Left == t -> Key = K, Value = V ; min_assoc(Left, Key, Value) )
    ;   must_be_leaf(Assoc), fail
    ).

max_assoc(Assoc, Key, Value) :-
    (   nonvar(Assoc), Assoc = t(K, V, _, _, Right)
    ->  ( Right == t -> Key = K, Value = V ; max_assoc(Right, Key, Value) )
    ;   must_be_leaf(Assoc), fail
    ).

%!  del_min_assoc(+Assoc, -Key, -Value, -Smaller) is semidet.
%!  del_max_assoc(+Assoc, -Key, -Value, -Smaller) is semidet.
%   Smaller is Assoc without its least or its greatest key.
del_min_assoc(Assoc, Key, Value, Smaller) :- min_assoc(Assoc, Key, Value), delete(Assoc, Key, _, Smaller, _).

del_max_assoc(Assoc, Key, Value, Smaller) :- max_assoc(Assoc, Key, Value), delete(Assoc, Key, _, Smaller, _).

%!  gen_assoc(?Key, +Assoc, ?Value) is nondet.
%   Each key with its value, in ascending order.
gen_assoc(Key, Assoc, Value) :- ( ground(Key) -> get_assoc(Key, Assoc, Value) ; entry(Assoc, Key, Value) ).

entry(Tree, Key, Value) :-
    (   nonvar(Tree), Tree = t(K, V, _, Left, Right)
    ->  ( entry(Left, Key, Value) ; Key = K, Value = V ; entry(Right, Key, Value) )
    ;   must_be_leaf(Tree), fail
    ).

%!  list_to_assoc(+Pairs, -Assoc) is det.
%!  ord_list_to_assoc(+Pairs, -Assoc) is det.
%   Assoc has the Key-Value pairs, whose keys must differ, and for ord_list_to_assoc/2 be in order.
list_to_assoc(Pairs, Assoc) :- keysort(Pairs, Sorted), from_sorted(Sorted, unique_key_pairs, Pairs, Assoc).

ord_list_to_assoc(Pairs, Assoc) :- must_be(list(pair), Pairs), from_sorted(Pairs, key_ordered_pairs, Pairs, Assoc).

from_sorted(Sorted, Domain, Given, Assoc) :-
    ( pairs_keys(Sorted, Keys), is_ordset(Keys) -> true ; domain_error(Domain, Given) ),
    length(Sorted, Count),
    build(Count, Assoc, _, Sorted, []).

build(0, t, 0) --> !.
build(Count, t(Key, Value, Balance, Left, Right), Depth) -->
    { Before is Count // 2, After is Count - 1 - Before },
    build(Before, Left, LeftDepth), [Key-Value], build(After, Right, RightDepth),
    { balance_of(LeftDepth, RightDepth, Balance, Depth) }.

%!  assoc_to_list(+Assoc, -Pairs) is det.
%!  assoc_to_keys(+Assoc, -Keys) is det.
%!  assoc_to_values(+Assoc, -Values) is det.
%   The contents of Assoc, in the order of its keys.
assoc_to_list(Assoc, Pairs) :- entries(Assoc, Pairs, []).

assoc_to_keys(Assoc, Keys) :- assoc_to_list(Assoc, Pairs), pairs_keys(Pairs, Keys).

assoc_to_values(Assoc, Values) :- assoc_to_list(Assoc, Pairs), pairs_values(Pairs, Values).

entries(Tree) -->
    (   { Tree == t }
    ->  []
    ;   { nonvar(Tree), Tree = t(Key, Value, _, Left, Right) }
    ->  entries(Left), [Key-Value], entries(Right)
    ;   { must_be_leaf(Tree) }
    ).

%!  map_assoc(:Goal, +Assoc) is nondet.
%!  map_assoc(:Goal, +Assoc, -Mapped) is nondet.
%   Like maplist/2,3, over the values.
map_assoc(Goal, Assoc) :- assoc_to_values(Assoc, Values), maplist(Goal, Values).

map_assoc(Goal, Assoc, Mapped) :- map(Assoc, Goal, Mapped).

map(Tree, Goal, Mapped) :-
    (   nonvar(Tree), Tree = t(Key, Value, Balance, Left, Right)
    ->  Mapped = t(Key, New, Balance, NewLeft, NewRight),
        map(Left, Goal, NewLeft),
        call(Goal, Value, New),
        map(Right, Goal, NewRight)
    ;   must_be_leaf(Tree),
        Mapped = t
    ).
