% A large assoc that lives long: counts pseudo-random keys, and then looks each up again.

main :-
    numlist(1, 300_000, Steps),
    foldl(key, Steps, Keys, 1, _),
    empty_assoc(Empty),
    foldl(count, Keys, Empty, Counts),
    foldl(add_count(Counts), Keys, 0, Sum),
    writeln(assoc(Sum)).

key(_, Key, Seed, Next) :- Next is Seed * 48271 mod 2147483647, Key is Next mod 200_000.

count(Key, Counts, More) :-
    ( get_assoc(Key, Counts, Known) -> Count is Known + 1 ; Count = 1 ),
    put_assoc(Key, Counts, Count, More).

add_count(Counts, Key, Sum, Total) :- get_assoc(Key, Counts, Count), Total is Sum + Count.
