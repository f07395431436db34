% Five houses in a row. Who owns the zebra? Each variable is the number of a house.
% `main` solves it, and `reasons` argues it.

:- use_module(library(clpfd)).

main :-
    street(Names),
    term_variables(Names, Houses),
    label(Houses),
    memberchk(zebra = House, Names),
    memberchk(Owner = House, Names),
    format("The ~w owns the zebra.~n", [Owner]).

reasons :- names(Names), explain(street(Names), [names(Names)]).

kind(people, ['Englishman', 'Spaniard', 'Ukrainian', 'Norwegian', 'Japanese']).
kind(colours, [red, green, ivory, yellow, blue]).
kind(pets, [dog, snails, fox, horse, zebra]).
kind(drinks, [coffee, tea, milk, juice, water]).
kind(games, [chess, darts, golf, poker, rugby]).

clue("the Englishman lives in the red house", same('Englishman', red)).
clue("the Spaniard owns the dog", same('Spaniard', dog)).
clue("coffee is drunk in the green house", same(coffee, green)).
clue("the Ukrainian drinks tea", same('Ukrainian', tea)).
clue("the green house is just right of the ivory one", right_of(green, ivory)).
clue("the chess player keeps snails", same(chess, snails)).
clue("darts are played in the yellow house", same(darts, yellow)).
clue("milk is drunk in the middle house", at(milk, 3)).
clue("the Norwegian lives in the first house", at('Norwegian', 1)).
clue("the golfer lives next to the fox", next_to(golf, fox)).
clue("darts are played next to the horse", next_to(darts, horse)).
clue("the poker player drinks juice", same(poker, juice)).
clue("the Japanese plays rugby", same('Japanese', rugby)).
clue("the Norwegian lives next to the blue house", next_to('Norwegian', blue)).

names(Names) :- findall(Name = _, ( kind(_, Members), member(Name, Members) ), Names).

street(Names) :-
    names(Names),
    findall(Kind-Members, kind(Kind, Members), Kinds),
    maplist(one_in_each_house(Names), Kinds),
    findall(Text-Clue, clue(Text, Clue), Clues),
    maplist(apply_clue(Names), Clues).

one_in_each_house(Names, Kind-Members) :-
    maplist(house(Names), Members, Houses),
    Houses ins 1..5,
    format(string(Text), "the ~w are in different houses", [Kind]),
    because(Text, all_different(Houses)).

house(Names, Name, House) :- ( integer(Name) -> House = Name ; memberchk(Name = House, Names) ).

apply_clue(Names, Text-Clue) :-
    mapargs(house(Names), Clue, Goal),
    because(Text, Goal).

same(A, B) :- A #= B.
at(A, Number) :- A #= Number.
right_of(A, B) :- A #= B + 1.
next_to(A, B) :- abs(A - B) #= 1.
