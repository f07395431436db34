% Priority queues, as pairing heaps: heap(Tree, Size), where Tree is nil or t(Key, Priority, Subtrees).

:- module(heaps,
          [ empty_heap/1, singleton_heap/3, is_heap/1, add_to_heap/4, get_from_heap/4, delete_from_heap/4,
            min_of_heap/3, min_of_heap/5, heap_size/2, list_to_heap/2, heap_to_list/2, merge_heaps/3
          ]).

%!  empty_heap(?Heap) is semidet.
%!  singleton_heap(?Heap, ?Priority, ?Key) is semidet.
%   Heap has no key, or just one.
empty_heap(heap(nil, 0)).
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%!  is_heap(@Term) is semidet.
%   Term has the outer form of a heap.
is_heap(Term) :- subsumes_term(heap(_, _), Term), arg(2, Term, Size), integer(Size).

heap_parts(Heap, Tree, Size) :-
    (   nonvar(Heap), Heap = heap(Top, Count), integer(Count), nonvar(Top)
    ->  Tree = Top,
        Size = Count
    ;   malformed(Heap)
    ).

malformed(Part) :- must_be(nonvar, Part), type_error(heap, Part).

%!  heap_size(+Heap, -Size) is det.
%   Heap has so many keys.
heap_size(Heap, Size) :- heap_parts(Heap, _, Size).

%!  add_to_heap(+Heap, +Priority, +Key, -Larger) is det.
%   Larger is Heap with Key.
add_to_heap(Heap, Priority, Key, heap(Melded, Larger)) :-
    heap_parts(Heap, Tree, Size),
    meld(Tree, t(Key, Priority, []), Melded),
    Larger is Size + 1.

%!  merge_heaps(+Heap1, +Heap2, -Heap) is det.
%   Heap has the keys of both.
merge_heaps(Heap1, Heap2, heap(Tree, Size)) :-
    heap_parts(Heap1, Tree1, Size1),
    heap_parts(Heap2, Tree2, Size2),
    meld(Tree1, Tree2, Tree),
    Size is Size1 + Size2.

meld(nil, Tree, Tree).
meld(t(Key, Priority, Subtrees), Other, Tree) :-
    (   Other = t(OtherKey, OtherPriority, OtherSubtrees), OtherPriority @=< Priority
    ->  Tree = t(OtherKey, OtherPriority, [t(Key, Priority, Subtrees)|OtherSubtrees])
    ;   Other == nil
    ->  Tree = t(Key, Priority, Subtrees)
    ;   Tree = t(Key, Priority, [Other|Subtrees])
    ).

%!  get_from_heap(+Heap, ?Priority, ?Key, -Smaller) is semidet.
%   Key has the least priority, and Smaller is Heap without it.
get_from_heap(Heap, Priority, Key, heap(Tree, Smaller)) :-
    heap_parts(Heap, Top, Size),
    Top = t(Key, Priority, Subtrees),
    meld_pairs(Subtrees, Tree),
    Smaller is Size - 1.

meld_pairs(Trees, Tree) :-
    (   Trees == []
    ->  Tree = nil
    ;   nonvar(Trees), Trees = [First|Rest], nonvar(Rest)
    ->  (   Rest = [Second|Others]
        ->  meld(First, Second, Pair),
            meld_pairs(Others, Later),
            meld(Pair, Later, Tree)
        ;   Tree = First
        )
    ;   malformed(Trees)
    ).

%!  min_of_heap(+Heap, ?Priority, ?Key) is semidet.
%!  min_of_heap(+Heap, ?Priority, ?Key, ?NextPriority, ?NextKey) is semidet.
%   Key has the least priority, and NextKey the least after it.
min_of_heap(Heap, Priority, Key) :- heap_parts(Heap, Top, _), Top = t(Key, Priority, _).

min_of_heap(Heap, Priority, Key, NextPriority, NextKey) :-
    get_from_heap(Heap, Priority, Key, Smaller),
    min_of_heap(Smaller, NextPriority, NextKey).

%!  delete_from_heap(+Heap, -Priority, +Key, -Smaller) is semidet.
%   Smaller is Heap without Key. This takes out all the keys before it, and puts them back.
delete_from_heap(Heap, Priority, Key, Smaller) :-
    get_from_heap(Heap, First, FirstKey, Rest),
    (   First-FirstKey = Priority-Key
    ->  Smaller = Rest
    ;   delete_from_heap(Rest, Priority, Key, Others),
        add_to_heap(Others, First, FirstKey, Smaller)
    ).

%!  list_to_heap(+Pairs, -Heap) is det.
%!  heap_to_list(+Heap, -Pairs) is det.
%   Heap has the Priority-Key pairs. heap_to_list/2 gives them in order.
list_to_heap(Pairs, Heap) :- must_be(list(pair), Pairs), foldl(add_pair, Pairs, heap(nil, 0), Heap).

add_pair(Priority-Key, Heap, Larger) :- add_to_heap(Heap, Priority, Key, Larger).

heap_to_list(Heap, Pairs) :-
    (   get_from_heap(Heap, Priority, Key, Smaller)
    ->  Pairs = [Priority-Key|More],
        heap_to_list(Smaller, More)
    ;   Pairs = []
    ).
