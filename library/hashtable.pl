% Hash tables with ground keys. Backtracking undoes their changes.

:- module(hashtable,
          [ ht_new/1, ht_is_hashtable/1, ht_size/2, ht_get/3, ht_put/3, ht_put/5, ht_put_new/3, ht_update/4, ht_del/3,
            ht_gen/3, ht_pairs/2, ht_keys/2
          ]).

%!  ht_new(-Table) is det.
%   Table is empty.
ht_new(ht(0, Buckets)) :- buckets(8, Buckets).

buckets(Count, Buckets) :- length(Empty, Count), maplist(=([]), Empty), Buckets =.. [buckets|Empty].

%!  ht_is_hashtable(@Term) is semidet.
%!  ht_size(+Table, -Count) is det.
%   Term is a table, with Count keys.
ht_is_hashtable(Term) :- subsumes_term(ht(_, _), Term).
ht_size(Table, Count) :- table_parts(Table, Count, _).

table_parts(Table, Count, Buckets) :-
    (   nonvar(Table), Table = ht(Size, Array), integer(Size), compound(Array)
    ->  Count = Size,
        Buckets = Array
    ;   must_be(nonvar, Table), type_error(hashtable, Table)
    ).

bucket(Buckets, Key, Index, Pairs) :-
    term_hash(Key, Hash),
    ( var(Hash) -> instantiation_error(Key) ; true ),
    functor(Buckets, _, Count),
    Index is Hash mod Count + 1,
    arg(Index, Buckets, Pairs).

%!  ht_get(+Table, +Key, -Value) is semidet.
%   Table maps Key to Value.
ht_get(Table, Key, Value) :-
    table_parts(Table, _, Buckets), bucket(Buckets, Key, _, Pairs), memberchk(Key-Value, Pairs).

%!  ht_put(+Table, +Key, +Value) is det.
%!  ht_put(+Table, +Key, +Value, +Default, -Old) is det.
%   Maps Key to Value. Old is its value before, or Default.
ht_put(Table, Key, Value) :- ht_put(Table, Key, Value, _, _).

ht_put(Table, Key, Value, Default, Old) :-
    table_parts(Table, Count, Buckets),
    bucket(Buckets, Key, Index, Pairs),
    (   selectchk(Key-Found, Pairs, Others)
    ->  Old = Found,
        setarg(Index, Buckets, [Key-Value|Others])
    ;   Old = Default,
        setarg(Index, Buckets, [Key-Value|Pairs]),
        Larger is Count + 1,
        setarg(1, Table, Larger),
        ( functor(Buckets, _, Count) -> grow(Table) ; true )
    ).

grow(Table) :-
    entries(Table, Pairs),
    Table = ht(Count, _),
    Size is 4 * Count,
    buckets(Size, Buckets),
    maplist(rehash(Buckets), Pairs),
    setarg(2, Table, Buckets).

rehash(Buckets, Key-Value) :- bucket(Buckets, Key, Index, Pairs), setarg(Index, Buckets, [Key-Value|Pairs]).

entries(Table, Pairs) :- table_parts(Table, _, Buckets), Buckets =.. [_|Lists], append(Lists, Pairs).

%!  ht_put_new(+Table, +Key, +Value) is semidet.
%!  ht_update(+Table, +Key, ?Old, +Value) is semidet.
%   Like ht_put/3, for a key that Table lacks, or one that it has.
ht_put_new(Table, Key, Value) :- \+ ht_get(Table, Key, _), ht_put(Table, Key, Value).
ht_update(Table, Key, Old, Value) :- ht_get(Table, Key, Old), ht_put(Table, Key, Value).

%!  ht_del(+Table, +Key, -Value) is semidet.
%   Removes Key, which was mapped to Value.
ht_del(Table, Key, Value) :-
    table_parts(Table, Count, Buckets),
    bucket(Buckets, Key, Index, Pairs),
    selectchk(Key-Value, Pairs, Others),
    setarg(Index, Buckets, Others),
    Smaller is Count - 1,
    setarg(1, Table, Smaller).

%!  ht_gen(+Table, ?Key, ?Value) is nondet.
%!  ht_keys(+Table, -Keys) is det.
%!  ht_pairs(?Table, ?Pairs) is det.
%   The contents of Table, in the order of its keys. ht_pairs/2 also makes a table.
ht_gen(Table, Key, Value) :-
    ( ground(Key) -> ht_get(Table, Key, Value) ; sorted_entries(Table, Pairs), member(Key-Value, Pairs) ).

ht_keys(Table, Keys) :- sorted_entries(Table, Pairs), pairs_keys(Pairs, Keys).

ht_pairs(Table, Pairs) :-
    (   var(Table)
    ->  must_be(list(pair), Pairs), pairs_keys_values(Pairs, Keys, Values), ht_new(Table),
        maplist(ht_put(Table), Keys, Values)
    ;   sorted_entries(Table, Pairs)
    ).

sorted_entries(Table, Pairs) :- entries(Table, Unsorted), keysort(Unsorted, Pairs).
