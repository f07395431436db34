% Five houses in a row. Who owns the zebra? Each variable is the number of a house.

:- use_module(library(clpfd)).

main :-
    People = [English, Spaniard, Ukrainian, Norwegian, Japanese],
    Groups = [ People,
               [Red, Green, Ivory, Yellow, Blue],
               [Dog, Snails, Fox, Horse, Zebra],
               [Coffee, Tea, Milk, Juice, _Water],
               [OldGold, Kools, Chesterfield, LuckyStrike, Parliament]
             ],
    append(Groups, Houses),
    Houses ins 1..5,
    maplist(all_different, Groups),
    English #= Red,
    Spaniard #= Dog,
    Coffee #= Green,
    Ukrainian #= Tea,
    Green #= Ivory + 1,
    OldGold #= Snails,
    Kools #= Yellow,
    Milk #= 3,
    Norwegian #= 1,
    next_to(Chesterfield, Fox),
    next_to(Kools, Horse),
    LuckyStrike #= Juice,
    Japanese #= Parliament,
    next_to(Norwegian, Blue),
    label(Houses),
    pairs_keys_values(Names, People, ['Englishman', 'Spaniard', 'Ukrainian', 'Norwegian', 'Japanese']),
    memberchk(Zebra-Owner, Names),
    format("The ~w owns the zebra.~n", [Owner]).

next_to(A, B) :- abs(A - B) #= 1.
