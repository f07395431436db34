% Sets as sorted lists without duplicates.
%
% A walk checks a list as far as it goes. No predicate checks the order.

:- module(ordsets,
          [ is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_memberchk/2, ord_add_element/3, ord_insert/3,
            ord_del_element/3, ord_selectchk/3, ord_union/2, ord_union/3, ord_union/4, ord_intersect/2,
            ord_intersect/3, ord_intersection/2, ord_intersection/3, ord_intersection/4, ord_disjoint/2,
            ord_subtract/3, ord_subset/2, ord_symdiff/3, ord_seteq/2
          ]).

%!  is_ordset(@Term) is semidet.
%   Term is a list in strictly ascending order.
is_ordset(Term) :- is_list(Term), sort(Term, Sorted), Sorted == Term.

%!  list_to_ord_set(+List, -Set) is det.
%   Set has the elements of List.
list_to_ord_set(List, Set) :- sort(List, Set).

%!  ord_empty(?Set) is semidet.
%   Set is empty.
ord_empty([]).

% For a set that the walk has no need to enter.
must_start(Set) :- ( nonvar(Set), Set = [_|_] -> true ; Set == [] -> true ; must_be(list, Set) ).

%!  ord_seteq(+Set1, +Set2) is semidet.
%   The sets are the same.
ord_seteq(Set1, Set2) :- must_start(Set1), must_start(Set2), Set1 == Set2.

%!  ord_memberchk(@Element, +Set) is semidet.
%   Element is in Set.
ord_memberchk(Element, Set) :-
    (   nonvar(Set), Set = [First|Rest]
    ->  compare(Order, Element, First),
        ( Order == (>) -> ord_memberchk(Element, Rest) ; Order == (=) )
    ;   Set \== [], must_be(list, Set)
    ).

%!  ord_add_element(+Set, +Element, -Larger) is det.
%!  ord_insert(+Set, +Element, -Larger) is det.
%   Larger is Set with Element.
ord_add_element(Set, Element, Larger) :-
    (   nonvar(Set), Set = [First|Rest]
    ->  compare(Order, Element, First),
        (   Order == (>) -> Larger = [First|More], ord_add_element(Rest, Element, More)
        ;   Order == (<) -> Larger = [Element|Set]
        ;   Larger = Set
        )
    ;   Set == []
    ->  Larger = [Element]
    ;   must_be(list, Set)
    ).

ord_insert(Set, Element, Larger) :- ord_add_element(Set, Element, Larger).

%!  ord_del_element(+Set, +Element, -Smaller) is det.
%   Smaller is Set without Element.
ord_del_element(Set, Element, Smaller) :- ord_subtract(Set, [Element], Smaller).

%!  ord_selectchk(+Element, ?Set, ?Rest) is semidet.
%   Set has Element, and Rest has its other elements. Element is unified with the first that is not before it.
ord_selectchk(Element, Set, Rest) :-
    (   is_list(Set)
    ->  take(Set, Element, Rest)
    ;   must_be(list_or_partial_list, Set), must_be(list, Rest),
        \+ ord_memberchk(Element, Rest), ord_add_element(Rest, Element, Set)
    ).

take([First|Others], Element, Rest) :-
    ( First @< Element -> Rest = [First|More], take(Others, Element, More) ; Element = First, Rest = Others ).

%!  ord_union(+Sets, -Union) is det.
%!  ord_union(+Set1, +Set2, -Union) is det.
%!  ord_union(+Set1, +Set2, -Union, -New) is det.
%   Union has the elements of all the sets. New has those that only Set2 has.
ord_union(Sets, Union) :- must_be(list(list), Sets), append(Sets, All), sort(All, Union).

ord_union(Set1, Set2, Union) :-
    (   nonvar(Set1), Set1 = [X|Xs]
    ->  union(Set2, X, Xs, Union)
    ;   Set1 == []
    ->  must_start(Set2), Union = Set2
    ;   must_be(list, Set1)
    ).

