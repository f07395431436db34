% A week's rota for a clinic. `main` finds one, and `clash` tells why other wishes cannot be met.

:- use_module(library(clpfd)).

staff([ada, ben, cleo, dev, eve]).
days(['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat']).
shifts([0-off, 1-early, 2-late]).

main :-
    rota(5, [leave(cleo, 'Wed'), leave(dev, 'Tue')], Rows),
    append(Rows, Shifts),
    label(Shifts),
    transpose(Rows, Columns),
    days(Days),
    maplist(print_day, Days, Columns).

clash :- ask(5, [late(ada, 'Tue'), late(ben, 'Tue'), leave(cleo, 'Wed'), late(dev, 'Wed')], _, []).

print_day(Day, Shifts) :-
    staff(People), shifts(Names),
    findall(Text, ( nth1(I, People, Person), nth1(I, Shifts, Shift), memberchk(Shift-Name, Names),
                    format(string(Text), "~w ~w", [Person, Name]) ), Texts),
    atomic_list_concat(Texts, ', ', Line),
    format("~w: ~w~n", [Day, Line]).

% Explains the rota in the clinic's words.
ask(Most, Wishes, Rows, Options) :-
    shape(Rows), staff(People), days(Days), shifts(Names),
    maplist([Person, Row, Person = Row]>>true, People, Rows, Named),
    maplist([Day, Place]>>atom_concat('on ', Day, Place), Days, Places),
    explain(rota(Most, Wishes, Rows), [names(Named), places(Rows, Places), values(Rows, Names), grid(Rows)|Options]).

% Rows has a list of shifts for each person, who works at most Most of them.
rota(Most, Wishes, Rows) :-
    shape(Rows), append(Rows, Shifts), Shifts ins 0..2,
    transpose(Rows, Columns), days(Days), maplist(cover, Days, Columns),
    staff(People), maplist(contract(Most), People, Rows),
    maplist(wish(Rows), Wishes).

shape(Rows) :- staff(People), days(Days), same_length(People, Rows), maplist(same_length(Days), Rows).

clue(Format, Arguments, Constraints) :- format(string(Text), Format, Arguments), because(Text, Constraints).

cover(Day, Shifts) :- clue("~w needs 2 early and 2 late", [Day], global_cardinality(Shifts, [0-1, 1-2, 2-2])).

contract(Most, Person, Shifts) :-
    clue("~w works at most ~d days", [Person, Most], ( maplist(works, Shifts, Flags), sum(Flags, #=<, Most) )),
    clue("~w is not early after a late shift", [Person], rested(Shifts)).

works(Shift, Flag) :- Flag #<==> Shift #\= 0.

rested([_]).
rested([Today, Tomorrow|Later]) :- Today #= 2 #==> Tomorrow #\= 1, rested([Tomorrow|Later]).

wish(Rows, leave(Person, Day)) :- shift(Rows, Person, Day, Shift), clue("~w is away on ~w", [Person, Day], Shift #= 0).
wish(Rows, late(Person, Day)) :-
    shift(Rows, Person, Day, Shift), clue("~w wants to be late on ~w", [Person, Day], Shift #= 2).

shift(Rows, Person, Day, Shift) :-
    shape(Rows), staff(People), days(Days),
    once(( nth1(I, People, Person), nth1(J, Days, Day) )),
    nth1(I, Rows, Row), nth1(J, Row, Shift).
