% Lists of Key-Value pairs.

:- module(pairs,
          [ pairs_keys_values/3, pairs_keys/2, pairs_values/2, group_pairs_by_key/2, transpose_pairs/2,
            map_list_to_pairs/3
          ]).

:- meta_predicate map_list_to_pairs(2, +, -).

%!  pairs_keys_values(?Pairs, ?Keys, ?Values) is det.
%   Pairs has these Keys and these Values, in order. One of the three must have a known length.
%
%       ?- pairs_keys_values(Pairs, [a,b], [1,2]).
%       Pairs = [a-1,b-2].
pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :- pairs_keys_values(Pairs, Keys, Values).

%!  pairs_keys(?Pairs, ?Keys) is det.
%   Pairs has these Keys, in order.
pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :- pairs_keys(Pairs, Keys).

%!  pairs_values(?Pairs, ?Values) is det.
%   Pairs has these Values, in order.
pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :- pairs_values(Pairs, Values).

%!  group_pairs_by_key(+Pairs, -Groups) is det.
%   Groups has a pair Key-Values for each run of Pairs with identical keys. Sort Pairs first to get each key once.
%
%       ?- group_pairs_by_key([a-1,a-2,b-3], Groups).
%       Groups = [a-[1,2],b-[3]].
group_pairs_by_key(Pairs, Groups) :- must_be(list(pair), Pairs), groups(Pairs, Groups).

groups([], []).
groups([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    values_under(Pairs, Key, Values, Rest),
    groups(Rest, Groups).

values_under(Pairs, Key, Values, Rest) :-
    (   Pairs = [Next-Value|Later], Next == Key
    ->  Values = [Value|More],
        values_under(Later, Key, More, Rest)
    ;   Values = [],
        Rest = Pairs
    ).

%!  transpose_pairs(+Pairs, -Transposed) is det.
%   Transposed has Value-Key for each Key-Value of Pairs, sorted by its new keys.
%
%       ?- transpose_pairs([a-2,b-1], Transposed).
%       Transposed = [1-b,2-a].
transpose_pairs(Pairs, Transposed) :-
    must_be(list(pair), Pairs),
    pairs_keys_values(Pairs, Keys, Values),
    pairs_keys_values(Flipped, Values, Keys),
    keysort(Flipped, Transposed).

%!  map_list_to_pairs(:KeyOf, +List, -Pairs) is nondet.
%   Pairs has Key-X for each element X of List, where call(KeyOf, X, Key) holds.
%
%       ?- map_list_to_pairs(length, [[a,b],[]], Pairs).
%       Pairs = [2-[a,b],0-[]].
map_list_to_pairs(KeyOf, List, Pairs) :-
    ( is_list(Pairs) -> pairs_values(Pairs, List) ; must_be(list, List) ),
    keyed(List, KeyOf, Pairs).

keyed([], _, []).
keyed([X|Xs], KeyOf, [Key-X|Pairs]) :- call(KeyOf, X, Key), keyed(Xs, KeyOf, Pairs).
