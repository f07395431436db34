% The interface of red-black trees. The trees are those of library(assoc), which have the same bounds.

:- module(rbtrees,
          [ rb_new/1, rb_empty/1, is_rbtree/1, rb_lookup/3, rb_insert/4, rb_insert_new/4, rb_update/4, rb_update/5,
            rb_apply/4, rb_delete/3, rb_delete/4, rb_in/3, rb_min/3, rb_max/3, rb_next/4, rb_previous/4, rb_del_min/4,
            rb_del_max/4, rb_keys/2, rb_visit/2, rb_size/2, rb_fold/4, rb_map/2, rb_map/3, list_to_rbtree/2,
            ord_list_to_rbtree/2
          ]).

:- meta_predicate rb_apply(+, +, 2, -), rb_fold(3, +, +, -), rb_map(+, 1), rb_map(+, 2, -).

%!  rb_new(-Tree) is det.
%!  rb_empty(?Tree) is semidet.
%   Tree has no keys.
rb_new(t).
rb_empty(t).

%!  is_rbtree(@Term) is semidet.
%   Term is a tree.
is_rbtree(Term) :- is_assoc(Term).

%!  rb_lookup(+Key, -Value, +Tree) is semidet.
%!  rb_in(?Key, ?Value, +Tree) is nondet.
%   Tree maps Key to Value.
rb_lookup(Key, Value, Tree) :- get_assoc(Key, Tree, Value).
rb_in(Key, Value, Tree) :- gen_assoc(Key, Tree, Value).

%!  rb_insert(+Tree, +Key, +Value, -New) is det.
%!  rb_insert_new(+Tree, +Key, +Value, -New) is semidet.
%   New is Tree with Key mapped to Value. rb_insert_new/4 fails if Tree has Key.
rb_insert(Tree, Key, Value, New) :- put_assoc(Key, Tree, Value, New).
rb_insert_new(Tree, Key, Value, New) :- \+ get_assoc(Key, Tree, _), put_assoc(Key, Tree, Value, New).

%!  rb_update(+Tree, +Key, +Value, -New) is semidet.
%!  rb_update(+Tree, +Key, -Old, +Value, -New) is semidet.
%!  rb_apply(+Tree, +Key, :Goal, -New) is semidet.
%   Changes the value of a key that Tree has; rb_apply/4 does so by call(Goal, Old, Value).
rb_update(Tree, Key, Value, New) :- get_assoc(Key, Tree, _, New, Value).
rb_update(Tree, Key, Old, Value, New) :- get_assoc(Key, Tree, Old, New, Value).
rb_apply(Tree, Key, Goal, New) :- get_assoc(Key, Tree, Old, New, Value), call(Goal, Old, Value).

%!  rb_delete(+Tree, +Key, -New) is semidet.
%!  rb_delete(+Tree, +Key, -Value, -New) is semidet.
%   New is Tree without Key, which it has.
rb_delete(Tree, Key, New) :- del_assoc(Key, Tree, _, New).
rb_delete(Tree, Key, Value, New) :- del_assoc(Key, Tree, Value, New).

%!  rb_min(+Tree, -Key, -Value) is semidet.
%!  rb_max(+Tree, -Key, -Value) is semidet.
%!  rb_del_min(+Tree, -Key, -Value, -New) is semidet.
%!  rb_del_max(+Tree, -Key, -Value, -New) is semidet.
%   Key is the least or the greatest, and New is Tree without it.
rb_min(Tree, Key, Value) :- min_assoc(Tree, Key, Value).
rb_max(Tree, Key, Value) :- max_assoc(Tree, Key, Value).
rb_del_min(Tree, Key, Value, New) :- del_min_assoc(Tree, Key, Value, New).
rb_del_max(Tree, Key, Value, New) :- del_max_assoc(Tree, Key, Value, New).

%!  rb_next(+Tree, +Key, -Next, -Value) is semidet.
%!  rb_previous(+Tree, +Key, -Previous, -Value) is semidet.
%   The key just after or just before Key, which Tree has.
rb_next(Tree, Key, Next, Value) :- get_assoc(Key, Tree, _), beside(Tree, >, Key, none, Next-Value).
rb_previous(Tree, Key, Previous, Value) :- get_assoc(Key, Tree, _), beside(Tree, <, Key, none, Previous-Value).

beside(Tree, _, _, _, _) :- var(Tree), instantiation_error(Tree).
beside(t, _, _, Found, Found).
beside(t(K, V, _, Left, Right), Side, Key, Nearest, Found) :-
    ( Side == (>) -> Nearer-Further = Left-Right ; Nearer-Further = Right-Left ),
    ( compare(Side, K, Key) -> beside(Nearer, Side, Key, K-V, Found) ; beside(Further, Side, Key, Nearest, Found) ).

%!  rb_keys(+Tree, -Keys) is det.
%!  rb_visit(+Tree, -Pairs) is det.
%!  rb_size(+Tree, -Count) is det.
%   The contents of Tree, in the order of its keys.
rb_keys(Tree, Keys) :- assoc_to_keys(Tree, Keys).
rb_visit(Tree, Pairs) :- assoc_to_list(Tree, Pairs).
rb_size(Tree, Count) :- assoc_to_list(Tree, Pairs), length(Pairs, Count).

%!  rb_fold(:Goal, +Tree, +Start, -End) is nondet.
%!  rb_map(+Tree, :Goal) is nondet.
%!  rb_map(+Tree, :Goal, -New) is nondet.
%   Like foldl/4 over the Key-Value pairs, and like maplist/2,3 over the values.
rb_fold(Goal, Tree, Start, End) :- assoc_to_list(Tree, Pairs), foldl(Goal, Pairs, Start, End).
rb_map(Tree, Goal) :- map_assoc(Goal, Tree).
rb_map(Tree, Goal, New) :- map_assoc(Goal, Tree, New).

%!  list_to_rbtree(+Pairs, -Tree) is det.
%!  ord_list_to_rbtree(+Pairs, -Tree) is det.
%   Tree has the Key-Value pairs.
list_to_rbtree(Pairs, Tree) :- must_be(list(pair), Pairs), sort(1, @<, Pairs, Sorted), ord_list_to_assoc(Sorted, Tree).
ord_list_to_rbtree(Pairs, Tree) :- ord_list_to_assoc(Pairs, Tree).
