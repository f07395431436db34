% Looking for mistakes in the loaded program.

:- module(check,
          [ check/0, list_undefined/0, list_undefined/1, list_trivial_fails/0, list_trivial_fails/1,
            list_format_errors/0, list_format_errors/1, list_redefined/0, list_void_declarations/0, list_autoload/0,
            list_cross_module_calls/0, list_cross_module_calls/1, list_strings/0, list_strings/1, list_rationals/0,
            list_rationals/1
          ]).

:- common_names.
:- use_module(library(check/findings)).

:- multifile checker/2.

%!  check is det.
%   Warns of undefined predicates, goals that match no clause, wrong templates of format/2, left recursion and
%   declarations without clauses, and notes predicates that hide others. Then it calls each Goal of
%   check:checker(Goal, Description).
check :-
    maplist(list, [undefined, trivial_fail, format, left_recursion, void, redefined]),
    forall(checker(Goal, Description),
           ( print_message(informational, format("Checking ~w", [Description])), ignore(user:Goal) )).

%!  list_undefined is det.
%!  list_undefined(+Options) is det.
%!  list_trivial_fails is det.
%!  list_trivial_fails(+Options) is det.
%!  list_format_errors is det.
%!  list_format_errors(+Options) is det.
%!  list_redefined is det.
%!  list_void_declarations is det.
%   The parts of check/0. The only option is module_class([user]).
list_undefined :- list(undefined).
list_undefined(Options) :- list(undefined, Options).
list_trivial_fails :- list(trivial_fail).
list_trivial_fails(Options) :- list(trivial_fail, Options).
list_format_errors :- list(format).
list_format_errors(Options) :- list(format, Options).
list_redefined :- list(redefined).
list_void_declarations :- list(void).

%!  list_autoload is det.
%!  list_cross_module_calls is det.
%!  list_cross_module_calls(+Options) is det.
%!  list_strings is det.
%!  list_strings(+Options) is det.
%!  list_rationals is det.
%!  list_rationals(+Options) is det.
%   Lists what may not carry over to another Prolog: calls of libraries that were not imported, calls of what a module
%   does not export, and the strings and fractions in clauses.
list_autoload :- list(autoload).
list_cross_module_calls :- list(cross_module).
list_cross_module_calls(Options) :- list(cross_module, Options).
list_strings :- list(string).
list_strings(Options) :- list(string, Options).
list_rationals :- list(rational).
list_rationals(Options) :- list(rational, Options).

list(Kind, Options) :- '$checked_options'(Options, [module_class-only([[user]])], _, _), list(Kind).

list(Kind) :-
    findall(Place-found(Finding, Indicator), program_finding(Kind, Finding, site(Indicator, Place)), Pairs),
    keysort(Pairs, InOrder),
    forall(member(Place-found(Finding, Indicator), InOrder), report(Kind, Finding, Indicator, Place)).

report(Kind, Finding, Indicator, Place) :-
    ( memberchk(Kind, [redefined, autoload]) -> Level = informational ; Level = warning ),
    term_variables(Finding, Variables),
    maplist(=('$VAR'('_')), Variables),
    once(words(Kind, Finding, Format, Parts)),
    maplist(without_user, [Indicator|Parts], Arguments),
    print_message(Level, at(Place, format(Format, Arguments))).

without_user(Term, Shown) :- ( Term = user:Inner -> Shown = Inner ; Shown = Term ).

% The first directive of each format is for the predicate where the fault is.
words(undefined, Called, "~q calls ~q, which is not defined", [Called]).
words(trivial_fail, Goal, "~q calls ~p, which matches no clause", [Goal]).
words(format, arguments(Template, Wanted, Given), "In ~q, the format ~q takes ~d ~w, and gets ~d",
      [Template, Wanted, Noun, Given]) :-
    ( Wanted =:= 1 -> Noun = argument ; Noun = arguments ).
words(format, directive(Template, Char), "In ~q, the format ~q has the unknown directive ~~~w", [Template, Char]).
words(left_recursion, _, "~q is left-recursive, and not tabled", []).
words(redefined, built_in, "~q hides a built-in predicate", []).
words(redefined, library(Module), "~q hides a predicate of the library ~q", [Module]).
words(redefined, user, "~q hides a predicate of the module user", []).
words(void, Declaration, "~q is ~w, but has no clauses", [Declaration]).
words(autoload, Called-Library, "~q calls ~q without importing it from ~q", [Called, Library]).
words(cross_module, Called, "~q calls ~q, which is not exported", [Called]).
words(string, String, "~q has the string ~q", [String]).
words(rational, Number, "~q has the fraction ~q", [Number]).
