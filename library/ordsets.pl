% Sets as sorted lists without duplicates.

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

%!  ord_seteq(+Set1, +Set2) is semidet.
%   The sets are the same.
ord_seteq(Set1, Set2) :- Set1 == Set2.

%!  ord_memberchk(@Element, +Set) is semidet.
%   Element is in Set.
ord_memberchk(Element, [First|Rest]) :-
    compare(Order, Element, First),
    ( Order == (>) -> ord_memberchk(Element, Rest) ; Order == (=) ).

%!  ord_add_element(+Set, +Element, -Larger) is det.
%!  ord_insert(+Set, +Element, -Larger) is det.
%   Larger is Set with Element.
ord_add_element([], Element, [Element]).
ord_add_element([First|Rest], Element, Larger) :-
    compare(Order, Element, First),
    (   Order == (>) -> Larger = [First|More], ord_add_element(Rest, Element, More)
    ;   Order == (<) -> Larger = [Element, First|Rest]
    ;   Larger = [First|Rest]
    ).

ord_insert(Set, Element, Larger) :- ord_add_element(Set, Element, Larger).

%!  ord_del_element(+Set, +Element, -Smaller) is det.
%   Smaller is Set without Element.
ord_del_element(Set, Element, Smaller) :- ord_subtract(Set, [Element], Smaller).

%!  ord_selectchk(+Element, ?Set, ?Rest) is semidet.
%   Set has Element, and Rest has its other elements.
ord_selectchk(Element, Set, Rest) :-
    (   is_list(Set)
    ->  ord_memberchk(Element, Set), ord_del_element(Set, Element, Rest)
    ;   \+ ord_memberchk(Element, Rest), ord_add_element(Rest, Element, Set)
    ).

%!  ord_union(+Sets, -Union) is det.
%!  ord_union(+Set1, +Set2, -Union) is det.
%!  ord_union(+Set1, +Set2, -Union, -New) is det.
%   Union has the elements of all the sets. New has those that only Set2 has.
ord_union(Sets, Union) :- append(Sets, All), sort(All, Union).

ord_union([], Set, Set).
ord_union([X|Xs], Set, Union) :- union(Set, X, Xs, Union).

union([], X, Xs, [X|Xs]).
union([Y|Ys], X, Xs, Union) :-
    compare(Order, X, Y),
    (   Order == (<) -> Union = [X|More], union(Xs, Y, Ys, More)
    ;   Order == (>) -> Union = [Y|More], union(Ys, X, Xs, More)
    ;   Union = [X|More], ord_union(Xs, Ys, More)
    ).

ord_union(Set1, Set2, Union, New) :- ord_union(Set1, Set2, Union), ord_subtract(Set2, Set1, New).

%!  ord_intersection(+Sets, -Common) is det.
%!  ord_intersection(+Set1, +Set2, -Common) is det.
%!  ord_intersect(+Set1, +Set2, -Common) is det.
%!  ord_intersection(+Set1, +Set2, -Common, -Others) is det.
%   Common has the elements that are in every set. Others has the rest of Set2.
ord_intersection([], []).
ord_intersection([Set|Sets], Common) :- foldl(ord_intersection, Sets, Set, Common).

ord_intersection([], _, []).
ord_intersection([X|Xs], Set, Common) :- common(Set, X, Xs, Common).

common([], _, _, []).
common([Y|Ys], X, Xs, Common) :-
    compare(Order, X, Y),
    (   Order == (<) -> common(Xs, Y, Ys, Common)
    ;   Order == (>) -> common(Ys, X, Xs, Common)
    ;   Common = [X|More], ord_intersection(Xs, Ys, More)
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
ord_subtract([], _, []).
ord_subtract([X|Xs], Unwanted, Rest) :- without(Unwanted, X, Xs, Rest).

without([], X, Xs, [X|Xs]).
without([Y|Ys], X, Xs, Rest) :-
    compare(Order, X, Y),
    (   Order == (<) -> Rest = [X|More], ord_subtract(Xs, [Y|Ys], More)
    ;   Order == (>) -> without(Ys, X, Xs, Rest)
    ;   ord_subtract(Xs, Ys, Rest)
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
