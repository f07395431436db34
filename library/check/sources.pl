% Source files as text: their mistakes, and what their names mean. It serves `ponens lint`, the language server and
% the playground. Nothing that it reads is ever called or added to the program.
%
% A File is an absolute path. A place is place(Line, Column), in characters from 1, and a range is range(Start, End).

:- module(check_sources, [give_source_text/2, read_sources/2, update_sources/0, source_text/2, source_findings/2]).

:- explicit_import.
:- use_module(library(check/calls)).
:- use_module(library(check/recursion)).
:- use_module(library(check/templates)).

:- dynamic given_text/2,        % File, Text that stands in for the disk's
           is_outdated/1,       % File, whose given text has changed
           programs/2,          % The Files and the Manner of read_sources/2
           part_of/2.           % File, and the first file of a program that loads it, or `together`

% What has been read. A From and a To count characters from 0.
:- dynamic text/3,              % File, Text, and its time on the disk or `given`
           entered/3,           % File, the Module that loads it, and the Operators-Checks that it inherits
           file_module/2,       % File, the Module that it declares
           loads/2,             % File, Other
           exported/3,          % File, Name, Arity
           offered/2,           % File, an Operator that its loader gets
           imported/5,          % File, Module, Name, Arity, Target
           has_library/3,       % File, Module, a Library that it has imported whole
           inherits/3,          % File, Module, Base
           declared/5,          % File, Module, Name, Arity, Property: `clauses`, `changed`, or that of a declaration
           mention/7,           % File, Module, Name, Arity, Role, From, To
           extent/4,            % File, the From of a head's name, and the From and To of its clause
           expands/3,           % File, Module, the Pattern of a rule of term_expansion/2
           search_path/3,       % File, Alias, Path
           may_define/2,        % File, Name
           is_open/2,           % File, a Module that may have any predicate, or `exports` for its importers
           doubtful/3,          % File, From and To of a branch of :- if that may not be taken
           fault/4.             % File, From, To, Fault

file_fact(File, Fact) :-
    member(Name/Arity, [text/3, entered/3, file_module/2, loads/2, exported/3, offered/2, imported/5, has_library/3,
                        inherits/3, declared/5, mention/7, extent/4, expands/3, search_path/3, may_define/2, is_open/2,
                        doubtful/3, fault/4]),
    functor(Fact, Name, Arity),
    arg(1, Fact, File).

forget(File) :- forall(file_fact(File, Fact), retractall(Fact)).

note(Fact) :- ( call(Fact) -> true ; assertz(Fact) ).

%!  give_source_text(+File, +Text) is det.
%   From now on File has this Text, whatever is on the disk. The text `none` takes that back.
give_source_text(File, Text) :-
    retractall(given_text(File, _)),
    ( Text == none -> true ; assertz(given_text(File, Text)) ),
    note(is_outdated(File)).

%!  read_sources(+Files, +Manner) is det.
%   Reads Files and all that they load. They are one program if Manner is `together`. If it is `apart`, each that no
%   other loads starts a program of its own.
read_sources(Files, Manner) :-
    retractall(programs(_, _)),
    read_in_order(Files, Manner, Firsts),
    partition(is_loaded, Files, Parts, Mains),
    append(Mains, Parts, InOrder),
    % A part needs the module and the operators of the file that loads it.
    ( InOrder \== Files, member(First, Firsts), is_loaded(First) -> read_in_order(InOrder, Manner, _) ; true ),
    assertz(programs(InOrder, Manner)).

is_loaded(File) :- loads(Other, File), Other \== File, !.

% Firsts are the files that no earlier one has loaded.
read_in_order(Files, Manner, Firsts) :-
    forget(_),
    retractall(part_of(_, _)),
    retractall(is_outdated(_)),
    include(starts_reading(Manner), Files, Firsts),
    walk_rules.

starts_reading(Manner, File) :-
    \+ entered(File, _, _),
    (   Manner == together
    ->  join(File, together),
        findall(user-Operator, offered(_, user-Operator), Repeated),
        list_to_set(Repeated, Operators)
    ;   Operators = []
    ),
    join(File, File),
    read_source(File, user, Operators-[]).

join(File, Program) :-
    (   part_of(File, Program)
    ->  true
    ;   assertz(part_of(File, Program)),
        forall(loads(File, Other), join(Other, Program))
    ).

related(File, Other) :- ( File == Other -> true ; part_of(File, Program), part_of(Other, Program) -> true ).

loaded_with(File, Other) :- part_of(File, Program), Program \== together, part_of(Other, Program), !.

%!  update_sources is det.
%   Reads again what has changed since read_sources/2. That is only the file itself, unless the change bears on how
%   others are read.
update_sources :-
    findall(File, ( retract(is_outdated(File)), entered(File, _, _) ; has_changed_on_disk(File) ), Repeated),
    sort(Repeated, Changed),
    (   maplist(read_again, Changed), \+ ( fault(File, _, _, missing_file(Spec)), located(Spec, File, _) )
    ->  true
    ;   programs(Files, Manner),
        read_sources(Files, Manner)
    ).

%!  source_text(+File, -Text) is semidet.
%   The Text that has been read, with line feeds for all line ends.
source_text(File, Text) :- text(File, Text, _).

has_changed_on_disk(File) :- text(File, _, Time), Time \== given, \+ catch(time_file(File, Time), error(_, _), fail).

% Fails if the file's interface has changed.
read_again(File) :-
    interface(File, Before),
    entered(File, Module, Inherited),
    forget(File),
    read_source(File, Module, Inherited),
    walk_rules,
    interface(File, After),
    After =@= Before.

interface(File, Facts) :-
    findall(Fact,
            (   member(Fact, [file_module(File, _), loads(File, _), exported(File, _, _), offered(File, _),
                              expands(File, _, _), search_path(File, _, _), declared(File, _, _, _, meta(_)),
                              is_open(File, exports)]),
                call(Fact)
            ),
            Facts).

:- include(check/sources/reading).
:- include(check/sources/branches).
:- include(check/sources/clauses).
:- include(check/sources/broken).
:- include(check/sources/declarations).
:- include(check/sources/loading).
:- include(check/sources/bodies).
:- include(check/sources/names).
:- include(check/sources/judging).
:- include(check/sources/wording).
:- include(check/sources/places).
