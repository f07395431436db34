% Prolog flags. Those that the engine reads are its settings; the others are kept here.

:- module('$flags', [current_prolog_flag/2, set_prolog_flag/2, create_prolog_flag/3]).

:- dynamic changed/2.

% default(Flag, Value, Values), where Values is a list, `any` or `fixed`.
default(bounded, false, fixed).
default(max_integer, 9223372036854775807, fixed).
default(min_integer, -9223372036854775808, fixed).
default(integer_rounding_function, toward_zero, fixed).
default(max_arity, unbounded, fixed).
default(max_procedure_arity, 1024, fixed).
default(max_char_code, 0x10ffff, fixed).
default(dialect, swi, fixed).
default(version, 90209, fixed).
default(version_data, swi(9, 2, 9, []), fixed).
default(ponens, true, fixed).
default(threads, false, fixed).
default(determinism_error, error, [error, warning, silent]).
default(character_escapes, true, [true]).
default(debug, false, [true, false, on, off]).
default(optimise, false, [true, false]).
default(autoload, true, any).
default(last_call_optimisation, true, [true, false]).
default(generate_debug_info, true, [true, false]).
default(encoding, utf8, any).
default(argv, [], any).
default(verbose, normal, [normal, silent]).
default(verbose_load, silent, any).
default(on_error, print, [print, halt, status]).
default(on_warning, print, [print, halt, status]).
default(color_term, false, [true, false]).
default(answer_write_options, [quoted(true), portray(true), numbervars(true), spacing(next_argument), max_depth(100)],
        any).
default(print_write_options, [portray(true), numbervars(true), quoted(true)], any).

%!  current_prolog_flag(?Flag, ?Value) is nondet.
%   Flag has Value.
current_prolog_flag(Flag, Value) :-
    (   atom(Flag)
    ->  ( value(Flag, Current) -> Value = Current ; '$setting'(iso, true), domain_error(prolog_flag, Flag) )
    ;   var(Flag)
    ->  '$settings'(Settings),
        setof(Name, V^Vs^( member(Name, Settings) ; default(Name, V, Vs) ; changed(Name, V) ), Names),
        member(Flag, Names),
        value(Flag, Current),
        Value = Current
    ;   throw(error(type_error(atom, Flag), _))
    ).

value(Flag, Value) :- '$setting'(Flag, Value), !.
value(Flag, Value) :- changed(Flag, Value), !.
value(Flag, Value) :- default(Flag, Value, _).

%!  set_prolog_flag(+Flag, +Value) is det.
%   Changes a flag. Outside ISO mode, a flag that does not exist is created.
set_prolog_flag(Qualified, Value) :-
    strip_module(Qualified, _, Flag),
    must_be(atom, Flag),
    (   var(Value)
    ->  throw(error(instantiation_error, _))
    ;   '$setting'(Flag, _)
    ->  ( '$set_setting'(Flag, Value) -> true ; domain_error(flag_value, Flag+Value) )
    ;   default(Flag, _, Values)
    ->  (   Values == fixed
        ->  permission_error(modify, flag, Flag)
        ;   ( Values == any ; memberchk(Value, Values) )
        ->  store(Flag, Value)
        ;   domain_error(flag_value, Flag+Value)
        )
    ;   '$setting'(iso, true), \+ changed(Flag, _)
    ->  domain_error(prolog_flag, Flag)
    ;   store(Flag, Value)
    ).

store(Flag, Value) :-
    retractall(changed(Flag, _)),
    assertz(changed(Flag, Value)).

%!  create_prolog_flag(+Flag, +Value, +Options) is det.
%   Makes a new flag. With keep(true), one that exists keeps its value.
create_prolog_flag(Flag, Value, Options) :-
    must_be(atom, Flag),
    (   \+ value(Flag, _)
    ->  store(Flag, Value)
    ;   memberchk(keep(true), Options)
    ->  true
    ;   set_prolog_flag(Flag, Value)
    ).
