% Sets of integers as values. A set is '$fdset'(Domain), with the domain in its normal form.

set_domain(Set, Domain) :-
    ( nonvar(Set), Set = '$fdset'(Domain) -> true ; must_be(nonvar, Set), type_error(fdset, Set) ).

set_ranges(Set, Ranges) :- set_domain(Set, Domain), '$fd_normalise'(Domain, false, _, Ranges).

%!  range_to_fdset(+Domain, -Set) is det.
%!  fdset_to_range(+Set, -Domain) is det.
%!  list_to_fdset(+Integers, -Set) is det.
%!  fdset_to_list(+Set, -Integers) is det.
%   Conversions between sets, domains and lists.
range_to_fdset(Domain, '$fdset'(Normal)) :- '$fd_normalise'(Domain, false, Normal, _).
fdset_to_range(Set, Domain) :- set_domain(Set, Found), Domain = Found.
list_to_fdset(Integers, Set) :-
    must_be(list(integer), Integers), foldl(join, Integers, 1..0, Domain), range_to_fdset(Domain, Set).
fdset_to_list(Set, Integers) :- findall(Integer, fdset_member(Integer, Set), Integers).

join(Domain, Others, Others \/ Domain).

%!  is_fdset(@Term) is semidet.
%!  empty_fdset(?Set) is semidet.
%!  empty_interval(+Low, +High) is semidet.
%   Term is a set; Set has no members; no integer is from Low to High.
is_fdset(Term) :- ground(Term), Term = '$fdset'(Domain), catch(range_to_fdset(Domain, Term), error(_, _), fail).
empty_fdset('$fdset'(1..0)).
empty_interval(Low, High) :- range_to_fdset(Low..High, Set), empty_fdset(Set).

%!  fdset_parts(?Set, ?Low, ?High, ?Rest) is semidet.
%!  fdset_interval(?Set, ?Low, ?High) is semidet.
%!  fdset_singleton(?Set, ?Integer) is semidet.
%   The first range of Set is Low..High, and Rest has the others; Set has just one range; or just one member.
fdset_parts(Set, Low, High, Rest) :-
    (   var(Set)
    ->  set_domain(Rest, Domain), range_to_fdset(Low..High \/ Domain, Set)
    ;   true
    ),
    set_ranges(Set, [Low-High|Others]),
    foldl([From-To, Earlier, Earlier \/ From..To]>>true, Others, 1..0, Later),
    range_to_fdset(Later, Rest).

fdset_interval(Set, Low, High) :- empty_fdset(Rest), fdset_parts(Set, Low, High, Rest).
fdset_singleton(Set, Integer) :- fdset_interval(Set, Integer, Integer).

%!  fdset_min(+Set, -Low) is semidet.
%!  fdset_max(+Set, -High) is semidet.
%!  fdset_size(+Set, -Size) is det.
%!  fdset_member(?Integer, +Set) is nondet.
%   The bounds of Set, the number of its members, and each of them.
fdset_min(Set, Low) :- set_ranges(Set, [Low-_|_]).
fdset_max(Set, High) :- set_ranges(Set, Ranges), last(Ranges, _-High).
fdset_size(Set, Size) :- set_ranges(Set, Ranges), foldl(add_size, Ranges, 0, Size).
fdset_member(Integer, Set) :-
    set_ranges(Set, Ranges),
    member(Low-High, Ranges),
    (   integer(Integer)
    ->  Integer in Low..High, !
    ;   integer(Low), integer(High) -> between(Low, High, Integer)
    ;   instantiation_error(Integer)
    ).

add_size(Low-High, Size0, Size) :-
    ( integer(Low), integer(High), integer(Size0) -> Size is Size0 + High - Low + 1 ; Size = sup ).

%!  fdset_union(+Sets, -Set) is det.
%!  fdset_union(+Set1, +Set2, -Set) is det.
%!  fdset_complement(+Set1, -Set) is det.
%!  fdset_subtract(+Set1, +Set2, -Set) is det.
%!  fdset_intersection(+Set1, +Set2, -Set) is det.
%!  fdset_add_element(+Set1, +Integer, -Set) is det.
%!  fdset_del_element(+Set1, +Integer, -Set) is det.
%   Set is the result of the operation.
fdset_union(Sets, Set) :-
    must_be(list, Sets), maplist(set_domain, Sets, Domains), foldl(join, Domains, 1..0, All), range_to_fdset(All, Set).
fdset_union(Set1, Set2, Set) :- fdset_union([Set1, Set2], Set).
fdset_complement(Set1, '$fdset'(Others)) :- set_domain(Set1, Domain), '$fd_normalise'(Domain, true, Others, _).
fdset_subtract(Set1, Set2, Set) :-
    fdset_complement(Set1, Outside), fdset_union(Outside, Set2, Lost), fdset_complement(Lost, Set).
fdset_intersection(Set1, Set2, Set) :- fdset_complement(Set2, Outside), fdset_subtract(Set1, Outside, Set).
fdset_add_element(Set1, Integer, Set) :- list_to_fdset([Integer], One), fdset_union(Set1, One, Set).
fdset_del_element(Set1, Integer, Set) :- list_to_fdset([Integer], One), fdset_subtract(Set1, One, Set).

%!  fdset_eq(+Set1, +Set2) is semidet.
%!  fdset_subset(+Set1, +Set2) is semidet.
%!  fdset_disjoint(+Set1, +Set2) is semidet.
%!  fdset_intersect(+Set1, +Set2) is semidet.
%   The sets are the same; the first is within the second; they share no member; they share one.
fdset_eq(Set1, Set2) :- set_domain(Set1, Domain), set_domain(Set2, Other), Domain == Other.
fdset_subset(Set1, Set2) :- fdset_subtract(Set1, Set2, Rest), empty_fdset(Rest).
fdset_disjoint(Set1, Set2) :- fdset_intersection(Set1, Set2, Common), empty_fdset(Common).
fdset_intersect(Set1, Set2) :- \+ fdset_disjoint(Set1, Set2).
