% Groups. All results are exact.

%!  perm_group(+Generators, -Group) is det.
%!  group_generators(+Group, -Generators) is det.
%   Group has all products of the list of Generators.
perm_group(Generators, group(Cycles)) :- must_be(list, Generators), maplist(perm_cycles, Generators, Cycles).

group_generators(Group, Generators) :-
    must_be(nonvar, Group),
    ( Group = group(Given) -> must_be(list(list), Given), must_be(ground, Given) ; type_error(group, Group) ),
    Generators = Given.

%!  group_order(+Group, ?Order) is semidet.
%   Group has Order elements.
group_order(Group, Order) :- '$group_order'(Group, Order).

%!  group_member(?Perm, +Group) is nondet.
%   Perm is an element of Group. An unknown one is each in turn, the identity first.
group_member(Perm, Group) :-
    (   ground(Perm)
    ->  '$group_contains'(Group, Perm)
    ;   '$group_levels'(Group, Sizes),
        maplist([Size, Digit]>>( Last is Size - 1, between(0, Last, Digit) ), Sizes, Digits),
        '$group_element'(Group, Digits, Perm)
    ).

% '$membership_obstacle'(+Perm, +Group, -Sentence) is semidet.
% The string Sentence says why Perm is not in Group, for why_not/1. Fails if it is.
'$membership_obstacle'(Perm, Group, Sentence) :- '$group_obstacle'(Group, Perm, Sentence).

%!  group_random(+Group, -Perm) is det.
%!  group_random(+Group, +Seed, -Perm) is det.
%   Perm is a uniformly random element. It follows set_random/1, or is always the same for one Seed.
group_random(Group, Perm) :-
    '$group_levels'(Group, Sizes),
    maplist([Size, Digit]>>(Digit is random(Size)), Sizes, Digits),
    '$group_element'(Group, Digits, Perm).

group_random(Group, Seed, Perm) :-
    must_be(ground, Seed),
    '$group_levels'(Group, Sizes),
    findall(Digit, ( nth1(Level, Sizes, Size), term_hash(Seed-Level, 100, Size, Digit) ), Digits),
    '$group_element'(Group, Digits, Perm).

%!  group_orbit(+Group, +Point, -Orbit) is det.
%!  group_orbits(+Group, -Orbits) is det.
%   Orbit is the ordered list of the points to which Group can take Point. Orbits are those of the points that move.
group_orbit(Group, Point, Orbit) :-
    must_be(positive_integer, Point),
    group_orbits(Group, Orbits),
    ( member(Found, Orbits), memberchk(Point, Found) -> Orbit = Found ; Orbit = [Point] ).

% The points of a cycle share one variable, which then gets the least of them.
group_orbits(Group, Orbits) :-
    group_generators(Group, Generators),
    maplist(perm_cycles, Generators, Perms),
    append(Perms, Cycles),
    degree(Cycles, Degree),
    functor(Leaders, leaders, Degree),
    maplist(share_leader(Leaders), Cycles),
    append(Cycles, Moved),
    sort(Moved, Points),
    maplist(led(Leaders), Points, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Grouped),
    pairs_values(Grouped, Orbits).

share_leader(Leaders, Cycle) :- maplist(leader(Leaders, _), Cycle).

leader(Leaders, Leader, Point) :- arg(Point, Leaders, Leader).

led(Leaders, Point, Leader-Point) :- arg(Point, Leaders, Leader), ignore(Leader = Point).

%!  group_stabiliser(+Group, +Points, -Stabiliser) is det.
%   Stabiliser has the elements of Group that fix a point, or each of a list of Points.
group_stabiliser(Group, Points, group(Generators)) :-
    ( is_list(Points) -> sort(Points, List) ; List = [Points] ),
    '$group_stabiliser'(Group, List, Generators).

%!  is_subgroup(+Subgroup, +Group) is semidet.
%!  subgroup_index(+Subgroup, +Group, -Index) is semidet.
%   All of Subgroup is in Group, which is Index times as large.
is_subgroup(Subgroup, Group) :-
    group_generators(Subgroup, Generators),
    group_generators(Group, _),
    forall(member(Perm, Generators), '$group_contains'(Group, Perm)).

subgroup_index(Subgroup, Group, Index) :-
    is_subgroup(Subgroup, Group),
    group_order(Group, Order),
    group_order(Subgroup, Part),
    Index is Order // Part.

%!  group_coset(+Subgroup, +Group, -Leader) is nondet.
%   Leader is one element of each right coset of Subgroup in Group, the identity first.
group_coset(Subgroup, Group, Leader) :-
    ( is_subgroup(Subgroup, Group) -> true ; domain_error(subgroup, Subgroup) ),
    group_generators(Group, Generators),
    '$coset_leader'(Subgroup, [], First),
    list_to_assoc([First-seen], Seen),
    cosets([[]|Back], Back, Seen, Subgroup, Generators, Leader).

% Breadth first, with a queue whose open end is Back.
cosets(Queue, Back, Seen, Subgroup, Generators, Leader) :-
    Queue \== Back,
    Queue = [Next|Rest],
    (   same(Next, Leader)
    ;   foldl(neighbour(Subgroup, Next), Generators, Seen-Back, More-End),
        cosets(Rest, End, More, Subgroup, Generators, Leader)
    ).

neighbour(Subgroup, Perm, Generator, Seen-Back, More-End) :-
    perm_product([Perm, Generator], Product),
    '$coset_leader'(Subgroup, Product, Key),
    ( get_assoc(Key, Seen, _) -> More = Seen, Back = End ; put_assoc(Key, Seen, seen, More), Back = [Product|End] ).

%!  coset_member(?Perm, +Subgroup, +Leader) is nondet.
%   Perm is an element of Subgroup followed by Leader.
coset_member(Perm, Subgroup, Leader) :-
    (   ground(Perm)
    ->  perm_product(Element, Leader, Perm), group_member(Element, Subgroup)
    ;   group_member(Element, Subgroup), perm_product(Element, Leader, Perm)
    ).

%!  group_word(+Group, ?Perm, ?Word) is semidet.
%   Perm is the product of Word, a list of Index^Exponent for the generators of Group, counted from 1. A word that
%   is found is short, but need not be the shortest. Fails if Perm is not in Group.
group_word(Group, Perm, Word) :-
    (   ground(Word)
    ->  must_be(list, Word),
        group_generators(Group, Generators),
        foldl(times_power(Generators), Word, [], Product),
        same(Product, Perm)
    ;   '$group_word'(Group, Perm, Word)
    ).

times_power(Generators, Power, Known, Product) :-
    (   Power = Index^Exponent, integer(Index), nth1(Index, Generators, Generator)
    ->  perm_power(Generator, Exponent, Factor), perm_product([Known, Factor], Product)
    ;   domain_error(generator_power, Power)
    ).