union(Set, X, Xs, Union) :-
    (   nonvar(Set), Set = [Y|Ys]
    ->  compare(Order, X, Y),
        (   Order == (<) -> Union = [X|More], union(Xs, Y, Ys, More)
        ;   Order == (>) -> Union = [Y|More], union(Ys, X, Xs, More)
        ;   Union = [X|More], ord_union(Xs, Ys, More)
        )
    ;   Set == []
    ->  Union = [X|Xs]
    ;   must_be(list, Set)
    ).

ord_union(Set1, Set2, Union, New) :- ord_union(Set1, Set2, Union), ord_subtract(Set2, Set1, New).

%!  ord_intersection(+Sets, -Common) is det.
%!  ord_intersection(+Set1, +Set2, -Common) is det.
%!  ord_intersect(+Set1, +Set2, -Common) is det.
%!  ord_intersection(+Set1, +Set2, -Common, -Others) is det.
%   Common has the elements that are in every set. Others has the rest of Set2.
ord_intersection(Sets, Common) :-
    must_be(list(list), Sets),
    ( Sets = [Set|Others] -> foldl(ord_intersection, Others, Set, Common) ; Common = [] ).

ord_intersection(Set1, Set2, Common) :-
    (   nonvar(Set1), Set1 = [X|Xs]
    ->  common(Set2, X, Xs, Common)
    ;   Set1 == []
    ->  must_start(Set2), Common = []
    ;   must_be(list, Set1)
    ).

common(Set, X, Xs, Common) :-
    (   nonvar(Set), Set = [Y|Ys]
    ->  compare(Order, X, Y),
        (   Order == (<) -> common(Xs, Y, Ys, Common)
        ;   Order == (>) -> common(Ys, X, Xs, Common)
        ;   Common = [X|More], ord_intersection(Xs, Ys, More)
        )
    ;   Set == []
    ->  Common = []
    ;   must_be(list, Set)
    ).

ord_intersect(Set1, Set2, Common) :- ord_intersection(Set1, Set2, Common).

ord_intersection(Set1, Set2, Common, Others) :- ord_intersection(Set1, Set2, Common), ord_subtract(Set2, Set1, Others).

%!  ord_intersect(+Set1, +Set2) is semidet.
%!  ord_disjoint(+Set1, +Set2) is semidet.
%   The sets have an element in common, or have none.
ord_intersect(Set1, Set2) :- \+ ord_disjoint(Set1, Set2).

ord_disjoint(Set1, Set2) :- ord_intersection(Set1, Set2, []).

%!  ord_subtract(+Set, +Unwanted, -Rest) is det.
%   Rest has the elements of Set that are not in Unwanted.
ord_subtract(Set, Unwanted, Rest) :-
    (   nonvar(Set), Set = [X|Xs]
    ->  without(Unwanted, X, Xs, Rest)
    ;   Set == []
    ->  must_start(Unwanted), Rest = []
    ;   must_be(list, Set)
    ).

without(Unwanted, X, Xs, Rest) :-
    (   nonvar(Unwanted), Unwanted = [Y|Ys]
    ->  compare(Order, X, Y),
        (   Order == (<) -> Rest = [X|More], ord_subtract(Xs, Unwanted, More)
        ;   Order == (>) -> without(Ys, X, Xs, Rest)
        ;   ord_subtract(Xs, Ys, Rest)
        )
    ;   Unwanted == []
    ->  Rest = [X|Xs]
    ;   must_be(list, Unwanted)
    ).

%!  ord_subset(+Subset, +Set) is semidet.
%   Every element of Subset is in Set.
ord_subset(Subset, Set) :- ord_subtract(Subset, Set, []).

%!  ord_symdiff(+Set1, +Set2, -Difference) is det.
%   Difference has the elements that are in just one of the sets.
ord_symdiff(Set1, Set2, Difference) :-
    ord_subtract(Set1, Set2, Left),
    ord_subtract(Set2, Set1, Right),
    ord_union(Left, Right, Difference).
