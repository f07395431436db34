% Scripts that take arguments.

:- module(prolog_main, [main/0, argv_options/3]).

%!  main is semidet.
%   Calls the program's main/1 with the list of command-line arguments.
main :-
    current_prolog_flag(argv, Arguments),
    (   current_predicate(user:main/1)
    ->  Module = user
    ;   current_predicate(Module:main/1)
    ->  true
    ;   existence_error(procedure, main/0)
    ),
    call(Module:main, Arguments).

%!  argv_options(+Arguments, -Positional, -Options) is det.
%   --name=value gives name(Value), --name and -n give name(true) and n(true), and --no-name gives name(false).
argv_options([], [], []).
argv_options([Argument|Arguments], Positional, Options) :-
    (   Argument == (--)
    ->  Positional = Arguments,
        Options = []
    ;   atom_concat(--, Long, Argument)
    ->  long_option(Long, Option),
        Options = [Option|More],
        argv_options(Arguments, Positional, More)
    ;   atom_chars(Argument, [-, Letter|Letters]), char_type(Letter, alpha)
    ->  findall(Option, ( member(Name, [Letter|Letters]), Option =.. [Name, true] ), Options, More),
        argv_options(Arguments, Positional, More)
    ;   Positional = [Argument|Others],
        argv_options(Arguments, Others, Options)
    ).

long_option(Text, Option) :-
    (   atomic_list_concat([Dashed, First|Rest], =, Text)
    ->  atomic_list_concat([First|Rest], =, Given),
        ( atom_number(Given, Value) -> true ; Value = Given )
    ;   atom_concat('no-', Dashed, Text)
    ->  Value = false
    ;   Dashed = Text,
        Value = true
    ),
    atomic_list_concat(Words, -, Dashed),
    atomic_list_concat(Words, '_', Name),
    Option =.. [Name, Value].
