% Sets of terms, up to variants, that backtracking does not change.

:- module(nb_set, [empty_nb_set/1, add_nb_set/2, add_nb_set/3, gen_nb_set/2, size_nb_set/2, nb_set_to_list/2]).

%!  empty_nb_set(?Set) is semidet.
%   Set is empty. It is a hash table whose slots are unbound or key(Term), and at most half full.
empty_nb_set(nb_set(0, Slots)) :- ( var(Slots) -> functor(Slots, slots, 8) ; true ).

set_parts(Set, Count, Slots) :-
    (   nonvar(Set), Set = nb_set(Size, Table), integer(Size), compound(Table), functor(Table, slots, Room), Size < Room
    ->  Count = Size,
        Slots = Table
    ;   must_be(nonvar, Set), type_error(nb_set, Set)
    ).

%!  add_nb_set(+Term, +Set) is det.
%!  add_nb_set(+Term, +Set, ?New) is semidet.
%   Adds a copy of Term. New is false if it was there already, and otherwise true.
add_nb_set(Term, Set) :- add_nb_set(Term, Set, _).

add_nb_set(Term, Set, New) :-
    set_parts(Set, Count, Slots),
    slot(Slots, Term, Index, Slot),
    (   nonvar(Slot)
    ->  New = false
    ;   New = true,
        nb_setarg(Index, Slots, key(Term)),
        Larger is Count + 1,
        nb_setarg(1, Set, Larger),
        functor(Slots, _, Size),
        ( 2 * Larger > Size -> grow(Set, Size) ; true )
    ).

slot(Slots, Term, Index, Slot) :-
    variant_hash(Term, Text), term_hash(Text, Hash), probe(Slots, Term, Hash, Index, Slot).

probe(Slots, Term, Hash, Index, Slot) :-
    functor(Slots, _, Size),
    Here is Hash mod Size + 1,
    arg(Here, Slots, Found),
    (   nonvar(Found), Found = key(Other), Other \=@= Term
    ->  probe(Slots, Term, Here, Index, Slot)
    ;   Index = Here,
        Slot = Found
    ).

grow(Set, Size) :-
    members(Set, Terms),
    Larger is 4 * Size,
    functor(Slots, slots, Larger),
    maplist(place(Slots), Terms),
    nb_setarg(2, Set, Slots).

place(Slots, Term) :- slot(Slots, Term, _, key(Term)).

members(Set, Terms) :-
    set_parts(Set, _, Slots), Slots =.. [_|All], exclude(var, All, Keys), maplist(arg(1), Keys, Terms).

%!  nb_set_to_list(+Set, -Terms) is det.
%!  gen_nb_set(+Set, ?Term) is nondet.
%!  size_nb_set(+Set, -Count) is det.
%   The members of Set, in the standard order, and their number.
nb_set_to_list(Set, Terms) :- members(Set, Unsorted), sort(Unsorted, Terms).
gen_nb_set(Set, Term) :- nb_set_to_list(Set, Terms), member(Term, Terms).
size_nb_set(Set, Count) :- set_parts(Set, Count, _).
