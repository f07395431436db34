% Option lists, whose items are Name(Value) or Name = Value.

:- module(option, [option/2, option/3, select_option/3, select_option/4, merge_options/3]).

%!  option(?Option, +Options) is semidet.
%   The first item with Option's name unifies with it.
option(Option, Options) :- select_option(Option, Options, _).

%!  option(?Option, +Options, +Default) is semidet.
%   Like option/2, but an option that is absent has the value Default.
option(Option, Options, Default) :- select_option(Option, Options, _, Default).

%!  select_option(?Option, +Options, -Rest) is semidet.
%!  select_option(?Option, +Options, -Rest, +Default) is semidet.
%   Like option/2,3, where Rest has the other items.
select_option(Option, Options, Rest) :-
    take(Option, Options, Found, Rest),
    Option = Found.

select_option(Option, Options, Rest, Default) :-
    (   take(Option, Options, Found, Others)
    ->  Option = Found,
        Rest = Others
    ;   arg(1, Option, Default),
        Rest = Options
    ).

take(Option, Options, Found, Rest) :-
    functor(Option, Name, Arity),
    must_be(list, Options),
    select(Item, Options, Others),
    canonical(Item, Found),
    functor(Found, Name, Arity),
    !,
    Rest = Others.

canonical(Item, Option) :- ( Item = (Name = Value), atom(Name) -> Option =.. [Name, Value] ; Option = Item ).

%!  merge_options(+New, +Old, -Merged) is det.
%   Merged has the options of New, and those of Old with other names, sorted by name.
merge_options(New, Old, Merged) :-
    must_be(list(callable), New),
    must_be(list(callable), Old),
    append(New, Old, Items),
    maplist(canonical, Items, Options),
    map_list_to_pairs([Option, Name]>>functor(Option, Name, _), Options, Pairs),
    sort(1, @<, Pairs, Distinct),
    pairs_values(Distinct, Merged).
