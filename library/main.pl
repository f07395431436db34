% Scripts that take arguments.

:- module(prolog_main, [main/0, argv_options/3]).

:- meta_predicate argv_options(:, -, -).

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

%!  argv_options(:Arguments, -Positional, -Options) is det.
%   --name=value gives name(Value), --name and -n give name(true) and n(true), and --no-name gives name(false).
%   If the caller's module has clauses for opt_type(Flag, Name, Type), only these flags exist, and give Name(Value).
%   Unless Type is `boolean`, the value may then be the next argument. Other types are integer, nonneg, natural, number,
%   float, between(Low, High), atom, oneof(Atoms), file, string and term.
argv_options(Qualified, Positional, Options) :-
    strip_module(Qualified, Module, Arguments),
    must_be(list(atomic), Arguments),
    (   predicate_property(Module:opt_type(_, _, _), number_of_clauses(Count)), Count > 0
    ->  typed_options(Arguments, Module, Positional, Options)
    ;   plain_options(Arguments, Positional, Options)
    ).

plain_options([], [], []).
plain_options([Argument|Arguments], Positional, Options) :-
    (   Argument == (--)
    ->  Positional = Arguments,
        Options = []
    ;   atom_concat(--, Long, Argument)
    ->  long_option(Long, Option),
        Options = [Option|More],
        plain_options(Arguments, Positional, More)
    ;   atom_chars(Argument, [-, Letter|Letters]), char_type(Letter, alpha)
    ->  findall(Option, ( member(Name, [Letter|Letters]), Option =.. [Name, true] ), Options, More),
        plain_options(Arguments, Positional, More)
    ;   Positional = [Argument|Others],
        plain_options(Arguments, Others, Options)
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
    underscored(Dashed, Name),
    Option =.. [Name, Value].

underscored(Dashed, Name) :- atomic_list_concat(Words, -, Dashed), atomic_list_concat(Words, '_', Name).

typed_options([], _, [], []).
typed_options([Argument|Arguments], Module, Positional, Options) :-
    (   Argument == (--)
    ->  Positional = Arguments,
        Options = []
    ;   typed_option(Argument, Module, Option, Arguments, Rest)
    ->  Options = [Option|More],
        typed_options(Rest, Module, Positional, More)
    ;   Positional = [Argument|Others],
        typed_options(Arguments, Module, Others, Options)
    ).

% Fails for an argument that is no flag.
typed_option(Argument, Module, Option, Arguments, Rest) :-
    (   atom_concat(--, Long, Argument)
    ->  (   atomic_list_concat([Dashed, First|Parts], =, Long)
        ->  atomic_list_concat([First|Parts], =, Text),
            underscored(Dashed, Flag), flag_type(Module, Flag, Name, Type), typed_value(Type, Text, Value),
            Rest = Arguments
        ;   underscored(Long, Negated), atom_concat(no_, Flag, Negated), Module:opt_type(Flag, Name, boolean)
        ->  Value = false, Rest = Arguments
        ;   underscored(Long, Flag), flag_type(Module, Flag, Name, Type), next_value(Type, Flag, Value, Arguments, Rest)
        )
    ;   atom_chars(Argument, [-, Flag|Letters]), char_type(Flag, csymf),
        flag_type(Module, Flag, Name, Type),
        (   Letters == [] -> next_value(Type, Flag, Value, Arguments, Rest)
        ;   Type == boolean -> Value = true, atom_chars(Others, [-|Letters]), Rest = [Others|Arguments]
        ;   atom_chars(Text, Letters), typed_value(Type, Text, Value), Rest = Arguments
        )
    ),
    Option =.. [Name, Value].

flag_type(Module, Flag, Name, Type) :-
    (   Module:opt_type(Flag, Name, Type)
    ->  true
    ;   findall(Known, Module:opt_type(Known, _, _), Flags),
        atomic_list_concat(Flags, ', ', Listed),
        format(atom(Message), "the flags are ~w", [Listed]),
        throw(error(existence_error(command_line_flag, Flag), context(argv_options/3, Message)))
    ).

next_value(Type, Flag, Value, Arguments, Rest) :-
    (   Type == boolean -> Value = true, Rest = Arguments
    ;   Arguments = [Text|Rest] -> typed_value(Type, Text, Value)
    ;   existence_error(value_of_flag, Flag)
    ).

typed_value(Type, Text, Value) :-
    (   memberchk(Type, [atom, file]) -> Value = Text
    ;   Type == string -> atom_string(Text, Value)
    ;   Type == term -> term_to_atom(Value, Text)
    ;   memberchk(Type, [boolean, oneof(_)]) -> must_be(Type, Text), Value = Text
    ;   number_type(Type, Checked)
    ->  ( atom_number(Text, Number) -> must_be(Checked, Number) ; type_error(Checked, Text) ),
        ( Type == float -> Value is float(Number) ; Value = Number )
    ;   throw(error(domain_error(supported_option, Type), context(opt_type/3, _)))
    ).

number_type(natural, positive_integer).
number_type(float, number).
number_type(Type, Type) :- memberchk(Type, [integer, nonneg, number, between(_, _)]).
